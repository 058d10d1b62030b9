"""NTRU Prime's product and inversion mod q, against their twins and plain convolution."""

import numpy as np
import pytest
from library import Routine

from gen_table.cosets import Bounds, Transform, render
from gen_table.ntt.plan import PlanError
from harness.project import manifest

SCHEMES = [scheme for scheme in manifest.schemes() if scheme.name.startswith("sntrup")]


class Field:
    def __init__(self, scheme):
        self.name, self.p, self.q = scheme.name, scheme.params["PRIME_P"], scheme.params["PRIME_Q"]
        self.k, self.rng = self.q // 2, np.random.default_rng(self.p)

    def routine(self, impl, name):
        return Routine(f"ntru_m4_{self.name}_{impl}_{name}")

    def padded(self, values, layout):
        return np.pad(values, (0, -self.p % 96)).astype(layout).tobytes()

    def product(self, a, b):
        whole = np.append(np.convolve(a, b), 0)
        low, high = whole[: self.p], whole[self.p :]
        return (low + high + np.roll(high, 1) + self.k) % self.q - self.k

    def monomial(self, degree):
        return np.eye(1, self.p, degree, dtype=int)[0]

    def signs(self):
        """Constant; alternating by coefficient, by block and by row; random."""
        block = Transform(self.p, self.q).block
        waves = [1 - 2 * (np.arange(self.p) // width % 2) for width in (1, block, 6 * block)]
        return [np.full(self.p, 1), np.full(self.p, -1), *waves, self.rng.choice([-1, 1], self.p)]

    def worst_signs(self):
        """Those that drive each coset's unreduced remainder to its bound."""
        t = Transform(self.p, self.q)
        for c in t.points[:8]:
            sums, differences = np.split(np.array(t.evaluation(c)), 2)
            rows = np.sign(np.append(sums + differences, (sums - differences)[::-1]))
            yield np.repeat(rows, 6 * t.block)[: self.p]


@pytest.fixture(params=SCHEMES, ids=lambda scheme: scheme.name)
def field(request):
    return Field(request.param)


def test_the_product_is_exact_and_constant_time(field):
    p, k, rng = field.p, field.k, field.rng
    ours, twin = field.routine("m4f", "mul_small"), field.routine("ref", "mul_small")
    cases = [(k * a, s) for a in field.signs() for s in field.signs()]
    cases += [(k * s, s) for s in field.worst_signs()]
    cases += [(k * field.monomial(i), field.monomial(j)) for i in (0, p - 1) for j in (0, 1, p - 1)]
    cases += [(rng.integers(-k, k + 1, p), rng.integers(-1, 2, p)) for _ in range(20)]
    for number, (a, s) in enumerate(cases):
        operands = field.padded(a, "<i2"), field.padded(s, "i1")
        expected = [field.padded(field.product(a, s), "<i2"), operands[1]]
        assert ours(*operands) == expected
        if number in (0, len(cases) - 1):
            assert twin(*operands) == expected
    assert ours.constant_time


def test_the_inverse_is_exact_and_constant_time(field):
    """Sparse operands take long runs of steps without a swap, which fill a jump's matrix."""
    p, rng = field.p, field.rng
    ours = field.routine("m4f", "invert_triple")
    cases = [field.monomial(degree) for degree in (0, 1, p // 2, p - 1)]
    cases += [field.monomial(0) - field.monomial(p - 1), *field.signs()[1:3]]
    cases += [rng.integers(-1, 2, p) * (rng.random(p) < density) for density in (0.01, 0.1, 1)]
    junk = b"\xc3" * len(field.padded(cases[0], "<i2"))
    for f in cases:
        inverse = ours(junk, field.padded(f, "i1"))[0]
        values = np.frombuffer(inverse, "<i2").astype(int)
        assert abs(values).max() <= field.k and not values[p:].any()
        assert (field.product(values[:p], 3 * f) == field.monomial(0)).all()
    assert ours.constant_time
    assert field.routine("ref", "invert_triple")(junk, field.padded(f, "i1"))[0] == inverse


def test_a_modulus_that_would_overflow_is_refused():
    with pytest.raises(PlanError, match="overflows"):
        render(857, 7879)


def test_the_bounds_cover_every_stage(field):
    bounds = Bounds(Transform(field.p, field.q))
    assert all(field.k < worst < 2**15 for _, worst in (*bounds.product(), *bounds.inversion()))
