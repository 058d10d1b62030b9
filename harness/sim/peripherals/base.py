# SPDX-License-Identifier: MIT
"""What all peripherals have in common."""


class Peripheral:
    """Registers that keep what is written. Subclasses add behaviour."""

    def __init__(self, reset_values: dict[int, int]) -> None:
        self.registers = reset_values

    def field(self, address: int, shift: int, width: int) -> int:
        return self.registers[address] >> shift & (1 << width) - 1

    def read(self, address: int) -> int:
        return self.registers[address]

    def write(self, address: int, value: int) -> None:
        self.registers[address] = value
