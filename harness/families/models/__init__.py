# SPDX-License-Identifier: MIT
"""Each family in plain arithmetic, straight from its specification.

A family is a module here, named as in the manifest, whose `of(scheme)` returns a Kem. That is all
that a check needs to know of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from hashlib import shake_256
from importlib import import_module
from io import BytesIO
from random import Random
from typing import Any

from numpy.typing import NDArray

from harness.project.manifest import Scheme

Array = NDArray[Any]
Draw = Callable[[int], bytes]


class Recording:
    """A source of random bytes that keeps what it gave: those of `first`, then seeded ones."""

    def __init__(self, seed: int | str, first: Iterable[bytes] = ()) -> None:
        self._rng, self._first, self.draws = Random(seed), iter(first), list[bytes]()

    def __call__(self, size: int) -> bytes:
        self.draws.append(next(self._first, None) or self._rng.randbytes(size))
        return self.draws[-1]


class SeedStream:
    """The source of keypair_seed or enc_seed, as docs/library.md specifies it."""

    def __init__(self, seed: bytes, operation: str, scheme: Scheme) -> None:
        purpose = {"keypair": b"\x01", "enc": b"\x02"}[operation]
        self._shake, self._read = shake_256(seed + purpose + scheme.name.encode()), 0

    def __call__(self, size: int) -> bytes:
        self._read += size
        return self._shake.digest(self._read)[self._read - size :]


class Kem(ABC):
    """`draw` stands for randombytes, and is called just as the specification says."""

    public_draws = 0  # how many of key generation's first draws may steer a branch or an address

    @abstractmethod
    def keypair(self, draw: Draw) -> tuple[bytes, bytes]:
        """pk and sk."""

    @abstractmethod
    def enc(self, pk: bytes, draw: Draw) -> tuple[bytes, bytes]:
        """ct and ss."""

    @abstractmethod
    def dec(self, ct: bytes, sk: bytes) -> bytes:
        """ss."""

    def refuses(self, ct: bytes, sk: bytes) -> bool:
        """Whether dec returns -1, as it does only where rejection is explicit."""
        return False

    def keypair_derand(self, coins: bytes) -> tuple[bytes, bytes]:
        return self.keypair(BytesIO(coins).read)

    def enc_derand(self, pk: bytes, coins: bytes) -> tuple[bytes, bytes]:
        return self.enc(pk, BytesIO(coins).read)

    def with_public_part(self, sk: bytes, other: bytes) -> bytes:
        """sk, but with what `other` has in the places that may steer a branch or an address."""
        return sk

    def exchange(self, seed: int | str, first: Iterable[bytes] = ()) -> dict[str, Any]:
        """Every value of an honest exchange. `first` holds the first draws of key generation."""
        for_keys, for_enc = Recording(f"keypair {seed}", first), Recording(f"enc {seed}")
        pk, sk = self.keypair(for_keys)
        ct, ss = self.enc(pk, for_enc)
        draws = {"keypair draws": for_keys.draws, "enc draws": for_enc.draws}
        coins = {"key_coins": b"".join(for_keys.draws), "coins": b"".join(for_enc.draws)}
        return {"pk": pk, "sk": sk, "ct": ct, "ss": ss} | coins | draws

    @cached_property
    def examples(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """Two exchanges that differ in all their secrets, and so must take the same path."""
        first = self.exchange(0)
        second = self.exchange(1, first["keypair draws"][: self.public_draws])
        assert len(first["key_coins"]) == len(second["key_coins"]), "one had to draw again"
        return first, second

    @cached_property
    def sizes(self) -> dict[str, int]:
        return {name: len(value) for name, value in self.examples[0].items()}


@cache
def model_of(scheme: Scheme) -> Kem:
    return import_module(f"{__name__}.{scheme.family}").of(scheme)
