"""Measure the cycles, stack and flash of each implementation on a target."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random

import config
from harness import ROOT, HarnessError
from harness.device import Device
from harness.jobs import Progress, run_jobs
from harness.manifest import Implementation, implementations
from harness.measure import Figures, Results, flash_bytes, measure_costs
from harness.options import common_parser, positive, resolve
from harness.report import text_report
from harness.results import documents, snapshot
from harness.results.check import check
from harness.targets.target import Profiler, Target

IMAGE = "speed"


def main(arguments: Sequence[str]) -> int:
    options = _parser().parse_intermixed_args(arguments)
    target, impls = resolve(options)
    if options.profile and not target.profiles:
        raise HarnessError(f"{target.name} cannot profile; use --target sim")
    if (options.check or options.write_docs) and target.name != snapshot.TARGET.name:
        raise HarnessError(f"the committed results are those of --target {snapshot.TARGET.name}")
    if options.write_docs and impls != implementations():
        raise HarnessError("--write-docs needs every implementation, so name none")

    results = _measure_all(target, impls, options)
    if results:
        _publish(text_report(target, results, options.profile), options.output)
    if len(results) < len(impls):
        return 1
    if options.write_docs:
        for path, text in documents.render(snapshot.take(results)).items():
            _save(text, path)
            print(f"wrote {path.relative_to(ROOT)}", file=sys.stderr)
    if options.check:
        print("", *check(snapshot.take(results), snapshot.load()), sep="\n")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = common_parser(__doc__)
    parser.add_argument("--profile", action="store_true", help="add cycles by function (sim only)")
    parser.add_argument("--runs", type=positive, help="report the median of this many runs")
    parser.add_argument(
        "--output",
        type=Path,
        default=ROOT / config.SPEED_FILE,
        metavar="FILE",
        help=f"where to save the report (default: {config.SPEED_FILE})",
    )
    committed = parser.add_mutually_exclusive_group()
    committed.add_argument(
        "--check", action="store_true", help="fail if a figure is worse than the committed one"
    )
    committed.add_argument(
        "--write-docs", action="store_true", help="rewrite docs/results.* and the README's table"
    )
    return parser


def _measure_all(
    target: Target, impls: Sequence[Implementation], options: argparse.Namespace
) -> Results:
    """Reports the implementations that fail, and leaves them out."""
    profile = options.profile or options.write_docs
    runs = options.runs or config.RUNS[target.name]
    target.build(impls)

    def measure(impl: Implementation, progress: Progress) -> Figures:
        with target.open(impl, IMAGE, options.seed) as port:
            device, rng = Device(port, impl, IMAGE), Random(options.seed)
            profiler = port if profile and isinstance(port, Profiler) else None
            costs = measure_costs(device, runs, rng, profiler, progress)
        return Figures(costs, flash_bytes(target.footprint(impl)) if target.is_cortex_m4 else None)

    results = {}
    for impl, outcome in run_jobs(measure, impls, options.jobs):
        if isinstance(outcome, HarnessError):
            print(f"FAIL {impl}  {outcome}", file=sys.stderr)
        else:
            results[impl] = outcome
    return results


def _publish(report: str, path: Path) -> None:
    print(report, end="")
    _save(report, path)


def _save(text: str, path: Path) -> None:
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise HarnessError(f"cannot write {path}: {error.strerror}") from None
