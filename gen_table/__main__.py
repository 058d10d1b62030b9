"""python -m gen_table: write the generated files, or explore plans for a ring."""

import argparse

from gen_table import chains, files
from gen_table.toom import SPLITS
from harness import ROOT


def write(_: argparse.Namespace) -> None:
    for path in files.write_all():
        print("wrote", path.relative_to(ROOT))


def splits(_: argparse.Namespace) -> None:
    print(*SPLITS.values(), sep="\n\n")


def rank_chains(args: argparse.Namespace) -> None:
    found = chains.ranked(args.n, args.q.bit_length() - 1, args.n + 63)
    if not found:
        raise SystemExit(f"no chain is exact for n = {args.n}, q = {args.q}")
    print(f"{'chain':<52}{'bits lost':>10}{'multiplies':>12}{'estimate':>10}{'modelled':>10}")
    for place, chain in enumerate(found[: max(args.show, args.measure)]):
        measured = f"{chain.measure(args.n, args.q):,}" if place < args.measure else ""
        figures = f"{chain.lost_bits:>10}{chain.multiplies:>12,}{chain.estimate:>10,}"
        print(f"{chain!s:<52}{figures}{measured:>10}")


def odd_length(text: str) -> int:
    if not (text.isdigit() and int(text) % 2 and 17 <= int(text) <= 2047):
        raise argparse.ArgumentTypeError("must be an odd number from 17 to 2047")
    return int(text)


def power_of_two(text: str) -> int:
    if text not in {str(1 << bits) for bits in range(1, 15)}:
        raise argparse.ArgumentTypeError("must be a power of two, up to 16384")
    return int(text)


def main() -> None:
    ring = argparse.ArgumentParser(add_help=False)
    ring.add_argument("n", type=odd_length)
    ring.add_argument("q", type=power_of_two)

    parser = argparse.ArgumentParser(prog="python -m gen_table", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    commands.add_parser("write", help="bring generated files up to date").set_defaults(run=write)
    commands.add_parser("splits", help="print the TMVP formulas").set_defaults(run=splits)

    command = commands.add_parser("chains", parents=[ring], help="rank the exact TMVP chains")
    command.add_argument("--show", type=int, default=8, metavar="COUNT")
    command.add_argument(
        "--measure", type=int, default=0, metavar="COUNT", help="run the best on the simulator"
    )
    command.set_defaults(run=rank_chains)

    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
