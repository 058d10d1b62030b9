# SPDX-License-Identifier: MIT
"""NTRU's worst inputs, and what must become of them."""

from hashlib import sha3_256

import numpy as np
from hostile import generators, key_generation, patterns, strings
from hypothesis import assume
from hypothesis import strategies as st

from harness.families.models.ntru import cyclic, mod_phi, signed

REJECTION_KEY = bytes(range(32))


def _of_degree_n_minus_2(model, extremes, every):
    return patterns(model.n - 1, extremes, every).map(lambda a: np.append(a, 0))


def ternaries(model):
    return _of_degree_n_minus_2(model, [1, -1, 0], [-1, 0, 1])


def residues(model):
    q = model.q
    return _of_degree_n_minus_2(model, [q // 2 - 1, q // 2, q - 1, 0, 1], q)


def with_padding(model, packed, pattern):
    return packed[:-1] + bytes([packed[-1] | pattern << 8 - model.pad_bits])


def ring_elements(model):
    """A public key or a ciphertext."""
    return residues(model).map(model.packq) | strings(model.packq_bytes)


def message(model, rng, plus=0, minus=0):
    """Valid for HPS, but for that many more coefficients of each sign."""
    counts = [model.weight // 2 + plus, model.weight // 2 + minus]
    if model.hrss:
        counts = rng.integers(model.n // 2, size=2).tolist()
    return np.append(
        rng.permutation(np.repeat([1, -1, 0], [*counts, model.n - 1 - sum(counts)])), 0
    )


def craft(model, c, f, r, m):
    """A ciphertext, and a key under which it decrypts to r and m, whether or not they are valid."""
    ct = model.packq(c)
    c = model.unpack_r(ct)
    a, blinded = model.centre(cyclic(c, f)), c - model.lift(m)
    assume(mod_phi(a, 3).any() and mod_phi(blinded, 2).any())
    return ct, model.secret_key(f, model.divide3(m, a), model.divide_q(r, blinded))


def _summing_to_zero(model, a):
    """The same element mod Phi."""
    return a - a.sum() * pow(model.n, -1, model.q)


@st.composite
def accepted(draw, model, extreme):
    """A ciphertext, a key and the packed message, where one product has an `extreme` operand."""
    rng, f, r = draw(generators), draw(ternaries(model)), draw(ternaries(model))
    m = message(model, rng)
    if extreme == "c":
        c = draw(residues(model))
    elif extreme == "1/h":
        h_inverse = draw(residues(model))
        assume(r.any() and (h_inverse % 2).any())
        c = _summing_to_zero(model, model.divide_q(r, h_inverse) + model.lift(m))
    else:
        c = _summing_to_zero(model, model.divide_q(model.divide3(m, draw(ternaries(model))), f))
    return *craft(model, c, f, r, m), model.pack3(r) + model.pack3(m)


def largest_operands(model):
    """Each c and f whose product over the integers is largest, however a residue is represented."""
    q, ones = model.q, np.append(np.ones(model.n - 1, np.int64), 0)
    for value in (q // 2 - 1, -q // 2, q - 1):
        for sign in (1, -1):
            c, f = value * ones, sign * ones
            # No key suits a product that is a multiple of Phi mod 3.
            while not mod_phi(model.centre(cyclic(model.unpack_r(model.packq(c)), f)), 3).any():
                c[0] -= np.sign(value)
            yield c, f


def respelled(model, sk, rng):
    """The same key with bytes of 243 and more, surplus digits and pad bits, where it has room."""
    size, used = model.pack3_bytes, 3 ** ((model.n - 2) % 5 + 1)
    digits = np.array(list(sk[: 2 * size])).reshape(2, size)
    digits[:, -1] += used * rng.integers(243 // used, size=2)
    digits[digits + 243 < 256] += 243
    return bytes(digits.ravel().tolist()) + with_padding(
        model, sk[2 * size :], 2**model.pad_bits - 1
    )


def just_outside_ternary(model):
    """-2, 2, and what only a high bit tells from a ternary coefficient."""
    q = model.q
    return [2, q - 2, 3, 256, q // 2 - 1, q // 2, q // 2 + 1]


def random_parts(model, rng):
    """c, f and r."""
    f, r = (signed([*rng.integers(3, size=model.n - 1), 0]) for _ in range(2))
    return rng.integers(model.q, size=model.n), f, r


# The claims


def accepts(panel, ct, sk, rm):
    panel.dec(ct, sk + REJECTION_KEY, sha3_256(rm).digest())


def rejects(panel, ct, sk):
    panel.dec(ct, sk + REJECTION_KEY, sha3_256(REJECTION_KEY + ct).digest())


def encapsulation(panel, draw):
    model = panel.model
    panel.enc(draw(ring_elements(model)), draw(strings(model.sample_bytes)))


def decapsulation(panel, draw):
    model = panel.model
    sizes = (model.pack3_bytes, model.pack3_bytes, model.packq_bytes, 32)
    ct = draw(ring_elements(model))
    sk = b"".join(draw(strings(size)) for size in sizes)
    panel.dec(ct, sk)


def crafted_keys(panel, draw):
    for extreme in ("c", "1/h", "1/f"):
        ct, sk, rm = draw(accepted(panel.model, extreme))
        accepts(panel, ct, sk, rm)


def degenerate_coins(panel, rng):
    """f = 0 and g = 0 have no inverse, and constant coins tie every word of the sort."""
    model = panel.model
    zeros, noise = bytes(model.sample_bytes + 32), rng.bytes(model.sample_bytes + 32)
    first = model.n - 1
    for coins in (zeros, zeros[:first] + noise[first:], noise[:first] + zeros[first:]):
        panel.keypair(coins)
    pk = rng.bytes(model.packq_bytes)
    for fill in (b"\0", b"\xff"):
        panel.enc(pk, fill * model.sample_bytes)


def largest_products(panel, rng):
    model = panel.model
    for c, f in largest_operands(model):
        r, m = random_parts(model, rng)[2], message(model, rng)
        accepts(panel, *craft(model, c, f, r, m), model.pack3(r) + model.pack3(m))


def encodings(panel, rng):
    """Pad bits reject a ciphertext, but mean nothing in a key; nor do pack3's spare values."""
    model = panel.model
    (c, f, r), m = random_parts(model, rng), message(model, rng)
    ct, sk = craft(model, c, f, r, m)
    rm, coins = model.pack3(r) + model.pack3(m), rng.bytes(model.sample_bytes)
    sealed = model.enc_derand(ct, coins)
    accepts(panel, ct, respelled(model, sk, rng), rm)
    for pattern in range(1, 2**model.pad_bits):
        padded = with_padding(model, ct, pattern)
        rejects(panel, padded, sk)
        accepts(panel, ct, with_padding(model, sk, pattern), rm)
        assert panel.enc(padded, coins) == sealed


def near_misses(panel, rng):
    """One flaw alone: in one coefficient of r, or in the counts of an HPS message."""
    model = panel.model
    c, f, r = random_parts(model, rng)
    values = just_outside_ternary(model)
    places = [0, model.n - 2, *rng.integers(model.n - 1, size=len(values) - 2)]
    for place, value in zip(places, rng.permutation(values), strict=True):
        flawed = np.where(np.arange(model.n) == place, value, r)
        rejects(panel, *craft(model, c, f, flawed, message(model, rng)))
    if not model.hrss:
        half = model.weight // 2
        for excess in ((1, -1), (-1, 1), (1, 0), (0, -1), (1, 1), (-1, -1), (half, -half)):
            rejects(panel, *craft(model, c, f, r, message(model, rng, *excess)))


def unbalanced_message(panel, rng):
    """The right weight with unequal counts, under an honest key."""
    model, keys = panel.model, panel.model.examples[0]
    if not model.hrss:
        ct = model.encrypt(keys["pk"], random_parts(model, rng)[2], message(model, rng, 1, -1))
        rejects(panel, ct, keys["sk"][:-32])


def claims(model):
    drawn = [key_generation, encapsulation, decapsulation, crafted_keys]
    return drawn, [degenerate_coins, largest_products, encodings, near_misses, unbalanced_message]


# Each routine of flaws.c, with the claims that must catch it.
FLAWS = {
    "ntruhps2048509": {
        "weight_error": [near_misses],
        "read_ternary": [near_misses],
        "unpack3": [encodings],
        "sample_iid": [key_generation, encapsulation],
        "invert_mod3": [degenerate_coins],
        "mul_ternary": [largest_products],
        "mul_q": [crafted_keys],
        "dpke_decrypt": [encodings],
        "sha3_256_either": [decapsulation],
    },
}
