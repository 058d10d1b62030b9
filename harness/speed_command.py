"""Measure the cycles, stack and flash of each implementation on a target."""

import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random

import config
from harness import ROOT, HarnessError
from harness.device import Device
from harness.jobs import Progress, run_jobs
from harness.manifest import Implementation
from harness.measure import Figures, flash_bytes, measure_costs
from harness.options import common_parser, positive, resolve
from harness.report import text_report
from harness.targets.target import Profiler

IMAGE = "speed"


def main(arguments: Sequence[str]) -> int:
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
    options = parser.parse_intermixed_args(arguments)
    target, impls = resolve(options)
    if options.profile and not target.profiles:
        raise HarnessError(f"{target.name} cannot profile; use --target sim")
    runs = options.runs or config.RUNS[target.name]
    target.build(impls)

    def measure(impl: Implementation, progress: Progress) -> Figures:
        with target.open(impl, IMAGE, options.seed) as port:
            device, rng = Device(port, impl, IMAGE), Random(options.seed)
            profiler = port if options.profile and isinstance(port, Profiler) else None
            costs = measure_costs(device, runs, rng, profiler, progress)
        return Figures(costs, flash_bytes(target.footprint(impl)) if target.is_cortex_m4 else None)

    results = {}
    for impl, outcome in run_jobs(measure, impls, options.jobs):
        if isinstance(outcome, HarnessError):
            print(f"FAIL {impl}  {outcome}", file=sys.stderr)
        else:
            results[impl] = outcome
    if results:
        _publish(text_report(target, results), options.output)
    return int(len(results) < len(impls))


def _publish(report: str, path: Path) -> None:
    print(report, end="")
    try:
        path.write_text(report)
    except OSError as error:
        raise HarnessError(f"cannot write {path}: {error.strerror}") from None
