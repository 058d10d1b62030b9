# SPDX-License-Identifier: MIT
"""kron's products against their portable twins, on the inputs that strain its ranges."""

from itertools import product

import numpy as np
import pytest
from library import NTRU

from gen_table.common.bounds import PlanError
from gen_table.ntru import kronecker
from harness.families.models.ntru import mod_phi

WHOLE, FIRST_HALF = 0, 1
each_set = pytest.mark.parametrize("impl", [i for i in NTRU if i.base == "kron"], ids=str)


def extreme_forms(s):
    """The signs that take each leaf's two forms to their ends, in either direction."""
    rows = zip(kronecker.LEFT, kronecker.RIGHT, strict=True)
    for fours, three, way, sign in product(rows, kronecker.THREE, (1, -1), (1, -1)):
        left, right = (np.resize(kronecker.signs(four, three), s.n)[::way] for four in fours)
        yield sign * left, sign * way * right


def extreme_coefficients(s):
    """Every term of one coefficient has the same sign. The decoder starts at n - 2."""
    for at, sign in product((s.n - 2, s.n - 14, 0, 10), (1, -1)):
        t = s.rng.choice([-1, 1], s.n)
        yield sign * t[(at - np.arange(s.n)) % s.n], t


def single_terms(s):
    """Streams of nearly all zeros or ones have the longest carries."""
    for i, j, sign in product((0, s.n - 1), (0, s.n - 1), (1, -1)):
        yield 1 * (np.arange(s.n) == i), sign * (np.arange(s.n) == j)


def cases(s):
    return [*extreme_forms(s), *extreme_coefficients(s), *single_terms(s)]


@each_set
def test_product_with_a_ternary(s):
    operands = [(s.poly((s.q - 1) * (a > 0)), s.digits(t)) for a, t in cases(s)]
    s.compare("mul_ternary", [(s.junk(2), *pair) for pair in operands])


@pytest.mark.parametrize(("name", "width"), [("mul_small", 2), ("mul_mod3", 1)])
@each_set
def test_product_of_two_ternaries(s, name, width):
    s.compare(name, [(s.junk(width), s.digits(a), s.digits(t), WHOLE) for a, t in cases(s)])


def reflected(a):
    return np.roll(a[::-1], 1)


def symmetric_pairs(s):
    """The cases made symmetric, and some whose coefficients all lie at an end of their range."""
    positions = np.arange(s.n)
    half = np.minimum(positions, s.n - positions)
    signs, blocks = s.rng.choice([-1, 1], s.n), np.where(half < s.n // 4, 1, -1)
    patterns = [np.ones(s.n, int), signs, blocks, *((-1) ** (half // k) for k in (1, 6, 12))]
    ends = [(a, sign * a) for a, sign in product(patterns, (1, -1))]
    return [(a[half], t[half]) for a, t in (*cases(s), *ends)]


@pytest.mark.parametrize(("name", "width"), [("mul_small", 2), ("mul_mod3", 1)])
@each_set
def test_symmetric_product_of_two_ternaries(s, name, width):
    """It gives the whole product, so the twin is asked for that."""
    ours, twin = s.private(name), s.twin(name)
    norms = [(a, sign * reflected(a)) for (a, _), sign in product(cases(s)[::3], (1, -1))]
    for a, t in symmetric_pairs(s) + norms:
        arguments = s.junk(width), s.digits(a), s.digits(t)
        assert ours(*arguments, FIRST_HALF) == twin(*arguments, WHOLE)
    s.check_path(ours)


@pytest.mark.parametrize("longest", ["a", "b"])
@each_set
def test_short_product(s, longest):
    """One operand is as long as it may be, and the other takes what the limit leaves."""
    ours, twin = s.private("mul_short"), s.twin("mul_q_symmetric")
    room = (kronecker.SHORT_LIMIT - 1) // s.n
    top_a, top_b = s.q - 1, s.q // 64 - 1
    top_a, top_b = (top_a, room // top_a) if longest == "a" else (room // top_b, top_b)
    operands = [(top_b * (t > 0), top_a * (a > 0)) for a, t in symmetric_pairs(s)]
    drawn = [s.rng.integers(top + 1, size=s.n) for top in (top_b, top_a)]
    for pair in [*operands, [np.minimum(a, reflected(a)) for a in drawn]]:
        b, a = map(s.poly, pair)
        (got, kept), (expected, _) = ours(b, a), twin(b, a)
        r, exact = (np.frombuffer(each, "<u2")[: s.n].astype(int) for each in (got, expected))
        assert kept == a and got == s.poly(r)
        assert (mod_phi(r, s.q) == mod_phi(exact, s.q)).all()
    s.check_path(ours)


@pytest.mark.parametrize(
    ("n", "log_q", "cause"), [(1373, 14, "carry between digits"), (761, 11, "5 mod 24")]
)
def test_a_ring_out_of_range_is_refused(n, log_q, cause):
    with pytest.raises(PlanError, match=cause):
        kronecker.Plan(n, log_q).check()


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("LIFT_BITS", 28, "component can be negative"),
        ("SHORT_LIMIT", 1 << 25, "carry of a short product"),
        ("HALF_DIGIT", 32, "carry of a symmetric product"),
        ("BORROW", 1, "first carry"),
        ("packed_zero", lambda q: [0] * 12, "form can be negative"),
        ("packed_zero", lambda q: [q << 20, *[0] * 11], "outgrow"),
    ],
)
def test_a_wrong_constant_is_refused(monkeypatch, name, value, cause):
    monkeypatch.setattr(kronecker, name, value)
    with pytest.raises(PlanError, match=cause):
        list(kronecker.tables(677, 11))
