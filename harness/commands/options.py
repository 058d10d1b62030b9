# SPDX-License-Identifier: MIT
"""The part of the command line that test.py and speed.py share."""

import argparse
import os
import sys
from pathlib import Path

import config
from harness.machines.elf import BUFFERS, MAX_BYTES, ElfKem
from harness.project import HarnessError
from harness.project.manifest import Implementation, all_implementations, encrypt_implementations
from harness.project.selection import select, unknown
from harness.sim.machine import CYCLE_LIMIT
from harness.targets import TARGETS, Target
from harness.targets.flashers import FLASHERS
from harness.targets.target import FULL_MHZ, SLOW_MHZ


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive integer")
    return int(text)


def _sizes(text: str) -> dict[str, int]:
    sizes = [positive(word.strip()) for word in text.split(",")]
    if len(sizes) != len(BUFFERS) or max(sizes) > MAX_BYTES:
        raise argparse.ArgumentTypeError(f"{text!r} is not four sizes of at most {MAX_BYTES}")
    return dict(zip(BUFFERS, sizes, strict=True))


def common_parser(description: str | None) -> argparse.ArgumentParser:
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
        help=f"{', '.join(TARGETS)}; avr runs NTRUEncrypt alone (default: %(default)s)",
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
        choices=(SLOW_MHZ, FULL_MHZ),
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
        "--flasher", choices=FLASHERS, default=config.FLASHER, help="(default: %(default)s)"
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


def elf_kem(
    parser: argparse.ArgumentParser, options: argparse.Namespace, *own: str
) -> ElfKem | None:
    """The KEM of --elf, if that is given. `own` are the script's options that go with it."""
    given = [name for name, value in vars(options).items() if value != parser.get_default(name)]
    of_elf = ("elf", "prefix", "sizes", "cycle_limit")
    if options.elf is None:
        if stray := [name for name in given if name in of_elf]:
            raise HarnessError(f"--{stray[0].replace('_', '-')} goes with --elf")
        return None
    allowed = {*of_elf, *own, "seed", "jobs", "output", *["target"] * (options.target == "sim")}
    if stray := [name for name in given if name not in allowed]:
        flag = {"names": "a NAME", "entries": "--all-entries"}.get(stray[0], f"--{stray[0]}")
        raise HarnessError(
            f"--elf simulates one file, and does not go with {flag.replace('_', '-')}"
        )
    kem = ElfKem(options.elf, options.prefix, options.sizes, options.seed)
    kem.machine.cycle_limit = options.cycle_limit or CYCLE_LIMIT
    return kem


def named(options: argparse.Namespace, kems_first: bool = True) -> list[Implementation]:
    """What the names select. Code for another kind of machine counts only if it is asked for.

    With `kems_first`, so does NTRUEncrypt, wherever the KEMs run.
    """
    target, names = _target(options), set(options.names)

    def counts(impl: Implementation) -> bool:
        if str(impl) in names or (impl.name in names and not impl.portable):
            return True
        if impl.architecture:
            return impl.architecture == _place_of(impl, options).architecture
        if impl.is_kem:
            return target.has_kems or impl.scheme.name in names
        if impl.scheme.name in names:
            return impl.portable or _runs(impl, options)
        return _runs(impl, options) and not (kems_first and target.has_kems)

    everything = [*all_implementations(), *encrypt_implementations()]
    return [i for i in select(options.names or target.default_names, everything) if counts(i)]


def resolve(
    options: argparse.Namespace, kems_first: bool = True
) -> tuple[Target, list[Implementation]]:
    """The configured target, and the selected implementations that it can run: at least one."""
    target = _target(options)
    target.configure(options)
    if not target.parallel:
        options.jobs = 1
    selected = [i for i in named(options, kems_first) if not (options.tuned and i.portable)]
    impls = [impl for impl in selected if _runs(impl, options)]
    if skipped := [impl for impl in selected if impl not in impls]:
        place, names = _place_of(skipped[0], options).name, " ".join(map(str, skipped))
        print(f"skipped, since {place} cannot run them: {names}", file=sys.stderr)
    if not impls:
        failure = "nothing ran: no implementation fits these names and this target"
        raise HarnessError(failure + _advice(target, skipped))
    return target, impls


def _runs(impl: Implementation, options: argparse.Namespace) -> bool:
    return _place_of(impl, options).runs(impl)


def _advice(target: Target, skipped: list[Implementation]) -> str:
    if not target.has_kems:
        return f"\n{target.name} runs NTRUEncrypt alone, and no KEM."
    for impl in skipped:
        if not impl.is_kem:
            places = [name for name, other in TARGETS.items() if other.runs(impl)]
            return f"\nThe targets that run {impl}: {', '.join(places)}."
    return ""


def _target(options: argparse.Namespace) -> Target:
    if options.target not in TARGETS:
        raise unknown("target", options.target, TARGETS)
    return TARGETS[options.target]


def _place_of(impl: Implementation, options: argparse.Namespace) -> Target:
    """The audit takes a host's code to a target that runs it. Its matrix is for the chip alone."""
    auditing = getattr(options, "audit", False) and _target(options).has_kems
    if impl.architecture and auditing and not options.matrix:
        return TARGETS["aarch64" if impl.architecture == "aarch64" else "host"]
    return _target(options)
