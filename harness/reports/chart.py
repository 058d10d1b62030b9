# SPDX-License-Identifier: MIT
"""docs/results.svg: a panel of bars for each family and KEM function."""

from collections.abc import Iterator
from itertools import cycle

from harness.families.functions import KEM
from harness.figures import Results, Run, Sheet
from harness.reports.published import record
from harness.reports.report import by_family

# Middle tones on no background, to suit light and dark pages alike.
_INK = "#747d87"
_COLOURS = ("#2f81f7", "#d9730d", "#2da44e", "#a371f7", "#db61a2", "#1b9aaa", "#bf8700")

_MARGIN, _LABEL_WIDTH, _PANEL_WIDTH, _LONGEST_BAR = 12, 132, 240, 180
_BAR_HEIGHT, _BAR_PITCH, _SET_GAP, _LEGEND_PITCH = 15, 18, 14, 90
_LEGEND_HEIGHT, _HEADING = 62, 22

Sets = dict[str, dict[str, Sheet]]  # by set, and then by the name of the code


def render(run: Run) -> str:
    results = run.results
    colours = dict(zip(dict.fromkeys(impl.name for impl in results), cycle(_COLOURS), strict=False))
    colours[record().name] = _INK
    panels: list[str] = []
    height = _LEGEND_HEIGHT
    for family, own in by_family(run):
        sets = _sets(own.results)
        panels += _panels(family.title, sets, colours, height)
        height += _HEADING + sum(len(bars) * _BAR_PITCH + _SET_GAP for bars in sets.values())

    if leaky := [s for s in record().variable_time if any(i.scheme.name == s for i in results)]:
        note = f"The {record().name} for {', '.join(leaky)} is not constant-time, and ours is."
        panels.append(_text(_MARGIN, height, note))
        height += _HEADING

    width = _MARGIN + _LABEL_WIDTH + len(KEM) * _PANEL_WIDTH
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="{_INK}">',
        *_legend(colours),
        *panels,
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


def _sets(results: Results) -> Sets:
    sets: Sets = {}
    for impl, figures in results.items():
        sets.setdefault(impl.scheme.name, {})[impl.name] = figures.sheet
    for scheme in sets.keys() & record().figures:
        sets[scheme][record().name] = record().figures[scheme]
    return sets


def _legend(colours: dict[str, str]) -> Iterator[str]:
    yield _text(
        _MARGIN, 8, "Thousands of modelled cycles at 24 MHz; each panel has its own scale", "bold"
    )
    for place, (name, colour) in enumerate(colours.items()):
        yield _bar(_MARGIN + place * _LEGEND_PITCH, 32, _BAR_HEIGHT, colour, name)


def _panels(title: str, sets: Sets, colours: dict[str, str], top: int) -> Iterator[str]:
    yield _text(_MARGIN, top, title, "bold")
    for place, function in enumerate(KEM):
        x, y = _MARGIN + _LABEL_WIDTH + place * _PANEL_WIDTH, top + _HEADING
        most = max(sheet["time"][function] for bars in sets.values() for sheet in bars.values())
        yield _text(x, top, function, "bold")
        for scheme, bars in sets.items():
            if place == 0:
                yield _text(_MARGIN, y + (len(bars) - 1) * _BAR_PITCH // 2, scheme)
            for name, sheet in bars.items():
                cycles = sheet["time"][function]
                length = _LONGEST_BAR * cycles // most
                yield _bar(x, y, length, colours[name], f"{cycles / 1000:,.0f}")
                y += _BAR_PITCH
            y += _SET_GAP


def _bar(x: int, y: int, length: int, colour: str, label: str) -> str:
    shape = f'<rect x="{x}" y="{y}" width="{length}" height="{_BAR_HEIGHT}" fill="{colour}"/>'
    return shape + _text(x + length + 5, y, label)


def _text(x: int, top: int, words: str, weight: str = "normal") -> str:
    return f'<text x="{x}" y="{top + _BAR_HEIGHT - 3}" font-weight="{weight}">{words}</text>'
