# SPDX-License-Identifier: MIT
"""Check known answers, round trips, rejected ciphertexts and guard bytes on a target."""

import argparse
import sys
from collections.abc import Sequence
from functools import partial
from random import Random

from harness.audit import runner
from harness.checks import MISALIGNMENTS, elf, kem, rsp, run_checks, usual_checks
from harness.commands import parsers
from harness.commands.options import elf_kem, named, resolve
from harness.families import is_sample, is_slow_repeat
from harness.families.bench import Bench, Check
from harness.machines.elf import ElfKem
from harness.project import HarnessError, files
from harness.project.build import REPORTS
from harness.project.jobs import Progress, run_jobs
from harness.project.manifest import Implementation, Scheme
from harness.project.settings import ALL_ENTRIES
from harness.targets import Target

IMAGE = "test"


def main(arguments: Sequence[str]) -> int:
    parser = parsers.for_test()
    options = parser.parse_intermixed_args(arguments)
    if theirs := elf_kem(parser, options, "rounds"):
        return _check_elf(theirs, options)
    if options.matrix and not options.audit:
        raise HarnessError("--matrix goes with --audit")
    if options.audit:
        return _audit(options)
    checks: dict[str, Check] = {}
    if options.kat:
        responses = _read_responses(options)
        title = f"{len(responses.entries)} known answers of {options.kat}"
        checks[title] = partial(kem.responses, file=responses)
    elif options.write_kat:
        _prepare_writing(options)
        checks[f"known answers for {options.write_kat}"] = partial(
            kem.write_responses, path=options.write_kat
        )
    target, impls = resolve(options, kems_first=bool(checks))
    if options.quick:
        impls = [impl for impl in impls if not is_slow_repeat(impl)] or impls[:1]
    if options.write_kat:
        impls = impls[:1]  # the fastest; all give the same file
    return _check_all(target, impls, checks, options)


def _check_elf(theirs: ElfKem, options: argparse.Namespace) -> int:
    output = options.output or REPORTS / "elf" / "test.txt"
    files.prepare(output)
    lines = [f"{theirs}, on the simulator"]
    lines += elf.verdicts(theirs, options.rounds)
    report = "".join(f"{line}\n" for line in lines)
    print(report, end="", flush=True)
    files.save(output, report)
    return int(any(line.startswith("FAIL") for line in lines[1:]))


def _audit(options: argparse.Namespace) -> int:
    if options.target not in ("sim", "avr"):
        raise HarnessError("the audit looks inside a simulator, so its --target is sim or avr")
    impls = resolve(options, kems_first=False)[1]
    if options.quick:
        impls = [i for i in impls if not i.architecture or is_sample(i.scheme)] or impls[:1]
    return runner.run(impls, options.target, options.matrix, options.seed, options.jobs)


def _schemes(options: argparse.Namespace) -> list[Scheme]:
    impls = named(options)
    if not all(impl.is_kem for impl in impls):
        raise HarnessError("a response file is a KEM's; for NTRUEncrypt, use --all-entries")
    if schemes := list(dict.fromkeys(impl.scheme for impl in impls)):
        return schemes
    raise HarnessError("nothing ran: no implementation fits these names")


def _read_responses(options: argparse.Namespace) -> rsp.Responses:
    """Also narrows the names to the file's scheme."""
    file = rsp.read(options.kat, _schemes(options))
    options.names = [str(impl) for impl in named(options) if impl.scheme == file.scheme]
    if len(file.entries) < ALL_ENTRIES:
        print(
            f"note: {file.path} ends at line {file.last_line}, with {len(file.entries)} of NIST's"
            f" {ALL_ENTRIES} entries. Unless that is intended, it is truncated.",
            file=sys.stderr,
        )
    return file


def _prepare_writing(options: argparse.Namespace) -> None:
    first, *others = _schemes(options)
    if others:
        raise HarnessError(f"a response file holds one scheme, so name one, such as {first.name}")
    files.prepare(options.write_kat)
    options.entries = ALL_ENTRIES


def _check_all(
    target: Target,
    impls: Sequence[Implementation],
    checks: dict[str, Check],
    options: argparse.Namespace,
) -> int:
    output = options.output or REPORTS / target.name / "test.txt"
    files.prepare(output)
    target.build(impls)
    width = max(len(str(impl)) for impl in impls)
    lines: list[str] = []
    passes: list[bool] = []

    def check(impl: Implementation, progress: Progress) -> list[str]:
        with target.connect(impl, IMAGE, options.seed) as device:
            settings = options.entries, options.rounds, MISALIGNMENTS
            bench = Bench(device, Random(options.seed), progress, *settings)
            return run_checks(bench, checks or usual_checks(impl))

    def say(line: str) -> None:
        lines.append(f"{line}\n")
        print(line, flush=True)

    def judge(impl: Implementation, outcome: list[str] | HarnessError) -> None:
        passes.append(not isinstance(outcome, HarnessError))
        if isinstance(outcome, HarnessError):
            say(f"FAIL {impl!s:{width}}  {outcome}")
        else:
            say(f"ok   {impl!s:{width}}  {', '.join(outcome)}")

    try:
        run_jobs(check, impls, options.jobs, judge)
    finally:
        unfinished = len(impls) - len(passes)
        rest = f"; {unfinished} not finished" if unfinished else ""
        say(f"{sum(passes)} of {len(impls)} passed on {target.name}{rest}")
        files.save(output, "".join(lines))
    return int(not all(passes))
