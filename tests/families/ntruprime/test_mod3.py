"""NTRU Prime's tuned product and inverse mod 3, against the schoolbook rule and Euclid."""

import itertools

import numpy as np
import pytest
from library import Routine

from harness.sim.native import ROOT

FAMILY = ROOT / "families" / "ntruprime"
KERNELS = {"mul_mod3": "toeplitz_mod3.S", "invert_mod3": "divsteps_mod3.S"}

pytestmark = pytest.mark.parametrize("p", [653, 761, 857])


def build(name, p):
    symbol = f"ntru_m4_sntrup{p}_m4f_{name}"
    folders = (FAMILY, FAMILY / "m4f", FAMILY.parent / f"sntrup{p}", ROOT / "common" / "arith")
    sources = [FAMILY / "m4f" / f"{name}.c", FAMILY / "m4f" / KERNELS[name]]
    return Routine(symbol, sources, [f"-I{folder}" for folder in folders])


def small(a, p):
    return np.pad((np.asarray(a) + 1) % 3 - 1, (0, -p % 96 + p - len(a))).astype("i1").tobytes()


def monomial(degree, p):
    return np.eye(1, p, degree, dtype=int)[0]


def modulus(p):
    return np.array([-1, -1, *[0] * (p - 2), 1])


def product(a, b, p):
    plain = np.pad(np.convolve(a, b), (0, 1))
    return plain[:p] + plain[p:] + np.roll(plain[p:], 1)


def gcd_degree(a, b):
    a, b = np.trim_zeros(a % 3, "b"), np.trim_zeros(b % 3, "b")
    while len(b):
        for top in range(len(a), len(b) - 1, -1):
            a[top - len(b) : top] -= a[top - 1] * b[-1] % 3 * b
        a, b = b, np.trim_zeros(a % 3, "b")
    return len(a) - 1


def check_inverses(p, operands):
    """Returns how many of the operands have none."""
    invert = build("invert_mod3", p)
    singular = 0
    for g in operands:
        r, kept = invert(b"\xc3" * len(small(g, p)), small(g, p))
        assert kept == small(g, p)
        if invert.value:
            assert invert.value == 0xFFFFFFFF
            assert gcd_degree(modulus(p), g) > 0
            singular += 1
        else:
            inverse = np.frombuffer(r, "i1")[:p].astype(int)
            assert r == small(inverse, p)
            assert small(product(inverse, np.pad(g, (0, p - len(g))), p), p) == small([1], p)
    assert len(operands) == 1 or invert.constant_time
    return singular


def test_product(p):
    mul = build("mul_mod3", p)
    rng = np.random.default_rng(p)
    positions = np.arange(p)
    eighth = (p + -p % 96) // 8
    operands = [
        *(np.full(p, value) for value in (-1, 0, 1)),
        *(monomial(degree, p) for degree in (0, 1, p - 1)),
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
        assert mul(small(a, p), small(b, p)) == [small(product(a, b, p), p), small(b, p)]
    assert mul.constant_time


def test_inverse(p):
    rng = np.random.default_rng(p)
    degrees = (0, 1, 2, 31, 32, 33, 64, p // 2, p - 34, p - 33, p - 32, p - 2, p - 1)
    operands = [
        *(np.full(p, value) for value in (-1, 0, 1)),
        *(sign * monomial(degree, p) for degree, sign in zip(degrees, itertools.cycle((1, -1)))),
        *(rng.integers(-1, 2, length) for length in (3, 40, 300, p - 64, *[p] * 4)),
        *(rng.integers(-1, 2, p) * (rng.random(p) < 0.01) for _ in range(6)),
    ]
    assert 0 < check_inverses(p, operands) < len(operands) // 2


def test_inverse_with_long_quotients(p):
    """A remainder that falls far in degree leaves a tail. x^p - x - 1 = u g + v has such a v."""
    rng = np.random.default_rng(p)
    operands = []
    for _ in range(12):
        u = np.append(rng.integers(-1, 2, rng.integers(1, p - 1)), 1)
        rest, g = modulus(p), np.zeros(p + 2 - len(u), int)
        for i in reversed(range(len(g))):
            g[i] = rest[i + len(u) - 1] % 3
            rest[i : i + len(u)] -= g[i] * u
        operands.append(g)
    # The inverse of a short polynomial has its fall at the end, and a ratio of two in the middle.
    invert = build("invert_mod3", p)
    for _ in range(12):
        above, below = (
            rng.integers(-1, 2, p) * (np.arange(p) < rng.integers(p // 2)) for _ in "ab"
        )
        r, _ = invert(small([0], p), small(below, p))
        operands.append(product(above, np.frombuffer(r, "i1")[:p].astype(int), p))
    assert check_inverses(p, operands) < len(operands) // 2


def test_multiples_of_a_factor_have_no_inverse(p):
    cubics = [np.array([*low, 1]) for low in itertools.product((-1, 0, 1), repeat=3)]
    factors = [cubic for cubic in cubics if gcd_degree(modulus(p), cubic) == 3]
    assert len(factors) == (p == 653)
    rng = np.random.default_rng(p)
    others = [[1], monomial(p - 4, p - 3), *(rng.integers(-1, 2, n) for n in (99, *[p - 3] * 5))]
    operands = [np.zeros(p, int), *(np.convolve(f, other) for f in factors for other in others)]
    assert check_inverses(p, operands) == len(operands)
