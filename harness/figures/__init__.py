# SPDX-License-Identifier: MIT
"""Measuring, and the committed figures that a measurement is held to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median_low

from harness.families.functions import Result
from harness.figures.objects import Size
from harness.figures.provenance import Provenance
from harness.project.manifest import Implementation

Sheet = dict[str, dict[str, int]]
"""By kind, and then by what was measured, such as sheet["stack"]["enc"]. The kinds are time
(without randombytes), time_168 (the same at 168 MHz, beside a time at 24), random, stack, ram,
flash, and cycles that are modelled or an estimate."""


@dataclass(frozen=True)
class Settings:
    runs: int = 1
    seed: int = 0
    estimates: bool = True  # They need LLVM, and no verdict needs them.
    both_clocks: bool = False  # whether a run at 24 MHz on the simulator also gives time_168


@dataclass
class Figures:
    """Of one implementation. Only its sheet is ever committed."""

    sheet: Sheet
    profiles: dict[str, Counter[str]] = field(default_factory=dict)
    totals: dict[str, tuple[int, ...]] = field(default_factory=dict)  # with randombytes, by run
    size: Size | None = None
    hashing: dict[str, float] = field(default_factory=dict)  # percent of modelled cycles

    @staticmethod
    def of(runs: Mapping[str, Sequence[Result]], has_stack: bool, both_clocks: bool) -> "Figures":
        figures = Figures({"time": {}, "random": {}, "stack": {}})
        for name, results in runs.items():
            figures.sheet["time"][name] = median_low(each.cycles for each in results)
            figures.sheet["random"][name] = median_low(each.random_cycles for each in results)
            if both_clocks:
                at_168 = median_low(each.cycles_168 for each in results)
                figures.sheet.setdefault("time_168", {})[name] = at_168
            if has_stack:
                figures.sheet["stack"][name] = max(each.stack for each in results)
            figures.profiles[name] = results[-1].profile
            figures.totals[name] = tuple(each.cycles + each.random_cycles for each in results)
        return figures


Results = dict[Implementation, Figures]


@dataclass(frozen=True)
class Run:
    """What one build gave on one target, at one clock or both."""

    origin: Provenance
    results: Results
