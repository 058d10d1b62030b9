# SPDX-License-Identifier: MIT
"""Other people's figures, as published.json holds them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Literal

from harness.figures import Run, Sheet
from harness.project.settings import FULL_MHZ
from harness.targets import TARGETS


@dataclass(frozen=True)
class Publication:
    name: str
    basis: Literal["modelled", "silicon", "as published"]
    source: str
    figures: dict[str, Sheet]  # by set
    variable_time: Sequence[str] = ()  # the sets whose code is not constant-time
    cpu: str = "cortex-m4"

    @property
    def label(self) -> str:
        return f"{self.name}, {self.basis}"

    def caveat(self, scheme: str) -> str:
        """What must follow the name, wherever a figure of that set is shown."""
        return " (not constant-time)" if scheme in self.variable_time else ""

    def at_full_clock(self) -> "Publication":
        """Without its times at 24 MHz, and without the sets of which nothing else is known."""
        sheets = {name: s | {"time": s.get("time_168", {})} for name, s in self.figures.items()}
        return replace(self, figures={name: s for name, s in sheets.items() if any(s.values())})


@cache
def publications() -> list[Publication]:
    text = Path(__file__).with_suffix(".json").read_text(encoding="utf-8")
    return [Publication(**entry) for entry in json.loads(text)]


def comparable(run: Run) -> list[Publication]:
    """Published times are cycles, so they stand beside nothing but cycles or their estimates."""
    cpu, sets = TARGETS[run.origin.target].cpu, {impl.scheme.name for impl in run.results}
    is_estimated = any(figures.sheet.get("estimate") for figures in run.results.values())
    if not (is_estimated or run.origin.time_unit.endswith(" cycles")):
        return []
    others = publications()
    if run.origin.clock_hz == FULL_MHZ * 10**6:
        others = [other.at_full_clock() for other in others]
    return [other for other in others if other.cpu == cpu and sets & other.figures.keys()]


def record() -> Publication:
    """What the headline and the chart compare with. It comes first in the file."""
    return publications()[0]


def ratio(theirs: int, ours: int) -> str:
    return f"{theirs / ours:.2f}x"
