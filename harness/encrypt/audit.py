"""test.py --audit for NTRUEncrypt: on the Cortex-M4 and this machine, or on the AVR."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from harness.audit.library import Library, Variables, matrix
from harness.audit.runner import Verdicts, run_checks
from harness.audit.subject import Subject
from harness.encrypt import audit_avr, audit_host, audit_m4
from harness.encrypt.library import archive
from harness.families.ntruencrypt import SETS, Set
from harness.project import HarnessError, build
from harness.project.jobs import Progress, run_jobs
from harness.project.manifest import Implementation


@dataclass(frozen=True)
class _Job(Implementation):
    built_by: str
    audit: Callable[[Progress], list[str]] = field(compare=False)


def _on_m4(library: Library, params: Set, brief: bool, seed: int, progress: Progress) -> list[str]:
    code = audit_m4.subject(params, library.inputs, library.flags)
    return run_checks(audit_m4.checks(params, brief), code, seed, progress)


def _on_avr(impl: Implementation, seed: int, progress: Progress) -> list[str]:
    params = SETS[impl.scheme.name]
    code = Subject([], [archive("avr", impl.name)])
    return run_checks(audit_avr.checks(params), code, seed, progress)


def _m4_jobs(impls: Sequence[Implementation], variables: Variables, seed: int) -> Iterator[_Job]:
    library = Library(variables, [impl.scheme.name for impl in impls])
    for impl in impls:
        audit = partial(_on_m4, library, SETS[impl.scheme.name], bool(variables), seed)
        yield _Job(impl.scheme, impl.name, library.name, audit)


def _host_job(impls: Sequence[Implementation], seed: int) -> _Job:
    names = [impl.scheme.name for impl in impls]
    checks = audit_host.checks([SETS[name] for name in names])
    audit = partial(run_checks, checks, audit_host.code(), seed)
    return _Job(replace(impls[0].scheme, name=",".join(names)), impls[0].name, "host", audit)


def run(
    impls: Sequence[Implementation], target: str, whole_matrix: bool, seed: int, jobs: int
) -> int:
    if target == "avr":
        if whole_matrix:
            raise HarnessError("--matrix is of compilers for the Cortex-M4, not for the AVR")
        if portable := [str(impl) for impl in impls if impl.portable]:
            print(f"skipped, since C cannot clear registers: {' '.join(portable)}", file=sys.stderr)
        tuned = [impl for impl in impls if not impl.portable]
        work = [_Job(i.scheme, i.name, "avr-gcc", partial(_on_avr, i, seed)) for i in tuned]
    else:
        build.make("sim-packages", "audit-packages", *["packaging-packages"] * whole_matrix)
        configurations: list[Variables] = list(matrix()) if whole_matrix else [{}]
        work = [job for each in configurations for job in _m4_jobs(impls, each, seed)]
        work += [] if whole_matrix else [_host_job(impls, seed)]

    verdicts, by_name = Verdicts(), dict[Implementation, _Job](zip(work, work, strict=True))
    run_jobs(
        lambda job, progress: by_name[job].audit(progress),
        work,
        jobs,
        lambda job, outcome: verdicts.judge(by_name[job].built_by, job, outcome),
    )
    return verdicts.conclude()
