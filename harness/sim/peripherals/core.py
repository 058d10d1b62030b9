# SPDX-License-Identifier: MIT
"""Registers of the core itself, after the ARMv7-M Architecture Reference Manual."""

from ..machine import Machine
from .base import Peripheral


class Scb(Peripheral):
    """The status of faults, and the switch of the FPU."""

    CFSR, HFSR, BFAR, CPACR = 0xE000ED28, 0xE000ED2C, 0xE000ED38, 0xE000ED88
    IBUSERR, PRECISERR, IMPRECISERR, STKERR, BFARVALID = 1 << 8, 1 << 9, 1 << 10, 1 << 12, 1 << 15
    UNDEFINSTR, NOCP, UNALIGNED = 1 << 16, 1 << 19, 1 << 24
    FORCED = 1 << 30
    _CP10_CP11_PRIVILEGED = 0b0101 << 20

    def __init__(self, machine: Machine) -> None:
        super().__init__({self.CFSR: 0, self.HFSR: 0, self.BFAR: 0})
        self._state = machine.state
        self.write(self.CPACR, 0)

    def write(self, address: int, value: int) -> None:
        if address == self.CPACR:
            self._state.fpu_off = bool(~value & self._CP10_CP11_PRIVILEGED)
        elif address in (self.CFSR, self.HFSR):  # writing one clears a flag
            value = self.registers[address] & ~value
        super().write(address, value)


class Dwt(Peripheral):
    """The cycle counter, which runs while both TRCENA and CYCCNTENA are set."""

    CTRL, CYCCNT, DEMCR = 0xE0001000, 0xE0001004, 0xE000EDFC
    CYCCNTENA, TRCENA = 1 << 0, 1 << 24

    def __init__(self, machine: Machine) -> None:
        super().__init__({self.CTRL: 0x40000000, self.CYCCNT: 0, self.DEMCR: 0})
        self._state = machine.state
        self._counted_to = 0
        self.waits_at_readings: list[int] = []  # the machine's `waits`, at each reading of CYCCNT

    def _count(self) -> None:
        registers, now = self.registers, self._state.elapsed
        if registers[self.DEMCR] & self.TRCENA and registers[self.CTRL] & self.CYCCNTENA:
            registers[self.CYCCNT] = (registers[self.CYCCNT] + now - self._counted_to) % 2**32
        self._counted_to = now

    def read(self, address: int) -> int:
        self._count()
        if address == self.CYCCNT:
            self.waits_at_readings.append(self._state.waits)
        return super().read(address)

    def write(self, address: int, value: int) -> None:
        self._count()
        super().write(address, value)
