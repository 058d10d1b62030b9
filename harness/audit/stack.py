# SPDX-License-Identifier: MIT
"""The stack: each kernel keeps to what it declares, the wipe reaches all that an RTOS may save, and
the header's bound covers both."""

import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from harness.audit import Finding, NotRun
from harness.audit.baseline import baseline, plain_runs
from harness.audit.link_map import LinkMap
from harness.audit.rig import Rig
from harness.audit.subject import Check, Subject
from harness.project import ROOT
from harness.sim.error import cross_tool
from harness.sim.native import EXIT_ADDRESS, LR, SP

CONTEXT = 208  # the exception frame with the FPU's part and padding, r4-r11, lr and s16-s31


@cache
def promised(name: str, defines: Sequence[str] = ()) -> dict[str, int]:
    """NAME_KEYPAIR_STACKBYTES and its siblings on a Cortex-M, by operation."""
    operations = ("KEYPAIR", "ENC", "DEC", "SELF_TEST")
    macros = [f"{name.upper()}_{operation}_STACKBYTES" for operation in operations]
    source = f"""#include "ntru_m4_stack.h"
        #ifdef {macros[0]}
        const unsigned bounds[] = {{{", ".join(macros)}}};
        #endif"""
    command = [cross_tool("gcc"), "-mcpu=cortex-m4", f"-I{ROOT / 'include'}", *defines]
    assembly = subprocess.check_output([*command, "-S", "-xc", "-", "-o-"], input=source, text=True)
    return dict(zip(operations, map(int, re.findall(r"\.word\s+(\d+)", assembly)), strict=False))


def preemption(subject: Subject, seed: int) -> None:
    for case, outcome in baseline(subject, seed):
        if (spare := outcome.stack - outcome.working_stack) < CONTEXT:
            raise Finding(f"{case} wipes {spare} bytes past its frames; a context takes {CONTEXT}")


def stack_bound(subject: Subject, seed: int) -> None:
    """A thread may also be preempted at the bottom of the wipe."""
    if not subject.stack_bounds:
        raise NotRun("the header has no bound")
    for case, outcome in baseline(subject, seed):
        bound, needed = subject.stack_bounds[case.function.stack], outcome.stack + CONTEXT
        if needed > bound:
            raise Finding(f"{case} takes {needed} bytes with a context, but {bound} are promised")


@dataclass
class _Call:
    name: str
    sp: int
    return_address: int
    taken: int = 0


class _Gauge:
    """Measures what each global function takes, without the global ones that it calls."""

    def __init__(self, subject: Subject) -> None:
        self.rig, self._names = Rig(subject.image), LinkMap(subject).global_code
        self._symbols = self.rig.machine.image.symbols
        self._calls: list[_Call] = []
        for address in self._names:
            self.rig.watch(address, self._enter)

    def _charge(self) -> None:
        state = self.rig.state
        if self._calls:
            call = self._calls[-1]
            call.taken = max(call.taken, call.sp - state.lowest_sp)
        state.lowest_sp = self.rig.machine.get(SP)

    def _enter(self) -> None:
        machine, state = self.rig.machine, self.rig.state
        name, return_address = self._names[state.next_pc], machine.get(LR) & ~1
        if return_address == EXIT_ADDRESS:
            self._calls.clear()
        elif machine.image.function_at(state.pc) != name:  # It is not a loop from the entry.
            self._charge()
            self._calls.append(_Call(name, machine.get(SP), return_address))
            self.rig.watch(return_address, self._leave)

    def _leave(self) -> None:
        while self._calls and self._calls[-1].return_address == self.rig.state.next_pc:
            self._charge()
            call = self._calls.pop()
            if call.taken > (declared := self._symbols.get(f"{call.name}.stack", call.taken)):
                raise Finding(f"{call.name} takes {call.taken} bytes, but declares {declared}")


def kernel_frames(subject: Subject, seed: int) -> None:
    """The build trusts what end_function declares, on whichever path turns out to be deepest."""
    for _ in plain_runs(subject, seed, _Gauge(subject).rig):
        pass


CHECKS: dict[str, Check] = {
    "kernel frames": kernel_frames,
    "preemption": preemption,
    "stack bound": stack_bound,
}
