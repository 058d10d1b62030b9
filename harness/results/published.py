"""Other people's figures, as published.json holds them."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from harness.measure import Sheet


@dataclass(frozen=True)
class Publication:
    name: str
    basis: Literal["modelled", "silicon"]
    source: str
    figures: dict[str, Sheet]  # by set

    @property
    def label(self) -> str:
        return f"{self.name}, {self.basis}"


@cache
def publications() -> list[Publication]:
    text = Path(__file__).with_suffix(".json").read_text(encoding="utf-8")
    return [Publication(**entry) for entry in json.loads(text)]


def record() -> Publication:
    """What the headline and the chart compare with. It comes first in the file."""
    return publications()[0]


def ratio(theirs: int, ours: int) -> str:
    return f"{theirs / ours:.2f}x"
