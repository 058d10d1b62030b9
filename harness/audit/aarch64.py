"""Runs that differ only in their secrets must look the same from outside."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from random import Random

from harness.audit import Finding
from harness.audit.subject import Subject, Values
from harness.families import family_of
from harness.families.functions import Function
from harness.machines.aarch64 import trace
from harness.machines.aarch64.program import Call, Image, Program
from harness.project.jobs import Progress
from harness.project.manifest import Implementation
from harness.targets import aarch64_library as library

Change = Callable[[bytes], bytes]


@dataclass
class Run:
    """One call, which can be repeated. It keeps what the call leaves behind."""

    image: Image
    function: Function
    inputs: Values
    seed: int
    change: Change = bytes  # of every secret, whether it is an input or drawn
    declassified: Sequence[bytes] = ()
    call: Call = field(init=False)
    outputs: Values = field(init=False)
    dead_stack: bytes = field(init=False)

    def __call__(self, program: Program) -> None:
        function, rng = self.function, Random(self.seed)
        slots = dict(zip(function.arguments, self.image.slots, strict=False))
        for buffer in function.inputs:
            data = self.inputs[buffer.name]
            program.write(slots[buffer], self.change(data) if buffer.secret else data)
        self.call = program.call(
            function.symbol,
            list(slots.values()),
            lambda size: self.change(rng.randbytes(size)),
            self.declassified,
        )
        self.outputs = {b.name: program.read(slots[b], b.size) for b in function.outputs}
        self.dead_stack = program.dead_stack()


def check(seed: int, impl: Implementation, progress: Progress) -> list[str]:
    """Returns the names of the checks, or raises a Finding."""
    family = family_of(impl.scheme)
    subject = Subject(
        family.functions(impl),
        library.built(impl),
        operand=lambda buffer, rng: family.operand(impl.scheme, buffer.name, buffer.size, rng),
    )
    compare(subject, seed, progress)
    return ["instruction addresses", "data addresses", "residue"]


def compare(subject: Subject, seed: int, progress: Progress) -> None:
    """Each function runs on honest secrets, on their complements, and on unrelated ones. A valid
    ciphertext is thus accepted once and rejected twice. What is declassified stays as it was."""
    image = Image([*subject.flags, *subject.inputs], [f.symbol for f in subject.functions])
    changes: list[Change] = [
        lambda data: bytes(byte ^ 0xFF for byte in data),
        lambda data: Random(data).randbytes(len(data)),
    ]
    for function, values in subject.walk(seed):
        progress(function.name)
        first = Run(image, function, dict(values), seed)
        path = trace.blocks(image, first)
        accesses = trace.accesses(image, first, path)
        public = first.call.declassified
        for data in public:
            if len(data) not in function.declassifies:
                raise Finding(f"{function.name} declassifies {len(data)} bytes")
        others = [Run(image, function, first.inputs, seed, change, public) for change in changes]
        for other in others:
            _require_same_path(other, path)
            _require_same_accesses(other, path, accesses)
        if left := next(_residue([first, *others]), None):
            raise Finding(f"{function.name} leaves secrets {left}")
        values |= first.outputs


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


def _residue(runs: Sequence[Run]) -> Iterator[str]:
    """A result that is revealed may leave copies of itself, so only like results are compared."""
    for run in runs:
        like = next(other for other in runs if other.call.value == run.call.value)
        if run.dead_stack != like.dead_stack:
            pairs = zip(reversed(run.dead_stack), reversed(like.dead_stack), strict=True)
            depths = [depth for depth, (a, b) in enumerate(pairs, 1) if a != b]
            yield f"on the stack, {depths[0]} to {depths[-1]} bytes below sp"
        ours, theirs = run.call.registers, like.call.registers
        if names := [name for name in ours if ours[name] != theirs[name]]:
            yield f"in {', '.join(names)}"
