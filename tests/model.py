"""NTRU in plain arithmetic, straight from the specification. Polynomials are numpy arrays."""

import hashlib
from dataclasses import dataclass

import numpy as np


def cyclic(a, b):
    """a b over the integers, mod x^n - 1."""
    full = np.convolve(np.asarray(a, np.int64), np.asarray(b, np.int64))
    return full[: len(a)] + np.append(full[len(a) :], 0)


def mod_phi(a, modulus):
    return (a - a[-1]) % modulus


def signed(digits):
    return (np.asarray(digits, np.int64) + 1) % 3 - 1


@dataclass(frozen=True)
class Ntru:
    n: int
    log_q: int
    hrss: bool

    @classmethod
    def of(cls, scheme):
        return cls(*(scheme.params[f"NTRU_{name}"] for name in ("N", "LOG_Q", "HRSS")))

    @property
    def q(self):
        return 1 << self.log_q

    @property
    def weight(self):
        return self.q // 8 - 2

    @property
    def pack3_bytes(self):
        return (self.n + 3) // 5

    @property
    def packq_bytes(self):
        return (self.log_q * (self.n - 1) + 7) // 8

    def pack3(self, t):
        digits = np.zeros(5 * self.pack3_bytes, np.int64)
        digits[: self.n - 1] = t[:-1] % 3
        return bytes((digits.reshape(-1, 5) @ 3 ** np.arange(5)).tolist())

    def unpack3(self, data):
        digits = [byte // 3**j % 3 for byte in data for j in range(5)]
        return signed([*digits[: self.n - 1], 0])

    def packq(self, a):
        number = sum(int(c) % self.q << self.log_q * i for i, c in enumerate(a[:-1]))
        return number.to_bytes(self.packq_bytes, "little")

    def unpack_s(self, data):
        number = int.from_bytes(data, "little")
        return np.array([(number >> self.log_q * i) % self.q for i in range(self.n - 1)] + [0])

    def unpack_r(self, data):
        a = self.unpack_s(data)
        a[-1] = -a.sum() % self.q
        return a

    def lift(self, m):
        if not self.hrss:
            return m
        kappa = m.sum() * pow(self.n, -1, 3)
        t = signed(np.arange(1, self.n + 1) * kappa - np.cumsum(m))
        return np.roll(t, 1) - t

    def encrypt(self, pk, r, m):
        return self.packq(cyclic(r, self.unpack_r(pk)) + self.lift(m))

    def decrypt(self, ct, sk):
        """r and m, packed, or None if they are not valid."""
        size, q = self.pack3_bytes, self.q
        f, f3 = self.unpack3(sk[:size]), self.unpack3(sk[size : 2 * size])
        c = self.unpack_r(ct)
        a = (cyclic(c, f) + q // 2) % q - q // 2
        m = signed(mod_phi(cyclic(a, f3), 3))
        h_inverse = self.unpack_s(sk[2 * size : 2 * size + self.packq_bytes])
        r = (mod_phi(cyclic(c - self.lift(m), h_inverse), q) + 1) % q - 1
        balanced = self.hrss or (m == 1).sum() == (m == -1).sum() == self.weight // 2
        valid = r.max() <= 1 and balanced and ct == self.packq(c)
        return self.pack3(r) + self.pack3(m) if valid else None

    def decapsulate(self, ct, sk):
        return hashlib.sha3_256(self.decrypt(ct, sk) or sk[-32:] + ct).digest()
