"""Secrets steer nothing, and none is left behind."""

from collections.abc import Iterator

from harness.audit.shadowed import Run, raise_any, survey
from harness.audit.subject import Check, Subject
from harness.sim import Kernels, Label, Violation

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
    raise_any(
        f"{run.function.name} declassifies {len(data)} bytes,"
        f" not {' or '.join(map(str, run.function.declassifies)) or 0}"
        for run in survey(subject, seed).runs
        for data in run.call.declassified
        if len(data) not in run.function.declassifies
    )


def _same_trace(kernels: Kernels, run: Run, other: Run) -> bool:
    """Repeats `run` with the secrets of `other`, and fresh random bytes. A ciphertext that was
    accepted thus meets another key, and is rejected. What is declassified stays as it was."""
    for buffer in run.function.inputs:
        source = other if buffer.secret else run
        kernels.write(run.addresses[buffer.name], source.inputs[buffer.name])
    for buffer in run.function.outputs:
        kernels.shadow().labels(run.addresses[buffer.name], buffer.size)[:] = Label.WRITABLE
    arguments = run.function.words(run.addresses, kernels.address)
    again = kernels.call(run.function.symbol, *arguments, declassified=run.call.declassified)
    return again.trace == run.call.trace


def check_traces(subject: Subject, seed: int) -> None:
    """It owes nothing to the rules by which taint spreads."""
    done = survey(subject, seed)
    raise_any(
        f"{run.function.name} fetches or accesses other addresses when its secrets change"
        for run, other in zip(*done.walks[:2], strict=True)
        if not _same_trace(done.kernels, run, other)
    )


def _residue(run: Run) -> Iterator[str]:
    """A result that is revealed may leave copies of itself, as it does at -O0."""
    function, stack = run.function, run.call.dead_stack

    def revealed(word: int | None) -> bool:
        return function.reveals_result and word == run.call.value

    def word_at(depth: int) -> int:
        return int.from_bytes(stack[-depth // 4 * 4 :][:4], "little")

    if depths := [depth for depth in run.secret_depths if not revealed(word_at(depth))]:
        where = f"{depths[0]} to {depths[-1]} bytes below sp"
        yield f"{function.name} leaves {len(depths)} secret bytes on the stack, {where}"
    if left := [name for name, word in run.secret_registers.items() if not revealed(word)]:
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
