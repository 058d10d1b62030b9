# SPDX-License-Identifier: MIT
"""A table, as plain text or as Markdown."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    title: str
    heading: list[str]
    rows: list[list[str]]
    labels: int = 1  # this many columns are flush left, and the others flush right

    def text(self) -> str:
        rows = [self.heading, *self.rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        formats = [f"{'<' if i < self.labels else '>'}{width}" for i, width in enumerate(widths)]
        lines = ("  ".join(["", *map(format, row, formats)]).rstrip() for row in rows)
        return "\n".join([self.title, *lines])

    def markdown(self) -> str:
        rule = ["---" if i < self.labels else "--:" for i in range(len(self.heading))]
        return "\n".join(f"| {' | '.join(row)} |" for row in [self.heading, rule, *self.rows])
