# SPDX-License-Identifier: MIT
"""NTTRU. A polynomial is a row of 768 integers, and so is its transform."""

from collections.abc import Iterator
from hashlib import sha512

import numpy as np
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from harness.families.models import Array, Draw, Kem
from harness.project.manifest import Scheme

N, Q, ZETA, R = 768, 7681, 20, 1 << 16
PACKED_BYTES = 1248
SHORT = np.array([0, 1, 0, 1, 0, -1, -1, -1, -1, -1, 1, 0, 1, 0, 1, 0])
ONE = np.eye(1, N, dtype=np.int64)[0]


def _exponents() -> list[int]:
    exponents = [128, 640]
    for _ in range(7):
        exponents = [half for e in exponents for half in (e // 2, e // 2 + 384)]
    return exponents


# Row i has the powers of the i-th root of P = y^256 - y^128 + 1, where y = x^3.
POWERS = np.array([pow(ZETA, e, Q) for e in range(N)])[np.outer(_exponents(), range(256)) % N]


def _lagrange_basis() -> Array:
    """Column i is P / (y - z) for the i-th root z, divided by its value at z."""
    quotients = POWERS[:, ::-1] - np.pad(POWERS[:, 127::-1], ((0, 0), (0, 128)))
    return quotients.T * [pow(int(value), -1, Q) for value in (quotients * POWERS).sum(axis=1)] % Q


BASIS = _lagrange_basis()


def transform(a: Array) -> Array:
    return (POWERS @ a.reshape(-1, 3)).ravel() % Q


def untransform(a: Array) -> Array:
    """Centred."""
    return ((BASIS @ a.reshape(-1, 3)).ravel() + Q // 2) % Q - Q // 2


def product(a: Array, b: Array) -> Array:
    """Of transforms."""
    (a0, a1, a2), (b0, b1, b2), z = a.reshape(-1, 3).T, b.reshape(-1, 3).T, POWERS[:, 1]
    low = [a0 * b0 + z * (a1 * b2 + a2 * b1), a0 * b1 + a1 * b0 + z * a2 * b2]
    return np.transpose([*low, a0 * b2 + a1 * b1 + a2 * b0]).ravel() % Q


def is_invertible(a: Array) -> bool:
    return bool((a % Q).reshape(-1, 3).any(axis=1).all())


def inverse(a: Array) -> Array:
    """Each triple lies in a field of q^3 elements."""
    power = transform(ONE)
    for bit in f"{Q**3 - 2:b}":
        power = product(power, power)
        if bit == "1":
            power = product(power, a)
    return power


def _pack_lanes(fields: Array, width: int) -> bytes:
    """fields[block, k, lane] is the k-th field of a lane. The lanes' words are interleaved."""
    bits = fields.swapaxes(1, 2)[..., None] >> np.arange(width) & 1
    words = bits.reshape(len(fields), 16, -1, 16).swapaxes(1, 2)
    return np.packbits(words, bitorder="little").tobytes()


def pack_q(a: Array) -> bytes:
    """Fields are written as they are, even from q up."""
    return _pack_lanes(a.reshape(8, 16, 6).swapaxes(1, 2).reshape(3, 16, 16), 13)


def unpack_q(data: bytes) -> Array:
    words = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little").reshape(3, 13, 16, 16)
    fields = words.swapaxes(1, 2).reshape(3, 16, 16, 13) @ (1 << np.arange(13))
    return fields.swapaxes(1, 2).reshape(8, 6, 16).swapaxes(1, 2).ravel()


def pack_3(m: Array) -> bytes:
    return _pack_lanes(m.reshape(6, 8, 16) + 1, 2)


def shorts(seed: bytes, count: int) -> Array:
    aes = Cipher(algorithms.AES(seed), modes.CTR(bytes(16))).encryptor()
    stream = np.frombuffer(aes.update(bytes(count * N // 2)), np.uint8)
    return SHORT[np.transpose([stream & 15, stream >> 4])].reshape(count, N)


def seal(pk: bytes, m: Array) -> tuple[bytes, bytes]:
    digest = sha512(pack_3(m)).digest()
    h, (r,) = pow(R, -1, Q) * unpack_q(pk) % Q, shorts(digest[32:], 1)
    return pack_q((product(h, transform(r)) + transform(m)) % Q), digest[:32]


def decrypt(ct: bytes, sk: bytes) -> Array:
    return (untransform(product(unpack_q(ct), unpack_q(sk[:PACKED_BYTES]))) + 1) % 3 - 1


class Nttru(Kem):
    def keypair(self, draw: Draw) -> tuple[bytes, bytes]:
        while True:
            f, g = 3 * shorts(draw(32), 2)
            if is_invertible(f := transform(f + ONE)):
                pk = pack_q(R * product(transform(g), inverse(f)) % Q)
                return pk, pack_q(f) + pk

    def keypair_derand(self, coins: bytes) -> tuple[bytes, bytes]:
        """The library's own rule gives the seeds after the first."""

        def seeds(seed: bytes) -> Iterator[bytes]:
            while True:
                yield seed
                seed = sha512(seed).digest()[:32]

        chain = seeds(coins)
        return self.keypair(lambda _: next(chain))

    def enc(self, pk: bytes, draw: Draw) -> tuple[bytes, bytes]:
        return seal(pk, shorts(draw(32), 1)[0])

    def dec(self, ct: bytes, sk: bytes) -> bytes:
        again, ss = seal(sk[PACKED_BYTES:], decrypt(ct, sk))
        return ss if again == ct else sha512(sk + ct).digest()[:32]

    def refuses(self, ct: bytes, sk: bytes) -> bool:
        return seal(sk[PACKED_BYTES:], decrypt(ct, sk))[0] != ct


def of(_: Scheme) -> Kem:
    return Nttru()
