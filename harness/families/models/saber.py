# SPDX-License-Identifier: MIT
"""Saber, round 3. A polynomial is a row of 256 integers, and a vector has one row for each."""

from hashlib import sha3_256, sha3_512, shake_128

import numpy as np
from numpy.typing import ArrayLike

from harness.families.models import Array, Draw, Kem
from harness.project.manifest import Scheme

N, LOG_Q, LOG_P = 256, 13, 10
P = 1 << LOG_P


def digest(data: bytes) -> bytes:
    return sha3_256(data).digest()


def pack(values: ArrayLike, width: int) -> bytes:
    bits = np.reshape(values, (-1, 1)) >> np.arange(width) & 1
    return np.packbits(bits, bitorder="little").tobytes()


def unpack(data: bytes, width: int) -> Array:
    bits = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")
    return bits.reshape(-1, N, width) @ (1 << np.arange(width))


def product(a: Array, b: Array) -> Array:
    """Over the integers, mod x^256 + 1."""
    low, high = np.split(np.append(np.convolve(a, b), 0), 2)
    return low - high


def inner(u: Array, v: Array) -> Array:
    return np.sum([product(a, b) for a, b in zip(u, v, strict=True)], axis=0)


def rounded_product(matrix: Array, s: Array) -> Array:
    return (np.array([inner(row, s) for row in matrix]) + 4 >> LOG_Q - LOG_P) % P


class Saber(Kem):
    def __init__(self, rank: int, mu: int, tau: int) -> None:
        self.rank, self.mu, self.tau = rank, mu, tau
        self.step = P >> tau
        self.h2 = P // 4 - self.step // 2 + 4
        self.vector_bytes = rank * N * LOG_P // 8

    def matrix(self, seed: bytes) -> Array:
        stream = shake_128(seed).digest(self.rank**2 * N * LOG_Q // 8)
        return unpack(stream, LOG_Q).reshape(self.rank, self.rank, N)

    def secret(self, seed: bytes) -> Array:
        bits = unpack(shake_128(seed).digest(self.rank * N * self.mu // 8), 1)
        ones = bits.reshape(self.rank, N, 2, self.mu // 2).sum(axis=3)
        return ones[..., 0] - ones[..., 1]

    def encrypt(self, pk: bytes, m: bytes, seed: bytes) -> bytes:
        b, s = unpack(pk[:-32], LOG_P), self.secret(seed)
        carrier = (inner(b, s) + 4 - P // 2 * unpack(m, 1)) % P // self.step
        return pack(rounded_product(self.matrix(pk[-32:]), s), LOG_P) + pack(carrier, self.tau)

    def noisy_message(self, shared: Array, carrier: Array) -> Array:
        """Its top bits are the message."""
        return (shared + self.h2 - self.step * carrier) % P

    def decrypt(self, s: Array, ct: bytes) -> bytes:
        b, carrier = ct[: self.vector_bytes], ct[self.vector_bytes :]
        noisy = self.noisy_message(inner(unpack(b, LOG_P), s), unpack(carrier, self.tau))
        return pack(noisy // (P // 2), 1)

    def expand(self, m: bytes, pk_hash: bytes) -> tuple[bytes, bytes]:
        """The key that a message stands for, and the seed of its encryption."""
        both = sha3_512(m + pk_hash).digest()
        return both[:32], both[32:]

    def hide(self, m: bytes, pk: bytes, pk_hash: bytes) -> tuple[bytes, bytes]:
        key, seed = self.expand(m, pk_hash)
        ct = self.encrypt(pk, m, seed)
        return ct, digest(key + digest(ct))

    def fields(self, sk: bytes) -> tuple[Array, bytes, bytes, bytes]:
        """s, pk, the hash of pk, and the rejection key."""
        end = self.rank * N * LOG_Q // 8
        return unpack(sk[:end], LOG_Q), sk[end:-64], sk[-64:-32], sk[-32:]

    def rejection(self, ct: bytes, sk: bytes) -> bytes:
        return digest(sk[-32:] + digest(ct))

    def keypair(self, draw: Draw) -> tuple[bytes, bytes]:
        seed, s = shake_128(draw(32)).digest(32), self.secret(draw(32))
        pk = pack(rounded_product(self.matrix(seed).swapaxes(0, 1), s), LOG_P) + seed
        return pk, pack(s, LOG_Q) + pk + digest(pk) + draw(32)

    def enc(self, pk: bytes, draw: Draw) -> tuple[bytes, bytes]:
        return self.hide(digest(draw(32)), pk, digest(pk))

    def dec(self, ct: bytes, sk: bytes) -> bytes:
        s, pk, pk_hash, _ = self.fields(sk)
        again, ss = self.hide(self.decrypt(s, ct), pk, pk_hash)
        return ss if again == ct else self.rejection(ct, sk)


def of(scheme: Scheme) -> Kem:
    return Saber(*(scheme.params[f"SABER_{name}"] for name in ("RANK", "MU", "TAU")))
