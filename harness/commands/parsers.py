# SPDX-License-Identifier: MIT
"""The scripts' flags. Importing this needs nothing but Python, so --help works anywhere."""

import argparse
import os
from pathlib import Path

import config
from harness.project.settings import (
    ALL_ENTRIES,
    CLOCKS,
    CYCLE_LIMIT,
    FLASHER_NAMES,
    KEM_BUFFERS,
    MAX_BUFFER_BYTES,
    TARGET_NAMES,
)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive integer")
    return int(text)


def _sizes(text: str) -> dict[str, int]:
    sizes = [positive(word.strip()) for word in text.split(",")]
    if len(sizes) != len(KEM_BUFFERS) or max(sizes) > MAX_BUFFER_BYTES:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not four sizes of at most {MAX_BUFFER_BYTES}"
        )
    return dict(zip(KEM_BUFFERS, sizes, strict=True))


def _common(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "names",
        nargs="*",
        default=config.NAMES,
        metavar="NAME",
        help="a scheme, an implementation, or SCHEME/IMPL",
    )
    parser.add_argument("--tuned", action="store_true", help="leave out the portable code")
    parser.add_argument(
        "--target",
        default=config.TARGET,
        help=f"{', '.join(TARGET_NAMES)}; avr runs NTRUEncrypt alone (default: %(default)s)",
    )
    parser.add_argument(
        "-j",
        "--jobs",
        type=positive,
        default=config.JOBS or os.cpu_count() or 1,
        help="implementations to run at once (default: %(default)s)",
    )
    parser.add_argument(
        "--seed", type=int, default=config.SEED, help="for random inputs (default: %(default)s)"
    )
    parser.add_argument(
        "--clock",
        type=int,
        choices=CLOCKS,
        default=config.CLOCK,
        help="the core's clock in MHz; at 168, flash has wait states (default: %(default)s)",
    )
    image = parser.add_argument_group("a KEM that you have built for the Cortex-M4")
    image.add_argument("--elf", type=Path, metavar="FILE", help="simulate this linked image")
    image.add_argument("--prefix", help="what precedes crypto_kem_keypair, or keypair, in its name")
    image.add_argument(
        "--sizes", type=_sizes, metavar="PK,SK,CT,SS", help="(default: what the calls write)"
    )
    image.add_argument(
        "--cycle-limit",
        type=positive,
        metavar="N",
        help=f"a longer call counts as hung (default: {CYCLE_LIMIT})",
    )
    board = parser.add_argument_group("the board")
    add_serial_options(board)
    board.add_argument(
        "--flasher", choices=FLASHER_NAMES, default=config.FLASHER, help="(default: %(default)s)"
    )
    board.add_argument(
        "--probe",
        default=config.PROBE,
        metavar="SERIAL",
        help="which ST-LINK, if there are several",
    )
    return parser


def add_serial_options(group: argparse._ActionsContainer) -> None:
    group.add_argument(
        "--port", default=config.PORT, help="the serial port (default: the only USB serial adapter)"
    )
    group.add_argument(
        "--baud",
        type=positive,
        default=config.BAUD,
        help="the speed of the serial link (default: %(default)s)",
    )
    group.add_argument(
        "--timeout",
        type=positive,
        default=config.TIMEOUT,
        metavar="SECONDS",
        help="how long the board may compute in silence (default: %(default)s)",
    )


def for_test() -> argparse.ArgumentParser:
    parser = _common(
        "Check known answers, round trips, rejected ciphertexts and guard bytes on a target."
    )
    answers = parser.add_mutually_exclusive_group()
    answers.add_argument(
        "--all-entries",
        action="store_const",
        dest="entries",
        const=ALL_ENTRIES,
        default=1,
        help=f"check all {ALL_ENTRIES} known answers, not just the first",
    )
    answers.add_argument(
        "--kat", type=Path, metavar="FILE", help="check a NIST response file, and nothing else"
    )
    answers.add_argument(
        "--write-kat", type=Path, metavar="FILE", help="write the named scheme's response file"
    )
    answers.add_argument(
        "--audit", action="store_true", help="run the safety checks of docs/security.md instead"
    )
    parser.add_argument(
        "--matrix", action="store_true", help="audit GCC and Clang at each -O, and other cores"
    )
    parser.add_argument(
        "--quick",
        action="store_true",
        help="run portable code, or audit a host's, only for each scheme's smallest set",
    )
    parser.add_argument(
        "--rounds",
        type=positive,
        default=config.ROUNDS,
        help="key pairs for the round trips (default: %(default)s)",
    )
    parser.add_argument(
        "--output",
        type=Path,
        metavar="FILE",
        help="where to save the verdicts (default: build/reports/TARGET/test.txt)",
    )
    return parser


def for_speed() -> argparse.ArgumentParser:
    parser = _common(
        "Measure cycles, stack and flash: by default, of each set's fastest code, in one table."
    )
    parser.add_argument("--all", action="store_true", help="every implementation, in detail")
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
        "--check",
        action="store_true",
        help="fail if a figure, at either clock, is worse than the committed one",
    )
    committed.add_argument(
        "--write-docs",
        action="store_true",
        help="rewrite this target's part of docs/results.md, and the README's table",
    )
    return parser


def for_read() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description="Show the plain-text report of the image on the board."
    )
    add_serial_options(parser)
    parser.add_argument("--sim", metavar="SCHEME/IMPL", help="attach to a simulated board instead")
    parser.add_argument(
        "--image",
        choices=("test", "speed"),
        default="speed",
        help="which image --sim runs (default: %(default)s)",
    )
    return parser


PARSERS = {
    "harness.commands.test": for_test,
    "harness.commands.speed": for_speed,
    "harness.commands.read": for_read,
}
