"""Check known answers, round trips, rejected ciphertexts and guard bytes on a target."""

from collections.abc import Sequence
from random import Random

import config
from harness import HarnessError
from harness.checks import run_checks
from harness.checks.bench import Bench
from harness.device import Device
from harness.jobs import Progress, run_jobs
from harness.kat import ALL_ENTRIES
from harness.manifest import Implementation
from harness.options import common_parser, positive, resolve

IMAGE = "test"


def main(arguments: Sequence[str]) -> int:
    parser = common_parser(__doc__)
    parser.add_argument(
        "--all-entries",
        action="store_const",
        dest="entries",
        const=ALL_ENTRIES,
        default=1,
        help=f"check all {ALL_ENTRIES} known answers, not just the first",
    )
    parser.add_argument(
        "--rounds",
        type=positive,
        default=config.ROUNDS,
        help="key pairs for the round trips (default: %(default)s)",
    )
    options = parser.parse_intermixed_args(arguments)
    target, impls = resolve(options)
    target.build(impls)

    def check(impl: Implementation, progress: Progress) -> list[str]:
        with target.open(impl, IMAGE, options.seed) as port:
            device, rng = Device(port, impl, IMAGE), Random(options.seed)
            return run_checks(Bench(device, rng, options.entries, options.rounds, progress))

    width = max(len(str(impl)) for impl in impls)
    passed = 0
    for impl, outcome in run_jobs(check, impls, options.jobs):
        if isinstance(outcome, HarnessError):
            print(f"FAIL {impl!s:{width}}  {outcome}", flush=True)
        else:
            print(f"ok   {impl!s:{width}}  {', '.join(outcome)}", flush=True)
            passed += 1
    print(f"{passed} of {len(impls)} passed on {target.name}")
    return int(passed < len(impls))
