# SPDX-License-Identifier: MIT
"""Streamlined NTRU Prime and NTRU LPRime. Polynomials are numpy arrays of centred coefficients."""

import hashlib
from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from io import BytesIO
from itertools import count

import numpy as np
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from harness.families.models import Array, Draw, Kem
from harness.project.manifest import Scheme

LIMIT = 1 << 14  # of the radices that the mixed-radix code hands to its next pass


def of(scheme: Scheme) -> Kem:
    params = scheme.params
    p, q, w = (params[f"PRIME_{name}"] for name in "PQW")
    if params["PRIME_LPR"]:
        return LPRime(p, q, w, tuple(params[f"PRIME_TAU{i}"] for i in range(4)))
    return Streamlined(p, q, w)


def centre(a: Array, modulus: int) -> Array:
    return (a + modulus // 2) % modulus - modulus // 2


def product(a: Array, b: Array, modulus: int) -> Array:
    """a b mod x^p - x - 1."""
    full = np.convolve(np.asarray(a, np.int64), np.asarray(b, np.int64))
    low, high = full[: len(a)], full[len(a) :]
    return centre(low + np.append(high, 0) + np.append(0, high), modulus)


def euclid(a: Array, prime: int) -> tuple[Array, Array]:
    """The monic gcd of a and x^p - x - 1, and a u for which u a is that gcd."""
    p = len(a)
    # Each pair is a remainder, and what a must be multiplied by to give it.
    old, new = np.zeros((2, 2, p + 1), np.int64)
    old[0, [0, 1, p]], new[0, :p], new[1, 0] = (prime - 1, prime - 1, 1), a % prime, 1
    high = low = p
    while True:
        while low >= 0 and not new[0, low]:
            low -= 1
        if low < 0:
            gcd, u = centre(old * pow(int(old[0, high]), -1, prime), prime)
            return gcd[: high + 1], u[:p]
        scale = pow(int(new[0, low]), -1, prime)
        for shift in range(high - low, -1, -1):
            quotient = int(old[0, low + shift]) * scale % prime
            old[:, shift:] = (old[:, shift:] - quotient * new[:, : p + 1 - shift]) % prime
        old, new, high = new, old, low


def inverse(a: Array, prime: int) -> Array | None:
    """1 / a mod x^p - x - 1, or None."""
    gcd, u = euclid(a, prime)
    return u if len(gcd) == 1 else None


def shed(radix: int, limit: int) -> tuple[int, int]:
    """How many bytes bring the radix below the limit, and the radix that they leave."""
    size = 0
    while radix >= limit:
        size, radix = size + 1, -(-radix // 256)
    return size, radix


def merge(radices: list[int]) -> tuple[list[int], list[int]]:
    """One pass: the bytes that each pair sheds, and the radices of the next list."""
    pairs = [shed(a * b, LIMIT) for a, b in zip(radices[::2], radices[1::2], strict=False)]
    return [size for size, _ in pairs], [radix for _, radix in pairs] + radices[2 * len(pairs) :]


def encode(values: list[int], radices: list[int]) -> bytes:
    if len(values) == 1:
        return values[0].to_bytes(shed(radices[0], 2)[0], "little")
    sizes, next_radices = merge(radices)
    data, merged = b"", []
    for i, size in enumerate(sizes):
        high, low = divmod(values[2 * i] + radices[2 * i] * values[2 * i + 1], 256**size)
        data += low.to_bytes(size, "little")
        merged.append(high)
    return data + encode(merged + values[2 * len(sizes) :], next_radices)


def decode(data: bytes, radices: list[int]) -> list[int]:
    if len(radices) == 1:
        return [int.from_bytes(data, "little") % radices[0]]
    sizes, next_radices = merge(radices)
    merged, stream, values = decode(data[sum(sizes) :], next_radices), BytesIO(data), []
    for i, size in enumerate(sizes):
        z = int.from_bytes(stream.read(size), "little") + 256**size * merged[i]
        values += [z % radices[2 * i], z // radices[2 * i] % radices[2 * i + 1]]
    return values + merged[len(sizes) :]


def digest(prefix: int, *parts: bytes) -> bytes:
    return hashlib.sha512(bytes([prefix]) + b"".join(parts)).digest()[:32]


def words(data: bytes) -> Array:
    return np.frombuffer(data, "<u4").astype(np.int64)


@dataclass(frozen=True)
class Prime(Kem):
    """What the two schemes share. A secret key is `private`, pk, rho and the hash of pk."""

    p: int
    q: int
    w: int

    @property
    def k(self) -> int:
        return (self.q - 1) // 2

    @property
    def small_bytes(self) -> int:
        return (self.p + 3) // 4

    @property
    @abstractmethod
    def input_bytes(self) -> int: ...

    @property
    @abstractmethod
    def private_bytes(self) -> int: ...

    @abstractmethod
    def draw_input(self, draw: Draw) -> bytes: ...

    @abstractmethod
    def condense(self, r: bytes) -> bytes: ...

    @abstractmethod
    def encrypt(self, r: bytes, pk: bytes) -> bytes: ...

    @abstractmethod
    def decrypt(self, body: bytes, private: bytes) -> bytes: ...

    def radices(self, step: int) -> list[int]:
        """For coefficients that are multiples of `step`: 1 for EncRq, and 3 for EncRounded."""
        return [(self.q - 1) // step + 1] * self.p

    def encode(self, a: Array, step: int) -> bytes:
        """Rounds to the nearest multiple of `step`."""
        return encode(((a + self.k + step // 2) // step).tolist(), self.radices(step))

    def decode(self, data: bytes, step: int) -> Array:
        return step * np.array(decode(data, self.radices(step))) - self.k

    def encode_small(self, a: Array) -> bytes:
        fields = np.pad(a + 1, (0, -self.p % 4)).reshape(-1, 4)
        return bytes((fields @ 4 ** np.arange(4)).tolist())

    def decode_small(self, data: bytes) -> Array:
        """The specification leaves the field 3 open. The library reads it as 0."""
        fields = np.array(list(data))[:, None] >> 2 * np.arange(4) & 3
        return np.array([-1, 0, 1, 0])[fields.ravel()[: self.p]]

    def short(self, data: bytes) -> Array:
        tagged = np.where(np.arange(self.p) < self.w, words(data) & ~1, words(data) & ~3 | 1)
        return np.sort(tagged) % 4 - 1

    def secret_key(self, private: bytes, pk: bytes, rho: bytes) -> bytes:
        return private + pk + rho + digest(4, pk)

    def fields(self, sk: bytes) -> tuple[bytes, bytes, bytes, bytes]:
        rho_at = len(sk) - 32 - self.input_bytes
        return sk[: self.private_bytes], sk[self.private_bytes : rho_at], sk[rho_at:-32], sk[-32:]

    def hide(self, r: bytes, pk: bytes, pk_hash: bytes) -> tuple[bytes, bytes]:
        """ct and ss, for the encoded input r."""
        ct = self.encrypt(r, pk) + digest(2, self.condense(r), pk_hash)
        return ct, digest(1, self.condense(r), ct)

    def enc(self, pk: bytes, draw: Draw) -> tuple[bytes, bytes]:
        return self.hide(self.draw_input(draw), pk, digest(4, pk))

    def rejection(self, ct: bytes, sk: bytes) -> bytes:
        return digest(0, self.condense(self.fields(sk)[2]), ct)

    def dec(self, ct: bytes, sk: bytes) -> bytes:
        private, pk, _, pk_hash = self.fields(sk)
        again, ss = self.hide(self.decrypt(ct[:-32], private), pk, pk_hash)
        return ss if again == ct else self.rejection(ct, sk)


class Streamlined(Prime):
    @property
    def input_bytes(self) -> int:
        return self.small_bytes

    @property
    def private_bytes(self) -> int:
        return 2 * self.small_bytes

    @property
    def default(self) -> Array:
        """What replaces an r of the wrong weight."""
        return (np.arange(self.p) < self.w).astype(np.int64)

    def small(self, data: bytes) -> Array:
        return 3 * (words(data) % 2**30) // 2**30 - 1

    def keypair(self, draw: Draw) -> tuple[bytes, bytes]:
        return self._keypair((draw(4 * self.p) for _ in count()), draw)

    def keypair_derand(self, coins: bytes) -> tuple[bytes, bytes]:
        draw = BytesIO(coins).read
        first = draw(4 * self.p)
        return self._keypair((self.candidate(first, attempt) for attempt in count()), draw)

    def candidate(self, first: bytes, attempt: int) -> bytes:
        """The bytes for g. This is the library's own rule, which its manual gives."""
        links = [attempt.to_bytes(4, "little") + first]
        for _ in range(0, len(first), 64):
            links.append(hashlib.sha512(links[-1]).digest())
        return b"".join(links[1:])[: len(first)] if attempt else first

    def _keypair(self, candidates: Iterable[bytes], draw: Draw) -> tuple[bytes, bytes]:
        g, v = next((g, u) for g in map(self.small, candidates) if (u := inverse(g, 3)) is not None)
        f = self.short(draw(4 * self.p))
        pk = self.encode(product(g, euclid(3 * f, self.q)[1], self.q), 1)  # This ring is a field.
        private = self.encode_small(f) + self.encode_small(v)
        return pk, self.secret_key(private, pk, draw(self.input_bytes))

    def draw_input(self, draw: Draw) -> bytes:
        return self.encode_small(self.short(draw(4 * self.p)))

    def condense(self, r: bytes) -> bytes:
        return digest(3, r)

    def encrypt(self, r: bytes, pk: bytes) -> bytes:
        return self.encode(product(self.decode(pk, 1), self.decode_small(r), self.q), 3)

    def decrypt(self, body: bytes, private: bytes) -> bytes:
        f, v = map(self.decode_small, (private[: self.small_bytes], private[self.small_bytes :]))
        r = product(product(3 * self.decode(body, 3), f, self.q), v, 3)
        return self.encode_small(r if np.count_nonzero(r) == self.w else self.default)


def bits(r: bytes) -> Array:
    return np.unpackbits(np.frombuffer(r, np.uint8), bitorder="little").astype(np.int64)


@dataclass(frozen=True)
class LPRime(Prime):
    tau: tuple[int, ...]

    input_bytes = 32
    public_draws = 1  # the seed of the generator

    @property
    def private_bytes(self) -> int:
        return self.small_bytes

    def with_public_part(self, sk: bytes, other: bytes) -> bytes:
        at = self.private_bytes
        return sk[:at] + other[at : at + 32] + sk[at + 32 :]

    def stream(self, key: bytes) -> bytes:
        aes = Cipher(algorithms.AES(key), modes.CTR(bytes(16))).encryptor()
        return aes.update(bytes(4 * self.p))

    def times_generator(self, s: Array, seed: bytes) -> bytes:
        return self.encode(product(s, words(self.stream(seed)) % self.q - self.k, self.q), 3)

    def blinding(self, r: bytes) -> Array:
        return self.short(self.stream(digest(5, r)))

    def top(self, c: Array) -> Array:
        return (self.tau[1] * (centre(c, self.q) + self.tau[0]) + 2**14) // 2**15

    def distance(self, tops: Array, shared: Array) -> Array:
        """Negative for a bit 1."""
        return centre(self.tau[3] * tops - self.tau[2] - shared + 4 * self.w + 1, self.q)

    def keypair(self, draw: Draw) -> tuple[bytes, bytes]:
        seed, a = draw(32), self.short(draw(4 * self.p))
        pk = seed + self.times_generator(a, seed)
        return pk, self.secret_key(self.encode_small(a), pk, draw(32))

    def draw_input(self, draw: Draw) -> bytes:
        return draw(32)

    def condense(self, r: bytes) -> bytes:
        return r

    def encrypt(self, r: bytes, pk: bytes) -> bytes:
        b = self.blinding(r)
        tops = self.top(product(b, self.decode(pk[32:], 3), self.q)[:256] + self.k * bits(r))
        return self.times_generator(b, pk[:32]) + bytes((tops[::2] + 16 * tops[1::2]).tolist())

    def decrypt(self, body: bytes, private: bytes) -> bytes:
        shared = product(self.decode_small(private), self.decode(body[:-128], 3), self.q)
        tops = np.array([(byte % 16, byte // 16) for byte in body[-128:]]).ravel()
        return np.packbits(self.distance(tops, shared[:256]) < 0, bitorder="little").tobytes()
