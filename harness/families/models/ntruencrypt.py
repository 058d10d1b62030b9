# SPDX-License-Identifier: MIT
"""NTRUEncrypt, EESS #1 v3.1. A polynomial is a row of N integers, and so are its trits.

It is no KEM, so it has no `of`. `draw` stands for randombytes."""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import count, islice

import numpy as np
from numpy.typing import ArrayLike

from harness.families.models import Array, Draw

Q, LOG_Q = 2048, 11
SALT_BYTES, HEADER_BYTES = 32, 5
SIGNED = np.array([0, 1, -1])  # what each trit stands for


def to_bits(values: ArrayLike, width: int) -> Array:
    return (np.reshape(values, (-1, 1)) >> np.arange(width)[::-1] & 1).ravel()


def from_bits(bits: Array, width: int) -> Array:
    """As many whole numbers as there are."""
    return bits[: len(bits) // width * width].reshape(-1, width) @ (1 << np.arange(width)[::-1])


def bits_of(data: bytes) -> Array:
    return np.unpackbits(np.frombuffer(data, np.uint8))


def pack(values: ArrayLike, width: int) -> bytes:
    return np.packbits(to_bits(values, width)).tobytes()


def unpack(data: bytes, width: int) -> Array:
    return from_bits(bits_of(data), width)


def pairs_of(bits: Array) -> Array:
    """Two trits for every three bits."""
    return np.transpose(divmod(from_bits(bits, 3), 3)).ravel()


def bits_of_pairs(trits: Array) -> Array:
    """(2, 2) is read as 7."""
    return to_bits(np.minimum(trits.reshape(-1, 2) @ [3, 1], 7), 3)


def digits_of(values: ArrayLike) -> Array:
    """Five in base 3 for each, the lowest first."""
    return (np.reshape(values, (-1, 1)) // 3 ** np.arange(5) % 3).ravel()


def lift(a: Array) -> Array:
    return (a + Q // 2) % Q - Q // 2


def multiply(a: Array, b: Array) -> Array:
    """Exact in floating point, which is quicker."""
    wide = np.convolve(a % Q * 1.0, b % Q * 1.0).astype(np.int64)
    return np.append(wide, 0).reshape(2, -1).sum(axis=0) % Q


def inverse_mod_2(f: Array) -> Array | None:
    """Or None. Euclid's algorithm, on polynomials held as the bits of integers."""
    n = len(f)
    a, b, u, v = sum(int(c) % 2 << i for i, c in enumerate(f)), 1 << n | 1, 1, 0
    while a:
        if a.bit_length() < b.bit_length():
            a, b, u, v = b, a, v, u
        shift = a.bit_length() - b.bit_length()
        a, u = a ^ b << shift, u ^ v << shift
    return np.array([(v >> i ^ v >> n + i) & 1 for i in range(n)]) if b == 1 else None


def inverse(f: Array) -> Array | None:
    """Or None. Each of Newton's steps doubles the bits that are right."""
    if (result := inverse_mod_2(f)) is not None:
        for _ in range(4):
            result = (2 * result - multiply(result, multiply(result, f))) % Q
    return result


def expand(seed: bytes) -> Iterator[int]:
    z = sha256(seed).digest()
    for counter in count():
        yield from sha256(z + counter.to_bytes(4, "big")).digest()


def distinct(draws: Iterator[int], wanted: int) -> list[int]:
    places: dict[int, None] = {}
    while len(places) < wanted:
        places[next(draws)] = None
    return list(places)


@dataclass(frozen=True)
class Ees:
    n: int
    weights: tuple[int, int, int]
    dg: int
    dm: int
    draw_bits: int
    index_bits: int
    strength: int
    max_len: int
    oid: bytes

    @property
    def ct_bytes(self) -> int:
        return -(-self.n * LOG_Q // 8)

    @property
    def pk_bytes(self) -> int:
        return HEADER_BYTES + self.ct_bytes

    @property
    def draw_limit(self) -> int:
        return 2**self.draw_bits - 2**self.draw_bits % self.n

    def index_draws(self, seed: bytes) -> Iterator[int]:
        stream = expand(seed)
        while True:
            draws = unpack(bytes(islice(stream, 8 * self.draw_bits)), self.draw_bits)
            yield from (draws[draws < self.draw_limit] % self.n).tolist()

    def ternary(self, places: Array | list[int], ones: int) -> Array:
        poly = np.zeros(self.n, np.int64)
        poly[places[:ones]], poly[places[ones:]] = 1, -1
        return poly

    def index_list(self, seed: bytes) -> Array:
        draws = self.index_draws(seed)
        return np.concatenate([distinct(draws, 2 * weight) for weight in self.weights])

    def split(self, indices: Array) -> list[Array]:
        return np.split(indices, 2 * np.cumsum(self.weights[:2]))

    def product(self, indices: Array) -> Array:
        p1, p2, p3 = map(self.ternary, self.split(indices), self.weights)
        return (multiply(p1, p2) + p3) % Q

    def f_of(self, indices: Array) -> Array:
        return (np.eye(1, self.n, dtype=np.int64)[0] + 3 * self.product(indices)) % Q

    def mask(self, blinding: Array) -> Array:
        kept = (byte for byte in expand(pack(blinding, 2)) if byte <= 242)
        return digits_of([*islice(kept, -(-self.n // 5))])[: self.n]

    def public_key(self, h: Array) -> bytes:
        return b"\x01\x03" + self.oid + pack(h, LOG_Q)

    def secret_key(self, h: Array, indices: Array) -> bytes:
        return b"\x02" + self.public_key(h)[1:] + pack(indices, self.index_bits)

    def h_of(self, key: bytes) -> Array:
        return unpack(key[HEADER_BYTES : self.pk_bytes], LOG_Q)

    def indices_of(self, sk: bytes) -> Array:
        return unpack(sk[self.pk_bytes :], self.index_bits)

    def blinding(self, m: bytes, salt: bytes, key: bytes) -> Array:
        """r * h."""
        seed = self.oid + m + salt + key[HEADER_BYTES:][: self.strength]
        return multiply(self.product(self.index_list(seed)), self.h_of(key))

    def trits(self, m: bytes, salt: bytes) -> Array:
        return pairs_of(bits_of(salt + bytes([len(m)]) + m + bytes(self.n)))[: self.n]

    def is_balanced(self, t: Array) -> bool:
        return np.bincount(t, minlength=3).min() >= self.dm

    def keypair(self, draw: Draw) -> tuple[bytes, bytes]:
        while True:
            indices = self.index_list(draw(2 * self.strength))
            if (f_inverse := inverse(self.f_of(indices))) is not None:
                break
        places = distinct(self.index_draws(draw(2 * self.strength)), 2 * self.dg + 1)
        h = multiply(3 * self.ternary(places, self.dg + 1), f_inverse)
        return self.public_key(h), self.secret_key(h, indices)

    def encrypt(self, m: bytes, pk: bytes, draw: Draw) -> bytes:
        assert len(m) <= self.max_len
        while True:
            salt = draw(SALT_BYTES)
            blinding = self.blinding(m, salt, pk)
            t = (self.trits(m, salt) + self.mask(blinding)) % 3
            if self.is_balanced(t):
                return pack(blinding + SIGNED[t], LOG_Q)

    def examine(self, ct: bytes, sk: bytes) -> tuple[bytes, set[str]]:
        """The would-be message, and the names of the conditions that fail."""
        e = unpack(ct, LOG_Q)
        t = lift(multiply(self.f_of(self.indices_of(sk)), e)) % 3
        blinding = (e - SIGNED[t]) % Q
        u = (t - self.mask(blinding)) % 3
        bits = bits_of_pairs(u[:-1])
        padded = np.packbits(bits).tobytes()
        salt, length, rest = padded[:SALT_BYTES], padded[SALT_BYTES], padded[SALT_BYTES + 1 :]
        m = rest[: min(length, self.max_len)]
        failures = {
            "spare bits": bits_of(ct)[LOG_Q * self.n :].any(),
            "balance": not self.is_balanced(t),
            "pair": (u[:-1].reshape(-1, 2) == 2).all(axis=1).any(),
            "last trit": u[-1] != 0,
            "length": length > self.max_len,
            "padding": any(rest[len(m) :]),
            "blinding": (self.blinding(m, salt, sk) != blinding).any(),
        }
        return m, {name for name, fails in failures.items() if fails}

    def decrypt(self, ct: bytes, sk: bytes) -> bytes | None:
        """The message, or None."""
        m, failures = self.examine(ct, sk)
        return None if failures else m


SETS = {
    "ees443ep1": Ees(443, (9, 8, 5), 148, 115, 9, 9, 16, 49, b"\x00\x03\x11"),
    "ees587ep1": Ees(587, (10, 10, 8), 196, 157, 11, 10, 24, 76, b"\x00\x05\x11"),
    "ees743ep1": Ees(743, (11, 11, 15), 247, 204, 13, 10, 32, 106, b"\x00\x06\x10"),
}
