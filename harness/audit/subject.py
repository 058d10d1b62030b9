"""What a check is given: compiled code, its functions, and valid inputs for them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from harness.families.functions import Buffer, Function
from harness.sim import Kernels

T = TypeVar("T")
Values = dict[str, bytes]


@dataclass(frozen=True)
class Subject:
    functions: Sequence[Function]
    inputs: Sequence[Path]  # for the linker
    flags: Sequence[str] = ()
    operand: Callable[[Buffer, Random], bytes] = lambda buffer, rng: rng.randbytes(buffer.size)
    """A valid value for an input that no function makes."""
    stack_bounds: Mapping[str, int] = field(default_factory=dict)
    """What the header promises, by operation."""
    memory: dict[object, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    @property
    def roots(self) -> list[str]:
        return list(dict.fromkeys(root for function in self.functions for root in function.roots))

    def link(self, *flags: str) -> Kernels:
        """All the functions in one image, as they would be in firmware."""
        return Kernels(self.inputs, self.roots, [*self.flags, *flags])

    def walk(self, seed: int) -> Iterator[tuple[Function, Values]]:
        """Each function in turn, with values for its inputs. Put the outputs of a call into the
        dictionary, and later functions get them as their inputs."""
        rng, values = Random(seed), Values()
        for function in self.functions:
            for buffer in function.inputs:
                values.setdefault(buffer.name, self.operand(buffer, rng))
            now = {buffer.name: values[buffer.name][: buffer.size] for buffer in function.inputs}
            yield function, now
            values |= {b.name: now[b.name] for b in function.outputs if b.name in now}


Check = Callable[[Subject, int], None]
"""Takes a seed, and raises a Finding."""


def shared(runs: Callable[[Subject, int], T]) -> Callable[[Subject, int], T]:
    """For runs that several checks judge. They are made once, and go with their subject."""

    @wraps(runs)
    def recall(subject: Subject, seed: int) -> T:
        if (runs, seed) not in subject.memory:
            subject.memory[runs, seed] = runs(subject, seed)
        result: T = subject.memory[runs, seed]
        return result

    return recall
