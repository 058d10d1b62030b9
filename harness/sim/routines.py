# SPDX-License-Identifier: MIT
"""What every machine offers: linked routines, memory for their buffers, and calls of them.

Kernels is the simulator's. harness.machines has the others, and the guarded calls over all."""

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from .error import SimError

DECLASSIFY = "ntru_m4_declassify"  # of common/base/secret.h


@dataclass(frozen=True)
class Call:
    """What a machine does not observe is zero or empty."""

    value: int  # the register of the result, unsigned
    cycles: int = 0  # up to and including the return; on the host, nanoseconds
    instructions: int = 0
    stack: int = 0  # bytes
    below_sp: int = 0  # instructions that accessed the stack below sp, where an interrupt may write
    trace: int = 0  # a digest of all fetch and data addresses; on the AVR, of the first alone
    path: int = 0  # a digest of the fetch addresses alone
    dead_stack: bytes = field(default=b"", repr=False)  # what was left below sp
    registers: dict[str, bytes] = field(default_factory=dict, repr=False)  # afterwards
    profile: Counter[str] = field(default_factory=Counter, repr=False)  # cycles by function
    declassified: list[bytes] = field(default_factory=list, repr=False)  # by each call of that
    # On the Cortex-M4, these two add the waits for flash at 168 MHz, from empty caches.
    cycles_168: int = 0
    profile_168: Counter[str] = field(default_factory=Counter, repr=False)


@dataclass(frozen=True)
class Block:
    """A buffer that is passed to one call, with what it holds at first."""

    name: str
    data: bytes
    is_input: bool = True
    is_output: bool = False
    secret_bytes: int = 0  # at its end
    misalign: int = 0
    over: str | None = None  # the input whose memory it shares


class Routines(ABC):
    """Set `randombytes` to a function from a length to that many bytes, or to None for a failure.
    By default it is a seeded sequence."""

    word_bytes = 4  # of a pointer
    guard_bytes = 32  # on either side of a Block; 0 if the machine itself watches the bounds
    _alignment, _gap = 8, 64  # of buffers

    def __init__(self, buffers: range) -> None:
        self.randombytes: Callable[[int], bytes | None] = random.Random(0).randbytes
        self._buffers, self._free = buffers, buffers.start

    @abstractmethod
    def address(self, name: str) -> int: ...

    @abstractmethod
    def read(self, address: int, size: int) -> bytes: ...

    @abstractmethod
    def write(self, address: int, data: bytes) -> None: ...

    @abstractmethod
    def _execute(self, name: str, args: Sequence[int]) -> Call:
        """It passes the function's callbacks on to `_draw` and `_declassify`."""

    def call(self, name: str, *args: int, declassified: Sequence[bytes] = ()) -> Call:
        """Calls a function whose arguments are words.

        Give it the `declassified` of an earlier call, and those bytes replace what this call makes
        public. Constant-time code then leaves the same trace, whatever its secrets are.
        """
        self._substitutes, self._revealed = iter(declassified), list[bytes]()
        return replace(self._execute(name, args), declassified=self._revealed)

    def alloc(self, data: bytes, misalign: int = 0) -> int:
        """Copies `data` into RAM, `misalign` bytes past an aligned address, and returns where."""
        address = self._reserve(len(data), misalign)
        self.write(address, data)
        return address

    def free_all(self) -> None:
        self._free = self._buffers.start

    @contextmanager
    def scope(self, randombytes: Callable[[int], bytes | None] | None = None) -> Iterator[None]:
        """Neither the buffers allocated within it nor this generator outlive it."""
        before = self._free, self.randombytes
        self.randombytes = randombytes or self.randombytes
        try:
            yield
        finally:
            self._free, self.randombytes = before

    def lend(self, address: int, block: Block) -> None:  # noqa: B027
        """A machine that follows secrets or bounds learns here what the next call may touch."""

    def reclaim(self, address: int, block: Block) -> None:  # noqa: B027
        """Ends the loan."""

    def _classify(self, address: int, size: int) -> None:  # noqa: B027
        """Such a machine learns here of random bytes."""

    def _reserve(self, size: int, misalign: int) -> int:
        address = (self._free + self._gap) // self._alignment * self._alignment + misalign
        if address + size >= self._buffers.stop:
            raise SimError("the buffers do not fit in the machine's RAM")
        self._free = address + size
        return address

    def _draw(self, address: int, size: int) -> int:
        """Does the work of randombytes, and gives its result."""
        if (data := self.randombytes(size)) is None:
            return -1
        if len(data) != size:
            raise SimError(f"randombytes gave {len(data)} bytes instead of {size}")
        self.write(address, data)
        self._classify(address, size)
        return 0

    def _declassify(self, address: int, size: int) -> None:
        self.write(address, next(self._substitutes, b"")[:size])
        self._revealed.append(self.read(address, size))
