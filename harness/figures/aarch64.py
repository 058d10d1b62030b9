"""speed.py without an Arm machine: NTTRU's neon against plain C, beside the published ratios."""

import argparse
import json
import re
import sys
import textwrap
from collections import Counter
from dataclasses import dataclass, replace
from random import Random

from harness.figures import provenance
from harness.machines.aarch64 import CROSS, estimate, tool, trace
from harness.machines.aarch64.program import SLOT_BYTES, Image, Program
from harness.project import ROOT, HarnessError, build, files
from harness.project.manifest import Implementation, Scheme
from harness.reports.check import Ledger, compare
from harness.reports.markers import rewritten
from harness.reports.report import REPORTS, profile_table
from harness.reports.table import Table
from harness.targets import aarch64_library as library

NEON, REF = (Implementation(Scheme("nttru", "nttru"), name) for name in ("neon", "ref"))
PLAIN_C = ("-O3", "-fno-tree-vectorize")
PAGE = ROOT / "docs" / "hosts.md"
COUNTS = ROOT / "docs" / "aarch64.json"
WRITER = "speed.py --target aarch64 --write-docs"

_SYMMETRIC = ("IMPL_AES", "IMPL_SHA512")
_HEADING = ["Operation", "C", "neon", "C / neon"]
_PUBLISHED = (
    'The published figures are measured Cortex-A72 cycles from Zhang, Zheng and Zhao, "Efficient'
    ' NTTRU Implementation on ARMv8", and their ratios are over the C code of that paper.'
)


@dataclass(frozen=True)
class Operation:
    title: str
    symbol: str  # around the implementation's prefix
    slots: tuple[int, ...]  # its arguments
    published_cycles: int
    published_ratio: float


# The KEM's slots hold pk, sk, ct and ss, so each of its functions works on the results of the last.
OPERATIONS = (
    Operation("NTT", "ntru_m4_{}_ntt", (0,), 4852, 7.37),
    Operation("inverse NTT", "ntru_m4_{}_inverse_ntt", (0,), 5130, 6.10),
    Operation("base multiplication", "ntru_m4_{}_mul_transformed", (0, 1, 2), 2222, 5.91),
    Operation("base inversion", "ntru_m4_{}_invert_transformed", (0, 1), 9963, 4.43),
    Operation("keypair", "{}_keypair", (0, 1), 62185, 2.85),
    Operation("enc", "{}_enc", (2, 3, 0), 57555, 2.36),
    Operation("dec", "{}_dec", (3, 2, 1), 52111, 3.27),
)


@dataclass(frozen=True)
class Pair:
    plain: int
    neon: int

    @property
    def ratio(self) -> float:
        return self.plain / self.neon

    @property
    def cells(self) -> list[str]:
        return [f"{self.plain:,}", f"{self.neon:,}", f"{self.ratio:.2f}x"]


Figures = dict[Operation, Pair]


def run(options: argparse.Namespace) -> int:
    if not {NEON.scheme.name, NEON.name, REF.name, str(NEON), str(REF)}.issuperset(options.names):
        raise HarnessError(f"instructions are counted for {NEON} and {REF} alone, so name no other")
    output = options.output or REPORTS / library.TARGET.name / "speed.txt"
    files.prepare(output)
    estimating = not options.check  # the verdict needs no estimate, and so no LLVM
    build.make("aarch64-speed-packages" if estimating else library.TARGET.packages)
    image = linked()
    plain, neon = (streams(image, impl, options.seed) for impl in (REF, NEON))
    counts = {op: Pair(len(plain[op]), len(neon[op])) for op in OPERATIONS}
    tables = [_instructions_table(counts)]
    origin = provenance.take(library.TARGET)
    built_by = f"{origin.compiler}, {origin.flags}"
    notes = _conditions(origin)
    if estimating:
        cycles = {
            op: Pair(estimate.cycles(image, plain[op]), estimate.cycles(image, neon[op]))
            for op in OPERATIONS
        }
        tables.append(_cycles_table(cycles))
        notes += f" The estimates are those of {estimate.version()}. {_PUBLISHED}"
        if short := ", ".join(op.title for op in _below(cycles)):
            notes += f" **The estimated ratio is below the published one for: {short}.**"
    notes = textwrap.fill(notes, 100, break_on_hyphens=False)
    profiles = [_profile(image, op, neon[op]) for op in OPERATIONS[-3:] if options.profile]
    report = "\n\n".join([*map(Table.text, tables), notes, *map(Table.text, profiles)]) + "\n"
    try:
        files.save(output, report)
    finally:  # neither a full disk nor a closed pipe loses both
        print(report, end="", flush=True)
    if options.write_docs:
        parts = [part for table in tables for part in (table.title, table.markdown())]
        files.save(PAGE, rewritten(PAGE, WRITER, [*parts, notes]))
        files.save(COUNTS, dumps(counts, built_by))
        print(f"wrote {PAGE.relative_to(ROOT)} and {COUNTS.relative_to(ROOT)}", file=sys.stderr)
    if options.check:
        print("", *check(counts, built_by), sep="\n")
    return 0


def linked() -> Image:
    """neon, and a build of ref whose calls of AES and SHA-512 go to neon's objects."""
    plain, neon = _symmetric(REF), _symmetric(NEON)
    flags = ["-std=c99", "-fPIC", *PLAIN_C, *(f"-I{folder}" for folder in REF.includes)]
    flags += [f"-D{plain[name]}={neon[name]}" for name in _SYMMETRIC]
    functions = [op.symbol.format(impl.prefix) for op in OPERATIONS for impl in (REF, NEON)]
    return Image([*flags, *REF.sources, *library.built(NEON)], functions)


def streams(image: Image, impl: Implementation, seed: int) -> dict[Operation, list[int]]:
    """The address of each instruction that each operation executes."""
    rng = Random(seed)
    memory = dict.fromkeys(image.slots, bytes(SLOT_BYTES))

    def stream(operation: Operation) -> list[int]:
        symbol = operation.symbol.format(impl.prefix)
        arguments = [image.slots[slot] for slot in operation.slots]

        def call(program: Program) -> None:
            for address in arguments:
                program.write(address, memory[address])
            value = program.call(symbol, arguments, rng.randbytes).value
            if value and symbol.startswith(impl.prefix):
                raise HarnessError(f"{symbol} failed, so its count would mean nothing")
            memory.update({address: program.read(address, SLOT_BYTES) for address in arguments})

        return trace.instructions(image, call)

    return {operation: stream(operation) for operation in OPERATIONS}


def dumps(counts: Figures, built_by: str) -> str:
    return json.dumps({"build": built_by, "instructions": _of_neon(counts)}, indent=1) + "\n"


def check(counts: Figures, built_by: str) -> list[str]:
    """Holds neon's instructions to the committed ones. Nobody has published such counts."""
    try:
        whole = json.loads(COUNTS.read_text(encoding="utf-8"))
        committed, builds = _ledger(whole["instructions"]), (built_by, whole["build"])
    except (OSError, ValueError, KeyError) as error:
        raise HarnessError(f"cannot read {COUNTS} ({error}); run {WRITER}") from None
    return compare(_ledger(_of_neon(counts)), committed, builds, WRITER)


def _of_neon(counts: Figures) -> dict[str, int]:
    return {op.title: pair.neon for op, pair in counts.items()}


def _ledger(counts: dict[str, int]) -> Ledger:
    return {str(NEON): {(title, "instructions"): count for title, count in counts.items()}}


def _below(figures: Figures) -> Figures:
    return {op: pair for op, pair in figures.items() if pair.ratio < op.published_ratio}


def _symmetric(impl: Implementation) -> dict[str, str]:
    flags = [f"-I{folder}" for folder in impl.includes]
    macros = tool(f"{CROSS}gcc", "-E", "-dM", *flags, "-xc", "-", text='#include "impl.h"')
    return dict(re.findall(r"#define (IMPL_\w+) (\w+)", macros))


def _instructions_table(figures: Figures) -> Table:
    rows = [[op.title, *pair.cells] for op, pair in figures.items()]
    return Table("Executed instructions, without randombytes. They are not cycles.", _HEADING, rows)


def _cycles_table(figures: Figures) -> Table:
    heading = [*_HEADING, "Published ratio", "Published cycles"]
    rows = [
        [op.title, *pair.cells, f"{op.published_ratio:.2f}x", f"{op.published_cycles:,}"]
        for op, pair in figures.items()
    ]
    return Table("Estimated cycles: llvm-mca over the executed instructions.", heading, rows)


def _profile(image: Image, operation: Operation, stream: list[int]) -> Table:
    counts = Counter(image.function_at(address)[1] for address in stream)
    table = profile_table(library.TARGET, NEON, operation.title, dict(counts.most_common()))
    return replace(table, title=f"{NEON} {operation.title}, without randombytes")


def _conditions(origin: provenance.Provenance) -> str:
    level = " ".join(flag for flag in origin.flags.split() if flag.startswith("-O"))
    return (
        f"C is `ref` at `{' '.join(PLAIN_C)}`, with the AES and SHA-512 of `neon`, which is built"
        f" at `{level}`. The compiler is {origin.compiler}."
    )
