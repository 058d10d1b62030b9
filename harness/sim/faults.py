# SPDX-License-Identifier: MIT
"""Entry to the HardFault handler, after the ARMv7-M Architecture Reference Manual, B1.5.6."""

import struct

from .error import SimError
from .image import FLASH_BASE
from .machine import Machine
from .native import LR, SP, XPSR, Stop
from .peripherals.core import Scb

_HARD_FAULT = 3
_RETURN_TO_THREAD = 0xFFFFFFF9
_THUMB = 1 << 24

# What each fault sets in CFSR. Stores are buffered, so the core cannot say which one failed.
STATUS = {
    Stop.BAD_FETCH: Scb.IBUSERR,
    Stop.BAD_READ: Scb.PRECISERR | Scb.BFARVALID,
    Stop.BAD_WRITE: Scb.IMPRECISERR,
    Stop.UNDEFINED: Scb.UNDEFINSTR,
    Stop.NO_FPU: Scb.NOCP,
    Stop.UNALIGNED: Scb.UNALIGNED,
}


def take(machine: Machine, scb: Scb, stop: Stop) -> None:
    """Pushes the basic frame and jumps to the handler, which must not return."""
    status, address = STATUS[stop], machine.state.fault_address
    pc = address if stop is Stop.BAD_FETCH else machine.state.pc
    frame = struct.pack("<8I", *map(machine.get, (0, 1, 2, 3, 12, LR)), pc, machine.get(XPSR))
    sp = (machine.get(SP) - len(frame)) // 8 * 8
    try:
        machine.write(sp, frame)
    except SimError:
        status |= Scb.STKERR
    scb.registers |= {Scb.CFSR: status, Scb.HFSR: Scb.FORCED, Scb.BFAR: address}
    machine.set(SP, sp)
    machine.set(LR, _RETURN_TO_THREAD)
    machine.set(XPSR, _THUMB | _HARD_FAULT)
    machine.jump(int.from_bytes(machine.read(FLASH_BASE + 4 * _HARD_FAULT, 4), "little"))
