# SPDX-License-Identifier: MIT
"""Figures as tables, and the plain-text report made of them."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import config
from harness.families import FAMILIES
from harness.families.family import Family
from harness.families.functions import KEM
from harness.figures import Run, Sheet, aarch64
from harness.project.manifest import Implementation
from harness.reports.published import comparable, ratio
from harness.reports.table import Table

RATIOS = "In brackets is a published figure divided by that in the first row of its set."
SPEEDUPS = "Each time is a median. In brackets is how many times as fast as ref the code is."
_BARE = (
    "`encrypt` takes the longest message and one salt. The time of `keypair` varies a little with"
    " the key. No time includes `randombytes`."
)
_ON_A_CHIP = (
    "The product is its three convolutions, each called alone on dense coefficients. RAM is the"
    " stack, the static data and the caller's buffers. Flash is that of an image with all three"
    " sets, and what it needs of libc and libgcc, less that of an empty image."
)
_COUNTED = (
    "Instructions are not cycles, and the estimates are llvm-mca's over the executed instructions."
    f" C is `ref` at `{' '.join(aarch64.PLAIN_C)}`, with the tuned code's AES and SHA-512."
)


class Column(NamedTuple):
    heading: str
    kind: str
    names: Sequence[str]

    def of(self, sheet: Sheet) -> int | None:
        """The largest of those figures, if the sheet has any."""
        figures = sheet.get(self.kind, {})
        return max((figures[name] for name in self.names if name in figures), default=None)


def columns(kind: str, names: Sequence[str]) -> list[Column]:
    return [Column(name, kind, [name]) for name in names]


def at_168(names: Sequence[str]) -> list[Column]:
    return [Column(f"{name}@168", "time_168", [name]) for name in names]


def at_both_clocks(names: Sequence[str]) -> list[Column]:
    return columns("time", names) + at_168(names)


SIZES = [Column("Stack", "stack", KEM), Column("Flash", "flash", ["KEM"])]


def by_family(run: Run) -> Iterator[tuple[Family, Run]]:
    for name, family in FAMILIES.items():
        if own := {impl: each for impl, each in run.results.items() if impl.scheme.family == name}:
            yield family, replace(run, results=own)


def text_report(run: Run, profiles: bool) -> str:
    tables, notes = sections(run)
    notes += [RATIOS] * any(other.cpu != "aarch64" for other in comparable(run))
    notes += [f"{other.label}: {other.source}" for other in comparable(run)]
    parts = ["\n".join(f"{name}: {value}" for name, value in run.origin.facts.items())]
    parts += [table.text() for table in tables if table.rows]
    parts += [textwrap.fill(note.replace("`", ""), 100, subsequent_indent="  ") for note in notes]
    for impl, figures in run.results.items() if profiles else ():
        parts += [_profile(run, impl, *each).text() for each in figures.profiles.items()]
    return "\n\n".join(parts) + "\n"


def sections(run: Run) -> tuple[list[Table], list[str]]:
    """Tables, and notes on them."""
    (impl, figures), unit = next(iter(run.results.items())), run.origin.time_unit
    if "estimate" in figures.sheet:
        return _counts(run), [_COUNTED]
    if not impl.is_kem:
        titles = {"time": f"Time ({unit})", "time_168": f"Time at 168 MHz ({unit})"}
        titles |= {"ram": "RAM (bytes)", "stack": "Stack (bytes)", "flash": "Flash (bytes)"}
        tables = [
            compare(title, columns(kind, [*figures.sheet[kind]]), run)
            for kind, title in titles.items()
            if figures.sheet.get(kind)
        ]
        return tables, [_BARE + f" {_ON_A_CHIP}" * ("ram" in figures.sheet)]
    tables = [
        compare(f"KEM, without randombytes ({unit})", columns("time", KEM), run),
        compare(f"The same at 168 MHz ({unit})", columns("time_168", KEM), run),
        *(
            compare(f"{title} ({unit})", columns("time", names), own)
            for family, own in by_family(run)
            for title, names in kernel_tables(family, own)
        ),
        compare("Stack (bytes)", columns("stack", KEM), run),
        compare("Flash, with hashes and libc (bytes)", columns("flash", ["KEM"]), run),
        compare(f"In randombytes ({unit})", columns("random", KEM), run),
        _model_table(run),
    ]
    return tables, [SPEEDUPS] * any(_of_ref(run, impl) for impl in run.results)


def kernel_tables(family: Family, run: Run) -> Iterator[tuple[str, list[str]]]:
    """The title of each, and those of its operations that were measured."""
    measured = {name for figures in run.results.values() for name in figures.sheet["time"]}
    for title, names in family.tables.items():
        yield title, [name for name in names if name in measured]


def compare(title: str, chosen: Sequence[Column], run: Run) -> Table:
    """For each set, our implementations and then whoever has published one of these figures."""

    def ours(column: Column, impl: Implementation) -> str:
        value, of_ref = column.of(run.results[impl].sheet), column.of(_of_ref(run, impl))
        speedup = f" ({of_ref / value:.1f})" if value and of_ref and column.kind == "time" else ""
        return "" if value is None else f"{value:,}{speedup}"

    def theirs(column: Column, sheet: Sheet, first: Implementation) -> str:
        value, own = column.of(sheet), column.of(run.results[first].sheet)
        return f"{value:,} ({ratio(value, own)})" if value and own else ""

    rows = []
    for scheme in dict.fromkeys(impl.scheme.name for impl in run.results):
        impls = [impl for impl in run.results if impl.scheme.name == scheme]
        rows += [[scheme, impl.name, *(ours(column, impl) for column in chosen)] for impl in impls]
        for other in comparable(run):
            cells = [theirs(column, other.figures.get(scheme, {}), impls[0]) for column in chosen]
            label = other.label if any(c.kind.startswith("time") for c in chosen) else other.name
            rows.append([scheme, label + other.caveat(scheme), *cells])
    heading = ["Set", "Code", *(column.heading for column in chosen)]
    return Table(title, heading, [row for row in rows if any(row[2:])], labels=2)


def _of_ref(run: Run, impl: Implementation) -> Sheet:
    """For a host's tuned code, if ref ran too."""
    ref = run.results.get(replace(impl, name="ref"))
    return ref.sheet if ref and impl.architecture else {}


def _counts(run: Run) -> list[Table]:
    tables = []
    for impl, figures in run.results.items():
        plain, rows = _of_ref(run, impl), []
        others = [other.figures[impl.scheme.name] for other in comparable(run)]
        kinds = [kind for kind in ("time", "estimate") if figures.sheet[kind]]
        for name in plain.get("time", ()):
            rows.append([name])
            for c, tuned in ((plain[kind][name], figures.sheet[kind][name]) for kind in kinds):
                rows[-1] += [f"{c:,}", f"{tuned:,} ({ratio(c, tuned)})"]
            rows[-1] += [f"{o['time'][name]:,} ({o['speedup'][name]:.2f}x)" for o in others]
        units = ("instructions", "estimate")[: len(kinds)]
        heading = [f"{code} {unit}" for unit in units for code in ("C", impl.name)]
        title = f"{impl}, without randombytes; in brackets, its gain over C"
        tables.append(
            Table(title, ["Function", *heading, *["Published cycles"] * len(others)], rows)
        )
    return [table for table in tables if table.rows]


def _profile(run: Run, impl: Implementation, operation: str, profile: Counter[str]) -> Table:
    unit, total, listed = (
        run.origin.time_unit,
        profile.total(),
        profile.most_common(config.PROFILE_ROWS),
    )
    if rest := total - sum(cycles for _, cycles in listed):
        listed.append(("(others)", rest))
    prefix = re.compile(f"^ntru_m4_({impl.prefix}_)?")
    draws = ", with randombytes" if "random" in run.results[impl].sheet else ""
    return Table(
        f"{impl} {operation}{draws} ({unit})",
        [f"Function in {operation}", unit.capitalize(), "Share"],
        [[prefix.sub("", name), f"{n:,}", f"{n / total:.1%}"] for name, n in listed],
    )


def _model_table(run: Run) -> Table:
    rows = []
    for impl, figures in run.results.items():
        for name, modelled in figures.sheet.get("modelled", {}).items():
            measured = figures.sheet["time"][name]
            excess = measured - modelled
            cells = [f"{measured:,}", f"{modelled:,}", f"{excess:+,}", f"{excess / modelled:+.2%}"]
            rows.append([str(impl), name, *cells])
    return Table(
        f"Measured beside modelled cycles at {run.origin.facts['Clock']}, without randombytes",
        ["Code", "Function", "Measured", "Modelled", "Difference", "Of modelled"],
        rows,
        labels=2,
    )
