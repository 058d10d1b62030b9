# SPDX-License-Identifier: MIT
"""Secrets steer nothing, and none is left behind."""

from collections.abc import Iterator

from harness.audit import compare
from harness.audit.shadowed import Run, Shadowed, raise_any, survey
from harness.audit.subject import Check, Subject
from harness.sim import Violation

LEAKS = {
    Violation.SECRET_BRANCH: "a branch depends on a secret",
    Violation.SECRET_ADDRESS: "an address depends on a secret",
    Violation.SECRET_CONDITION: "a conditional memory access depends on a secret",
    Violation.SECRET_DIVISION: "a division depends on a secret",
}


def check_taint(subject: Subject, seed: int) -> None:
    raise_any(survey(subject, seed).forbid(LEAKS))


def check_declassified(subject: Subject, seed: int) -> None:
    """The other checks trust ntru_m4_declassify, so each use must be one that the family lists."""
    runs = survey(subject, seed).runs
    raise_any(text for run in runs for text in compare.declassified(run.function, run.call))


def _same_trace(machine: Shadowed, run: Run, other: Run) -> bool:
    """Repeats `run` with the secrets of `other`, and fresh random bytes. A ciphertext that was
    accepted thus meets another key, and is rejected. What is declassified stays as it was."""
    secrets = {b.name: other.inputs[b.name] for b in run.function.inputs if b.secret}
    again = machine.run(run.function, run.inputs | secrets, 0, run.call.declassified).call
    return again.trace == run.call.trace


def check_traces(subject: Subject, seed: int) -> None:
    """It owes nothing to the rules by which taint spreads."""
    done = survey(subject, seed)
    raise_any(
        f"{run.function.name} fetches or accesses other addresses when its secrets change"
        for run, other in zip(*done.walks[:2], strict=True)
        if not _same_trace(done.machine, run, other)
    )


def _residue(run: Run) -> Iterator[str]:
    """A result that is revealed may leave copies of itself, as it does at -O0. A Cortex-M0
    cannot copy it without setting N and Z."""
    function, stack = run.function, run.call.dead_stack

    def revealed(word: int | None) -> bool:
        return function.reveals_result and word == run.call.value

    def word_at(depth: int) -> int:
        return int.from_bytes(stack[-depth // 4 * 4 :][:4], "little")

    if depths := [depth for depth in run.secret_depths if not revealed(word_at(depth))]:
        where = f"{depths[0]} to {depths[-1]} bytes below sp"
        yield f"{function.name} leaves {len(depths)} secret bytes on the stack, {where}"
    registers = run.secret_registers | ({"NZ": run.call.value} if function.reveals_result else {})
    if left := [name for name, word in registers.items() if not revealed(word)]:
        yield f"{function.name} leaves secrets in {', '.join(left)}"


def check_residue(subject: Subject, seed: int) -> None:
    done = survey(subject, seed)
    raise_any(done.forbid({}) + [complaint for run in done.runs for complaint in _residue(run)])


CHECKS: dict[str, Check] = {
    "taint": check_taint,
    "declassified": check_declassified,
    "traces": check_traces,
    "residue": check_residue,
}
