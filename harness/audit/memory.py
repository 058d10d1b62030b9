# SPDX-License-Identifier: MIT
"""Every byte that is accessed belongs to the call, and was written before it is read."""

from harness.audit.shadowed import raise_any, survey
from harness.audit.subject import Check, Subject
from harness.sim import Violation

_STRAYS = {
    Violation.STRAY_READ: "a read outside the arguments, the stack and flash",
    Violation.STRAY_WRITE: "a write outside the outputs and the stack",
}


def check_bounds(subject: Subject, seed: int) -> None:
    done = survey(subject, seed)
    below = [f"{r.function.name} uses the stack below sp" for r in done.runs if r.call.below_sp]
    raise_any(done.forbid(_STRAYS) + below)


def check_initialised(subject: Subject, seed: int) -> None:
    done = survey(subject, seed)
    reads = done.forbid({Violation.UNINITIALISED_READ: "a read of uninitialised memory"})
    gaps = [
        f"{run.function.name} does not write all of {name}"
        for run in done.runs
        for name in run.unwritten
    ]
    raise_any(reads + gaps)


CHECKS: dict[str, Check] = {"bounds": check_bounds, "initialised": check_initialised}
