"""The parameter sets and the error codes, read from the library's sources."""

import re
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from harness.project import ROOT

_HEADER = (ROOT / "include" / "ntru_m4_encrypt.h").read_text()
_SOURCE = (ROOT / "families" / "ntruencrypt" / "sets.c").read_text()


def _error(name: str) -> int:
    return int(re.findall(rf"NTRU_M4_EES_{name} = (-\d+)", _HEADER)[0])


class Status(IntEnum):
    OK = 0
    NO_RANDOMNESS = _error("NO_RANDOMNESS")
    NO_SET = _error("NO_SET")
    BAD_KEY = _error("BAD_KEY")
    TOO_LONG = _error("TOO_LONG")
    BAD_CIPHERTEXT = _error("BAD_CIPHERTEXT")


@dataclass(frozen=True, repr=False)
class Set:
    """An ntru_m4_ees_set."""

    name: str
    public_key_bytes: int
    secret_key_bytes: int
    ciphertext_bytes: int
    max_message_bytes: int
    n: int
    oid: tuple[int, ...]
    weights: tuple[int, ...]
    g_weight: int
    least_weight: int
    draw_bits: int
    index_bits: int
    strength_bytes: int
    index_draws: int
    mask_draws: int

    def __repr__(self) -> str:
        return self.name

    @property
    def symbol(self) -> str:
        return f"{self.name}_set"

    @property
    def index_count(self) -> int:
        """Of a polynomial in product form."""
        return 2 * sum(self.weights)


def _value(text: str) -> Any:
    if text.startswith("{"):
        return tuple(int(word, 0) for word in text.strip("{}").split(","))
    if text.startswith('"'):
        return text.strip('"')
    return int(text if text.isdecimal() else re.findall(rf"#define {text} (\d+)", _HEADER)[0])


SETS = {
    name: Set(**{field: _value(text) for field, text in re.findall(r"\.(\w+) = (.+),", body)})
    for name, body in re.findall(r"const ees_set (\w+)_set = \{(.*?)\n\};", _SOURCE, re.DOTALL)
}
