"""What a family tells the scripts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from harness.families.bench import Check
from harness.families.functions import Function
from harness.link.device import Operand, RandomSource
from harness.project.manifest import Implementation, Scheme


@dataclass(frozen=True)
class Family:
    title: str
    digests: Mapping[str, tuple[str, str]]
    """By set, the SHA-256 of the first known answer and that of all 100."""
    samples: Sequence[str]
    """The smallest set of each scheme whose code differs. Slow checks run on these alone."""
    checks: Callable[[Scheme], Mapping[str, Check]]
    """What test.py demands beyond harness/checks/kem.py."""
    tables: Mapping[str, Sequence[str]]
    """speed.py's tables of the operations in common/firmware/FAMILY.c, by title."""
    operand: Callable[[Scheme, str, int, Random], bytes]
    """Takes the name and size of an input that no operation makes, and gives a valid value."""
    functions: Callable[[Implementation], list[Function]]
    """The public ones, for the audit. Each can take its inputs from those before it."""
    featured: Sequence[str] = ()
    """The sets in the README's table, if not all."""
    response_header: str = "# {}"
    """The first line of a response file, around the set's name."""
    spellings: Mapping[str, str] = field(default_factory=dict)
    """By set, its name in that line, where the designers write it otherwise."""
    other_convention: Callable[[Scheme, RandomSource], RandomSource] | None = None
    """For response files whose authors divided their calls of randombytes in another way."""

    def operands(self, scheme: Scheme, rng: Random) -> Operand:
        return lambda name, size: self.operand(scheme, name, size, rng)
