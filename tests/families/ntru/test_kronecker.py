# SPDX-License-Identifier: MIT
"""kron's products against their portable twins, on the inputs that strain its ranges."""

from itertools import product

import numpy as np
import pytest
from library import NTRU

from gen_table.common.bounds import PlanError
from gen_table.ntru import kronecker

WHOLE = 0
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
        ("BORROW", 1, "first carry"),
        ("packed_zero", lambda q: [0] * 12, "form can be negative"),
        ("packed_zero", lambda q: [q << 20, *[0] * 11], "outgrow"),
    ],
)
def test_a_wrong_constant_is_refused(monkeypatch, name, value, cause):
    monkeypatch.setattr(kronecker, name, value)
    with pytest.raises(PlanError, match=cause):
        list(kronecker.tables(677, 11))
