# SPDX-License-Identifier: MIT
"""Which ST-LINK to use, and whether the chip behind it may be overwritten."""

from collections.abc import Sequence
from dataclasses import dataclass

from harness.project import FatalError

IDCODE, DEV_ID_MASK = 0xE0042000, 0xFFF  # the register DBGMCU_IDCODE, and its field DEV_ID
STM32F407 = 0x413  # the DEV_ID that it shares with the F405, F415 and F417


@dataclass(frozen=True)
class Probe:
    serial: str
    chip: int | None = None  # its DEV_ID, if that has been read

    def matches(self, serial: str | None) -> bool:
        return not serial or self.serial.upper() == serial.upper()

    def __str__(self) -> str:
        if self.chip is None:
            return self.serial
        name = ", an STM32F405/407" if self.chip == STM32F407 else ""
        return f"{self.serial}  chip {self.chip:#05x}{name}"


def choose(probes: Sequence[Probe], serial: str | None) -> Probe:
    """The probe with that serial number, or else the only one."""
    matches = [probe for probe in probes if probe.matches(serial)]
    if len(matches) == 1:
        return matches[0]
    advice = "Name one with --probe, or PROBE in config.py:"
    if not matches:
        problem = f"found no ST-LINK with the serial {serial}"
    elif not serial:
        problem = "there are several ST-LINKs"
    else:
        problem, advice = f"several ST-LINKs have the serial {serial}", "Unplug all but one:"
    lines = [f"{problem}, so nothing was written.", advice, *(f"  {probe}" for probe in probes)]
    raise FatalError("\n".join(lines))


def wrong_chip(serial: str, found: str) -> FatalError:
    return FatalError(
        f"the chip behind {f'ST-LINK {serial}' if serial else 'the ST-LINK'} {found}.\n"
        f"It is not an STM32F405/407 ({STM32F407:#x}), so nothing was written.\n"
        "Plug in the STM32F4DISCOVERY, and name its probe with --probe if others stay attached."
    )
