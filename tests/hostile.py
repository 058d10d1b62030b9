"""Hypothesis strategies for NTRU's worst inputs. Each takes the model of a set.

Hypothesis chooses a shape and a seed, and numpy fills in the coefficients."""

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st
from model import cyclic, mod_phi, signed

generators = st.integers(0, 2**32).map(np.random.default_rng)


@st.composite
def patterns(draw, size, extremes, every):
    """Random, or made of two extremes: at random, in runs, constant, or with one odd place."""
    rng, first, second = draw(generators), *draw(st.permutations(extremes))[:2]
    places = np.arange(size)
    shapes = [
        rng.choice(every, size),
        rng.choice([first, second], size),
        np.where(places // rng.choice([1, 2, *-(-size // np.arange(2, 6))]) % 2, first, second),
        np.full(size, first),
        np.where(places == rng.choice([0, size - 1, rng.integers(size)]), second, first),
    ]
    return shapes[draw(st.integers(0, len(shapes) - 1))]


def strings(size):
    """242 is the largest byte that pack3 writes. Runs give the sort equal words."""
    extremes = [0xFF, 0, 1, 2, 0x7F, 0x80, 242, 243]
    return patterns(size, extremes, 256).map(lambda values: bytes(values.tolist()))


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


def largest_products(model):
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
