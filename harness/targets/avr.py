# SPDX-License-Identifier: MIT
"""An ATmega1281 on simavr. It runs NTRUEncrypt alone, which needs no firmware."""

from typing import NoReturn

from harness.machines import avr
from harness.project import HarnessError
from harness.project.manifest import Implementation
from harness.targets.target import Target


class Avr(Target):
    name = "avr"
    description = "simavr's ATmega1281"
    time_unit = "exact cycles"
    profiles = True
    has_kems = False
    machine = avr.Avr
    cpu = avr.MCU

    def open(self, impl: Implementation, image: str, seed: int) -> NoReturn:
        raise HarnessError("there is no firmware for the AVR")
