# SPDX-License-Identifier: MIT
"""The AAPCS, on both sides of each call of a global function and wherever a linker may step in,
and the symbols that name functions."""

import re
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from random import Random

from harness.audit import Finding, NotRun
from harness.audit.baseline import paths, replay
from harness.audit.link_map import LinkMap
from harness.audit.rig import Case, Outcome, Rig
from harness.audit.subject import Check, Subject
from harness.sim.error import cross_tool
from harness.sim.native import EXIT_ADDRESS, LR, S0, SP

_PRESERVED = (
    {n: f"r{n}" for n in range(4, 12)} | {S0 + n: f"s{n}" for n in range(16, 32)} | {SP: "sp"}
)
_SCRATCH = (1, 2, 3, 12, LR, *range(S0, S0 + 16))  # r0 may hold a result; none takes more room
_CALLS_PER_SITE = 3  # in each case

_RUNTIME = ("libc.a", "libgcc.a")  # the toolchain's, not ours to judge
_SYMBOL = re.compile(
    r"^\w{8} .{5}[^d](?P<type>.) \.(?:text|rodata|data|bss)\S*\t(?P<size>\w{8}).* (?P<name>\w+)$",
    re.MULTILINE,
)
_RELOCATION = re.compile(r"^\w{8} R_ARM_(?P<kind>\w+) +(?P<target>\S+)$", re.MULTILINE)
_EXTENSIBLE = ("THM_CALL", "THM_JUMP24")  # the branches for which every linker can add a veneer


@dataclass(frozen=True)
class _Frame:
    callee: str
    return_address: int
    preserved: dict[int, int]
    flags: int
    foreign: bool


class _Umpire:
    """Follows the calls. Within one object file a compiler knows its callee, and may rely on less
    than the AAPCS allows (-fipa-ra), so only calls across objects get the harshest treatment.
    But a linker may put a veneer between any two sections, and that may use r12 and the flags."""

    def __init__(self, subject: Subject, seed: int) -> None:
        self._map = LinkMap(subject)
        self._rig = rig = Rig(subject.image)
        self._rng = Random(seed)
        self._frames: list[_Frame] = []
        self._calls: Counter[tuple[str, int]] = Counter()
        for address, name in self._map.global_code.items():
            if not name.startswith("__"):  # the compiler's helpers have conventions of their own
                rig.watch(address, self._enter)
        self._far_branches = self._map.far_branches()
        for target in self._far_branches.values():  # a branch may be in an IT block, unwatchable
            rig.watch(target, self._veneer)

    def call(self, case: Case) -> Outcome:
        self._calls.clear()
        outcome = self._rig.run(case)
        self._unwind(EXIT_ADDRESS)
        return outcome

    def _veneer(self) -> None:
        rig = self._rig
        source = rig.state.pc
        if self._far_branches.get(source) != rig.state.next_pc:
            return
        self._calls["a veneer", source] += 1
        if self._calls["a veneer", source] <= _CALLS_PER_SITE:
            rig.set_registers({12: self._rng.getrandbits(32)})
            rig.set_flags(~rig.flags)

    def _enter(self) -> None:
        rig, function_at = self._rig, self._rig.machine.image.function_at
        source, entry = rig.state.pc, rig.state.next_pc
        if self._frames and function_at(source) == function_at(entry):
            return  # a loop that begins at the entry
        callee, return_address = self._map.global_code[entry], rig.machine.get(LR) & ~1
        self._calls[callee, return_address] += 1
        if self._calls[callee, return_address] > _CALLS_PER_SITE:
            return
        foreign = self._map.object_at(source) != self._map.object_at(entry)
        if foreign and rig.machine.get(SP) % 8:
            raise Finding(f"{function_at(source)} calls {callee} with sp not a multiple of 8")
        preserved = rig.registers(_PRESERVED)
        self._frames.append(_Frame(callee, return_address, preserved, rig.flags, foreign))
        if return_address != EXIT_ADDRESS:
            rig.watch(return_address, self._leave)

    def _leave(self) -> None:
        if frame := self._unwind(self._rig.state.next_pc):
            self._rig.set_registers({n: self._rng.getrandbits(32) for n in _SCRATCH})
            self._rig.set_flags(~frame.flags)

    def _unwind(self, address: int) -> _Frame | None:
        """Judges the calls that end here, several after a tail call. Returns the first that was
        made across objects, if any."""
        foreign = None
        while self._frames and self._frames[-1].return_address == address:
            frame, now = self._frames.pop(), self._rig.registers(_PRESERVED)
            if changed := [name for n, name in _PRESERVED.items() if now[n] != frame.preserved[n]]:
                raise Finding(f"{frame.callee} does not preserve {', '.join(changed)}")
            if frame.foreign:
                foreign = frame
        return foreign


def calling_convention(subject: Subject, seed: int) -> None:
    when = "when its callees and a linker's veneers use every register that they may"
    replay(paths(subject, seed), when, _Umpire(subject, seed).call)


def _objdump(subject: Subject, *options: str) -> str:
    objdump = cross_tool("objdump")
    ours = [path for path in subject.inputs if path.name not in _RUNTIME]
    # It fails on the members that hold LLVM's bitcode, and lists the others, if there are any.
    listing = subprocess.run([objdump, "--syms", *options, *ours], capture_output=True, text=True)
    if "SYMBOL TABLE" not in listing.stdout and ".c.o: file format not" not in listing.stderr:
        raise Finding(f"cannot read the symbols: {listing.stderr}")
    return listing.stdout


def symbols(subject: Subject, _seed: int) -> None:
    """Without a type the linker may drop the Thumb bit; without a size, tools cannot name code."""
    if not (found := list(_SYMBOL.finditer(_objdump(subject)))):
        raise NotRun("no symbol was found")
    faults = {
        f"{symbol['name']} has no {'type' if symbol['type'] == ' ' else 'size'}"
        for symbol in found
        if symbol["type"] == " " or not int(symbol["size"], 16)
    }
    if faults:
        raise Finding("; ".join(sorted(faults)))


def reach(subject: Subject, _seed: int) -> None:
    """Sections may lie any distance apart. So assembly leaves its own only by an absolute address,
    or by a branch that a veneer can extend, which needs a function's symbol for its target."""
    _, *parts = re.split(r"^(.+): +file format .*$", _objdump(subject, "--reloc"), flags=re.M)
    faults = set()
    for name, listing in zip(parts[::2], parts[1::2], strict=True):
        if name.endswith(".c.o"):
            continue
        for kind, target in _RELOCATION.findall(listing):
            to_function = kind in _EXTENSIBLE and not target.startswith(".")
            if "ABS" not in kind and not to_function:
                faults.add(f"{Path(name).name} may not reach {target} by {kind}")
    if faults:
        raise Finding("; ".join(sorted(faults)))


CHECKS: dict[str, Check] = {
    "symbols": symbols,
    "reach": reach,
    "calling convention": calling_convention,
}
