"""Measure the cycles, stack and flash of each implementation on a target."""

import argparse
import sys
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path

import config
from harness.commands.options import common_parser, positive, resolve
from harness.encrypt import speed as encrypt_speed
from harness.figures import aarch64 as aarch64_speed
from harness.figures import provenance
from harness.figures.measure import Figures, Results, measure
from harness.figures.provenance import Provenance
from harness.machines.aarch64 import is_native
from harness.project import ROOT, HarnessError, files
from harness.project.jobs import Progress, run_jobs
from harness.project.manifest import Implementation, implementations
from harness.reports import benchmarks, documents, snapshot
from harness.reports.check import check
from harness.reports.report import REPORTS, text_report
from harness.targets import TARGETS, Target


def main(arguments: Sequence[str]) -> int:
    options = _parser().parse_intermixed_args(arguments)
    if options.target == "aarch64" and (options.check or options.write_docs or not is_native()):
        return aarch64_speed.run(options)
    target, impls = resolve(options)
    if options.profile and not target.profiles:
        raise HarnessError(f"{target.name} cannot profile; use --target sim")
    if not all(impl.is_kem for impl in impls):
        return encrypt_speed.run(target, impls, options)
    if (options.check or options.write_docs) and target.name != snapshot.TARGET.name:
        raise HarnessError(f"the committed results are those of --target {snapshot.TARGET.name}")
    if options.write_docs and impls != implementations():
        raise HarnessError("--write-docs needs every implementation, so name none")

    _choose_files(target, options)
    target.build(impls)
    origin = provenance.take(target)
    results: Results = {}
    try:
        _measure_all(target, impls, options, results)
    finally:
        if results:
            missing = [str(impl) for impl in impls if impl not in results]
            _publish(target, origin, results, missing, options)
    if len(results) < len(impls):
        return 1
    if options.write_docs:
        for path, text in documents.render(snapshot.take(origin, results)).items():
            files.save(path, text)
            print(f"wrote {path.relative_to(ROOT)}", file=sys.stderr)
    if options.check:
        print("", *check(snapshot.take(origin, results), snapshot.load()), sep="\n")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = common_parser(__doc__)
    parser.add_argument(
        "--profile", action="store_true", help="split by function (sim, aarch64, avr)"
    )
    parser.add_argument("--runs", type=positive, help="report the median of this many runs")
    parser.add_argument(
        "--output",
        type=Path,
        metavar="FILE",
        help=f"where to save the report (default: {config.SPEED_FILE};"
        " for NTRUEncrypt, build/reports/TARGET/speed.txt)",
    )
    parser.add_argument(
        "--reports",
        type=Path,
        metavar="DIR",
        help="where to save benchmarks.csv, .md and .json"
        " (default: build/reports/TARGET; with --output, nowhere)",
    )
    committed = parser.add_mutually_exclusive_group()
    committed.add_argument(
        "--check", action="store_true", help="fail if a figure is worse than the committed one"
    )
    committed.add_argument(
        "--write-docs",
        action="store_true",
        help="rewrite docs/results.* and the README's table; on aarch64 or avr, that one's page",
    )
    return parser


def _choose_files(target: Target, options: argparse.Namespace) -> None:
    """A run that is saved elsewhere leaves all the usual files alone."""
    if not options.output:
        options.output = ROOT / config.SPEED_FILE
        options.reports = options.reports or REPORTS / target.name
    files.prepare(options.output)
    if options.reports:
        files.prepare(options.reports / "benchmarks.csv")


def _measure_all(
    target: Target, impls: Sequence[Implementation], options: argparse.Namespace, results: Results
) -> None:
    """Fills `results` as it goes, so that they outlive an error. Failures are left out."""
    runs = options.runs or config.RUNS[target.name]

    def job(impl: Implementation, progress: Progress) -> Figures:
        figures = measure(target, impl, runs, options.seed, progress)
        if target.name != "board":
            return figures
        results[impl] = figures  # should the run end during the model's turn
        return _with_model(figures, target, impl, options.seed, progress)

    def keep(impl: Implementation, outcome: Figures | HarnessError) -> None:
        if isinstance(outcome, HarnessError):
            print(f"FAIL {impl}  {outcome}", file=sys.stderr)
        else:
            results[impl] = outcome

    run_jobs(job, impls, options.jobs, keep)


def _with_model(
    figures: Figures, board: Target, impl: Implementation, seed: int, progress: Progress
) -> Figures:
    """Runs the board's own image on the simulator. The measurement stands if that fails."""
    sim = copy(TARGETS["sim"])
    sim.clock, sim.baud = board.clock, board.baud
    try:
        model = measure(sim, impl, 1, seed, lambda step: progress(f"{step} on sim"))
    except HarnessError as error:
        print(f"no modelled cycles for {impl}: {error}", file=sys.stderr)
        return figures
    return replace(figures, modelled=model.sheet["cycles"], hashing=model.hashing)


def _publish(
    target: Target,
    origin: Provenance,
    results: Results,
    missing: list[str],
    options: argparse.Namespace,
) -> None:
    report = text_report(target, origin, results, options.profile)
    if missing:
        report += f"\nNot measured: {' '.join(missing)}\n"
    try:
        files.save(options.output, report)
        if options.reports:
            for name, text in benchmarks.render(origin, results, missing).items():
                files.save(options.reports / name, text)
            print(f"wrote benchmarks.csv, .md and .json in {options.reports}", file=sys.stderr)
    finally:  # neither a full disk nor a closed pipe loses both
        print(report, end="", flush=True)
