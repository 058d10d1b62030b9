# SPDX-License-Identifier: MIT
"""C functions as the scripts call them, and what each may reveal."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from harness.project.manifest import Implementation

KEM = ("keypair", "enc", "dec")
SEED_BYTES = 32
WORD = -1  # as the size of an output: that of the machine's size_t

Values = dict[str, bytes]
"""By the name of the buffer."""
Source = Callable[[int], bytes | None]
"""Stands for randombytes: it gives that many bytes, or None for a failure."""


@dataclass(frozen=True)
class Buffer:
    name: str
    size: int
    secret: bool
    aligned: bool = False  # whether the library may demand a word boundary
    header: int = 0  # leading bytes that junk does not replace
    public: int = 0  # leading bytes that are no secret, even if the rest is

    def junk(self, valid: bytes, fill: Callable[[int], bytes]) -> bytes:
        return valid[: self.header] + fill(self.size - self.header)


@dataclass(frozen=True)
class Function:
    """Its arguments are the outputs, then the inputs, unless `signature` says otherwise."""

    name: str
    symbol: str
    outputs: tuple[Buffer, ...]
    inputs: tuple[Buffer, ...]  # One that is also an output is updated in place.
    draws: int = 0  # calls of randombytes, whose bytes are secret
    redraws: bool = False  # whether it may discard what it drew, and so make more calls
    declassifies: tuple[int, ...] = ()  # the lengths that it may hand to ntru_m4_declassify
    reveals_result: bool = False  # whether the value that it returns may depend on a secret
    is_void: bool = False  # It then counts as returning 0.
    finds: str = ""  # a global: a pointer to that counts as 1, NULL as 0 and any other as -1
    overlap: tuple[str, str] | None = None  # an output that may be an input
    signature: tuple[str | int, ...] = ()  # of numbers, "BUFFER", "len(BUFFER)" and "&GLOBAL"

    @property
    def arguments(self) -> tuple[Buffer, ...]:
        return tuple(dict.fromkeys(self.outputs + self.inputs))

    @property
    def parameters(self) -> tuple[str | int, ...]:
        return self.signature or tuple(buffer.name for buffer in self.arguments)

    @property
    def globals(self) -> list[str]:
        return [str(each)[1:] for each in self.signature if str(each).startswith("&")]

    def may_draw(self, times: int) -> bool:
        return times == self.draws or (self.redraws and times > self.draws)

    @property
    def stack(self) -> str:
        """Which of the header's bounds covers it."""
        if "keypair" in self.name:
            return "KEYPAIR"
        return "ENC" if "enc" in self.name or "sample" in self.name else "DEC"


@dataclass(frozen=True)
class Operation:
    """A function's place in a table of them, and the size of each argument by name."""

    index: int
    outputs: dict[str, int]
    inputs: dict[str, int]


@dataclass(frozen=True)
class Result:
    returned: int
    outputs: Values
    cycles: int  # in the target's unit of time, without random_cycles
    random_cycles: int = 0
    stack: int = 0
    profile: Counter[str] = field(default_factory=Counter)  # the time by function, if it is known
    call: Any = None  # on a machine, its own sim.Call
    cycles_168: int = 0  # what `cycles` would be at 168 MHz, if the simulator has worked that out


class Functions(Protocol):
    """An implementation that can be called: a link.device.Device or a machines.Direct."""

    impl: Implementation
    operations: dict[str, Operation]

    def call(
        self,
        name: str,
        inputs: Mapping[str, bytes],
        random: Source | None = None,
        misalignment: int = 0,
        declassified: Sequence[bytes] = (),
    ) -> Result: ...


def roots(functions: Iterable[Function]) -> list[str]:
    """The symbols that calls of them need."""
    return list(dict.fromkeys(root for f in functions for root in (f.symbol, *f.globals)))


def kem_functions(impl: Implementation, keypair_draws: int, enc_draws: int = 1) -> list[Function]:
    """Only pk and ct are public, and only between calls. Within a call, nothing that follows from
    a secret is public, but for the bytes that the library hands to ntru_m4_declassify."""
    size = impl.scheme.sizes
    pk = Buffer("pk", size["PUBLICKEYBYTES"], secret=False)
    ct = Buffer("ct", size["CIPHERTEXTBYTES"], secret=False)
    sk = Buffer("sk", size["SECRETKEYBYTES"], secret=True)
    ss = Buffer("ss", size["BYTES"], secret=True)
    coins = Buffer("coins", size["ENCCOINBYTES"], secret=True)
    key_coins = Buffer("key_coins", size["KEYPAIRCOINBYTES"], secret=True)
    return [
        Function(*named(impl, "keypair_derand"), (pk, sk), (key_coins,)),
        Function(*named(impl, "keypair"), (pk, sk), (), draws=keypair_draws),
        Function(*named(impl, "enc_derand"), (ct, ss), (pk, coins), overlap=("ct", "pk")),
        Function(*named(impl, "enc"), (ct, ss), (pk,), draws=enc_draws, overlap=("ct", "pk")),
        Function(*named(impl, "dec"), (ss,), (ct, sk), overlap=("ss", "ct")),
    ]


def seeded_twins(functions: Iterable[Function]) -> list[Function]:
    """keypair_seed and enc_seed, which may reveal just what the functions on coins do."""
    return [
        replace(
            function,
            name=function.name.replace("_derand", "_seed"),
            symbol=function.symbol.replace("_derand", "_seed"),
            inputs=(*function.inputs[:-1], Buffer("stored_seed", SEED_BYTES, secret=True)),
        )
        for function in functions
        if function.name.endswith("_derand")
    ]


def named(impl: Implementation, name: str) -> tuple[str, str]:
    return name, f"{impl.prefix}_{name}"
