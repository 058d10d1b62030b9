# SPDX-License-Identifier: MIT
"""The STM32F407 peripherals that the HAL uses, after the reference manual RM0090."""

from ..error import Misuse
from ..machine import Machine
from .base import Peripheral
from .core import Dwt, Scb
from .gpio import Gpio
from .rcc import Rcc
from .rng import Rng
from .usart import Usart

# Base and size of the address ranges that hold peripherals: the chip's, then the core's.
_RANGES = ((0x40000000, 0x10061000), (0xE0000000, 0x100000))


class Peripherals:
    """Routes each access to its peripheral. A register that is not modelled is a fault."""

    def __init__(self, machine: Machine, seed: int, baud: int) -> None:
        self.rcc, gpio = Rcc(machine), Gpio()
        self.usart = Usart(machine, self.rcc, gpio, baud)
        self.rng = Rng(machine, self.rcc, seed)
        self.scb, self.dwt = Scb(machine), Dwt(machine)
        # A name, and the register and bit that switch its clock on.
        self._gates: dict[Peripheral, tuple[str, int, int]] = {
            gpio: ("GPIOA", Rcc.AHB1ENR, 0),
            self.rng: ("RNG", Rcc.AHB2ENR, 6),
            self.usart: ("USART2", Rcc.APB1ENR, 17),
        }
        everything = (self.rcc, self.scb, self.dwt, *self._gates)
        self._owners = {address: owner for owner in everything for address in owner.registers}
        for base, size in _RANGES:
            machine.map_device(base, size, self)

    def _owner(self, address: int) -> Peripheral:
        if address not in self._owners:
            raise Misuse(f"access to the unmodelled register {address:#010x}")
        owner = self._owners[address]
        if owner in self._gates:
            name, register, bit = self._gates[owner]
            if not self.rcc.field(register, bit, 1):
                raise Misuse(f"access to {name} without its clock")
        return owner

    def read(self, address: int) -> int:
        return self._owner(address).read(address)

    def write(self, address: int, value: int) -> None:
        self._owner(address).write(address, value)
