# SPDX-License-Identifier: MIT
"""Ciphertexts of NTRUEncrypt that break one condition of decryption, or only just keep it.

A forgery takes a model and a generator. It yields a ciphertext, a secret key, and the names of the
conditions that fail, as the model's `examine` has them."""

from itertools import product

import numpy as np

from harness.families.models.ntruencrypt import (
    LOG_Q,
    SALT_BYTES,
    SIGNED,
    Q,
    bits_of,
    bits_of_pairs,
    inverse,
    lift,
    multiply,
    pack,
    pairs_of,
)

LENGTH_BIT = 8 * SALT_BYTES
MESSAGE_BIT = LENGTH_BIT + 8
OFFSETS = (1, -1, 2, -2, 3, -3, 4, 1024)


def seal(model, blinding, u):
    """The ciphertext, or None if it would be unbalanced."""
    t = (u + model.mask(blinding)) % 3
    return pack(blinding + SIGNED[t], LOG_Q) if model.is_balanced(t) else None


def altered(model, rng, sk, m, alter=lambda u: u, offset=0):
    """A ciphertext of m, but with other trits, or with `offset` added to r * h."""
    while True:
        salt = rng.bytes(SALT_BYTES)
        u = alter(model.trits(m, salt))
        if ct := seal(model, model.blinding(m, salt, sk) + offset, u):
            return ct


def setting_trits(start, trits):
    return lambda u: np.concatenate([u[:start], trits, u[start + len(trits) :]])


def setting_bits(start, bits):
    def alter(u):
        padded = bits_of_pairs(u[:-1])
        padded[start : start + len(bits)] = bits
        return np.append(pairs_of(padded), 0)

    return alter


def at_the_balance(model, rng, value, count):
    """m and a salt for which, if h is 0 mod 4, t has `value` just `count` times."""
    mask = model.mask(np.zeros(model.n, int))

    def distance(data):
        t = (model.trits(data[SALT_BYTES:], data[:SALT_BYTES]) + mask) % 3
        return abs(np.count_nonzero(t == value) - count)

    data = rng.bytes(SALT_BYTES + model.max_len)
    left = distance(data)
    while left:
        at = rng.integers(len(data))
        changed = data[:at] + rng.bytes(1) + data[at + 1 :]
        left, data = min((left, data), (distance(changed), changed))
    return data[SALT_BYTES:], data[:SALT_BYTES]


def spare_bits(model, rng):
    _, sk = model.keypair(rng.bytes)
    ct = altered(model, rng, sk, rng.bytes(model.max_len))
    for bit in range(-LOG_Q * model.n % 8):
        yield ct[:-1] + bytes([ct[-1] | 1 << bit]), sk, {"spare bits"}


def balance(model, rng):
    zero = np.zeros(model.n, int)
    sk = model.secret_key(zero, model.index_list(rng.bytes(1)))
    for lack, value in product((1, 0), range(3)):
        u = model.trits(*at_the_balance(model, rng, value, model.dm - lack))
        t = (u + model.mask(zero)) % 3
        yield pack(SIGNED[t], LOG_Q), sk, {"balance"} if lack else set()


def pair_of_twos(model, rng):
    """In place of three ones, as which it is read."""
    _, sk = model.keypair(rng.bytes)
    first, end = -(-MESSAGE_BIT // 3), (MESSAGE_BIT + 8 * model.max_len) // 3
    for pair in (*range(first, first + 8), end - 1):
        ct = altered(model, rng, sk, b"\xff" * model.max_len, setting_trits(2 * pair, [2, 2]))
        yield ct, sk, {"pair"}


def last_trit(model, rng):
    _, sk = model.keypair(rng.bytes)
    for size, trit in product((model.max_len, 0), (1, 2)):
        ct = altered(model, rng, sk, rng.bytes(size), setting_trits(model.n - 1, [trit]))
        yield ct, sk, {"last trit"}


def length(model, rng):
    _, sk = model.keypair(rng.bytes)
    for claimed in (model.max_len + 1, 255, 128, 128 + model.max_len):
        alter = setting_bits(LENGTH_BIT, bits_of(bytes([claimed])))
        yield altered(model, rng, sk, rng.bytes(model.max_len), alter), sk, {"length"}


def padding(model, rng):
    """Every bit after the longest messages, and a bit of every byte after the shortest."""
    _, sk = model.keypair(rng.bytes)
    for size, step in ((model.max_len, 1), (model.max_len - 1, 1), (0, 7)):
        for bit in range(MESSAGE_BIT + 8 * size, model.n // 2 * 3, step):
            yield altered(model, rng, sk, rng.bytes(size), setting_bits(bit, [1])), sk, {"padding"}


def blinding(model, rng):
    """Under an honest key, only a multiple of 3 can be added to r * h and leave t as it was. Other
    offsets come from a change to the key's h, and reach many coefficients."""
    _, sk = model.keypair(rng.bytes)
    first, last = np.eye(model.n, dtype=int)[[0, -1]]
    for place, offset in product((first, last), (3, -3, 12, -12)):
        yield altered(model, rng, sk, b"m", offset=offset * place), sk, {"blinding"}
    ct = altered(model, rng, sk, b"m")
    for offset in (*OFFSETS, *(1 << np.arange(3, 10))):
        other = model.secret_key(model.h_of(sk) + offset * last, model.indices_of(sk))
        yield ct, other, {"blinding"}


class Steering:
    """Keys for which r * h is what we choose, for one message and salt. The model must hash only
    one byte of h, which a constant added to h can clear: r * h stays the same, since r(1) = 0."""

    def __init__(self, model, rng):
        assert model.strength == 1
        self.model, self.indices = model, model.index_list(rng.bytes(8))
        m, salt = rng.bytes(model.max_len), rng.bytes(SALT_BYTES)
        self.u, self.f = model.trits(m, salt), model.f_of(self.indices)
        r = model.product(model.index_list(model.oid + m + salt + b"\0"))
        self._f_inverse, self._r_inverse = inverse(self.f), inverse(r + 1)

    def over_f(self, multiples, step, total, free):
        """multiples / f, after adding `step` in `free` places until the sum is `total` mod q."""
        steps = next(k for k in range(Q) if (multiples.sum() + k * step - total) % Q == 0)
        added = np.bincount(np.resize(free, steps), minlength=self.model.n)
        return multiply(multiples + step * added, self._f_inverse)

    def key_for(self, blinding):
        h = multiply(blinding, self._r_inverse)
        return self.model.secret_key(h - h[0], self.indices)


def one_coefficient(model, rng):
    """r * h is off in the first or the last coefficient alone, under each trit; or is right."""
    steering, places = Steering(model, rng), np.arange(model.n)
    for place, offset in product((0, model.n - 1), (*OFFSETS, 0)):
        unseen = {0, 1, 2}
        while unseen:
            seen = steering.over_f(3 * rng.integers(-9, 9, model.n), 3, offset, places)
            trit = (steering.u[place] + model.mask(seen)[place]) % 3
            if trit in unseen and (ct := seal(model, seen, steering.u)):
                unseen.remove(trit)
                sk = steering.key_for(seen - offset * (places == place))
                yield ct, sk, {"blinding"} if offset else set()


def lifts(model, rng):
    """Valid, with f * e at -1024 or 1023 in many places. Multiples of 12 keep both the trits and
    the mask."""
    steering = Steering(model, rng)
    t = (steering.u + model.mask(np.zeros(model.n, int))) % 3
    lifted = lift(multiply(steering.f, SIGNED[t]))
    for end in (-Q // 2, Q // 2 - 1):
        reaches = (end - lifted) % 12 == 0
        seen = steering.over_f((end - lifted) * reaches, 12, 0, np.flatnonzero(~reaches))
        assert end in lift(multiply(steering.f, seen + SIGNED[t]))
        yield seal(model, seen, steering.u), steering.key_for(seen), set()


FORGERIES = (spare_bits, balance, pair_of_twos, last_trit, length, padding, blinding)
STEERED = (one_coefficient, lifts)
