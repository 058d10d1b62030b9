# SPDX-License-Identifier: MIT
"""Which checks each implementation meets in each build, and the running of them all."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from harness.audit import (
    Finding,
    NotRun,
    aarch64,
    avr,
    compare,
    contract,
    convention,
    host,
    interrupts,
    memory,
    secrets,
    stack,
)
from harness.audit.library import SMALL_CORES, USUAL_LEVELS, Library, Variables, matrix
from harness.audit.shadowed import survey
from harness.audit.subject import Check, Subject, shared
from harness.checks.kem import known_answers
from harness.families import is_sample, is_slow_repeat
from harness.families.functions import KEM, seeded_twins
from harness.project import HarnessError, build
from harness.project.jobs import Progress, run_jobs
from harness.project.manifest import Implementation
from harness.sim import Kernels
from harness.targets import TARGETS
from harness.targets.aarch64 import AArch64

Stage = tuple[Subject, Mapping[str, Check]]


@dataclass(frozen=True)
class Job:
    impl: Implementation
    built_by: str
    stages: Sequence[Stage]

    def __str__(self) -> str:
        return f"{self.impl} ({self.built_by})"


def known_answer(subject: Subject, seed: int) -> None:
    """The other checks compare a build with itself. This one ties it to the specification."""
    known_answers(subject.bench(Kernels(subject.image), seed))


def extremes(subject: Subject, seed: int) -> None:
    compare.check_traces(subject.bare.extremes(subject.bench(Kernels(subject.image), seed)))


_WATCHING: dict[str, Check] = {"known answer": known_answer, **secrets.CHECKS, **memory.CHECKS}
_DISTURBING = convention.CHECKS | interrupts.CHECKS | contract.CHECKS
_SECRECY: dict[str, Check] = {"known answer": known_answer, **secrets.CHECKS}
_SECRECY |= {name: stack.CHECKS[name] for name in ("preemption", "stack bound")}


@shared
def _without_keypair(subject: Subject, seed: int) -> Subject:
    return subject.without_keypair(survey(subject, seed).runs[0].outputs)


def _briefly(check: Check, subject: Subject, seed: int) -> None:
    check(_without_keypair(subject, seed), seed)


def on_chip(impl: Implementation, library: Library, in_matrix: bool = False) -> Stage:
    """In the matrix, portable code has the checks that a compiler could fail it on."""
    bounds = stack.promised(impl.prefix, library.defines)
    subject = replace(Subject.of(impl, library.inputs, library.flags), stack_bounds=bounds)
    if impl.is_kem and impl.portable and in_matrix:  # The _derand functions run the same code.
        return replace(subject, functions=[f for f in subject.functions if f.name in KEM]), _SECRECY
    if impl.is_kem:
        if is_sample(impl.scheme) and not impl.portable and not in_matrix:
            twins = seeded_twins(subject.functions)  # Their own code is the same for every set.
            subject = replace(subject, functions=[*subject.functions, *twins])
        return subject, _WATCHING | _DISTURBING | stack.CHECKS
    brief = {f"{name} (not keypair)": partial(_briefly, c) for name, c in _DISTURBING.items()}
    disturbing = brief if in_matrix else _DISTURBING
    return subject, {**_WATCHING, **disturbing, **stack.CHECKS, "traces of extremes": extremes}


def in_matrix(impl: Implementation, variables: Variables) -> bool:
    """A KEM's portable code is too slow on the simulator for more than the usual levels."""
    if impl.portable:
        return variables["OPT"] in USUAL_LEVELS or not impl.is_kem
    return variables.get("CPU") not in SMALL_CORES


def _kept(
    impls: Sequence[Implementation], skipped: list[Implementation], why: str
) -> list[Implementation]:
    if skipped:
        print(f"skipped, since {why}: {' '.join(map(str, skipped))}", file=sys.stderr)
    return [impl for impl in impls if impl not in skipped]


def _is_repeat(impl: Implementation) -> bool:
    return impl.is_kem and is_slow_repeat(impl)


def _built(impls: Sequence[Implementation], variables: Variables) -> Iterator[Job]:
    """Those for a Cortex-M, in one archive. Outside the matrix, portable code also runs here."""
    if not impls:
        return
    library = Library(variables, list(dict.fromkeys(impl.scheme.name for impl in impls)))
    for impl in _kept(impls, [i for i in impls if not library.holds(i)], "this build lacks them"):
        stages = [] if _is_repeat(impl) else [on_chip(impl, library, bool(variables))]
        if impl.portable and not variables:
            stages.append((host.subject_of(impl), host.checks(impl)))
        yield Job(impl, library.name, stages)


def _jobs(impls: Sequence[Implementation], target: str, whole_matrix: bool) -> Iterator[Job]:
    if target == "avr":
        if whole_matrix:
            raise HarnessError("--matrix is of compilers for the Cortex-M4, not for the AVR")
        for impl in _kept(impls, [i for i in impls if i.portable], "C cannot clear registers"):
            subject = Subject.of(impl, [TARGETS[target].archive(impl.name)], word_bytes=2)
            yield Job(impl, "avr-gcc", [(subject, avr.CHECKS)])
        return
    build.make("sim-packages", "audit-packages", *["packaging-packages"] * whole_matrix)
    if whole_matrix:
        impls = _kept(impls, [*filter(_is_repeat, impls)], "a sample set stands for them")
        if any(impl.portable and impl.is_kem for impl in impls):
            print(
                f"In the matrix, a KEM's ref is built at {' and '.join(USUAL_LEVELS)}, and only"
                f" {', '.join(KEM)} are audited, for their answers, secrets and stack."
            )
        for variables in matrix():
            yield from _built([impl for impl in impls if in_matrix(impl, variables)], variables)
        return
    yield from _built([impl for impl in impls if not impl.architecture], {})
    for impl in impls:
        if impl.architecture == "x86_64":
            yield Job(impl, "host", [(host.subject_of(impl), host.checks(impl))])
        elif impl.architecture == "aarch64":
            subject = Subject.of(impl, AArch64().built(impl), word_bytes=8)
            yield Job(impl, "aarch64", [(subject, aarch64.CHECKS)])


def _audit(seed: int, job: Job, progress: Progress) -> list[str]:
    """Returns the names of the checks, or raises the first finding."""
    passed = []
    for subject, checks in job.stages:
        try:
            for name, check in checks.items():
                progress(name)
                try:
                    check(subject, seed)
                    passed.append(name)
                except NotRun as reason:
                    passed.append(f"NOT RUN: {name} ({reason})")
        except HarnessError as error:
            raise Finding(f"{name}: {error}") from None
        finally:
            subject.memory.clear()  # It holds simulators.
    return passed


def run(
    impls: Sequence[Implementation], target: str, whole_matrix: bool, seed: int, workers: int
) -> int:
    """Prints the verdicts as they come, and returns the exit status."""
    passes: list[bool] = []

    def judge(job: Job, outcome: list[str] | HarnessError) -> None:
        passes.append(not isinstance(outcome, HarnessError))
        text = outcome if isinstance(outcome, HarnessError) else ", ".join(outcome)
        print(f"{'ok  ' if passes[-1] else 'FAIL'} {job}  {text}", flush=True)

    run_jobs(partial(_audit, seed), list(_jobs(impls, target, whole_matrix)), workers, judge)
    print(f"{sum(passes)} of {len(passes)} passed the audit")
    return int(not passes or not all(passes))
