# SPDX-License-Identifier: MIT
"""One undisturbed run down every path of every function, which disturbed runs must match."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

from harness.audit import Finding
from harness.audit.rig import Case, Outcome, Rig
from harness.audit.subject import Subject, shared
from harness.project import HarnessError

Baseline = list[tuple[Case, Outcome]]

# Any value but zero is an error, whatever its sign and its low byte.
_ERRORS = (0x100, 0xFFFFFFFF)


@shared
def baseline(subject: Subject, seed: int) -> Baseline:
    rig, rng, runs = Rig(subject.image), Random(seed), Baseline()
    for case, outcome in plain_runs(subject, seed, rig):
        runs.append((case, outcome))
        runs += [(other, rig.run(other)) for other in _mishaps(case, outcome.draws, rng)]
    if not runs:
        raise Finding("there is no function to call, so nothing was checked")
    return runs


def plain_runs(subject: Subject, seed: int, rig: Rig) -> Iterator[tuple[Case, Outcome]]:
    """Each function once, on good inputs and a generator that works."""
    rng = Random(f"generators {seed}")
    for function, values in subject.walk(seed):
        case = Case(function, dict(values), rng.getrandbits(32))
        outcome = rig.run(case)
        values |= outcome.outputs
        yield case, outcome


def paths(subject: Subject, seed: int) -> Baseline:
    """The baseline, less the runs that differ from another only in the generator's error value."""
    return [run for run in baseline(subject, seed) if run[0].error not in _ERRORS[1:]]


def _mishaps(case: Case, draws: int, rng: Random) -> Iterator[Case]:
    public = [buffer for buffer in case.function.inputs if not buffer.secret]
    if junk := {b.name: b.junk(case.inputs[b.name], rng.randbytes) for b in public}:
        yield replace(case, inputs=case.inputs | junk, remark=f"of a bad {' and '.join(junk)}")
    for draw in range(1, draws + 1):
        for error in _ERRORS:
            remark = f"with draw {draw} returning {error:#x}"
            yield replace(case, failing_draw=draw, error=error, remark=remark)


def demand(expected: Outcome, case: Case, when: str, call: Callable[[Case], Outcome]) -> None:
    """That the call ends as it did in the baseline."""
    try:
        outcome = call(case)
    except HarnessError as error:
        raise Finding(f"{case} crashes {when}: {error}") from None
    if outcome != expected:
        raise Finding(f"{case} gives another result {when}")


def replay(runs: Baseline, when: str, call: Callable[[Case], Outcome]) -> None:
    for case, expected in runs:
        demand(expected, case, when, call)
