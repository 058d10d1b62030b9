"""Figures as plain-text tables."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

import config
from harness.manifest import Implementation
from harness.measure import Cost, Figures
from harness.targets import Target

Results = Mapping[Implementation, Figures]
_KEM = ("keypair", "enc", "dec")


def text_report(target: Target, results: Results) -> str:
    return "\n\n".join(_sections(target, results)) + "\n"


def _sections(target: Target, results: Results) -> Iterator[str]:
    names = dict.fromkeys(name for figures in results.values() for name in figures.costs)
    parts = [name for name in names if name not in _KEM]
    unit = target.time_unit

    def by_operation(title: str, columns: Sequence[str], figure: Callable[[Cost], int]) -> str:
        rows = (
            [str(impl), *(f"{figure(f.costs[c]):,}" if c in f.costs else "-" for c in columns)]
            for impl, f in results.items()
        )
        return _table(title, [["", *columns], *rows])

    yield f"Target: {target.name}, {target.description}"
    yield by_operation(f"KEM, without randombytes ({unit})", _KEM, lambda cost: cost.time)
    yield by_operation(f"Its parts ({unit})", parts, lambda cost: cost.time)
    yield by_operation(f"In randombytes ({unit})", _KEM, lambda cost: cost.random_time)
    if target.is_cortex_m4:
        yield by_operation("Stack (bytes)", _KEM, lambda cost: cost.stack)
        rows = ([str(impl), f"{figures.flash:,}"] for impl, figures in results.items())
        yield _table("Flash of the KEM, with hashes and libc (bytes)", rows)
    for impl, figures in results.items():
        for name, cost in figures.costs.items():
            if cost.profile:
                yield _table(f"{impl} {name}, with randombytes ({unit})", _profile_rows(cost))


def _profile_rows(cost: Cost) -> Iterator[list[str]]:
    total = cost.profile.total()
    rows = cost.profile.most_common(config.PROFILE_ROWS)
    if rest := total - sum(cycles for _, cycles in rows):
        rows.append(("(others)", rest))
    return ([function, f"{cycles:,}", f"{cycles / total:.1%}"] for function, cycles in rows)


def _table(title: str, rows: Iterable[Sequence[str]]) -> str:
    """The first column is flush left, and the others flush right."""
    cells = list(rows)
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    lines = (
        "  ".join(["", name.ljust(first), *map(str.rjust, row, widths)]) for name, *row in cells
    )
    return "\n".join([title, *lines])
