"""What the checks of one implementation share."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import cycle
from random import Random

from harness.link.device import Device, RandomSource, Result
from harness.project import HarnessError
from harness.project.manifest import Scheme


def require(holds: bool, failure: str) -> None:
    if not holds:
        raise HarnessError(failure)


@dataclass
class Bench:
    device: Device
    rng: Random
    entries: int
    rounds: int
    progress: Callable[[str], None]
    step = ""  # what the progress line shows
    # The pk, sk, ct and ss of the last honest exchange.
    exchange: dict[str, bytes] = field(default_factory=dict)
    # The same, and the seed, of the last known answer.
    answer: dict[str, bytes] = field(default_factory=dict)
    _misalignments: dict[str, Iterator[int]] = field(default_factory=dict)

    @property
    def scheme(self) -> Scheme:
        return self.device.impl.scheme

    def attempt(
        self, name: str, inputs: Mapping[str, bytes], random: RandomSource | None = None
    ) -> Result:
        """Calls a function, each time with its byte buffers at another alignment."""
        self.progress(f"{self.step}, {name}")
        misalignments = self._misalignments.setdefault(name, cycle((1, 0, 2, 3)))
        return self.device.call(name, inputs, random, next(misalignments))

    def call(
        self, name: str, inputs: Mapping[str, bytes], random: RandomSource | None = None
    ) -> dict[str, bytes]:
        """The outputs of a call that must succeed."""
        result = self.attempt(name, inputs, random)
        require(result.returned == 0, f"{name} returned {result.returned}")
        return result.outputs


Check = Callable[[Bench], object]
