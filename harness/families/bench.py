# SPDX-License-Identifier: MIT
"""What the checks of one implementation share."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, cycle
from random import Random

from harness.families.functions import Functions, Result, Source, Values
from harness.project import HarnessError
from harness.project.manifest import Scheme

Operand = Callable[[Scheme, str, int, Random], bytes]
"""Takes the name and size of an input that no operation makes, and gives a valid value."""
Groups = dict[str, dict[str, Result]]
"""Calls that differ in their secrets alone: by function, and then by what sets each apart."""


def require(holds: bool, failure: str) -> None:
    if not holds:
        raise HarnessError(failure)


@dataclass
class Bench:
    device: Functions
    rng: Random
    progress: Callable[[str], None] = lambda _: None
    entries: int = 1
    rounds: int = 1
    misalignments: Sequence[int] = (0,)  # Successive calls of a function take these in turn.
    step = ""  # what the progress line shows
    exchange: Values = field(default_factory=dict)  # the last honest keys, ciphertext and so on
    answer: Values = field(default_factory=dict)  # the same, and the seed, of the last known answer
    generator: Callable[[bytes], Source] = lambda seed: Random(seed).randbytes  # of that answer
    _turns: dict[str, Iterator[int]] = field(default_factory=dict)

    @property
    def scheme(self) -> Scheme:
        return self.device.impl.scheme

    def attempt(
        self,
        name: str,
        inputs: Mapping[str, bytes],
        random: Source | None = None,
        declassified: Sequence[bytes] = (),
    ) -> Result:
        self.progress(f"{self.step}, {name}".removeprefix(", "))
        misalignment = next(self._turns.setdefault(name, cycle(self.misalignments)))
        return self.device.call(name, inputs, random, misalignment, declassified)

    def call(self, name: str, inputs: Mapping[str, bytes], random: Source | None = None) -> Values:
        """The outputs of a call that must succeed."""
        result = self.attempt(name, inputs, random)
        require(result.returned == 0, f"{name} returned {result.returned}")
        return result.outputs

    def failing_at(self, draw: int) -> Source:
        """A generator of which that one draw, counted from 1, fails."""
        draws = count(1)
        return lambda size: None if next(draws) == draw else self.rng.randbytes(size)

    def draw(self, operand: Operand) -> Values:
        """A value for each input of the operations that is the output of none."""
        operations = self.device.operations.values()
        sizes = {name: size for operation in operations for name, size in operation.inputs.items()}
        made = {name for operation in operations for name in operation.outputs}
        wanted = (name for name in sizes if name not in made)
        return {name: operand(self.scheme, name, sizes[name], self.rng) for name in wanted}


Check = Callable[[Bench], object]
