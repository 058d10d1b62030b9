# SPDX-License-Identifier: MIT
"""NTRU Prime's product and inversion mod q, against their twins and plain convolution."""

import numpy as np
import pytest
from library import TUNED

from gen_table.common.bounds import PlanError
from gen_table.ntruprime.cosets import Bounds, Transform, tables

each_ring = pytest.mark.parametrize("impl", [i for i in TUNED if "sntrup" in str(i)], ids=str)


def signs(s):
    """Constant; alternating by coefficient, by block and by row; random."""
    block = Transform(s.p, s.q).block
    waves = [1 - 2 * (np.arange(s.p) // width % 2) for width in (1, block, 6 * block)]
    return [np.full(s.p, 1), np.full(s.p, -1), *waves, s.rng.choice([-1, 1], s.p)]


def worst_signs(s):
    """Those that drive each coset's unreduced remainder to its bound."""
    t = Transform(s.p, s.q)
    for c in t.points[:8]:
        sums, differences = np.split(np.array(t.evaluation(c)), 2)
        rows = np.sign(np.append(sums + differences, (sums - differences)[::-1]))
        yield np.repeat(rows, 6 * t.block)[: s.p]


@each_ring
def test_the_product_is_exact_and_constant_time(s):
    p, k, rng, ours, twin = s.p, s.k, s.rng, s.private("mul_small"), s.twin("mul_small")
    cases = [(k * a, b) for a in signs(s) for b in signs(s)] + [(k * b, b) for b in worst_signs(s)]
    cases += [(k * s.monomial(i), s.monomial(j)) for i in (0, p - 1) for j in (0, 1, p - 1)]
    cases += [(rng.integers(-k, k + 1, p), rng.integers(-1, 2, p)) for _ in range(20)]
    for a, b in cases:
        expected = [s.poly(s.product(a, b)), s.small(b)]
        assert ours(s.poly(a), s.small(b)) == twin(s.poly(a), s.small(b)) == expected
    assert ours.constant_time


def late_starts(s):
    """Operands whose first exchange falls on each step around the end of the first jump.

    So it is the first and the second step of a pass, and gives the matrix its highest degree.
    """
    row = 6 * Transform(s.p, s.q).block
    for zeros in (1, row - 2, row - 1, row):
        yield np.pad([*s.rng.integers(-1, 2, s.p - zeros - 1), 1], (0, zeros))


@pytest.mark.thorough
@each_ring
def test_the_inverse_is_exact_and_constant_time(s):
    """Sparse operands take long runs of steps without a swap, which fill a jump's matrix."""
    p, ours, junk = s.p, s.private("invert_triple"), b"\xc3" * 2 * s.padded
    cases = [s.monomial(degree) for degree in (0, 1, p // 2, p - 1)]
    cases += [s.monomial(0) - s.monomial(p - 1), *signs(s)[1:3], *late_starts(s)]
    cases += [s.rng.integers(-1, 2, p) * (s.rng.random(p) < density) for density in (0.01, 0.1, 1)]
    for f in cases:
        inverse = ours(junk, s.small(f))[0]
        values = np.frombuffer(inverse, "<i2").astype(int)
        assert abs(values).max() <= s.k and not values[p:].any()
        assert (s.product(values[:p], 3 * f) == s.monomial(0)).all()
        assert s.twin("invert_triple")(junk, s.small(f))[0] == inverse
    assert ours.constant_time


def test_a_modulus_that_would_overflow_is_refused():
    with pytest.raises(PlanError, match="the limit is"):
        tables(857, 7879)


@each_ring
def test_the_bounds_cover_every_stage(s):
    bounds = Bounds(Transform(s.p, s.q))
    assert all(s.k < worst < 2**15 for _, worst in (*bounds.product(), *bounds.inversion()))
