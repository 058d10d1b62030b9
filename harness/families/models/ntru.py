# SPDX-License-Identifier: MIT
"""NTRU, both HPS and HRSS. Polynomials are numpy arrays."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from harness.families.models import Array, Draw, Kem
from harness.project.manifest import Scheme


def of(scheme: Scheme) -> Kem:
    return Ntru(*(scheme.params[f"NTRU_{name}"] for name in ("N", "LOG_Q", "HRSS")))


def cyclic(a: Array | list[int], b: Array | list[int]) -> Array:
    """a b over the integers, mod x^n - 1."""
    full = np.convolve(np.asarray(a, np.int64), np.asarray(b, np.int64))
    return full[: len(a)] + np.append(full[len(a) :], 0)


def mod_phi(a: Array, modulus: int) -> Array:
    return (a - a[-1]) % modulus


def signed(digits: ArrayLike) -> Array:
    return (np.asarray(digits, np.int64) + 1) % 3 - 1


def invert_mod_prime(a: Array, p: int) -> Array:
    """1 / a mod (p, Phi) for p = 2 or 3, or 0. In this field a^p is a(x^p), and the product of all
    n - 1 conjugates is a constant, which is its own inverse."""
    n = len(a)

    def conjugate(b: Array, times: int) -> Array:
        return b[np.arange(n) * pow(p, -times, n) % n]

    product, count = a % p, 1  # of the first `count` conjugates
    for bit in f"{n - 2:b}"[1:]:
        product, count = cyclic(product, conjugate(product, count)) % p, 2 * count
        if bit == "1":
            product, count = cyclic(a, conjugate(product, 1)) % p, count + 1
    others = conjugate(product, 1)
    return mod_phi(others * mod_phi(cyclic(a, others), p)[0], p)


@dataclass(frozen=True)
class Ntru(Kem):
    n: int
    log_q: int
    hrss: int

    @property
    def q(self) -> int:
        return 1 << self.log_q

    @property
    def weight(self) -> int:
        return self.q // 8 - 2

    @property
    def pack3_bytes(self) -> int:
        return (self.n + 3) // 5

    @property
    def packq_bytes(self) -> int:
        return (self.log_q * (self.n - 1) + 7) // 8

    @property
    def sample_bytes(self) -> int:
        return self.n - 1 + (self.n - 1 if self.hrss else 30 * (self.n - 1) // 8)

    @property
    def pad_bits(self) -> int:
        return 8 * self.packq_bytes - self.log_q * (self.n - 1)

    def centre(self, a: Array) -> Array:
        return (a + self.q // 2) % self.q - self.q // 2

    def divide3(self, a: Array, b: Array) -> Array:
        return signed(mod_phi(cyclic(a, invert_mod_prime(b, 3)), 3))

    def divide_q(self, a: Array, b: Array) -> Array:
        v, bits = invert_mod_prime(b, 2), 1
        while bits < self.log_q:
            v, bits = (2 * v - cyclic(v, cyclic(b, v) % self.q)) % self.q, 2 * bits
        return mod_phi(cyclic(a, v), self.q)

    def pack3(self, t: Array) -> bytes:
        digits = np.zeros(5 * self.pack3_bytes, np.int64)
        digits[: self.n - 1] = t[:-1] % 3
        return bytes((digits.reshape(-1, 5) @ 3 ** np.arange(5)).tolist())

    def unpack3(self, data: bytes) -> Array:
        digits = [byte // 3**j % 3 for byte in data for j in range(5)]
        return signed([*digits[: self.n - 1], 0])

    def packq(self, a: Array) -> bytes:
        number = sum(int(c) % self.q << self.log_q * i for i, c in enumerate(a[:-1]))
        return number.to_bytes(self.packq_bytes, "little")

    def unpack_s(self, data: bytes) -> Array:
        number = int.from_bytes(data, "little")
        return np.array([(number >> self.log_q * i) % self.q for i in range(self.n - 1)] + [0])

    def unpack_r(self, data: bytes) -> Array:
        a = self.unpack_s(data)
        a[-1] = -a.sum() % self.q
        return a

    def lift(self, m: Array) -> Array:
        if not self.hrss:
            return m
        kappa = m.sum() * pow(self.n, -1, 3)
        t = signed(np.arange(1, self.n + 1) * kappa - np.cumsum(m))
        return np.roll(t, 1) - t

    def iid(self, data: bytes) -> Array:
        return signed([*data, 0])

    def iid_plus(self, data: bytes) -> Array:
        a = self.iid(data)
        if a[:-1] @ a[1:] < 0:
            a[::2] *= -1
        return a

    def fixed(self, data: bytes) -> Array:
        number = int.from_bytes(data, "little")
        tags = np.repeat([1, 2, 0], [self.weight // 2, self.weight // 2, self.n - 1 - self.weight])
        words = 4 * np.array([(number >> 30 * i) % 2**30 for i in range(self.n - 1)]) + tags
        return signed([*np.sort(words.astype(np.uint32).view(np.int32)) % 4, 0])

    def sample(self, coins: bytes, iid: Callable[[bytes], Array]) -> tuple[Array, Array]:
        first, rest = coins[: self.n - 1], coins[self.n - 1 : self.sample_bytes]
        return (iid(first), iid(rest)) if self.hrss else (self.iid(first), self.fixed(rest))

    def secret_key(self, f: Array, f3: Array, h_inverse: Array) -> bytes:
        """Without the rejection key."""
        return self.pack3(f) + self.pack3(f3) + self.packq(h_inverse)

    def keypair(self, draw: Draw) -> tuple[bytes, bytes]:
        f, g = self.sample(draw(self.sample_bytes), self.iid_plus)
        g = 3 * (np.roll(g, 1) - g if self.hrss else g)
        one = np.eye(1, self.n, dtype=np.int64)[0]
        sk = self.secret_key(f, self.divide3(one, f), self.divide_q(f, g))
        return self.packq(cyclic(g, self.divide_q(one, f))), sk + draw(32)

    def enc(self, pk: bytes, draw: Draw) -> tuple[bytes, bytes]:
        r, m = self.sample(draw(self.sample_bytes), self.iid)
        return self.encrypt(pk, r, m), hashlib.sha3_256(self.pack3(r) + self.pack3(m)).digest()

    def encrypt(self, pk: bytes, r: Array, m: Array) -> bytes:
        return self.packq(cyclic(r, self.unpack_r(pk)) + self.lift(m))

    def decrypt(self, ct: bytes, sk: bytes) -> bytes | None:
        """r and m, packed, or None if they are not valid."""
        size, q = self.pack3_bytes, self.q
        f, f3 = self.unpack3(sk[:size]), self.unpack3(sk[size : 2 * size])
        c = self.unpack_r(ct)
        a = self.centre(cyclic(c, f))
        m = signed(mod_phi(cyclic(a, f3), 3))
        h_inverse = self.unpack_s(sk[2 * size : 2 * size + self.packq_bytes])
        r = (mod_phi(cyclic(c - self.lift(m), h_inverse), q) + 1) % q - 1
        balanced = self.hrss or (m == 1).sum() == (m == -1).sum() == self.weight // 2
        valid = r.max() <= 1 and balanced and ct == self.packq(c)
        return self.pack3(r) + self.pack3(m) if valid else None

    def dec(self, ct: bytes, sk: bytes) -> bytes:
        return hashlib.sha3_256(self.decrypt(ct, sk) or sk[-32:] + ct).digest()
