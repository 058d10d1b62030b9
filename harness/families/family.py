# SPDX-License-Identifier: MIT
"""What a family tells the scripts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from harness.families.bench import Bench, Check, Groups, Operand
from harness.families.functions import Function, Result, Source, Values
from harness.project.manifest import Implementation, Scheme


@dataclass(frozen=True)
class Bare:
    """What a family that is no KEM, and so has no firmware, must say for itself."""

    answer: Callable[[Bench, int, bytes, Source], Values]
    """The fields of a known answer, in order, from its count, seed and generator."""
    workload: Callable[[Bench], dict[str, Result]]
    """The calls that speed.py measures."""
    kernel_times: Callable[[Bench], dict[str, int]]
    """Further times, which are too short to take on the host."""
    footprints: Mapping[str, Sequence[str]]
    """By title, the symbols whose flash is measured together."""
    extremes: Callable[[Bench], Groups]
    """Calls that the audit compares, on any simulator."""
    kernel_extremes: Callable[[Bench], Groups]
    """Calls of single kernels that it compares on the AVR."""


@dataclass(frozen=True)
class Family:
    title: str
    digests: Mapping[str, tuple[str, str]]
    """By set, the SHA-256 of the first known answer and that of all 100. A KEM's set that is not
    here is held to the family's model."""
    samples: Sequence[str]
    """The smallest set of each scheme whose code differs. Slow checks run on these alone."""
    checks: Callable[[Scheme], Mapping[str, Check]]
    """What test.py demands beyond harness/checks/kem.py."""
    functions: Callable[[Implementation], list[Function]]
    """The public ones, for the audit. Each can take its inputs from those before it."""
    internals: Callable[[Implementation], list[Function]] = lambda _: []
    """Others that the scripts call on a machine."""
    tables: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """speed.py's tables of the family's operations in the firmware, by title."""
    operand: Operand = lambda _scheme, _name, size, rng: rng.randbytes(size)
    featured: Sequence[str] = ()
    """The sets in the README's table, if not all."""
    unused: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By pattern, sets and the sources that their KEM never calls. The export leaves those out,
    since pqm4 would count them as our size."""
    response_header: str = "# {}"
    """The first line of a response file, around the set's name."""
    spellings: Mapping[str, str] = field(default_factory=dict)
    """By set, its name in that line, where the designers write it otherwise."""
    other_convention: Callable[[Scheme, Source], Source] | None = None
    """For response files whose authors divided their calls of randombytes in another way."""
    bare: Bare | None = None
