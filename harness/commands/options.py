# SPDX-License-Identifier: MIT
"""From the flags that test.py and speed.py share to a target and what runs on it."""

import argparse
import sys

from harness.machines.elf import ElfKem
from harness.project import HarnessError
from harness.project.manifest import Implementation, all_implementations, encrypt_implementations
from harness.project.selection import select, unknown
from harness.project.settings import CYCLE_LIMIT
from harness.targets import TARGETS, Target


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
