"""Saber, round 3. A polynomial is a row of 256 integers, and a vector has one row for each."""

from hashlib import sha3_256, sha3_512, shake_128

import numpy as np

from harness.families.models import Kem

N, LOG_Q, LOG_P = 256, 13, 10
P = 1 << LOG_P

# The rank, the bits that make a secret coefficient, and those kept of the message's carrier.
SETS = {"lightsaber": (2, 10, 3), "saber": (3, 8, 4), "firesaber": (4, 6, 6)}


def digest(data):
    return sha3_256(data).digest()


def pack(values, width):
    bits = np.reshape(values, (-1, 1)) >> np.arange(width) & 1
    return np.packbits(bits, bitorder="little").tobytes()


def unpack(data, width):
    bits = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")
    return bits.reshape(-1, N, width) @ (1 << np.arange(width))


def product(a, b):
    """Over the integers, mod x^256 + 1."""
    low, high = np.split(np.append(np.convolve(a, b), 0), 2)
    return low - high


def inner(u, v):
    return sum(product(a, b) for a, b in zip(u, v, strict=True))


def rounded_product(matrix, s):
    return (np.array([inner(row, s) for row in matrix]) + 4 >> LOG_Q - LOG_P) % P


class Saber(Kem):
    def __init__(self, rank, mu, tau):
        self.rank, self.mu, self.tau = rank, mu, tau
        self.step = P >> tau
        self.h2 = P // 4 - self.step // 2 + 4
        self.vector_bytes = rank * N * LOG_P // 8

    def matrix(self, seed):
        stream = shake_128(seed).digest(self.rank**2 * N * LOG_Q // 8)
        return unpack(stream, LOG_Q).reshape(self.rank, self.rank, N)

    def secret(self, seed):
        bits = unpack(shake_128(seed).digest(self.rank * N * self.mu // 8), 1)
        ones = bits.reshape(self.rank, N, 2, self.mu // 2).sum(axis=3)
        return ones[..., 0] - ones[..., 1]

    def encrypt(self, pk, m, seed):
        b, s = unpack(pk[:-32], LOG_P), self.secret(seed)
        carrier = (inner(b, s) + 4 - P // 2 * unpack(m, 1)) % P // self.step
        return pack(rounded_product(self.matrix(pk[-32:]), s), LOG_P) + pack(carrier, self.tau)

    def noisy_message(self, shared, carrier):
        """Its top bits are the message."""
        return (shared + self.h2 - self.step * carrier) % P

    def decrypt(self, s, ct):
        b, carrier = ct[: self.vector_bytes], ct[self.vector_bytes :]
        noisy = self.noisy_message(inner(unpack(b, LOG_P), s), unpack(carrier, self.tau))
        return pack(noisy // (P // 2), 1)

    def expand(self, m, pk_hash):
        """The key that a message stands for, and the seed of its encryption."""
        both = sha3_512(m + pk_hash).digest()
        return both[:32], both[32:]

    def hide(self, m, pk, pk_hash):
        key, seed = self.expand(m, pk_hash)
        ct = self.encrypt(pk, m, seed)
        return ct, digest(key + digest(ct))

    def fields(self, sk):
        """s, pk, the hash of pk, and the rejection key."""
        end = self.rank * N * LOG_Q // 8
        return unpack(sk[:end], LOG_Q), sk[end:-64], sk[-64:-32], sk[-32:]

    def rejection(self, ct, sk):
        return digest(sk[-32:] + digest(ct))

    def keypair(self, draw):
        seed, s = shake_128(draw(32)).digest(32), self.secret(draw(32))
        pk = pack(rounded_product(self.matrix(seed).swapaxes(0, 1), s), LOG_P) + seed
        return pk, pack(s, LOG_Q) + pk + digest(pk) + draw(32)

    def enc(self, pk, draw):
        return self.hide(digest(draw(32)), pk, digest(pk))

    def dec(self, ct, sk):
        s, pk, pk_hash, _ = self.fields(sk)
        again, ss = self.hide(self.decrypt(s, ct), pk, pk_hash)
        return ss if again == ct else self.rejection(ct, sk)


def of(scheme):
    return Saber(*SETS[scheme.name])
