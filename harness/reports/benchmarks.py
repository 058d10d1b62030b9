# SPDX-License-Identifier: MIT
"""The figures for other programs: pqm4's benchmarks.csv and benchmarks.md, and JSON."""

import csv
import io
import json
from collections.abc import Iterator
from dataclasses import asdict, astuple, dataclass
from statistics import mean

from harness.families.functions import KEM
from harness.figures import Figures, Results
from harness.figures.provenance import Provenance
from harness.reports.table import Table

_CSV_FIELDS = 11
_OURS = "Key Encapsulation Schemes"
# pqm4 has both tables in every section, and those who read its files split them at these titles.
_OPERATIONS = {
    _OURS: ("Key Generation", "Encapsulation", "Decapsulation"),
    "Signature Schemes": ("Key Generation", "Sign", "Verify"),
}
_SIZES = (".text", ".data", ".bss", "Total")


@dataclass(frozen=True)
class _Spread:
    mean: int
    min: int
    max: int


_Cell = str | int | float | _Spread  # a float is a percentage


@dataclass(frozen=True)
class _Section:
    name: str
    unit: str
    note: str
    rows: list[list[_Cell]]

    def tables(self) -> Iterator[tuple[str, list[str], list[list[_Cell]]]]:
        for title, operations in _OPERATIONS.items():
            columns = [
                f"{c} [{self.unit}]" for c in (_SIZES if self.name == "Size" else operations)
            ]
            yield title, columns, self.rows if title == _OURS else []


def render(origin: Provenance, results: Results, missing: list[str]) -> dict[str, str]:
    """The text of each file, by its name. `missing` names what was asked for but not measured."""
    facts = origin.facts | ({"Not measured": " ".join(missing)} if missing else {})
    sections = _sections(origin, results)
    whole = {
        **origin.fields,
        "not_measured": missing,
        "implementations": [
            {"scheme": impl.scheme.name, "implementation": impl.name, **_json_figures(figures)}
            for impl, figures in results.items()
        ],
    }
    return {
        "benchmarks.csv": _csv(facts, sections),
        "benchmarks.md": _markdown(facts, sections),
        "benchmarks.json": json.dumps(whole, indent=1) + "\n",
    }


def _sections(origin: Provenance, results: Results) -> list[_Section]:
    # Cycles keep pqm4's column names; the note says whether they were measured or modelled.
    unit = "cycles" if origin.time_unit.endswith(" cycles") else origin.time_unit
    draws = "with" if all("random" in each.sheet for each in results.values()) else "without"
    speed = _Section("Speed", unit, f"{origin.time_unit} {draws} randombytes", [])
    memory = _Section("Memory", "bytes", "stack only", [])
    hashing = _Section("Hashing", "%", "shares of modelled cycles", [])
    size = _Section("Size", "bytes", "all objects but the hashes", [])
    for impl, figures in results.items():
        scheme, totals = impl.scheme.name, [figures.totals[name] for name in KEM]
        executions = f"{scheme} ({len(totals[0])} executions)"
        speed.rows.append([executions, impl.name, *map(_spread, totals)])
        if figures.hashing:
            hashing.rows.append([scheme, impl.name, *(figures.hashing[name] for name in KEM)])
        if stack := figures.sheet["stack"]:
            memory.rows.append([scheme, impl.name, *(stack[name] for name in KEM)])
        if figures.size:
            parts = astuple(figures.size)
            size.rows.append([scheme, impl.name, *parts, sum(parts)])
    return [speed, memory, hashing, size]


def _spread(totals: tuple[int, ...]) -> _Spread:
    return _Spread(round(mean(totals)), min(totals), max(totals))


def _csv(facts: dict[str, str], sections: list[_Section]) -> str:
    rows: list[list[str]] = []
    for section in sections:
        rows.append([f"{section.name} Evaluation", section.note])
        for title, columns, body in section.tables():
            if section.name == "Speed":
                columns = [f"{c} ({which})" for c in columns for which in ("mean", "min", "max")]
            rows += [[title], ["Scheme", "Implementation", *columns]]
            rows += [[text for cell in row for text in _csv_fields(cell)] for row in body]
    rows += map(list, facts.items())  # last, so that the file begins as pqm4's does
    text = io.StringIO()
    padded = (row + [""] * (_CSV_FIELDS - len(row)) for row in rows)
    csv.writer(text, lineterminator="\n").writerows(padded)
    return text.getvalue()


def _csv_fields(cell: _Cell) -> list[str]:
    if isinstance(cell, _Spread):
        return [str(value) for value in astuple(cell)]
    return [f"{cell:.1f}" if isinstance(cell, float) else str(cell)]


def _markdown(facts: dict[str, str], sections: list[_Section]) -> str:
    blocks = ["\n".join(f"- {name}: {value}" for name, value in facts.items())]
    for section in sections:
        blocks += [f"# {section.name} Evaluation", f"{section.note.capitalize()}."]
        for title, columns, body in section.tables():
            heading = ["Scheme", "Implementation", *columns]
            if section.name == "Speed":  # as in pqm4
                heading = [name.lower() for name in heading]
            table = Table(title, heading, [list(map(_markdown_cell, row)) for row in body], 2)
            blocks += [f"## {title}", table.markdown()]
    return "\n\n".join(blocks) + "\n"


def _markdown_cell(cell: _Cell) -> str:
    match cell:
        case _Spread():
            return f"AVG: {cell.mean:,} <br /> MIN: {cell.min:,} <br /> MAX: {cell.max:,}"
        case float():
            return f"{cell:.1f}%"
        case int():
            return f"{cell:,}"
        case _:
            return cell


def _json_figures(figures: Figures) -> dict[str, object]:
    sheet = figures.sheet
    operations = {
        name: _given(
            time=time,
            time_168=sheet.get("time_168", {}).get(name),
            random_time=sheet.get("random", {}).get(name),
            runs_with_randombytes=figures.totals[name] if "random" in sheet else None,
            stack_bytes=sheet["stack"].get(name),
            modelled_cycles=sheet.get("modelled", {}).get(name),
            modelled_hashing_percent=figures.hashing.get(name),
        )
        for name, time in sheet["time"].items()
    }
    size, flash = figures.size and asdict(figures.size), sheet.get("flash", {}).get("KEM")
    return _given(operations=operations, flash_bytes=flash, size_bytes=size)


def _given(**figures: object) -> dict[str, object]:
    return {name: value for name, value in figures.items() if value is not None}
