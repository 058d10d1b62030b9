# SPDX-License-Identifier: MIT
"""The programs that write an image through the ST-LINK."""

from harness.targets.openocd import OpenOcd
from harness.targets.stlink import StFlash

FLASHERS = {flasher.name: flasher for flasher in (StFlash(), OpenOcd())}
