# SPDX-License-Identifier: MIT
"""Port A (RM0090, chapter 8), as far as it connects pins to other peripherals."""

from ..error import Misuse
from .base import Peripheral


class Gpio(Peripheral):
    MODER, PUPDR, AFRL, AFRH = 0x40020000, 0x4002000C, 0x40020020, 0x40020024
    _ALTERNATE = 0b10

    def __init__(self) -> None:
        super().__init__(
            {self.MODER: 0xA8000000, self.PUPDR: 0x64000000, self.AFRL: 0, self.AFRH: 0}
        )

    def require_function(self, pin: int, function: int) -> None:
        """For pins 0 to 7."""
        mode, chosen = self.field(self.MODER, 2 * pin, 2), self.field(self.AFRL, 4 * pin, 4)
        if (mode, chosen) != (self._ALTERNATE, function):
            raise Misuse(f"PA{pin} is not set to alternate function {function}")
