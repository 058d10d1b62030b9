# SPDX-License-Identifier: MIT
"""The clock tree (RM0090, chapter 7) and the flash's wait states (section 3.5.1)."""

import math

from ..error import Misuse
from ..machine import Machine
from .base import Peripheral

MHZ = 1_000_000
_HSI_HZ, _CRYSTAL_HZ = 16 * MHZ, 8 * MHZ
_HZ_PER_WAIT_STATE = 30 * MHZ  # at 2.7 to 3.6 V
_AHB_DIVISORS = (1,) * 8 + (2, 4, 8, 16, 64, 128, 256, 512)
_APB_DIVISORS = (1,) * 4 + (2, 4, 8, 16)


def _require(what: str, value: float, least: int, most: int) -> None:
    if not least <= value <= most:
        raise Misuse(f"{what} is {value:g}, outside {least} to {most},")


class Rcc(Peripheral):
    """A clock is ready as soon as it is on, unless a test has put its switch in `broken`."""

    CR, PLLCFGR, CFGR = 0x40023800, 0x40023804, 0x40023808
    AHB1ENR, AHB2ENR, APB1ENR = 0x40023830, 0x40023834, 0x40023840
    FLASH_ACR = 0x40023C00
    HSION, HSEON, PLLON = 1 << 0, 1 << 16, 1 << 24
    _SOURCES = (HSION, HSEON, PLLON, 0)  # by the value of SW and SWS

    def __init__(self, machine: Machine) -> None:
        clocks = {self.CR: 0x83, self.PLLCFGR: 0x24003010, self.CFGR: 0, self.FLASH_ACR: 0}
        super().__init__(clocks | {self.AHB1ENR: 0x100000, self.AHB2ENR: 0, self.APB1ENR: 0})
        self.broken = 0
        self._machine = machine
        self._derive_clocks()

    def write(self, address: int, value: int) -> None:
        if address == self.PLLCFGR and self.registers[self.CR] & self.PLLON:
            raise Misuse("the PLL is configured while it runs")
        if address == self.CFGR:  # SWS is read-only
            value = value & ~0b1100 | self.registers[self.CFGR] & 0b1100
        if address == self.FLASH_ACR:
            self._machine.configure_flash(value)
        super().write(address, value)
        self._update_status()
        self._derive_clocks()
        self._check_speeds()

    def _ready(self, switch: int) -> bool:
        return bool(self.registers[self.CR] & switch << 1)  # each flag is one bit above its switch

    @property
    def _source(self) -> int:
        return self._SOURCES[self.field(self.CFGR, 2, 2)]

    @property
    def _pll_source(self) -> int:
        return self.HSEON if self.field(self.PLLCFGR, 22, 1) else self.HSION

    def _update_status(self) -> None:
        in_use = self._source | (self._pll_source if self._source == self.PLLON else 0)
        switches = self.HSION | self.HSEON | self.PLLON
        control = self.registers[self.CR] & ~(switches << 1) | in_use  # these cannot be stopped
        running = control & switches & ~self.broken
        if not running & self._pll_source:
            running &= ~self.PLLON
        self.registers[self.CR] = control | running << 1

        wanted = self.field(self.CFGR, 0, 2)
        if self._ready(self._SOURCES[wanted]):
            self.registers[self.CFGR] = self.registers[self.CFGR] & ~0b1100 | wanted << 2

    def _derive_clocks(self) -> None:
        hz: dict[int, float] = {self.HSION: _HSI_HZ, self.HSEON: _CRYSTAL_HZ}
        self.rng_hz = 0.0
        if self._ready(self.PLLON):
            hz[self.PLLON], self.rng_hz = self._pll_outputs(hz[self._pll_source])
        self.core_hz = hz[self._source] / _AHB_DIVISORS[self.field(self.CFGR, 4, 4)]
        self.apb1_hz = self.core_hz / _APB_DIVISORS[self.field(self.CFGR, 10, 3)]
        self.apb2_hz = self.core_hz / _APB_DIVISORS[self.field(self.CFGR, 13, 3)]

    def _pll_outputs(self, source_hz: float) -> tuple[float, float]:
        m, n, p, q = (self.field(self.PLLCFGR, *at) for at in ((0, 6), (6, 9), (16, 2), (24, 4)))
        _require("PLLM", m, 2, 63)
        _require("PLLN", n, 50, 432)
        _require("PLLQ", q, 2, 15)
        _require("the PLL's input in MHz", source_hz / m / MHZ, 1, 2)
        vco_hz = source_hz * n / m
        core_hz, rng_hz = vco_hz / (2 * p + 2), vco_hz / q
        _require("the PLL's VCO in MHz", vco_hz / MHZ, 100, 432)
        _require("the PLL's P output in MHz", core_hz / MHZ, 24, 168)
        _require("the PLL's Q output in MHz", rng_hz / MHZ, 0, 48)
        return core_hz, rng_hz

    def _check_speeds(self) -> None:
        _require("APB1's clock in MHz", self.apb1_hz / MHZ, 0, 42)
        _require("APB2's clock in MHz", self.apb2_hz / MHZ, 0, 84)
        needed = math.ceil(self.core_hz / _HZ_PER_WAIT_STATE) - 1
        if (given := self.field(self.FLASH_ACR, 0, 3)) < needed:
            raise Misuse(f"{self.core_hz / MHZ:g} MHz needs {needed} wait states, not {given},")
