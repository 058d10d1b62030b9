# SPDX-License-Identifier: MIT
"""The table that a newcomer sees first. It fits a terminal of 80 columns and 24 lines."""

from collections.abc import Sequence

from harness.families.functions import KEM
from harness.figures import Run, Sheet
from harness.reports import published
from harness.reports.report import SIZES

_OPERATIONS = ("key", "enc", "dec")
_GROUPS = {
    "1000 cycles": _OPERATIONS,
    "milliseconds": _OPERATIONS,
    "1000 bytes": ("stack", "flash"),
    "x best public": _OPERATIONS,
}


def render(run: Run) -> str:
    origin, record = run.origin, published.record()
    assert origin.clock_hz
    best = next((other for other in published.comparable(run) if other.name == record.name), None)
    labels, rows = ["", "Fastest code"], [list(_GROUPS.values())]
    for impl, figures in run.results.items():
        theirs = best.figures.get(impl.scheme.name, {}) if best else {}
        is_leaky = bool(theirs.get("time")) and impl.scheme.name in record.variable_time
        labels.append(f"{impl}{' *' * is_leaky}")
        rows.append(_cells(figures.sheet, theirs, origin.clock_hz))
    groups = [_aligned(title, cells) for title, *cells in zip(_GROUPS, *rows, strict=True)]
    width = max(map(len, labels))
    lines = [
        f"{origin.time_unit.capitalize()} on {origin.description} at {origin.facts['Clock']},"
        " without randombytes",
        *(
            f"{label:{width}} {'  '.join(cells)}"
            for label, *cells in zip(labels, *groups, strict=True)
        ),
        f"Above 1, we beat the {record.label}."
        + " * Theirs is not constant-time." * any(label.endswith("*") for label in labels),
    ]
    return "".join(f"{line}\n" for line in lines)


def _cells(ours: Sheet, theirs: Sheet, clock_hz: int) -> list[tuple[str, ...]]:
    times, others = {name: ours["time"][name] for name in KEM}, theirs.get("time", {})
    return [
        tuple(f"{cycles / 1000:.0f}" for cycles in times.values()),
        tuple(_milliseconds(1000 * cycles / clock_hz) for cycles in times.values()),
        tuple(f"{(column.of(ours) or 0) / 1000:.1f}" for column in SIZES),
        tuple(f"{others[name] / times[name]:.2f}" if name in others else "-" for name in KEM),
    ]


def _milliseconds(value: float) -> str:
    return f"{value:.{0 if value >= 99.95 else 1}f}"


def _aligned(title: str, rows: Sequence[Sequence[str]]) -> list[str]:
    """The lines of a group of columns, under its title."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [title, *(" ".join(map(str.rjust, row, widths)) for row in rows)]
    return [line.rjust(max(map(len, lines))) for line in lines]
