# SPDX-License-Identifier: MIT
"""Calls that differ in their secrets alone must take the same path, and leave the same behind."""

from collections.abc import Iterable, Iterator

from harness.audit import Finding
from harness.audit.shadowed import raise_any
from harness.families.bench import Groups
from harness.families.functions import Function, Result
from harness.sim import Call


def declassified(function: Function, call: Call) -> Iterator[str]:
    allowed = " or ".join(map(str, function.declassifies)) or 0
    for size in map(len, call.declassified):
        if size not in function.declassifies:
            yield f"{function.name} declassifies {size} bytes, not {allowed}"


def residue(title: str, results: Iterable[Result]) -> Iterator[str]:
    """A result that is revealed may leave copies of itself, so only like results are compared."""
    firsts: dict[int, Call] = {}
    for result in results:
        ours, theirs = result.call, firsts.setdefault(result.returned, result.call)
        if ours.dead_stack != theirs.dead_stack:
            pairs = zip(reversed(ours.dead_stack), reversed(theirs.dead_stack), strict=False)
            depths = [depth for depth, (a, b) in enumerate(pairs, 1) if a != b] or [ours.stack]
            yield f"{title} leaves secrets on the stack, {depths[0]} to {depths[-1]} bytes below sp"
        if names := [
            name for name, data in ours.registers.items() if data != theirs.registers[name]
        ]:
            yield f"{title} leaves secrets in {', '.join(names)}"


def check_traces(groups: Groups) -> None:
    def complaints(title: str, runs: dict[str, Result]) -> Iterator[str]:
        (first, expected), *others = runs.items()
        if not others:
            yield f"{title} ran only once, so no traces were compared"
        for name, run in others:
            if (run.call.trace, run.cycles) != (expected.call.trace, expected.cycles):
                yield (
                    f"{title} takes one path for {first} ({expected.cycles} cycles)"
                    f" and another for {name} ({run.cycles})"
                )

    if not groups:
        raise Finding("nothing ran, so no traces were compared")
    raise_any(text for title, runs in groups.items() for text in complaints(title, runs))
