"""Every committed file that follows from a snapshot."""

from pathlib import Path

from harness.families import family_of
from harness.figures.measure import KEM
from harness.project import ROOT
from harness.reports import chart, page, published
from harness.reports.markers import rewritten
from harness.reports.snapshot import PATH, Snapshot, dumps
from harness.reports.table import Table

_README = ROOT / "README.md"


def render(snapshot: Snapshot) -> dict[Path, str]:
    return {
        PATH: dumps(snapshot),
        PATH.with_suffix(".md"): page.render(snapshot),
        PATH.with_suffix(".svg"): chart.render(snapshot.tuned),
        _README: _readme(snapshot),
    }


def _readme(snapshot: Snapshot) -> str:
    table = _headline(snapshot)
    return rewritten(_README, "speed.py --write-docs", [table.title, table.markdown()])


def _headline(snapshot: Snapshot) -> Table:
    record = published.record()
    rows: dict[str, list[str]] = {}
    for impl, figures in snapshot.tuned.items():
        featured = family_of(impl.scheme).featured
        if featured and impl.scheme.name not in featured:
            continue
        ours, theirs = figures.sheet, record.figures.get(impl.scheme.name)
        cells = []
        for kind, names in [*(("cycles", [n]) for n in KEM), ("stack", KEM), ("flash", ["KEM"])]:
            value = max(ours[kind][name] for name in names)
            cells.append(f"{value:,}")
            if theirs:
                cells[-1] += f" ({published.ratio(max(theirs[kind][n] for n in names), value)})"
        label = impl.scheme.name + " (portable C)" * impl.portable
        rows.setdefault(impl.scheme.name, [label, *cells])  # the fastest comes first
    title = (
        f"Modelled cycles, and bytes. In brackets is the figure of the {record.name}, divided by\n"
        "ours: the best in each column, whichever code has it, with cycles under the same rules."
    )
    if leaky := [scheme for scheme in rows if scheme in record.variable_time]:
        title += f" For {' and '.join(leaky)} that code is not constant-time, and ours is."
    return Table(title, ["Set", *KEM, "Deepest stack", "Flash"], list(rows.values()))
