# SPDX-License-Identifier: MIT
"""The documents that follow from the committed figures: docs/results.md, its chart, and the
README's table."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from harness.families import family_of
from harness.families.functions import KEM
from harness.figures import Run, Sheet
from harness.figures.record import DOCS
from harness.project import ROOT, HarnessError
from harness.project.manifest import best_kind, fastest
from harness.project.settings import FULL_MHZ, SLOW_MHZ
from harness.reports import chart, published, report
from harness.reports.published import ratio
from harness.reports.report import SIZES, Column, at_168, at_both_clocks, columns, compare
from harness.reports.table import Table

README = ROOT / "README.md"
_START, _END = "<!-- speed.py --write-docs writes from here -->", "<!-- to here -->"

_INTRODUCTION = f"""\
# Results

`./speed.py --write-docs` writes this page, and `./speed.py --check` holds the code to it. With
`--target avr` or `--target aarch64` they do so for the last two parts. `--profile` splits a
time by function. All our Cortex-M4 cycles are **modelled**: nothing here has run on silicon.

![Modelled cycles of the KEM, beside the best public code](results.svg)

Cycles are at 24 MHz, where flash has no wait states; those marked @168 are at 168 MHz, from empty
caches. [The model](simulator.md#how-close-they-are) is mostly within 2.5% of published
measurements. Times are without `randombytes`. Stack is the deepest of the three functions, and
flash includes hashes and libc; both are in bytes.

{report.RATIOS}
Above 1, ours is the faster or smaller. Rows marked *silicon* were measured on a chip, so their
ratios also carry the model's error."""

_METHODS = """The methods compared. Each cell is a figure over that of the set's first \
implementation: above 1, the first is the faster or smaller"""
_PAPER = """Paksoy and Cenk's table beside ours, at 24 MHz. Two columns are their figures from \
silicon. The others are modelled: their chain in our KEM, our chain, our NTT, and Kronecker \
substitution"""
_THEIRS = {"Paksoy and Cenk": "Their TMVP", "NTT in Paksoy and Cenk": "Their table's NTT"}
_OURS = ("tmvp_432", "tmvp", "ntt", "kron")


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


def _firsts(run: Run) -> Run:
    return replace(run, results={impl: run.results[impl] for impl in fastest(run.results)})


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
    unit = run.origin.time_unit
    for family, own in report.by_family(run):
        tables = [compare(f"The KEM ({unit})", [*at_both_clocks(KEM), *SIZES], own)]
        for title, names in report.kernel_tables(family, _tuned(own)):
            # Slower implementations appear only where others' figures invite a comparison.
            rivals = (sheet for o in published.comparable(own) for sheet in o.figures.values())
            is_contested = any(sheet["time"].keys() & names for sheet in rivals)
            shown = _tuned(own) if is_contested else _firsts(own)
            tables.append(compare(f"{title} ({unit})", at_both_clocks(names), shown))
        tables += [_beside_the_paper(own), _methods(_tuned(own))]
        yield from (f"## {family.title}", *(_titled(table) for table in tables if table.rows))


def _encrypt(runs: Sequence[Run]) -> Iterator[str]:
    yield "## NTRUEncrypt"
    for run in runs:
        sheet = next(iter(run.results.values())).sheet
        chosen = [*columns("time", [*sheet["time"]]), Column("RAM", "ram", ("encrypt", "decrypt"))]
        chosen += [Column(f"Flash, {name}", "flash", [name]) for name in sheet["flash"]]
        chosen += at_168(("encrypt", "decrypt")) * ("time_168" in sheet)
        where = f"On {run.origin.description} ({run.origin.time_unit}; RAM is without `keypair`)"
        yield _titled(compare(where, chosen, run))
    yield from map(_filled, report.sections(runs[0])[1])


def _origins(runs: Sequence[Run]) -> Iterator[str]:
    yield "## Builds"
    facts = (f"- {r.origin.description}: `{r.origin.compiler}`, `{r.origin.flags}`" for r in runs)
    yield "\n".join(dict.fromkeys(facts))
    yield "## Sources"
    yield "\n".join(f"- **{other.label}.** {other.source}" for other in published.publications())


def _methods(run: Run) -> Table:
    chosen, rows = [*at_both_clocks(["poly_mul_ternary"]), *SIZES], []
    firsts = {impl.scheme: each.sheet for impl, each in _firsts(run).results.items()}
    for impl, figures in run.results.items():
        if figures.sheet is not (first := firsts[impl.scheme]) and not impl.variant:
            pairs = ((column.of(figures.sheet), column.of(first)) for column in chosen)
            rows.append([str(impl), *(ratio(a, b) if a and b else "" for a, b in pairs)])
    return Table(_METHODS, ["Code", *(column.heading for column in chosen)], rows)


def _beside_the_paper(run: Run) -> Table:
    by_name = {other.name: other.figures for other in published.publications()}
    theirs = [by_name[name] for name in _THEIRS]
    ours = {(impl.scheme.name, impl.name): each.sheet for impl, each in run.results.items()}
    rows = []
    for scheme in dict.fromkeys(scheme for scheme, _ in ours if scheme in theirs[0]):
        sheets = [each[scheme] for each in theirs] + [ours.get((scheme, n), {}) for n in _OURS]
        for column in columns("time", ["poly_mul", "poly_mul_ternary", *KEM]):
            cells = (f"{value:,}" if value else "" for value in map(column.of, sheets))
            rows.append([scheme, column.heading, *cells])
    return Table(_PAPER, ["Set", "Function", *_THEIRS.values(), *_OURS], rows, labels=2)


def _headline(run: Run) -> Table:
    def cells(chosen: Sequence[Column], ours: Sheet, theirs: Sheet) -> Iterator[str]:
        for column in chosen:
            own, other = column.of(ours), column.of(theirs)
            assert own
            thousands = f"{own / 1000:.1f}" if column in SIZES else f"{own / 1000:,.0f}"
            yield f"{thousands} ({ratio(other, own)})" if other else thousands

    record, rows = published.record(), []
    for impl, figures in _firsts(run).results.items():
        name = impl.scheme.name
        if name in (family_of(impl.scheme).featured or [name]):
            sheets = figures.sheet, record.figures.get(name, {})
            slow, full = [*columns("time", KEM), *SIZES], columns("time_168", KEM)
            rows.append([name, f"`{impl.name}`", f"{SLOW_MHZ}", *cells(slow, *sheets)])
            rows.append([name, "", f"{FULL_MHZ}", *cells(full, *sheets), *[""] * len(SIZES)])
    leaky = " and ".join(name for name in record.variable_time if any(name in row for row in rows))
    title = (
        "Thousands of modelled cycles without `randombytes`, and thousands of bytes. In brackets is"
        f" the figure of the {record.name}, divided by ours: the best in each column, whichever"
        " code has it, with cycles under the same rules"
    ) + f". For {leaky} that code is not constant-time, and ours is" * bool(leaky)
    return Table(title, ["Set", "Code", "MHz", *KEM, *(c.heading for c in SIZES)], rows, labels=2)


def _readme(table: str) -> str:
    before, _, rest = README.read_text(encoding="utf-8").partition(_START)
    if _END not in rest:
        raise HarnessError(f"{README} must have the lines {_START} and {_END}")
    return "\n\n".join([before + _START, table, _END + rest.partition(_END)[2]])
