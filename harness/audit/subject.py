# SPDX-License-Identifier: MIT
"""What a check is given: compiled code, its functions, and valid inputs for them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import wraps
from pathlib import Path
from random import Random
from tempfile import NamedTemporaryFile
from typing import Any, TypeVar

from harness.families import family_of, functions_of
from harness.families.bench import Bench
from harness.families.family import Bare
from harness.families.functions import Buffer, Function, Values, roots
from harness.machines import Direct
from harness.project.manifest import Implementation
from harness.sim import kernels
from harness.sim.image import Image
from harness.sim.routines import Routines

T = TypeVar("T")


@dataclass(frozen=True)
class Subject:
    functions: Sequence[Function]
    inputs: Sequence[Path]  # for the linker
    flags: Sequence[str] = ()
    operand: Callable[[Buffer, Random], bytes] = lambda buffer, rng: rng.randbytes(buffer.size)
    """A valid value for an input that no function makes."""
    stack_bounds: Mapping[str, int] = field(default_factory=dict)
    """What the header promises, by operation."""
    impl: Implementation | None = None
    memory: dict[object, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    @staticmethod
    def of(
        impl: Implementation, inputs: Sequence[Path], flags: Sequence[str] = (), word_bytes: int = 4
    ) -> "Subject":
        def operand(buffer: Buffer, rng: Random) -> bytes:
            return family_of(impl.scheme).operand(impl.scheme, buffer.name, buffer.size, rng)

        return Subject(functions_of(impl, word_bytes), inputs, flags, operand, impl=impl)

    @property
    def all_roots(self) -> list[str]:
        """With those that only a family's own checks call."""
        if self.impl and not self.impl.is_kem:
            return roots(functions_of(self.impl, internal=True))
        return roots(self.functions)

    @property
    def bare(self) -> Bare:
        bare = self.impl and family_of(self.impl.scheme).bare
        assert bare
        return bare

    def without_keypair(self, keys: Values) -> "Subject":
        """For checks in which key generation would be too slow."""
        return replace(
            self,
            functions=[function for function in self.functions if function.name != "keypair"],
            operand=lambda buffer, rng: keys.get(buffer.name) or self.operand(buffer, rng),
        )

    def link(self, *flags: str) -> tuple[Image, str]:
        """All the functions in one Cortex-M image, as they would be in firmware, and the linker's
        map of it. The checks share it."""
        if flags not in self.memory:
            with NamedTemporaryFile("r") as listing:
                every = [*self.flags, *flags, "-g", f"-Wl,-Map={listing.name}"]
                image = kernels.link(self.inputs, roots(self.functions), every)
                self.memory[flags] = image, Path(listing.name).read_text()
        linked: tuple[Image, str] = self.memory[flags]
        return linked

    @property
    def image(self) -> Image:
        return self.link()[0]

    def bench(self, machine: Routines, seed: int) -> Bench:
        assert self.impl
        return Bench(Direct(machine, self.impl), Random(seed))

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


Check = Callable[[Subject, int], object]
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
