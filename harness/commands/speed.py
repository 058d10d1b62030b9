# SPDX-License-Identifier: MIT
"""Measure the cycles, stack and flash of each implementation on a target."""

import argparse
import os
import sys
from collections.abc import Sequence
from copy import copy
from pathlib import Path

import config
from harness.commands import parsers
from harness.commands.options import elf_kem, resolve
from harness.figures import Figures, Run, Settings, aarch64, elf, measure, record
from harness.figures.record import Record
from harness.machines.aarch64 import is_native
from harness.project import ROOT, HarnessError, files
from harness.project.build import REPORTS
from harness.project.jobs import Progress, run_jobs
from harness.project.manifest import Implementation, fastest
from harness.project.settings import SLOW_MHZ
from harness.reports import benchmarks, overview, page
from harness.reports.report import text_report
from harness.targets import TARGETS, Target

Work = dict[str, list[Implementation]]  # by target


def main(arguments: Sequence[str]) -> int:
    parser = parsers.for_speed()
    options = parser.parse_intermixed_args(arguments)
    if kem := elf_kem(parser, options, "clock", "profile", "runs", "reports"):
        _choose_files(options, REPORTS / "elf" / "speed.txt", REPORTS / "elf")
        _publish([elf.measure(kem, options.runs or 1, options.clock)], [], options)
        return 0
    is_brief = _is_brief(options)
    kept, work = _plan(options)
    if is_brief:
        work = {name: fastest(impls) for name, impls in work.items()}
    committed = {run.origin.target: run for run in kept.load()} if options.check else {}
    if kept is record.ENCRYPT and options.reports:
        raise HarnessError("--reports writes pqm4's layouts, which are for KEMs")
    if kept is record.KEMS:
        _choose_files(options, ROOT / config.SPEED_FILE, REPORTS / options.target)
    else:
        options.reports = None
        _choose_files(options, REPORTS / options.target / "speed.txt", None)
    runs: list[Run] = []
    try:
        for name, impls in work.items():
            TARGETS[name].configure(options)
            _measure_all(kept, TARGETS[name], impls, options, runs)
    finally:
        missing = [str(i) for run in runs for i in work[run.origin.target] if i not in run.results]
        if any(run.results for run in runs):
            _publish([run for run in runs if run.results], missing, options, is_brief)
    if missing:
        return 1
    if options.write_docs:
        _save(kept.path, kept.dumps(runs))
        (kems,), (counts,) = record.KEMS.load(), record.AARCH64.load()
        for path, text in page.documents(kems, record.ENCRYPT.load(), counts).items():
            _save(path, text)
    for run in runs if options.check else ():
        print("", *[f"On {run.origin.target}:"] * (len(runs) > 1), sep="\n", flush=True)
        print(*kept.check(run, committed[run.origin.target]), sep="\n")
    return 0


def _is_brief(options: argparse.Namespace) -> bool:
    """Whether the user asks for nothing in particular, of a target that gives cycles."""
    detail = ("names", "all", "tuned", "profile", "output", "reports", "check", "write_docs")
    return options.target in ("sim", "board") and not any(vars(options)[name] for name in detail)


def _plan(options: argparse.Namespace) -> tuple[Record, Work]:
    """The kind of figures that the names and the target ask for, and what is to be measured."""
    meets_record = options.check or options.write_docs
    if meets_record:
        options.clock = SLOW_MHZ  # A run at this clock gives the cycles at both.
    if options.target == "aarch64" and (meets_record or not is_native()):
        impls = aarch64.counted()
        if set(options.names) - {name for i in impls for name in (i.scheme.name, i.name, str(i))}:
            names = " and ".join(map(str, impls))
            raise HarnessError(f"instructions are counted for {names} alone, so name no other")
        return record.AARCH64, {"aarch64": impls}

    target, impls = resolve(options)
    if options.profile and not target.profiles:
        raise HarnessError(f"{target.name} cannot profile; use --target sim")
    if len({impl.is_kem for impl in impls}) > 1:
        raise HarnessError("NTRUEncrypt has a report of its own, so name it apart from the KEMs")
    kept = record.KEMS if impls[0].is_kem else record.ENCRYPT
    whole = kept.work()
    if meets_record and (target.name, impls) == next(iter(whole.items())):
        return kept, whole
    if meets_record and target.name not in whole:
        raise HarnessError(f"the committed results are those of --target {' and '.join(whole)}")
    if options.write_docs:
        raise HarnessError(f"the page needs every implementation: run {kept.command} with no name")
    return kept, {target.name: impls}


def _choose_files(options: argparse.Namespace, output: Path, reports: Path | None) -> None:
    """A run that is saved elsewhere leaves all the usual files alone."""
    if not options.output:
        options.output, options.reports = output, options.reports or reports
    files.prepare(options.output)
    if options.reports:
        files.prepare(options.reports / "benchmarks.csv")


def _measure_all(
    kept: Record,
    target: Target,
    impls: Sequence[Implementation],
    options: argparse.Namespace,
    runs: list[Run],
) -> None:
    """Adds a run and fills it as it goes, so that it outlives an error. Failures are left out."""
    repeats = options.runs or config.RUNS.get(target.name, 1)
    both_clocks = target.name == "sim" and (options.check or options.write_docs)
    settings = Settings(repeats, options.seed, not options.check, both_clocks)
    counts = kept is record.AARCH64
    runs.append(
        run := Run((aarch64.prepare if counts else measure.prepare)(target, impls, settings), {})
    )

    def job(impl: Implementation, progress: Progress) -> Figures:
        figures = (aarch64.measure if counts else measure.measure)(target, impl, settings, progress)
        if target.name == "board":
            run.results[impl] = figures  # should the run end during the model's turn
            _add_model(figures, target, impl, options.seed, progress)
        return figures

    def keep(impl: Implementation, outcome: Figures | HarnessError) -> None:
        if isinstance(outcome, HarnessError):
            print(f"FAIL {impl}  {outcome}", file=sys.stderr)
        else:
            run.results[impl] = outcome

    # In this process, a call's time would include its thread's wait for the interpreter.
    is_here = kept is record.ENCRYPT and target.name == "host"
    run_jobs(job, impls, 1 if is_here else options.jobs, keep)


def _add_model(
    figures: Figures, board: Target, impl: Implementation, seed: int, progress: Progress
) -> None:
    """Runs the board's own image on the simulator. The measurement stands if that fails."""
    sim = copy(TARGETS["sim"])
    sim.clock, sim.baud = board.clock, board.baud
    try:
        model = measure.measure(
            sim, impl, Settings(1, seed), lambda step: progress(f"{step} on sim")
        )
        figures.sheet["modelled"], figures.hashing = model.sheet["time"], model.hashing
    except HarnessError as error:
        print(f"no modelled cycles for {impl}: {error}", file=sys.stderr)


def _publish(
    runs: list[Run], missing: list[str], options: argparse.Namespace, is_brief: bool = False
) -> None:
    lacking = f"\nNot measured: {' '.join(missing)}\n" if missing else ""
    report = "\n".join(text_report(run, options.profile) for run in runs) + lacking
    shown = overview.render(runs[0]) + lacking if is_brief else report
    try:
        files.save(options.output, report)
        if is_brief:
            where = os.path.relpath(options.output)
            shown += f"The full report is {where}. `./speed.py --all` adds the slower code.\n"
        if options.reports:
            for name, text in benchmarks.render(runs[0].origin, runs[0].results, missing).items():
                files.save(options.reports / name, text)
            print(f"wrote benchmarks.csv, .md and .json in {options.reports}", file=sys.stderr)
    finally:  # neither a full disk nor a closed pipe loses both
        print(shown, end="", flush=True)


def _save(path: Path, text: str) -> None:
    files.save(path, text)
    print(f"wrote {path.relative_to(ROOT)}", file=sys.stderr)
