# SPDX-License-Identifier: MIT
"""LAC v3a. Polynomials are numpy arrays of residues, and words of the code are arrays of bits."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import xor

import numpy as np
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from numpy.typing import ArrayLike

from harness.families.models import Array, Draw, Kem
from harness.project.manifest import Scheme

Q = 251
HALF = 125
SEED_BYTES = 32

# What is added to a coefficient, by its bit and then by its noise: 0, 1, -1. The designers add
# 250 + 125 in a byte, and ciphertexts depend on the 119 that results.
OFFSETS = np.array([[0, 1, 250], [125, 126, 119]])


def of(scheme: Scheme) -> Kem:
    params = {name.removeprefix("LAC_"): value for name, value in scheme.params.items()}
    code = Bch(params["FIELD_MODULUS"], params["ERRORS"], params["MESSAGE_BYTES"])
    return Lac(params["N"], params["W"], params["DRAWS"], params["PARITY_BYTES"], code)


def digest(*parts: bytes) -> bytes:
    return hashlib.sha256(b"".join(parts)).digest()


def stream(key: bytes, size: int) -> bytes:
    return Cipher(algorithms.AES(key), modes.CTR(bytes(16))).encryptor().update(bytes(size))


def three_seeds(seed: bytes) -> list[bytes]:
    data = stream(seed, 3 * SEED_BYTES)
    return [data[at : at + SEED_BYTES] for at in range(0, len(data), SEED_BYTES)]


def numbers(data: bytes, layout: str = "u1") -> Array:
    return np.frombuffer(data, layout).astype(np.int64)


def to_bytes(values: ArrayLike, layout: str = "u1") -> bytes:
    return np.asarray(values).astype(layout).tobytes()


def product(a: Array, b: Array) -> Array:
    """a b mod x^n + 1."""
    low, high = np.split(np.append(np.convolve(a, b), 0), 2)
    return (low - high) % Q


def turned(bits: Array) -> Array:
    """The code counts a byte's bits from the top, and the ciphertext from the bottom."""
    return bits.reshape(-1, 8)[:, ::-1].ravel()


def distances(nibbles: Array, shared: Array) -> Array:
    return abs((16 * nibbles + 8 - shared) % Q - HALF)


@dataclass(frozen=True)
class Bch:
    """Bit i of a word is the coefficient of x^(length - 1 - i)."""

    modulus: int
    t: int
    message_bytes: int

    @cached_property
    def powers(self) -> list[int]:
        powers = [1]
        while (power := min(2 * powers[-1], 2 * powers[-1] ^ self.modulus)) != 1:
            powers.append(power)
        return powers

    @cached_property
    def logs(self) -> dict[int, int]:
        return {power: log for log, power in enumerate(self.powers)}

    def times(self, a: int, b: int, exponent: int = 1) -> int:
        """a b^exponent."""
        return a and b and self.powers[(self.logs[a] + exponent * self.logs[b]) % len(self.powers)]

    @cached_property
    def generator(self) -> Array:
        """Highest degree first. Its roots are the first 2t powers, and their conjugates."""
        order, g = len(self.powers), [1]
        doublings = range(order.bit_length())
        for log in {(i << k) % order for i in range(1, 2 * self.t + 1) for k in doublings}:
            pairs = zip([*g, 0], [0, *g], strict=True)
            g = [high ^ self.times(low, self.powers[log]) for high, low in pairs]
        return np.array(g, np.uint8)

    @property
    def length(self) -> int:
        return 8 * self.message_bytes + len(self.generator) - 1

    def encode(self, message: bytes) -> Array:
        bits = np.unpackbits(np.frombuffer(message, np.uint8))
        rest = np.pad(bits, (0, self.length - len(bits)))
        for i in range(len(bits)):
            rest[i : i + len(self.generator)] ^= rest[i] * self.generator
        return np.append(bits, rest[len(bits) :])

    def _terms(self, logs: Array) -> Array:
        return np.take(self.powers, logs, mode="wrap")

    def locator(self, word: Array) -> tuple[list[int], list[int]]:
        """Berlekamp and Massey's, lowest degree first; and the discrepancy of each step."""
        logs = np.outer(np.arange(1, 2 * self.t + 1), np.flatnonzero(word[::-1]))
        syndromes = np.bitwise_xor.reduce(self._terms(logs), axis=1).tolist()
        current, previous, discrepancies = [1], [1], []
        for step in range(2 * self.t):
            d = reduce(xor, map(self.times, current, syndromes[step::-1]))
            discrepancies.append(d)
            previous = [0, *previous]
            if d:
                old, size = current, max(len(current), len(previous))
                pairs = zip(old + [0] * size, previous + [0] * size, strict=False)
                current = [a ^ self.times(d, b) for a, b in pairs][:size]
                if size > len(old):
                    previous = [self.times(a, d, -1) for a in old]
        return current, discrepancies

    def decode(self, word: Array) -> bytes:
        """The message of the codeword within t errors, or else that of the word itself."""
        locator, degrees = self.locator(word)[0], np.arange(self.length)[::-1]
        terms = [self._terms(self.logs[c] - i * degrees) for i, c in enumerate(locator) if c]
        errors = reduce(xor, terms) == 0
        if errors.sum() == len(locator) - 1 <= self.t:
            word = word ^ errors
        return np.packbits(word)[: self.message_bytes].tobytes()


@dataclass(frozen=True)
class Lac(Kem):
    """A secret key is the positions of s, and then pk."""

    n: int
    w: int
    draws: int
    parity_bytes: int
    code: Bch

    # The public seed follows from the only draw, so no two keys take the same path. It is the
    # audit, which can hold the seed still, that compares two key generations.
    public_draws = 1

    @property
    def v(self) -> int:
        return 8 * (self.code.message_bytes + self.parity_bytes)

    def with_public_part(self, sk: bytes, other: bytes) -> bytes:
        at = 4 * self.w
        return sk[:at] + other[at : at + SEED_BYTES] + sk[at + SEED_BYTES :]

    def short_digest(self, *parts: bytes) -> bytes:
        return digest(*parts)[: self.code.message_bytes]

    def spares(self, seed: bytes) -> Iterator[int]:
        while True:
            seed = self.short_digest(seed)
            yield from seed

    def uniform(self, seed: bytes) -> Array:
        spares = (byte for byte in self.spares(seed) if byte < Q)
        return np.array([byte if byte < Q else next(spares) for byte in stream(seed, self.n)])

    def positions(self, seed: bytes) -> Array:
        table, cursor = list(range(self.n)), 0
        while cursor < 2 * self.w:
            data = stream(seed, 2 * self.draws)
            for x in (numbers(data, "<u2") % self.n).tolist():
                if x >= cursor:
                    table[cursor], table[x] = table[x], table[cursor]
                    cursor += 1
            seed = data[:SEED_BYTES]
        return np.array(table[: 2 * self.w])

    def small(self, positions: Array) -> Array:
        s = np.zeros(self.n, np.int64)
        s[positions % self.n] = np.repeat([1, -1], self.w)
        return s

    def keypair(self, draw: Draw) -> tuple[bytes, bytes]:
        seed, *secret = three_seeds(draw(SEED_BYTES))
        s, e = map(self.positions, secret)
        pk = seed + to_bytes((product(self.uniform(seed), self.small(s)) + self.small(e)) % Q)
        return pk, to_bytes(s, "<u2") + pk

    def codeword(self, m: bytes) -> Array:
        return np.pad(self.code.encode(m), (0, self.v - self.code.length))

    def blinding(self, m: bytes, seed: bytes) -> tuple[Array, Array, Array]:
        """s', and what is added to a s' and to the first 2V coefficients of b s'."""
        s, e1, e2 = (self.small(self.positions(each)) for each in three_seeds(digest(m, seed)))
        return s, e1, OFFSETS[np.tile(turned(self.codeword(m)), 2), e2[: 2 * self.v]]

    def encrypt(self, m: bytes, pk: bytes) -> bytes:
        seed, b = pk[:SEED_BYTES], numbers(pk[SEED_BYTES:])
        s, noise, offsets = self.blinding(m, seed)
        nibbles = (product(b, s)[: 2 * self.v] + offsets) % Q // 16
        first = (product(self.uniform(seed), s) + noise) % Q
        return to_bytes(first) + to_bytes(nibbles[::2] + 16 * nibbles[1::2])

    def shared(self, ct: bytes, sk: bytes) -> Array:
        s = self.small(numbers(sk[: 4 * self.w], "<u2"))
        return product(numbers(ct[: self.n]), s)[: 2 * self.v]

    def received(self, ct: bytes, sk: bytes) -> Array:
        """The V bits before their correction, in the code's order."""
        nibbles = (numbers(ct[self.n :])[:, None] >> [0, 4] & 15).ravel()
        sums = distances(nibbles, self.shared(ct, sk)).reshape(2, -1).sum(axis=0)
        return turned(sums <= HALF)

    def enc(self, pk: bytes, draw: Draw) -> tuple[bytes, bytes]:
        m = draw(self.code.message_bytes)
        return self.encrypt(m, pk), self.short_digest(m)

    def rejection(self, ct: bytes, sk: bytes) -> bytes:
        return self.short_digest(self.short_digest(sk[: 4 * self.w]), ct)

    def dec(self, ct: bytes, sk: bytes) -> bytes:
        m = self.code.decode(self.received(ct, sk)[: self.code.length])
        accepted = self.encrypt(m, sk[4 * self.w :]) == ct
        return self.short_digest(m) if accepted else self.rejection(ct, sk)
