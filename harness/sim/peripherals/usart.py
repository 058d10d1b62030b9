# SPDX-License-Identifier: MIT
"""USART2 (RM0090, chapter 30), wired to a host that uses 8N1."""

from collections import deque

from ..error import Misuse
from ..machine import Machine
from .base import Peripheral
from .gpio import Gpio
from .rcc import Rcc

_TX_PIN, _RX_PIN, _PIN_FUNCTION = 2, 3, 7
_TOLERANCE = 0.03  # the receiver's is 3.3% at best with a fractional divisor


class Usart(Peripheral):
    """Bytes take no time, and none is lost."""

    SR, DR, BRR, CR1 = 0x40004400, 0x40004404, 0x40004408, 0x4000440C
    RXNE, TC, TXE = 1 << 5, 1 << 6, 1 << 7
    RE, TE, PCE, M, UE, OVER8 = 1 << 2, 1 << 3, 1 << 10, 1 << 12, 1 << 13, 1 << 15

    def __init__(self, machine: Machine, rcc: Rcc, gpio: Gpio, host_baud: int) -> None:
        super().__init__({self.SR: self.TXE | self.TC, self.DR: 0, self.BRR: 0, self.CR1: 0})
        self.to_chip: deque[int] = deque()
        self.from_chip = bytearray()
        self.wanted = 0  # pause the CPU when from_chip has grown to this
        self._machine, self._rcc, self._gpio, self._host_baud = machine, rcc, gpio, host_baud
        self._idle_polls = 0

    @property
    def starved(self) -> bool:
        """Sending never has to wait, so firmware that polls twice is waiting for input."""
        return self._idle_polls >= 2 and not self.to_chip

    def read(self, address: int) -> int:
        if address == self.SR:
            self._idle_polls += 1
            if self.starved:
                self._machine.pause()
            return self.registers[self.SR] | (self.RXNE if self.to_chip else 0)
        if address == self.DR and self.to_chip:
            self._check_line("receiver", self.RE, _RX_PIN)
            self._idle_polls = 0
            self.registers[self.DR] = self.to_chip.popleft()
        return super().read(address)

    def write(self, address: int, value: int) -> None:
        if address == self.DR:
            self._check_line("transmitter", self.TE, _TX_PIN)
            self._idle_polls = 0
            self.from_chip.append(value & 0xFF)
            if len(self.from_chip) >= self.wanted:
                self._machine.pause()
        elif address != self.SR:
            super().write(address, value)

    def _check_line(self, half: str, enable: int, pin: int) -> None:
        control, divisor = self.registers[self.CR1], self.field(self.BRR, 0, 16)
        if ~control & (self.UE | enable):
            raise Misuse(f"USART2's {half} is not enabled")
        if control & (self.M | self.PCE | self.OVER8):
            raise Misuse("USART2 is not set to 8N1 with 16 samples a bit")
        self._gpio.require_function(pin, _PIN_FUNCTION)
        if divisor < 16:
            raise Misuse(f"USART2's baud divisor is {divisor}, below 16,")
        baud = self._rcc.apb1_hz / divisor
        if abs(baud / self._host_baud - 1) > _TOLERANCE:
            raise Misuse(f"USART2 runs at {baud:.0f} baud and the host at {self._host_baud}")
