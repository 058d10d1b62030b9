# SPDX-License-Identifier: MIT
"""The random number generator (RM0090, chapter 24)."""

import enum
import random
from collections.abc import Callable

from ..machine import Machine
from .base import Peripheral
from .rcc import Rcc


class RngError(enum.Enum):
    SEED = enum.auto()  # sets SECS and SEIS, and stops the generator until it is restarted
    CLOCK = enum.auto()  # a passing one, which leaves only CEIS
    REPEAT = enum.auto()  # the same word twice, with no flag
    STALL = enum.auto()  # no word and no flag, until a restart


class Rng(Peripheral):
    """A seeded sequence, at the hardware's pace of one word in 40 RNG clocks."""

    CR, SR, DR = 0x50060800, 0x50060804, 0x50060808
    RNGEN = 1 << 2
    DRDY, CECS, SECS, CEIS, SEIS = 1 << 0, 1 << 1, 1 << 2, 1 << 5, 1 << 6

    def __init__(self, machine: Machine, rcc: Rcc, seed: int) -> None:
        super().__init__({self.CR: 0, self.SR: 0, self.DR: 0})
        generator = random.Random(seed)
        self.next_word: Callable[[], int] = lambda: generator.getrandbits(32)
        self._state, self._rcc = machine.state, rcc
        self._ready_at: int | None = None
        self._words_read = 0
        self._errors: dict[int, RngError] = {}  # by the word that they strike

    def inject(self, error: RngError, after: int = 0) -> None:
        """Lets the firmware read `after` more good words, and then goes wrong once."""
        self._errors[self._words_read + after] = error

    def read(self, address: int) -> int:
        if address == self.CR:
            return self.registers[self.CR]
        status = self._status()
        if address == self.SR:
            return status
        if status & self.DRDY:
            if self._errors.pop(self._words_read, None) is not RngError.REPEAT:
                self.registers[self.DR] = self.next_word()
            self._words_read += 1
            self._start_word()
        return self.registers[self.DR]

    def write(self, address: int, value: int) -> None:
        if address == self.SR:  # writing zero clears an interrupt flag
            self.registers[self.SR] &= value | self.SECS
        elif address == self.CR:
            if value & ~self.registers[self.CR] & self.RNGEN:
                self.registers[self.SR] &= ~self.SECS
                self._start_word()
            super().write(address, value)

    def _start_word(self) -> None:
        core_hz, rng_hz = self._rcc.core_hz, self._rcc.rng_hz
        self._ready_at = self._state.elapsed + (int(40 * core_hz / rng_hz) if rng_hz else 0)

    def _status(self) -> int:
        if not self.registers[self.CR] & self.RNGEN:
            return self.registers[self.SR]
        if self._rcc.rng_hz < self._rcc.core_hz / 16:
            self.registers[self.SR] |= self.CEIS
            return self.registers[self.SR] | self.CECS
        self._strike()
        ready = self._ready_at is not None and self._state.elapsed >= self._ready_at
        return self.registers[self.SR] | (self.DRDY if ready else 0)

    def _strike(self) -> None:
        error = self._errors.get(self._words_read)
        if error in (None, RngError.REPEAT):
            return
        del self._errors[self._words_read]
        if error is RngError.CLOCK:
            self.registers[self.SR] |= self.CEIS
            return
        self._ready_at = None
        if error is RngError.SEED:
            self.registers[self.SR] |= self.SECS | self.SEIS
