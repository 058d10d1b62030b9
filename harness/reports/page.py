"""docs/results.md."""

from collections.abc import Iterator
from dataclasses import replace

from harness.figures.measure import KEM
from harness.reports.published import publications, ratio
from harness.reports.report import RATIOS, figure_tables, profile_table
from harness.reports.snapshot import TARGET, Snapshot
from harness.reports.table import Table

_INTRODUCTION = f"""\
# Results

`./speed.py --write-docs` writes this page, and `./speed.py --check` holds the code to it.
All our cycles are **modelled**: nothing here has run on silicon.

![Modelled cycles of the KEM, beside the best public code](results.svg)

{RATIOS}
Above 1, ours is the faster or smaller. Rows marked *silicon* were measured on a chip, so their
ratios also carry the [model's error](simulator.md#how-close-they-are)."""

_VERSUS = """\
The two differ in the ternary product alone, so key generation and `poly_mul` are the same in both.
Each cell is a figure of the NTT code over that of `tmvp`: above 1, TMVP is the faster or smaller.
The tables below have the figures themselves, beside the published Toom-4, NTT and TMVP ones."""

_LIMIT = """\
A dual multiplication takes one modelled cycle, so a chain of splits can take no fewer cycles than
its leaves have dual multiplications. The rest of `poly_mul` is loads, stores, splitting and
recombining. [Methods](methods.md) explains the chains."""

_METHOD = """\
## Method

- Target: {target.description}; see the [simulator](simulator.md).
- Compiler: `{snapshot.compiler}`
- Flags: `{snapshot.flags}`
- [Scripts](scripts.md#speedpy) says what each figure counts."""

_PROFILES = """\
## Profiles

A function's cycles leave out those of its callees. Unlike the tables above, these include the
time in `randombytes`. Names are shown without `ntru_m4_SCHEME_IMPL_` or `ntru_m4_`."""


def render(snapshot: Snapshot) -> str:
    return "\n\n".join(_blocks(snapshot)) + "\n"


def _blocks(snapshot: Snapshot) -> Iterator[str]:
    yield _INTRODUCTION
    versus = _tmvp_against_ntt(snapshot)
    yield f"## {versus.title}\n\n{_VERSUS}\n\n{versus.markdown()}"
    for table in figure_tables(TARGET, snapshot.results):
        yield f"## {table.title}\n\n{table.markdown()}"
    limits = _limits(snapshot)
    yield f"## {limits.title}\n\n{_LIMIT}\n\n{limits.markdown()}"
    yield _METHOD.format(target=TARGET, snapshot=snapshot)
    yield "## Sources"
    yield "\n".join(f"- **{other.label}.** {other.source}" for other in publications())
    yield _PROFILES
    for impl, figures in snapshot.tuned.items():
        if impl.variant:
            continue
        yield f"### {impl}"
        for name in KEM:
            yield profile_table(TARGET, impl, name, figures.costs[name].profile).markdown()


def _tmvp_against_ntt(snapshot: Snapshot) -> Table:
    timed = ("poly_mul_ternary", "dpke_enc", "dpke_dec", "enc", "dec")
    columns = [("cycles", name) for name in timed] + [("stack", "enc"), ("stack", "dec")]
    rows = []
    for impl, figures in snapshot.results.items():
        rival = snapshot.results.get(replace(impl, name="tmvp"))
        if impl.base == "ntt" and rival:
            cells = (
                ratio(figures.sheet[kind][name], rival.sheet[kind][name])
                for kind, name in [*columns, ("flash", "KEM")]
            )
            rows.append([str(impl), *cells])
    heading = ["Code", *timed, "enc stack", "dec stack", "Flash"]
    return Table("TMVP against NTT", heading, rows)


def _limits(snapshot: Snapshot) -> Table:
    rows: list[list[str]] = []
    for impl, chain in snapshot.chains.items():
        if any(row[0].startswith(f"{impl.scheme.name}/") for row in rows):
            continue  # a set's implementations share its chain
        excess = snapshot.results[impl].costs["poly_mul"].time / chain.multiplies
        counts = [f"{chain.leaves}", f"{chain.multiplies:,}", f"{excess:.2f}x"]
        rows.append([str(impl), f"`{chain}`", *counts])
    heading = ["Code", "Chain", "Leaves", "Dual multiplications", "poly_mul over that limit"]
    return Table("The multiplier's limit", heading, rows, labels=2)
