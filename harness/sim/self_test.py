"""Refuses a Unicorn that would compute wrong answers."""

import functools
import struct

from . import native
from .error import SimError
from .image import FLASH_BASE, Image
from .machine import SRAM_BASE, Machine

# Unicorn 2.1.4, with a memory hook set, loses an instruction after a load inside an IT block.
_ADDS = 4
_PROBE = (
    0x2000,  # movs  r0, #0
    0xBF08,  # it    eq
    0x9900,  # ldreq r1, [sp]
    0xE7FF,  # b     to the next instruction, which starts a new translation block
    *[0x3001] * _ADDS,  # adds r0, #1
    0x4770,  # bx    lr
)


@functools.cache
def check_unicorn() -> None:
    machine = Machine(Image(struct.pack(f"<{len(_PROBE)}H", *_PROBE), {}, []))
    machine.set(native.SP, SRAM_BASE)
    machine.set(native.LR, native.EXIT_ADDRESS | 1)
    machine.jump(FLASH_BASE)
    if machine.run(limit=100) is not native.Stop.EXITED or machine.get(0) != _ADDS:
        raise SimError(
            f"Unicorn {native.unicorn_version()} is faulty: it drops an instruction after a load"
            " inside an IT block. Use Unicorn 2.0.1 (libunicorn-dev in Debian 12 or Ubuntu 24.04)."
        )
