# SPDX-License-Identifier: MIT
"""Interrupts, which own the memory below the stack pointer and may call the library themselves.

Unicorn cannot stop inside an IT block, so an interrupt that falls there waits for its end. The
machine's count of accesses below sp covers those instructions too.
"""

import struct
from collections import Counter
from collections.abc import Iterator
from functools import partial
from random import Random

from harness.audit import Finding
from harness.audit.baseline import Baseline, demand, paths, plain_runs
from harness.audit.rig import REGISTERS, Action, Case, Outcome, Rig
from harness.audit.subject import Check, Subject
from harness.sim.image import FLASH_BASE
from harness.sim.native import SP

_SCRIBBLES, _NESTED_CALLS = 100, 3  # at random points of each case
_SCRIBBLES_PER_RISE = 2

# The instructions that may raise sp, as (mask, value) over two halfwords. Matching too much, or
# the middle of an instruction, does no harm.
_RISES = (
    (0xFF80_0000, 0xB000_0000),  # add sp, #imm
    (0xFF00_0000, 0xBC00_0000),  # pop
    (0xFD87_0000, 0x4485_0000),  # add or mov sp, rm
    (0xFA2F_0000, 0xE82D_0000),  # ldm, stm, ldrd, strd, vpop and vpush that write sp back
    (0xFE8F_0900, 0xF80D_0900),  # ldr and str that write sp back
    (0xFF70_F000, 0xF850_D000),  # ldr sp
    (0xF800_8F00, 0xF000_0D00),  # arithmetic with a constant into sp
    (0xFE00_8F00, 0xEA00_0D00),  # arithmetic with a register into sp
)


def _after_rises(flash: bytes) -> Iterator[int]:
    halves = struct.unpack_from(f"<{len(flash) // 2}H", flash)
    for index, (first, second) in enumerate(zip(halves, (*halves[1:], 0), strict=True)):
        word = first << 16 | second
        if any(word & mask == value for mask, value in _RISES):
            yield FLASH_BASE + 2 * index + (4 if first >= 0xE800 else 2)


def _at_random(count: int, expected: Outcome, rng: Random, action: Action) -> dict[int, Action]:
    return dict.fromkeys((rng.randrange(1, expected.cycles + 1) for _ in range(count)), action)


def scribbling(subject: Subject, seed: int) -> None:
    """Data that is popped too soon is at risk for a few cycles only, which chance would miss. So
    interrupts also come right after each instruction that can expose it."""
    runs, rig, rng = paths(subject, seed), Rig(subject.image), Random(seed)
    junk = rng.randbytes(max(outcome.stack for _, outcome in runs) + 1024)
    visits: Counter[int] = Counter()

    def scribble() -> None:
        rig.machine.write(rig.machine.get(SP) - len(junk), junk)

    def after_rise() -> None:
        scribble()
        visits[pc := rig.state.next_pc] += 1
        if visits[pc] == _SCRIBBLES_PER_RISE:
            rig.unwatch(pc)

    for address in _after_rises(rig.machine.image.flash):
        rig.watch(address, after_rise)
    for case, expected in runs:
        call = partial(rig.run, timers=_at_random(_SCRIBBLES, expected, rng, scribble))
        demand(expected, case, "when interrupts write below sp", call)
        if rig.state.below_sp:
            raise Finding(f"{case} accesses the stack below sp")


def _interrupt(rig: Rig, runs: Baseline, rng: Random, interrupted: Case) -> None:
    """Half of the time it runs the same function, which is the likeliest to share any state."""
    same = [run for run in runs if run[0].function == interrupted.function]
    case, expected = rng.choice(rng.choice((same, runs)))
    registers, flags, pc = rig.registers(REGISTERS), rig.flags, rig.state.next_pc
    call = partial(rig.run, sp=registers[SP] // 8 * 8)
    demand(expected, case, f"when it interrupts {interrupted}", call)
    rig.set_registers(registers)
    rig.machine.jump(pc)
    rig.set_flags(flags)


def reentry(subject: Subject, seed: int) -> None:
    """The interrupts take their inputs from another seed: equal secrets would hide shared state."""
    runs, rig, rng = paths(subject, seed), Rig(subject.image), Random(seed)
    others = list(plain_runs(subject, seed + 1, rig))
    for case, expected in runs:
        if not case.failing_draw:  # those only do less
            interrupt = partial(_interrupt, rig, others, rng, case)
            call = partial(rig.run, timers=_at_random(_NESTED_CALLS, expected, rng, interrupt))
            demand(expected, case, "when an interrupt makes a second call", call)


CHECKS: dict[str, Check] = {"interrupts": scribbling, "reentry": reentry}
