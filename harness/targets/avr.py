"""An ATmega1281 on simavr. It runs NTRUEncrypt alone, which harness/encrypt calls directly."""

from typing import NoReturn

from harness.machines.avr import MCU
from harness.project import HarnessError
from harness.project.manifest import Implementation
from harness.targets.target import Target


class Avr(Target):
    name = "avr"
    description = "simavr's ATmega1281"
    time_unit = "exact cycles"
    profiles = True
    has_kems = False
    encrypt_impls = ("avr", "ref")
    cpu = MCU

    def runs(self, impl: Implementation) -> bool:
        return False

    def open(self, impl: Implementation, image: str, seed: int) -> NoReturn:
        raise HarnessError("there is no firmware for the AVR")
