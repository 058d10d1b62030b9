# SPDX-License-Identifier: MIT
"""The documents that follow from the committed figures: docs/results.md, its chart, and the
README's table."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import prod
from pathlib import Path

from harness.families import family_of
from harness.figures import Run
from harness.figures.record import DOCS
from harness.project import ROOT, HarnessError
from harness.project.manifest import best_kind
from harness.reports import chart, published, report
from harness.reports.published import ratio
from harness.reports.report import SUMMARY, Column, columns, compare
from harness.reports.table import Table

README = ROOT / "README.md"
_START, _END = "<!-- speed.py --write-docs writes from here -->", "<!-- to here -->"

_INTRODUCTION = f"""\
# Results

`./speed.py --write-docs` writes this page, and `./speed.py --check` holds the code to it. With
`--target avr` or `--target aarch64` they do so for the last two parts. `--profile` splits a
time by function. All our Cortex-M4 cycles are **modelled**: nothing here has run on silicon.

![Modelled cycles of the KEM, beside the best public code](results.svg)

Times are without `randombytes`. Stack is the deepest of the three functions, and flash includes
hashes and libc; both are in bytes. {report.RATIOS}
Above 1, ours is the faster or smaller. Rows marked *silicon* were measured on a chip, so their
ratios also carry the model's error."""

_VERSUS = """TMVP against NTT. The two differ in the ternary product alone. Each cell is the NTT \
code's figure over that of `tmvp`: above 1, TMVP is the faster or smaller"""
_LIMIT = """The multiplier's limit. A dual multiplication takes one modelled cycle, so `poly_mul` \
can take no fewer cycles than its leaves have of those"""


def documents(kems: Run, encrypt: Sequence[Run], aarch64: Run) -> dict[Path, str]:
    blocks = [_INTRODUCTION, *_kems(kems), *_encrypt(encrypt), "## AArch64"]
    tables, notes = report.sections(aarch64)
    blocks += [*map(_titled, tables), *map(_filled, notes), *_origins([kems, *encrypt, aarch64])]
    return {
        DOCS / "results.md": "\n\n".join(blocks) + "\n",
        DOCS / "results.svg": chart.render(_tuned(kems)),
        README: _readme(_titled(_headline(_tuned(kems)))),
    }


def _tuned(run: Run) -> Run:
    """With the portable code of any set that has no other."""
    return replace(run, results={impl: run.results[impl] for impl in best_kind(run.results)})


def _filled(text: str) -> str:
    return textwrap.fill(text, 100, break_on_hyphens=False)


def _titled(table: Table) -> str:
    """A set is named in its first row alone."""
    above = [[""], *table.rows]
    rows = [
        ["" if row[0] == up[0] else row[0], *row[1:]]
        for row, up in zip(table.rows, above, strict=False)
    ]
    return f"{_filled(table.title + ':')}\n\n{replace(table, rows=rows).markdown()}"


def _kems(run: Run) -> Iterator[str]:
    for family, own in report.by_family(run):
        tables = [compare(f"The KEM ({run.origin.time_unit})", SUMMARY, own)]
        tables += [*report.kernel_tables(family, _tuned(own)), _tmvp_against_ntt(own), _limits(own)]
        yield from (f"## {family.title}", *(_titled(table) for table in tables if table.rows))


def _encrypt(runs: Sequence[Run]) -> Iterator[str]:
    yield "## NTRUEncrypt"
    for run in runs:
        sheet = next(iter(run.results.values())).sheet
        chosen = [*columns("time", [*sheet["time"]]), Column("RAM", "ram", ("encrypt", "decrypt"))]
        chosen += [Column(f"Flash, {name}", "flash", [name]) for name in sheet["flash"]]
        where = f"On {run.origin.description} ({run.origin.time_unit}; RAM is without `keypair`)"
        yield _titled(compare(where, chosen, run))
    yield from map(_filled, report.sections(runs[0])[1])


def _origins(runs: Sequence[Run]) -> Iterator[str]:
    yield "## Builds"
    facts = (f"- {r.origin.description}: `{r.origin.compiler}`, `{r.origin.flags}`" for r in runs)
    yield "\n".join(dict.fromkeys(facts))
    yield "## Sources"
    yield "\n".join(f"- **{other.label}.** {other.source}" for other in published.publications())


def _tmvp_against_ntt(run: Run) -> Table:
    chosen, rows = [*columns("time", ("poly_mul_ternary", "enc", "dec")), *SUMMARY[-2:]], []
    for impl, figures in run.results.items():
        if impl.base == "ntt" and (rival := run.results.get(replace(impl, name="tmvp"))):
            pairs = ((column.of(figures.sheet), column.of(rival.sheet)) for column in chosen)
            rows.append([str(impl), *(ratio(a, b) if a and b else "" for a, b in pairs)])
    return Table(_VERSUS, ["Code", *(column.heading for column in chosen)], rows)


def _limits(run: Run) -> Table:
    rows: dict[str, list[str]] = {}  # A set's implementations share its chain.
    for impl, figures in run.results.items():
        text = "".join(path.read_text() for path in impl.sources if path.name == "chain.S")
        if steps := re.findall(r"(?m)^ +tmvp_(?:leaf|split|ring) +(?:\w+ *= *)?(\d+)", text):
            leaf, *ways = map(int, steps)
            limit = prod(2 * each - 1 for each in ways) * leaf**2 // 2
            cells = [f"{leaf}", f"{limit:,}", ratio(figures.sheet["time"]["poly_mul"], limit)]
            rows.setdefault(impl.scheme.name, [str(impl), ",".join(map(str, ways[::-1])), *cells])
    return Table(_LIMIT, ["Code", "Splits", "Leaf", "Limit", "poly_mul over it"], [*rows.values()])


def _headline(run: Run) -> Table:
    record, rows = published.record(), dict[str, list[str]]()
    for impl, figures in run.results.items():
        name = impl.scheme.name
        if name in (family_of(impl.scheme).featured or [name]):
            pairs = [(c.of(figures.sheet), c.of(record.figures.get(name, {}))) for c in SUMMARY]
            cells = [f"{a:,}" + (f" ({ratio(b, a)})" if a and b else "") for a, b in pairs]
            rows.setdefault(name, [name, f"`{impl.name}`", *cells])  # The fastest comes first.
    leaky = " and ".join(name for name in rows if name in record.variable_time)
    title = (
        f"Modelled cycles, and bytes. In brackets is the figure of the {record.name}, divided by"
        " ours: the best in each column, whichever code has it, with cycles under the same rules"
    ) + f". For {leaky} that code is not constant-time, and ours is" * bool(leaky)
    heading = ["Set", "Implementation", *(column.heading for column in SUMMARY)]
    return Table(title, heading, [*rows.values()], labels=2)


def _readme(table: str) -> str:
    before, _, rest = README.read_text(encoding="utf-8").partition(_START)
    if _END not in rest:
        raise HarnessError(f"{README} must have the lines {_START} and {_END}")
    return "\n\n".join([before + _START, table, _END + rest.partition(_END)[2]])
