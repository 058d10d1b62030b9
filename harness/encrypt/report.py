"""NTRUEncrypt's figures as tables, beside the published ones."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from harness.encrypt.measure import Sheet
from harness.reports.check import Ledger
from harness.reports.published import ratio
from harness.reports.table import Table
from harness.targets import TARGETS

# For the ATmega1281. Its one figure of RAM stands beside both of ours.
AVRNTRU: dict[str, Sheet] = {
    name: {
        "time": {"ring product": product, "encrypt": encrypt, "decrypt": decrypt},
        "ram": {"encrypt": ram, "decrypt": ram},
        "code": {"encrypt and decrypt": code},
    }
    for name, product, encrypt, decrypt, ram, code in (
        ("ees443ep1", 192_577, 847_973, 1_051_871, 3_934, 8_940),
        ("ees743ep1", 519_746, 1_550_538, 2_080_078, 6_427, 8_940),
    )
}

_LABELS = {"time": "Time", "ram": "RAM", "stack": "Stack", "code": "Code"}
_METHOD = (
    "`encrypt` takes the longest message and one salt. The time of `keypair` varies a little with"
    " the key. No time includes `randombytes`."
)
_ON_A_CHIP = (
    "The ring product is the three convolutions of one product, each called alone, with dense"
    " coefficients in and out."
    " RAM is the stack, the static data, and the caller's buffers: keys, ciphertext and message."
    " Code is the flash of an image with those functions and all three sets, with what they need"
    " of libc and libgcc, less that of an empty image."
)
_SOURCE = (
    'AVRNTRU is the work of Cheng, Großschädl, Rønne and Ryan, "AVRNTRU: Lightweight NTRU-based'
    ' Post-Quantum Cryptography for 8-bit AVR Microcontrollers" (DATE 2021). In brackets is its'
    " figure divided by ours. Only its ring arithmetic is public, so its figures are quoted, not"
    " repeated here, and it may count RAM and code in another way."
)


@dataclass(frozen=True)
class Run:
    """Of one target. docs/ntruencrypt.json holds the committed ones."""

    target: str
    compiler: str
    flags: str
    sheets: dict[str, Sheet]  # by SET/IMPL

    @property
    def build(self) -> str:
        return f"{self.compiler}, {self.flags}"

    @property
    def ledger(self) -> Ledger:
        units = {kind: f"bytes of {kind}" for kind in _LABELS}
        units["time"] = TARGETS[self.target].time_unit
        return {
            impl: {(name, units[kind]): n for kind in sheet for name, n in sheet[kind].items()}
            for impl, sheet in self.sheets.items()
        }


def tables(run: Run) -> Iterator[Table]:
    """One for each implementation, with a column for each set."""
    target = TARGETS[run.target]
    by_impl: dict[str, dict[str, Sheet]] = {}
    for pair, sheet in run.sheets.items():
        name, _, impl = pair.partition("/")
        by_impl.setdefault(impl, {})[name] = sheet
    for impl, sheets in by_impl.items():
        published = AVRNTRU if impl == "avr" else {}
        heading = ["Figure", "Of"]
        for name in sheets:
            heading += [name, "AVRNTRU"] if name in published else [name]
        first = next(iter(sheets.values()))
        rows = [
            [label, figure, *_cells(sheets, published, kind, figure)]
            for kind, label in _LABELS.items()
            for figure in first.get(kind, ())
        ]
        units = target.time_unit + " and bytes" * ("ram" in first)
        yield Table(f"`{impl}` on {target.description}, in {units}:", heading, rows, labels=2)


def notes(runs: list[Run]) -> list[str]:
    sheets = {pair: sheet for run in runs for pair, sheet in run.sheets.items()}
    texts = [_METHOD + f" {_ON_A_CHIP}" * any("ram" in sheet for sheet in sheets.values())]
    texts += [_SOURCE] * any(f"{name}/avr" in sheets for name in AVRNTRU)
    texts += [f"On `{run.target}` the compiler is {run.compiler}: `{run.flags}`." for run in runs]
    return [textwrap.fill(text, 100, break_on_hyphens=False) for text in texts]


def _cells(
    sheets: dict[str, Sheet], published: dict[str, Sheet], kind: str, figure: str
) -> Iterator[str]:
    for name, sheet in sheets.items():
        ours = sheet[kind][figure]
        yield f"{ours:,}"
        if name in published:
            theirs = published[name].get(kind, {}).get(figure)
            yield f"{theirs:,} ({ratio(theirs, ours)})" if theirs else ""
