"""Every product and inverse of NTRU, against the schoolbook rule."""

import itertools

import numpy as np
import pytest
from library import DISTINCT, NTRU, NTRU_TUNED, NtruSet, UntimedRoutine

from harness.families.models.ntru import cyclic, mod_phi, signed

WHOLE, FIRST_HALF = 0, 1

# ref is the same code for every set, and slow.
REF = [impl for impl in NTRU if impl.portable and impl.scheme.params["NTRU_N"] in (509, 701)]
each_implementation = pytest.mark.parametrize("impl", NTRU_TUNED + REF, ids=str)
each_set = pytest.mark.parametrize("impl", DISTINCT + REF, ids=str)


def runs(s, routine, first, second):
    """Pairs of operands, each with what is to multiply them. All pairs are checked, and enough of
    them are timed for every operand to occur. The portable twin is slow, and has no edges."""
    if s.impl.portable:
        return [(routine, first[at], second[at]) for at in (0, -1)]
    untimed, shorter = UntimedRoutine(routine.symbol, s.impl.scheme), min(len(first), len(second))
    return [
        (untimed if (i - j) % shorter else routine, a, b)
        for (i, a), (j, b) in itertools.product(enumerate(first), enumerate(second))
    ]


@each_implementation
def test_general_product(impl):
    s = NtruSet(impl)
    mul = s.public("poly_mul")
    cases = runs(s, mul, s.residues(), s.residues())
    for run, a, b in cases if impl in DISTINCT + REF else [cases[0], cases[-1]]:
        inputs = [s.poly(a), s.poly(b)]
        assert run(s.junk(2), *inputs) == [s.poly(cyclic(a, b)), *inputs]
    assert mul.constant_time and mul.wipes
    s.check_stack(mul, "dec")


@each_implementation
def test_ternary_product(impl):
    s = NtruSet(impl)
    mul = s.public("poly_mul_ternary")
    for run, a, t in runs(s, mul, s.residues(), s.extremes([1, -1], [-1, 0, 1])):
        inputs = [s.poly(a), s.digits(t, 256)]
        assert run(s.junk(2), *inputs) == [s.poly(cyclic(a, t)), *inputs]
    assert mul.constant_time and mul.wipes
    s.check_stack(mul, "dec")


@each_implementation
def test_ternary_product_with_matched_signs(impl):
    """Every term of one coefficient has the same sign and the greatest size."""
    s = NtruSet(impl)
    mul = s.public("poly_mul_ternary")
    t = s.rng.choice([-1, 1], s.n)
    for high, low in ((s.q // 2 - 1, s.q // 2), (s.q // 2, s.q // 2 - 1), (s.q - 1, 0), (0, -1)):
        a = np.where(t[::-1] > 0, high, low) % s.q
        assert mul(s.junk(2), s.poly(a), s.digits(t, 256))[0] == s.poly(cyclic(a, t))


@each_set
def test_product_of_two_ternaries(impl):
    s = NtruSet(impl)
    mul = s.private("mul_small")
    for run, f, g in runs(s, mul, s.ternaries(), s.ternaries()):
        assert run(s.junk(2), s.digits(f), s.digits(g))[0] == s.poly(cyclic(f, g))
    assert mul.constant_time


@pytest.mark.parametrize(
    ("modulus", "extent"), [(2, WHOLE), (2, FIRST_HALF), (3, WHOLE), (3, FIRST_HALF), (8, WHOLE)]
)
@each_set
def test_product_of_digits(impl, modulus, extent):
    s = NtruSet(impl)
    mul = s.private(f"mul_mod{modulus}")
    operands = s.extremes([modulus - 1, 0, 1], modulus)
    needed = (s.n + 1) // 2 if extent == FIRST_HALF else None
    for run, a, b in runs(s, mul, operands, operands):
        got = run(s.digits([0]), s.digits(a, modulus), s.digits(b, modulus), extent)[0]
        assert got[:needed] == s.digits(cyclic(a, b), modulus)[:needed]
        assert max(got) < modulus and not any(got[s.n :])
    assert mul.constant_time


@each_set
def test_conjugates_of_symmetric_polynomials(impl):
    s = NtruSet(impl)
    mirror, conjugate = s.private("mirror"), s.private("conjugate")
    positions = np.arange(s.n)
    half = s.rng.integers(256, size=s.n)
    a = half[np.minimum(positions, s.n - positions)]
    assert mirror(s.digits(half, 256)) == [s.digits(a, 256)]
    for k in (1, 2, s.n // 2, s.n - 1, *map(int, s.rng.integers(1, s.n, size=8))):
        got = conjugate(s.digits([0]), s.digits(a, 256), (k << 32) // s.n + 1)[0]
        assert got == s.digits(a[k * positions % s.n], 256)


def is_one(a, modulus):
    return mod_phi(a, modulus).tolist() == [1] + [0] * (len(a) - 1)


@each_set
def test_inverse_mod_3(impl):
    s = NtruSet(impl)
    invert = s.private("invert_mod3")
    for f in s.ternaries()[-2:] if impl.portable else s.ternaries():
        r = np.frombuffer(invert(s.junk(1), s.digits(f))[0], "u1")
        assert not r[s.n - 1 :].any()
        assert is_one(cyclic(f, signed(r[: s.n])), 3) if f.any() else not r.any()
    assert invert.constant_time


@each_set
def test_inverse_mod_q(impl):
    s = NtruSet(impl)
    invert = s.private("invert_mod_q")
    units = [a for a in s.residues() if mod_phi(a, 2).any()]
    for a in units[-2:] if impl.portable else [*units, np.zeros(s.n, int)]:
        r = np.frombuffer(invert(s.junk(2), s.poly(a))[0], "<u2")
        assert not r[s.n :].any()
        assert is_one(cyclic(a, r[: s.n]), s.q) if a.any() else not r.any()
    assert invert.constant_time
