"""Holds fresh figures against the committed ones."""

from harness import HarnessError
from harness.results.snapshot import Snapshot

_UNITS = {"cycles": "modelled cycles", "stack": "bytes of stack", "flash": "bytes of flash"}


def check(now: Snapshot, committed: Snapshot) -> list[str]:
    """Returns lines for the user, or raises them if anything is worse or has nothing to meet."""
    failures, gains = _differences(now, committed)
    lines = gains + failures
    if (now.compiler, now.flags) != (committed.compiler, committed.flags):
        lines += [
            "The compiler or its flags differ, which can move figures with no change to the code:",
            f"  committed: {committed.compiler}, {committed.flags}",
            f"  this run:  {now.compiler}, {now.flags}",
        ]
    if failures:
        advice = "If that is intended, run speed.py --write-docs."
        raise HarnessError("\n".join(["the committed results are not met", *lines, advice]))
    if gains:
        return [*lines, "Better than the committed results. Run speed.py --write-docs to keep it."]
    return [*lines, "Every figure equals the committed one."]


def _differences(now: Snapshot, committed: Snapshot) -> tuple[list[str], list[str]]:
    failures: list[str] = []
    gains: list[str] = []
    for impl, figures in now.results.items():
        if impl not in committed.results:
            failures.append(f"missing: {impl}")
            continue
        for kind, unit in _UNITS.items():
            for name, value in figures.sheet[kind].items():
                before = committed.results[impl].sheet[kind].get(name)
                figure = f"{impl} {name}, {value:,} {unit}"
                if before is None:
                    failures.append(f"missing: {figure}")
                elif value > before:
                    failures.append(f"worse: {figure}, up from {before:,}")
                elif value < before:
                    gains.append(f"better: {figure}, down from {before:,}")
    return failures, gains
