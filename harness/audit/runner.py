"""Runs every check on every chosen implementation, in one configuration or in all."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from harness.audit import (
    Finding,
    NotRun,
    aarch64,
    contract,
    convention,
    host,
    interrupts,
    memory,
    secrets,
    stack,
)
from harness.audit.answer import known_answer
from harness.audit.library import SMALL_CORES, USUAL_LEVELS, Library, Variables, matrix
from harness.audit.subject import Check, Subject
from harness.families import family_of, is_slow_repeat
from harness.families.functions import Buffer
from harness.project import HarnessError, build
from harness.project.jobs import Progress, run_jobs
from harness.project.manifest import Implementation

CHECKS = secrets.CHECKS | memory.CHECKS | convention.CHECKS | interrupts.CHECKS | contract.CHECKS
CHECKS |= stack.CHECKS
KEM_CALLS = ("keypair", "enc", "dec")


def subject(impl: Implementation, library: Library) -> Subject:
    family = family_of(impl.scheme)

    def operand(buffer: Buffer, rng: Random) -> bytes:
        return family.operand(impl.scheme, buffer.name, buffer.size, rng)

    bounds = stack.promised(impl.prefix, library.defines)
    return Subject(family.functions(impl), library.inputs, library.flags, operand, bounds)


def run_checks(
    checks: Mapping[str, Check], code: Subject, seed: int, progress: Progress
) -> list[str]:
    """Returns their names, or raises the first finding."""
    passed = []
    for name, check in checks.items():
        progress(name)
        try:
            check(code, seed)
            passed.append(name)
        except NotRun as reason:
            passed.append(f"NOT RUN: {name} ({reason})")
        except HarnessError as error:
            raise Finding(f"{name}: {error}") from None
    return passed


class Verdicts:
    """Prints them as they come."""

    def __init__(self) -> None:
        self._passes: list[bool] = []

    def judge(self, built_by: str, impl: Implementation, outcome: list[str] | HarnessError) -> None:
        self._passes.append(not isinstance(outcome, HarnessError))
        text = outcome if isinstance(outcome, HarnessError) else ", ".join(outcome)
        print(f"{'ok  ' if self._passes[-1] else 'FAIL'} {impl} ({built_by})  {text}", flush=True)

    def conclude(self) -> int:
        """Returns the exit status."""
        print(f"{sum(self._passes)} of {len(self._passes)} passed the audit")
        return int(not self._passes or not all(self._passes))


def _audit(library: Library, seed: int, impl: Implementation, progress: Progress) -> list[str]:
    passed = []
    if not is_slow_repeat(impl):
        checks: dict[str, Check] = {"known answer": partial(known_answer, impl.scheme), **CHECKS}
        passed += run_checks(checks, subject(impl, library), seed, progress)
    if impl.portable:
        progress("on the host")
        passed += host.check(impl, seed)
    return passed


def _audit_secrecy(
    library: Library, seed: int, impl: Implementation, progress: Progress
) -> list[str]:
    """What a compiler could spoil in portable code. The _derand functions run the same code."""
    whole = subject(impl, library)
    functions = [function for function in whole.functions if function.name in KEM_CALLS]
    checks: dict[str, Check] = {
        "known answer": partial(known_answer, impl.scheme),
        **secrets.CHECKS,
        "preemption": stack.preemption,
        "stack bound": stack.stack_bound,
    }
    return run_checks(checks, replace(whole, functions=functions), seed, progress)


def _audit_in_matrix(
    library: Library, seed: int, impl: Implementation, progress: Progress
) -> list[str]:
    return (_audit_secrecy if impl.portable else _audit)(library, seed, impl, progress)


def in_matrix(impl: Implementation, variables: Variables) -> bool:
    """Portable code is too slow on the simulator for more than the usual levels."""
    if impl.portable:
        return variables["OPT"] in USUAL_LEVELS
    return variables.get("CPU") not in SMALL_CORES


def _plan(impls: Sequence[Implementation]) -> list[tuple[Variables, list[Implementation]]]:
    """Each build of the matrix, with what is audited in it. Says what is left out."""
    if repeats := [str(impl) for impl in impls if is_slow_repeat(impl)]:
        print(f"skipped, since a sample set stands for them: {' '.join(repeats)}", file=sys.stderr)
    impls = [impl for impl in impls if not is_slow_repeat(impl)]
    if any(impl.portable for impl in impls):
        print(
            f"In the matrix, ref is built at {' and '.join(USUAL_LEVELS)}, and only"
            f" {', '.join(KEM_CALLS)} are audited, for their answers, secrets and stack."
        )
    return [(each, [impl for impl in impls if in_matrix(impl, each)]) for each in matrix()]


def run(impls: Sequence[Implementation], whole_matrix: bool, seed: int, jobs: int) -> int:
    for_hosts = [impl for impl in impls if impl.architecture == "x86_64"]
    for_aarch64 = [impl for impl in impls if impl.architecture == "aarch64"]
    for_chips = [impl for impl in impls if not impl.architecture]
    builds = _plan(for_chips) if whole_matrix else [({}, for_chips)]
    audit = _audit_in_matrix if whole_matrix else _audit
    build.make("sim-packages", "audit-packages", *["packaging-packages"] * whole_matrix)
    verdicts = Verdicts()
    judge = verdicts.judge
    for variables, chosen in builds:
        if not chosen:
            continue
        library = Library(variables, list(dict.fromkeys(impl.scheme.name for impl in chosen)))
        if missing := [str(impl) for impl in chosen if not library.holds(impl)]:
            print(f"skipped, since this build lacks them: {' '.join(missing)}", file=sys.stderr)
        if built := [impl for impl in chosen if library.holds(impl)]:
            run_jobs(partial(audit, library, seed), built, jobs, partial(judge, library.name))
    if for_hosts:
        run_jobs(lambda impl, _: host.check(impl, seed), for_hosts, jobs, partial(judge, "host"))
    if for_aarch64:
        run_jobs(partial(aarch64.check, seed), for_aarch64, jobs, partial(judge, "aarch64"))
    return verdicts.conclude()
