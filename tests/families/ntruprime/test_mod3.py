# SPDX-License-Identifier: MIT
"""NTRU Prime's tuned product and inverse mod 3, against the schoolbook rule and Euclid."""

import itertools

import numpy as np
import pytest
from library import TUNED

pytestmark = pytest.mark.parametrize("impl", [i for i in TUNED if "sntrup" in str(i)], ids=str)


def modulus(p):
    return np.array([-1, -1, *[0] * (p - 2), 1])


def gcd_degree(a, b):
    a, b = np.trim_zeros(a % 3, "b"), np.trim_zeros(b % 3, "b")
    while len(b):
        for top in range(len(a), len(b) - 1, -1):
            a[top - len(b) : top] -= a[top - 1] * b[-1] % 3 * b
        a, b = b, np.trim_zeros(a % 3, "b")
    return len(a) - 1


def check_inverses(s, operands):
    """Returns how many of the operands have none."""
    p, invert, singular = s.p, s.private("invert_mod3"), 0
    for g in operands:
        r, kept = invert(b"\xc3" * len(s.small(g)), s.small(g))
        assert kept == s.small(g)
        if invert.value:
            assert invert.value == 0xFFFFFFFF
            assert gcd_degree(modulus(p), g) > 0
            singular += 1
        else:
            inverse = np.frombuffer(r, "i1")[:p].astype(int)
            assert r == s.small(inverse)
            assert s.small(s.product(inverse, g)) == s.small([1])
    assert len(operands) == 1 or invert.constant_time
    return singular


def test_product(s):
    mul = s.private("mul_mod3")
    p, rng = s.p, np.random.default_rng(s.p)
    positions = np.arange(p)
    eighth = s.padded // 8
    operands = [
        *(np.full(p, value) for value in (-1, 0, 1)),
        *(s.monomial(degree) for degree in (0, 1, p - 1)),
        *(rng.integers(-1, 2, p) for _ in range(3)),
        # These make the splits' sums and differences all 2, which fills the leaves' lanes.
        *(
            sign * (positions // (eighth * width) % 2 == half)
            for sign, width, half in itertools.product((1, -1), (1, 2, 4), (0, 1))
        ),
        *(-1 * (positions // eighth == block) for block in (0, 3, 6)),
    ]
    probes = (operands[0], operands[2], operands[6])
    pairs = [*itertools.product(operands, probes), *itertools.product(probes, operands)]
    for a, b in [*pairs, *zip(operands, operands, strict=True)]:
        assert mul(s.small(a), s.small(b)) == [s.small(s.product(a, b)), s.small(b)]
    assert mul.constant_time


def test_inverse(s):
    p, rng = s.p, np.random.default_rng(s.p)
    degrees = (0, 1, 2, 31, 32, 33, 64, p // 2, p - 34, p - 33, p - 32, p - 2, p - 1)
    operands = [
        *(np.full(p, value) for value in (-1, 0, 1)),
        *(sign * s.monomial(degree) for degree, sign in zip(degrees, itertools.cycle((1, -1)))),
        *(rng.integers(-1, 2, length) for length in (3, 40, 300, p - 64, *[p] * 4)),
        *(rng.integers(-1, 2, p) * (rng.random(p) < 0.01) for _ in range(6)),
    ]
    assert 0 < check_inverses(s, operands) < len(operands) // 2


def test_inverse_with_long_quotients(s):
    """A remainder that falls far in degree leaves a tail. x^p - x - 1 = u g + v has such a v."""
    p, rng = s.p, np.random.default_rng(s.p)
    operands = []
    for _ in range(12):
        u = np.append(rng.integers(-1, 2, rng.integers(1, p - 1)), 1)
        rest, g = modulus(p), np.zeros(p + 2 - len(u), int)
        for i in reversed(range(len(g))):
            g[i] = rest[i + len(u) - 1] % 3
            rest[i : i + len(u)] -= g[i] * u
        operands.append(g)
    # The inverse of a short polynomial has its fall at the end, and a ratio of two in the middle.
    invert = s.private("invert_mod3")
    for _ in range(12):
        above, below = (
            rng.integers(-1, 2, p) * (np.arange(p) < rng.integers(p // 2)) for _ in "ab"
        )
        r, _ = invert(s.small([0]), s.small(below))
        operands.append(s.product(above, np.frombuffer(r, "i1")[:p].astype(int)))
    assert check_inverses(s, operands) < len(operands) // 2


def test_multiples_of_a_factor_have_no_inverse(s):
    p, rng = s.p, s.rng
    cubics = [np.array([*low, 1]) for low in itertools.product((-1, 0, 1), repeat=3)]
    factors = [cubic for cubic in cubics if gcd_degree(modulus(p), cubic) == 3]
    assert len(factors) == (p == 653)
    others = [
        [1],
        s.monomial(p - 4)[: p - 3],
        *(rng.integers(-1, 2, n) for n in (99, *[p - 3] * 5)),
    ]
    operands = [np.zeros(p, int), *(np.convolve(f, other) for f in factors for other in others)]
    assert check_inverses(s, operands) == len(operands)
