"""Figures as tables, and the plain-text report made of them."""

import re
import textwrap
from collections.abc import Iterator, Sequence

import config
from harness.figures.measure import KEM, Results, by_family
from harness.figures.provenance import Provenance
from harness.project.build import BUILD
from harness.project.manifest import Implementation
from harness.reports import published
from harness.reports.published import Publication
from harness.reports.table import Table
from harness.targets import Target

REPORTS = BUILD / "reports"
RATIOS = "In brackets is a published figure divided by that in the first row of its set."
SPEEDUPS = "Each time is a median. In brackets is how many times as fast as ref the code is."


def text_report(target: Target, origin: Provenance, results: Results, profiles: bool) -> str:
    sections = ["\n".join(f"{name}: {value}" for name, value in origin.facts.items())]
    tables = figure_tables(target, results)
    tables.append(_compare(f"In randombytes ({target.time_unit})", "random", KEM, results, []))
    if any(figures.modelled for figures in results.values()):
        tables.append(_model_table(results))
    sections += [table.text() for table in tables]
    if publications := _comparable(target):
        notes = [RATIOS, *(f"{other.label}: {other.source}" for other in publications)]
        sections.append("\n".join(textwrap.fill(n, 100, subsequent_indent="  ") for n in notes))
    if any(impl.architecture and _ref_of(impl) in results for impl in results):
        sections.append(SPEEDUPS)
    if profiles:
        sections += [
            profile_table(target, impl, name, cost.profile).text()
            for impl, figures in results.items()
            for name, cost in figures.costs.items()
        ]
    return "\n\n".join(sections) + "\n"


def figure_tables(target: Target, results: Results) -> list[Table]:
    unit, others = target.time_unit, _comparable(target)
    tables = [_compare(f"KEM, without randombytes ({unit})", "cycles", KEM, results, others)]
    for family, own in by_family(results):
        measured = {name for figures in own.values() for name in figures.costs}
        for title, names in family.tables.items():
            columns = [name for name in names if name in measured]
            tables.append(_compare(f"{title} ({unit})", "cycles", columns, own, others))
    if target.is_cortex_m4:
        flash = "Flash, with hashes and libc (bytes)"
        tables.append(_compare("Stack (bytes)", "stack", KEM, results, others))
        tables.append(_compare(flash, "flash", ["KEM"], results, others))
    return tables


def profile_table(
    target: Target, impl: Implementation, operation: str, profile: dict[str, int]
) -> Table:
    total = sum(profile.values())
    listed = list(profile.items())[: config.PROFILE_ROWS]
    if rest := total - sum(cycles for _, cycles in listed):
        listed.append(("(others)", rest))
    prefix = re.compile(f"^ntru_m4_({impl.prefix}_)?")
    return Table(
        f"{impl} {operation}, with randombytes ({target.time_unit})",
        [f"Function in {operation}", target.time_unit.capitalize(), "Share"],
        [[prefix.sub("", name), f"{n:,}", f"{n / total:.1%}"] for name, n in listed],
    )


def _model_table(results: Results) -> Table:
    rows = []
    for impl, figures in results.items():
        for name, modelled in figures.modelled.items():
            measured = figures.costs[name].time
            excess = measured - modelled
            cells = [f"{measured:,}", f"{modelled:,}", f"{excess:+,}", f"{excess / modelled:+.2%}"]
            rows.append([str(impl), name, *cells])
    return Table(
        "Measured beside modelled cycles, without randombytes (the model has no flash wait states)",
        ["Code", "Function", "Measured", "Modelled", "Difference", "Of modelled"],
        rows,
        labels=2,
    )


def _comparable(target: Target) -> list[Publication]:
    """Published times are cycles, so they stand beside nothing else."""
    return published.publications() if target.time_unit.endswith(" cycles") else []


def _ref_of(impl: Implementation) -> Implementation:
    return Implementation(impl.scheme, "ref")


def _cell(value: int | None, of_ref: int | None) -> str:
    if value is None:
        return ""
    return f"{value:,} ({of_ref / value:.1f})" if value and of_ref else f"{value:,}"


def _compare(
    title: str, kind: str, columns: Sequence[str], results: Results, others: Sequence[Publication]
) -> Table:
    """For each set, our implementations and then whoever has published one of these figures."""

    def rows(scheme: str) -> Iterator[list[str]]:
        ours = {i: f.sheet[kind] for i, f in results.items() if i.scheme.name == scheme}
        for impl, values in ours.items():
            ref = ours.get(_ref_of(impl), {}) if impl.architecture and kind == "cycles" else {}
            yield [scheme, impl.name, *(_cell(values.get(c), ref.get(c)) for c in columns)]
        first = next(iter(ours.values()))
        for other in others:
            values = other.figures.get(scheme, {}).get(kind, {})
            cells = [
                f"{values[c]:,} ({published.ratio(values[c], first[c])})" if c in values else ""
                for c in columns
            ]
            if any(cells):
                label = other.label if kind == "cycles" else other.name
                yield [scheme, label + other.caveat(scheme), *cells]

    schemes = dict.fromkeys(impl.scheme.name for impl in results)
    return Table(title, ["Set", "Code", *columns], [r for s in schemes for r in rows(s)], labels=2)
