# SPDX-License-Identifier: MIT
"""AArch64 code under QEMU: runs that differ only in their secrets must look the same."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from random import Random

from harness.audit import Finding, compare
from harness.audit.shadowed import raise_any
from harness.audit.subject import Check, Subject
from harness.families.functions import Function, Result, Values
from harness.machines import invoke
from harness.machines.aarch64 import Image, Program, trace

Change = Callable[[bytes], bytes]


@dataclass
class Run:
    """One call, which can be repeated. It keeps its result."""

    image: Image
    function: Function
    inputs: Values
    seed: int
    change: Change = bytes  # of every secret, whether it is an input or drawn
    declassified: Sequence[bytes] = ()
    result: Result = field(init=False)

    def __call__(self, program: Program) -> None:
        rng, secret = Random(self.seed), (b.name for b in self.function.inputs if b.secret)
        inputs = self.inputs | {name: self.change(self.inputs[name]) for name in secret}
        program.randombytes = lambda size: self.change(rng.randbytes(size))
        self.result = invoke(program, self.function, inputs, declassified=self.declassified)


def compare_runs(subject: Subject, seed: int) -> None:
    """Each function runs on honest secrets, on their complements, and on unrelated ones. A valid
    ciphertext is thus accepted once and rejected twice. What is declassified stays as it was."""
    image = Image([*subject.flags, *subject.inputs], subject.all_roots)
    changes: list[Change] = [
        lambda data: bytes(byte ^ 0xFF for byte in data),
        lambda data: Random(data).randbytes(len(data)),
    ]
    for function, values in subject.walk(seed):
        first = Run(image, function, dict(values), seed)
        path = trace.blocks(image, first)
        accesses = trace.accesses(image, first, path)
        raise_any(compare.declassified(function, first.result.call))
        public = first.result.call.declassified
        others = [Run(image, function, first.inputs, seed, change, public) for change in changes]
        for other in others:
            _require_same_path(other, path)
            _require_same_accesses(other, path, accesses)
        raise_any(compare.residue(function.name, (run.result for run in (first, *others))))
        values |= first.result.outputs


def _require_same_path(run: Run, path: list[range]) -> None:
    for step, (ours, theirs) in enumerate(zip_longest(path, trace.blocks(run.image, run))):
        if ours != theirs:
            where = run.image.place(path[step - 1][-1])
            raise Finding(f"{run.function.name}: a branch depends on a secret in {where}")


def _require_same_accesses(run: Run, path: list[range], accesses: list[trace.Access]) -> None:
    for ours, theirs in zip(accesses, trace.accesses(run.image, run, path), strict=True):
        if ours != theirs:
            where = run.image.place(ours[0])
            raise Finding(f"{run.function.name}: an address or a division is secret in {where}")


CHECKS: dict[str, Check] = {"instruction addresses, data addresses, residue": compare_runs}
