"""The STM32F407 peripherals that the HAL uses, after the reference manual RM0090."""

import random
from collections import deque
from collections.abc import Callable

from .machine import Machine

# Base and size of the address ranges that hold peripherals: the chip's, then the core's.
RANGES = ((0x40000000, 0x10061000), (0xE0000000, 0x100000))


class Peripheral:
    """Registers that keep what is written. Subclasses add behaviour."""

    def __init__(self, reset_values: dict[int, int]) -> None:
        self.registers = reset_values

    def read(self, address: int) -> int:
        return self.registers[address]

    def write(self, address: int, value: int) -> None:
        self.registers[address] = value


class Rcc(Peripheral):
    """Oscillators and the PLL are ready as soon as they are switched on."""

    CR, PLLCFGR, CFGR = 0x40023800, 0x40023804, 0x40023808
    AHB1ENR, AHB2ENR, APB1ENR = 0x40023830, 0x40023834, 0x40023840
    HSION, HSEON, PLLON = 1 << 0, 1 << 16, 1 << 24

    def __init__(self) -> None:
        clocks = {self.CR: 0x83, self.PLLCFGR: 0x24003010, self.CFGR: 0}
        super().__init__(clocks | {self.AHB1ENR: 0x100000, self.AHB2ENR: 0, self.APB1ENR: 0})

    def write(self, address: int, value: int) -> None:
        if address == self.CR:  # each ready flag is one bit above its switch
            switches = self.HSION | self.HSEON | self.PLLON
            value = value & ~(switches << 1) | (value & switches) << 1
        elif address == self.CFGR:  # SWS follows SW
            value = value & ~0b1100 | (value & 0b11) << 2
        super().write(address, value)

    def core_cycles(self, rng_clocks: int) -> int:
        """The PLL divides one frequency by P for the core and by Q for the RNG."""
        pll = self.registers[self.PLLCFGR]
        p, q = 2 * ((pll >> 16 & 3) + 1), pll >> 24 & 15
        return rng_clocks * q // p


class Usart(Peripheral):
    """USART2. Bytes take no time, and none is lost."""

    SR, DR, BRR, CR1 = 0x40004400, 0x40004404, 0x40004408, 0x4000440C
    RXNE, TC, TXE = 1 << 5, 1 << 6, 1 << 7

    def __init__(self, machine: Machine) -> None:
        super().__init__({self.SR: self.TXE | self.TC, self.DR: 0, self.BRR: 0, self.CR1: 0})
        self.to_chip: deque[int] = deque()
        self.from_chip = bytearray()
        self.wanted = 0  # pause the CPU when from_chip has grown to this
        self._machine = machine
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
            self._idle_polls = 0
            self.registers[self.DR] = self.to_chip.popleft()
        return super().read(address)

    def write(self, address: int, value: int) -> None:
        if address == self.DR:
            self._idle_polls = 0
            self.from_chip.append(value & 0xFF)
            if len(self.from_chip) >= self.wanted:
                self._machine.pause()
        elif address != self.SR:
            super().write(address, value)


class Rng(Peripheral):
    """A seeded sequence, at the hardware's pace of one word in 40 RNG clocks."""

    CR, SR, DR = 0x50060800, 0x50060804, 0x50060808
    RNGEN = 1 << 2
    DRDY, CEIS, SEIS = 1 << 0, 1 << 5, 1 << 6

    def __init__(self, machine: Machine, rcc: Rcc, seed: int) -> None:
        super().__init__({self.CR: 0, self.SR: 0, self.DR: 0})
        generator = random.Random(seed)
        self.next_word: Callable[[], int] = lambda: generator.getrandbits(32)
        self._state, self._rcc = machine.state, rcc
        self._ready_at = 0

    def _ready(self) -> bool:
        return bool(self.registers[self.CR] & self.RNGEN) and self._state.cycles >= self._ready_at

    def _start_word(self) -> None:
        self._ready_at = self._state.cycles + self._rcc.core_cycles(rng_clocks=40)

    def read(self, address: int) -> int:
        if address == self.SR and self._ready():
            return self.registers[self.SR] | self.DRDY
        if address == self.DR and self._ready():
            self._start_word()
            return self.next_word()
        return super().read(address)

    def write(self, address: int, value: int) -> None:
        if address == self.CR:
            super().write(address, value)
            self._start_word()
        elif address == self.SR:  # writing zero clears an error flag
            self.registers[self.SR] &= value


class Dwt(Peripheral):
    """The cycle counter, which runs while both TRCENA and CYCCNTENA are set."""

    CTRL, CYCCNT, DEMCR = 0xE0001000, 0xE0001004, 0xE000EDFC
    CYCCNTENA, TRCENA = 1 << 0, 1 << 24

    def __init__(self, machine: Machine) -> None:
        super().__init__({self.CTRL: 0x40000000, self.CYCCNT: 0, self.DEMCR: 0})
        self._state = machine.state
        self._counted_to = 0

    def _count(self) -> None:
        registers, now = self.registers, self._state.cycles
        if registers[self.DEMCR] & self.TRCENA and registers[self.CTRL] & self.CYCCNTENA:
            registers[self.CYCCNT] = (registers[self.CYCCNT] + now - self._counted_to) % 2**32
        self._counted_to = now

    def read(self, address: int) -> int:
        self._count()
        return super().read(address)

    def write(self, address: int, value: int) -> None:
        self._count()
        super().write(address, value)


class Peripherals:
    """Routes each access to its peripheral. A register that is not modelled is a fault."""

    def __init__(self, machine: Machine, seed: int) -> None:
        self.rcc = Rcc()
        self.usart = Usart(machine)
        self.rng = Rng(machine, self.rcc, seed)
        self.dwt = Dwt(machine)
        settings = Peripheral(
            {
                0x40020000: 0xA8000000,  # GPIOA_MODER
                0x4002000C: 0x64000000,  # GPIOA_PUPDR
                0x40020020: 0,  # GPIOA_AFRL
                0x40023C00: 0,  # FLASH_ACR
                0xE000ED88: 0,  # CPACR
            }
        )
        everything = (self.rcc, self.usart, self.rng, self.dwt, settings)
        self._owners = {address: owner for owner in everything for address in owner.registers}
        self._machine = machine
        for base, size in RANGES:
            machine.map_device(base, size, self)

    def _owner(self, address: int) -> Peripheral:
        if address not in self._owners:
            raise self._machine.error(f"access to the unmodelled register {address:#010x}")
        return self._owners[address]

    def read(self, address: int) -> int:
        return self._owner(address).read(address)

    def write(self, address: int, value: int) -> None:
        self._owner(address).write(address, value)
