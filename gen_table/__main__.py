# SPDX-License-Identifier: MIT
"""python -m gen_table: write the generated files, or explore plans for a ring."""

import argparse

from gen_table import files
from gen_table.common import chains
from gen_table.common.bounds import PlanError, require
from gen_table.common.ntt_bounds import worst_cases
from gen_table.common.toom import LOSSLESS_3, SPLITS
from gen_table.ntru import chain_source, ntt, trial
from harness.project import HarnessError


def write(args: argparse.Namespace) -> None:
    known = files.set_names()
    for name in args.sets:
        require(name in known, f"add {name} to mk/manifest.mk, which has {', '.join(known)}")
    files.write(args.sets)


def splits(_: argparse.Namespace) -> None:
    print(*SPLITS.values(), LOSSLESS_3, sep="\n\n")


def rank_chains(args: argparse.Namespace) -> None:
    found = chains.ranked(args.n, args.q.bit_length() - 1, args.n + 95)
    if not found:
        raise SystemExit(f"no chain is exact for n = {args.n}, q = {args.q}")
    print(f"{'chain':<52}{'bits lost':>10}{'multiplies':>12}{'estimate':>10}{'modelled':>10}")
    for place, chain in enumerate(found[: max(args.show, args.measure)]):
        measured = f"{chain.measure(args.n, args.q):,}" if place < args.measure else ""
        figures = f"{chain.lost_bits:>10}{chain.multiplies:>12,}{chain.estimate:>10,}"
        print(f"{chain!s:<52}{figures}{measured:>10}")


def try_chain(args: argparse.Namespace) -> None:
    ring = trial.Ring.of(args.set)
    chain = trial.parse(args.chain, ring.n, args.leaf, args.lossless)
    trial.judge(chain, ring)
    if args.assembly:
        print(f"/* SPDX-License-Identifier: MIT */\n@ {chain}\n")
        print(*chain_source(chain), sep="\n", end="")
        return
    for heading, finding in trial.report(chain, ring):
        print(f"{heading:<10}{finding}", flush=True)


def plan_ntt(args: argparse.Namespace) -> None:
    if args.prime:
        shape = ntt.best_shape(args.n, args.length)
        plan = ntt.with_prime(args.n, args.q, shape, args.prime)
    else:
        plan = ntt.best_plan(args.n, args.q, args.length)
    if args.assembly:
        print(ntt.assembly(plan), end="")
        return
    print(f"Length {plan.shape}, mod {plan.prime}; about {plan.shape.estimate:,} cycles.")
    print("The largest size that any input can give:")
    for layer, size in worst_cases(plan):
        print(f"  {layer:<68}{size:>14,}")


def odd_length(text: str) -> int:
    if not (text.isdigit() and int(text) % 2 and 17 <= int(text) <= 2047):
        raise argparse.ArgumentTypeError("must be an odd number from 17 to 2047")
    return int(text)


def power_of_two(text: str) -> int:
    if text not in {str(1 << bits) for bits in range(1, 15)}:
        raise argparse.ArgumentTypeError("must be a power of two, up to 16384")
    return int(text)


def small_number(text: str) -> int:
    if not (text.isdigit() and 1 < int(text) < 1 << 31):
        raise argparse.ArgumentTypeError("must lie between 1 and 2^31")
    return int(text)


def main() -> None:
    ring = argparse.ArgumentParser(add_help=False)
    ring.add_argument("n", type=odd_length)
    ring.add_argument("q", type=power_of_two)

    parser = argparse.ArgumentParser(prog="python -m gen_table", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    command = commands.add_parser("write", help="renew the tables, and draft missing kernels")
    command.add_argument("sets", nargs="*", metavar="SET", help="default: all")
    command.set_defaults(run=write)

    commands.add_parser("splits", help="print the TMVP formulas").set_defaults(run=splits)

    command = commands.add_parser("chains", parents=[ring], help="rank the exact TMVP chains")
    command.add_argument("--show", type=int, default=8, metavar="COUNT")
    command.add_argument(
        "--measure", type=int, default=0, metavar="COUNT", help="run the best on the simulator"
    )
    command.set_defaults(run=rank_chains)

    command = commands.add_parser("chain", help="check and time one TMVP chain for a set")
    command.add_argument("set", metavar="SET")
    command.add_argument("chain", metavar="CHAIN", help=trial.NOTATION)
    command.add_argument("--leaf", type=int, help="default: the least even size that covers n")
    command.add_argument(
        "--lossless", action="store_true", help="read 3 as 3L, the TMVP-3 with six products"
    )
    command.add_argument("--assembly", action="store_true", help="print its chain.S instead")
    command.set_defaults(run=try_chain)

    command = commands.add_parser("ntt", parents=[ring], help="plan an NTT and prove its bounds")
    command.add_argument("--length", type=int, help="default: the most promising")
    command.add_argument("--prime", type=small_number, help="default: the first that is exact")
    command.add_argument("--assembly", action="store_true", help="print the plan with its tables")
    command.set_defaults(run=plan_ntt)

    args = parser.parse_args()
    try:
        args.run(args)
    except PlanError as error:
        raise SystemExit(f"refused: {error}") from None
    except (HarnessError, OSError) as error:
        raise SystemExit(f"error: {error}") from None


if __name__ == "__main__":
    main()
