# SPDX-License-Identifier: MIT
"""The committed figures, and the holding of fresh ones to them."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from harness.figures import Figures, Run, aarch64
from harness.figures.provenance import Provenance
from harness.project import ROOT, HarnessError, manifest
from harness.project.manifest import Implementation

_SIZES = ("stack", "ram", "flash")


@dataclass(frozen=True)
class Record:
    """A file of runs, one for each target."""

    path: Path
    command: str  # that renews it
    work: Callable[[], dict[str, list[Implementation]]]  # what it holds, by target

    def dumps(self, runs: Sequence[Run]) -> str:
        entries = [
            {key: value for key, value in asdict(run.origin).items() if key != "commit"}
            | {"sheets": {str(impl): figures.sheet for impl, figures in run.results.items()}}
            for run in runs
        ]
        return json.dumps(entries, indent=1) + "\n"

    def load(self) -> list[Run]:
        """Code that the manifest no longer lists is left out."""
        known, runs = {str(impl): impl for each in self.work().values() for impl in each}, []
        try:
            for entry in json.loads(self.path.read_text(encoding="utf-8")):
                sheets = entry.pop("sheets")
                results = {known[name]: Figures(sheets[name]) for name in sheets if name in known}
                runs.append(Run(Provenance(**entry, commit=""), results))
            if not runs:
                raise ValueError("it holds no run")
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise HarnessError(f"cannot read {self.path} ({error}); run {self.command}") from None
        return runs

    def check(self, now: Run, committed: Run) -> list[str]:
        """Lines for the user, which are raised if anything is worse or has nothing to meet."""
        if not now.results:
            raise HarnessError("nothing was measured, so nothing was checked")
        failures, gains = _differences(now, committed)
        lines = gains + failures
        ours, theirs = (f"{run.origin.compiler}, {run.origin.flags}" for run in (now, committed))
        if ours != theirs:
            lines += [
                "The compiler or its flags differ, which can move figures by itself:",
                f"  committed: {theirs}",
                f"  this run:  {ours}",
            ]
        if unmeasured := len(committed.results.keys() - now.results.keys()):
            total = len(committed.results)
            lines.append(f"Not checked: {unmeasured} of the {total} committed implementations.")
        if failures:
            advice = f"If that is intended, run {self.command}."
            raise HarnessError("\n".join(["the committed results are not met", *lines, advice]))
        if gains:
            return [*lines, f"Better than the committed results. Run {self.command} to keep it."]
        return [*lines, "Every figure equals the committed one."]


def _differences(now: Run, committed: Run) -> tuple[list[str], list[str]]:
    time_unit = committed.origin.time_unit
    units = {"time": time_unit, "time_168": f"{time_unit} at 168 MHz"}
    units |= {kind: f"bytes of {kind}" for kind in _SIZES}
    failures: list[str] = []
    gains: list[str] = []
    for impl, figures in now.results.items():
        if impl not in committed.results:
            failures.append(f"missing: {impl}")
            continue
        for kind, unit in units.items():
            new, old = figures.sheet.get(kind, {}), committed.results[impl].sheet.get(kind, {})
            failures += [f"not measured: {impl} {name}, {unit}" for name in old if name not in new]
            for name, value in new.items():
                figure = f"{impl} {name}, {value:,} {unit}"
                if name not in old:
                    failures.append(f"missing: {figure}")
                elif value > old[name]:
                    failures.append(f"worse: {figure}, up from {old[name]:,}")
                elif value < old[name]:
                    gains.append(f"better: {figure}, down from {old[name]:,}")
    return failures, gains


def _encrypt_work() -> dict[str, list[Implementation]]:
    impls = manifest.encrypt_implementations()
    return {"avr": impls, "sim": [impl for impl in impls if impl.portable]}


DOCS = ROOT / "docs"
KEMS = Record(
    DOCS / "results.json", "speed.py --write-docs", lambda: {"sim": manifest.implementations()}
)
ENCRYPT = Record(DOCS / "ntruencrypt.json", "speed.py --target avr --write-docs", _encrypt_work)
AARCH64 = Record(
    DOCS / "aarch64.json",
    "speed.py --target aarch64 --write-docs",
    lambda: {"aarch64": aarch64.counted()},
)
