# SPDX-License-Identifier: MIT
"""Refuses a Unicorn that would compute wrong answers."""

import functools
import struct

from . import native
from .error import SimError
from .image import FLASH_BASE, SRAM, Image
from .machine import Machine

# If the IT state of a conditional load outlives its block, this skips the second ADDS. Unicorn
# 2.1.4 has that fault, and core/machine.c makes up for it.
_PROBE = (
    0x2000,  # movs  r0, #0
    0xBF08,  # it    eq
    0x9900,  # ldreq r1, [sp]
    0x3001,  # adds  r0, #1
    0xE7FF,  # b     1f
    0x3001,  # 1: adds r0, #1
    0x4770,  # bx    lr
)


@functools.cache
def check_unicorn() -> None:
    machine = Machine(Image(struct.pack(f"<{len(_PROBE)}H", *_PROBE), {}, []))
    machine.set(native.SP, SRAM.start)
    machine.set(native.LR, native.EXIT_ADDRESS | 1)
    machine.jump(FLASH_BASE)
    if machine.run(limit=100) is not native.Stop.EXITED or machine.get(0) != 2:
        raise SimError(
            f"Unicorn {native.unicorn_version()} is faulty: it drops an instruction after a load"
            " inside an IT block. Delete .venv, and the next run installs the pinned one."
        )
