# SPDX-License-Identifier: MIT
"""Every product and inverse of NTRU, against the schoolbook rule."""

import itertools

import numpy as np
import pytest
from library import DISTINCT, NTRU, NTRU_TUNED
from twins import for_this_host

from gen_table.ntru.inversion import coset, subfield_degree
from harness.families.models.ntru import cyclic, mod_phi, signed

WHOLE, FIRST_HALF = 0, 1

# ref is the same code for every set, and slow.
REF = [impl for impl in NTRU if impl.portable and impl.scheme.params["NTRU_N"] in (509, 701)]
AVX2 = for_this_host("ntru")
each_implementation = pytest.mark.parametrize("impl", NTRU_TUNED + REF + AVX2, ids=str)
each_set = pytest.mark.parametrize("impl", DISTINCT + REF + AVX2, ids=str)


def pairs(s, first, second):
    """The portable twin is slow on the simulator, and has no edges."""
    if s.impl.portable:
        return [(first[at], second[at]) for at in (0, -1)]
    return list(itertools.product(first, second))


def check_secrecy(s, mul):
    if not s.impl.architecture:
        assert mul.constant_time and mul.wipes
        s.check_stack(mul, "dec")


@each_implementation
def test_general_product(s):
    mul = s.public("poly_mul")
    cases = pairs(s, s.residues(), s.residues())
    for a, b in [cases[0], cases[-1]] if s.impl in set(NTRU_TUNED) - set(DISTINCT) else cases:
        inputs = [s.poly(a), s.poly(b)]
        assert mul(s.junk(2), *inputs) == [s.poly(cyclic(a, b)), *inputs]
    check_secrecy(s, mul)


@each_implementation
def test_ternary_product(s):
    mul = s.public("poly_mul_ternary")
    for a, t in pairs(s, s.residues(), s.extremes([1, -1], [-1, 0, 1])):
        inputs = [s.poly(a), s.digits(t, 256)]
        assert mul(s.junk(2), *inputs) == [s.poly(cyclic(a, t)), *inputs]
    check_secrecy(s, mul)


@each_implementation
def test_ternary_product_with_matched_signs(s):
    """Every term of one coefficient has the same sign and the greatest size."""
    mul = s.public("poly_mul_ternary")
    t = s.rng.choice([-1, 1], s.n)
    for high, low in ((s.q // 2 - 1, s.q // 2), (s.q // 2, s.q // 2 - 1), (s.q - 1, 0), (0, -1)):
        a = np.where(t[::-1] > 0, high, low) % s.q
        assert mul(s.junk(2), s.poly(a), s.digits(t, 256))[0] == s.poly(cyclic(a, t))


@pytest.mark.parametrize("offset", range(4))
@pytest.mark.parametrize("impl", [impl for impl in NTRU if impl.base == "small"], ids=str)
def test_product_with_a_packed_operand(s, offset):
    """The last three coefficients take paths of their own, and pad bits must not count."""
    mul, size = s.private("mul_packed"), s.model.packq_bytes
    lone = [(s.q - 1) * (np.arange(s.n) == place) for place in (0, *range(s.n - 5, s.n))]
    for a, b in zip([*s.residues(), *lone], itertools.cycle(s.residues()[::-3])):
        fields = sum(int(c) << s.model.log_q * i for i, c in enumerate([*a[:-1], 15]))
        packed = (fields % 256**size).to_bytes(size, "little")
        got = mul(s.poly(b), packed, int(a[-1]), misalign={1: offset})
        assert got == [s.poly(cyclic(a, b)), packed]
    s.check_path(mul)


def symmetric(s, a):
    """The symmetric polynomial with the same first half."""
    positions = np.arange(s.n)
    return np.resize(a, s.n)[np.minimum(positions, s.n - positions)]


def uses_symmetry(s):
    return s.impl.base not in ("small", "avx2")


def inverts_by_steps(s):
    return uses_symmetry(s) and not s.impl.portable


def skip_without_product(s, modulus):
    if modulus == 2 and inverts_by_steps(s):
        pytest.skip("its inverse needs no product mod 2")


def skip_in_small(s):
    if s.impl.base == "small":
        pytest.skip("it makes keys without this")


@each_set
def test_symmetric_product(s):
    if not uses_symmetry(s):
        pytest.skip("it makes keys by whole products")
    mul = s.private("mul_q_symmetric")
    operands = [symmetric(s, a) for a in s.residues()]
    for a, b in pairs(s, operands, operands):
        got, kept = mul(s.poly(b), s.poly(a))
        r = np.frombuffer(got, "<u2").astype(int)
        assert kept == s.poly(a) and got == s.poly(r[: s.n])
        assert (mod_phi(r[: s.n], s.q) == mod_phi(cyclic(a, b), s.q)).all()
    s.check_path(mul)


@each_set
def test_product_of_two_ternaries(s):
    skip_in_small(s)
    mul = s.private("mul_small")
    for f, g in pairs(s, s.ternaries(), s.ternaries()):
        assert mul(s.junk(2), s.digits(f), s.digits(g), WHOLE)[0] == s.poly(cyclic(f, g))
    s.check_path(mul)


@pytest.mark.parametrize("extent", [WHOLE, FIRST_HALF])
@each_set
def test_small_product_whose_first_operand_has_n_digits(s, extent):
    skip_in_small(s)
    mul = s.private("mul_small")
    needed = s.n + 1 if extent == FIRST_HALF else None
    cases = itertools.product(s.extremes([1, -1], [-1, 0, 1]), s.ternaries()[-2:])
    norms = [(np.roll(t[::-1], 1), t) for t in s.ternaries()]
    for f, g in norms if extent == FIRST_HALF else cases:
        got = mul(s.junk(2), s.digits(f), s.digits(g), extent)[0]
        assert got[:needed] == s.poly(cyclic(f, g))[:needed]
    s.check_path(mul)


@pytest.mark.parametrize("extent", [WHOLE, FIRST_HALF])
@pytest.mark.parametrize(("modulus", "limit"), [(2, 2), (3, 3), (8, 8), (8, 2)])
@each_set
def test_product_of_digits(s, modulus, limit, extent):
    skip_without_product(s, modulus)
    mul = s.private(f"mul_mod{modulus}" + "_bits" * (limit < modulus))
    operands = [s.extremes([bound - 1, 0, 1], bound) for bound in (modulus, limit)]
    needed = None
    if extent == FIRST_HALF:
        needed, operands = (s.n + 1) // 2, [[symmetric(s, a) for a in each] for each in operands]
    for a, b in pairs(s, *operands):
        got = mul(s.digits([0]), s.digits(a, modulus), s.digits(b, modulus), extent)[0]
        assert got[:needed] == s.digits(cyclic(a, b), modulus)[:needed]
        assert max(got) < modulus and not any(got[s.n :])
    s.check_path(mul)


@pytest.mark.parametrize("overwritten", [1, 2])
@pytest.mark.parametrize("modulus", [2, 3, 8])
@each_set
def test_product_of_digits_over_an_operand(s, modulus, overwritten):
    skip_without_product(s, modulus)
    mul = s.private(f"mul_mod{modulus}")
    a, b = s.rng.integers(modulus, size=(2, s.n))
    operands = s.digits(a, modulus), s.digits(b, modulus)
    got = mul(operands[overwritten - 1], *operands, WHOLE, same={0: overwritten})[0]
    assert got == s.digits(cyclic(a, b), modulus)


@each_set
def test_conjugates_of_symmetric_polynomials(s):
    mirror, conjugate = s.private("mirror"), s.private("conjugate")
    positions = np.arange(s.n)
    half = s.rng.integers(256, size=s.n)
    a = symmetric(s, half)
    assert mirror(s.digits(half, 256)) == [s.digits(a, 256)]
    for k in (2, s.n // 2, s.n - 1, *range(1, s.n, 37)):
        got = conjugate(s.digits([1] * s.n), s.digits(a, 256), (k << 32) // s.n + 1)[0]
        assert got == s.digits(a[k * positions % s.n], 256)


@each_set
def test_four_coefficients(s):
    four, room = s.private("four_coefficients"), s.sizes["PADDED_N"]
    operands = s.extremes([2, 0, 1], 3)
    for a, b in itertools.product(operands, operands):
        cycle = b[np.arange(-room, 4) % s.n]
        got = four(bytes(8), s.digits(a), bytes(cycle.tolist()))[0]
        assert np.frombuffer(got, "<u2").tolist() == cyclic(a, b)[:4].tolist()
    s.check_path(four)


def is_one(a, modulus):
    return mod_phi(a, modulus).tolist() == [1] + [0] * (len(a) - 1)


@pytest.mark.parametrize("p", [2, 3])
@each_set
def test_inverse_in_the_subfield(s, p):
    if p == 2 and inverts_by_steps(s):
        pytest.skip("its inverse mod 2 needs no subfield")
    skip_in_small(s)
    invert, degree = s.private("invert_in_subfield"), subfield_degree(s.n)
    periods = np.array([np.isin(range(s.n), coset(s.n, degree, j)) for j in range(degree)], int)
    constants = np.outer(range(p), np.ones(degree, int))
    for a in [*constants, *np.eye(degree, dtype=int), *s.rng.integers(p, size=(30, degree))]:
        r = np.frombuffer(invert(bytes(a.tolist()), p)[0], "u1")
        assert max(r) < p
        assert is_one(cyclic(a @ periods, r @ periods), p) if a.any() else not r.any()
    s.check_path(invert)


def powers_of_y(s):
    """Each power of x + 1/x, mod 2, below the degree that Phi has in it."""
    power = np.eye(1, s.n, dtype=int)[0]
    for _ in range(s.n // 2):
        yield power
        power = np.roll(power, 1) ^ np.roll(power, -1)


@each_set
def test_inverse_mod_2_by_division_steps(s):
    """Operands of a low degree in x + 1/x, and their inverses, have the longest quotients."""
    if not inverts_by_steps(s):
        pytest.skip("it inverts by norms")
    invert, powers = s.private("invert_mod2"), list(powers_of_y(s))
    sparse = [powers[k] ^ low * powers[0] for k in (0, 1, 2, 31, 32, 33, -2, -1) for low in (0, 1)]
    for a in [*sparse, *(symmetric(s, a) for a in s.extremes([1, 0], 2))]:
        r = np.frombuffer(invert(s.junk(1), s.digits(a, 2))[0], "u1")
        assert max(r) < 2 and not r[s.n :].any()
        assert is_one(cyclic(a, r[: s.n]), 2) if mod_phi(a, 2).any() else not r.any()
        back = np.frombuffer(invert(s.junk(1), r.tobytes())[0], "u1")[: s.n].astype(int)
        assert (mod_phi(back, 2) == mod_phi(a, 2)).all()
    s.check_path(invert)


@each_set
def test_inverse_mod_3(s):
    invert = s.private("invert_mod3")
    for f in s.ternaries()[-2:] if s.impl.portable else s.ternaries():
        norm = cyclic(f, np.roll(np.resize(f, s.n)[::-1], 1))[: (s.n + 1) // 2]
        r = np.frombuffer(invert(s.digits(norm), s.digits(f))[0], "u1")
        assert not r[s.n - 1 :].any()
        assert is_one(cyclic(f, signed(r[: s.n])), 3) if f.any() else not r.any()
    s.check_path(invert)


@each_set
def test_inverse_mod_q(s):
    invert = s.private("invert_mod_q")
    operands = [symmetric(s, a) if uses_symmetry(s) else a for a in s.residues()]
    units = [a for a in operands if mod_phi(a, 2).any()]
    for a in units[-2:] if s.impl.portable else [*units, np.zeros(s.n, int)]:
        r = np.frombuffer(invert(s.poly(a), s.junk(2))[0], "<u2")
        assert not r[s.n :].any()
        assert is_one(cyclic(a, r[: s.n]), s.q) if a.any() else not r.any()
    s.check_path(invert)
