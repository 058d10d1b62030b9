"""Holds fresh figures against the committed ones."""

from collections.abc import Mapping

from harness.project import HarnessError
from harness.reports.snapshot import Snapshot

_UNITS = {"cycles": "modelled cycles", "stack": "bytes of stack", "flash": "bytes of flash"}

Ledger = Mapping[str, Mapping[tuple[str, str], int]]
"""By implementation, and then by a figure's name and unit."""


def check(now: Snapshot, committed: Snapshot) -> list[str]:
    builds = (f"{now.compiler}, {now.flags}", f"{committed.compiler}, {committed.flags}")
    return compare(_ledger(now), _ledger(committed), builds, "speed.py --write-docs")


def compare(now: Ledger, committed: Ledger, builds: tuple[str, str], command: str) -> list[str]:
    """Returns lines for the user, or raises them if anything is worse or has nothing to meet.

    `builds` are the compiler and flags of each, and `command` renews the committed figures.
    """
    if not any(now.values()):
        raise HarnessError("nothing was measured, so nothing was checked")
    failures, gains = _differences(now, committed)
    lines = gains + failures
    if builds[0] != builds[1]:
        lines += [
            "The compiler or its flags differ, which can move figures with no change to the code:",
            f"  committed: {builds[1]}",
            f"  this run:  {builds[0]}",
        ]
    if unmeasured := len(committed.keys() - now.keys()):
        lines.append(
            f"Not checked: {unmeasured} of the {len(committed)} committed implementations."
        )
    if failures:
        advice = f"If that is intended, run {command}."
        raise HarnessError("\n".join(["the committed results are not met", *lines, advice]))
    if gains:
        return [*lines, f"Better than the committed results. Run {command} to keep it."]
    return [*lines, "Every figure equals the committed one."]


def _ledger(snapshot: Snapshot) -> Ledger:
    return {
        str(impl): {
            (name, unit): value
            for kind, unit in _UNITS.items()
            for name, value in figures.sheet[kind].items()
        }
        for impl, figures in snapshot.results.items()
    }


def _differences(now: Ledger, committed: Ledger) -> tuple[list[str], list[str]]:
    failures: list[str] = []
    gains: list[str] = []
    for impl, figures in now.items():
        if impl not in committed:
            failures.append(f"missing: {impl}")
            continue
        lost = [key for key in committed[impl] if key not in figures]
        failures += [f"not measured: {impl} {name}, {unit}" for name, unit in lost]
        for (name, unit), value in figures.items():
            before = committed[impl].get((name, unit))
            figure = f"{impl} {name}, {value:,} {unit}"
            if before is None:
                failures.append(f"missing: {figure}")
            elif value > before:
                failures.append(f"worse: {figure}, up from {before:,}")
            elif value < before:
                gains.append(f"better: {figure}, down from {before:,}")
    return failures, gains
