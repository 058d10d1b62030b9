"""NTRU's word-wide routines between the products, against their portable twins."""

import numpy as np
import pytest
from library import DISTINCT, NtruSet

pytestmark = pytest.mark.parametrize("impl", DISTINCT, ids=str)


def compare(s, name, cases, *, misalign=(), verdict=False):
    """With `verdict`, only zero or non-zero counts, and the outputs only if it is zero."""
    tuned, twin = s.private(name), s.twin(name)
    verdicts = set()
    for arguments in cases:
        got, expected = tuned(*arguments, misalign=misalign), twin(*arguments)
        if verdict:
            assert bool(tuned.value) == bool(twin.value)
            verdicts.add(bool(twin.value))
        assert got == expected or (verdict and twin.value)
    assert tuned.constant_time
    assert not verdict or verdicts == {False, True}


def byte_strings(s, size):
    every_byte = [bytes((start + i) % 256 for i in range(size)) for start in (0, 100, 200)]
    return [bytes(size), b"\xff" * size, *every_byte, *(s.rng.bytes(size) for _ in range(4))]


@pytest.mark.parametrize("offset", range(4))
def test_encodings(impl, offset):
    s = NtruSet(impl)
    packed3, packedq = s.model.pack3_bytes, s.model.packq_bytes
    for name, size, values in (
        ("pack3", packed3, map(s.digits, s.ternaries())),
        ("packq", packedq, map(s.poly, s.residues())),
    ):
        compare(s, name, [(b"\xc3" * size, value) for value in values], misalign={0: offset})
    for name, size, width in (
        ("unpack3", packed3, 1),
        ("unpackq", packedq, 2),
        ("sample_iid", s.n - 1, 1),
    ):
        cases = [(s.junk(width), data) for data in byte_strings(s, size)]
        compare(s, name, cases, misalign={1: offset})


@pytest.mark.parametrize("sign", [1, -1])
def test_lift(impl, sign):
    s = NtruSet(impl)
    ternaries = [*s.ternaries(), [1], [-1]]  # each value of m(1) mod 3
    cases = [(s.poly(a), s.digits(m), sign) for a in s.residues()[::3] for m in ternaries]
    compare(s, "add_lift", cases)


def test_centring_of_every_residue(impl):
    s = NtruSet(impl)
    ramps = [np.arange(start, start + s.n) for start in range(0, s.q, s.n - 4)]
    # Neighbours share a multiplication, so each residue also meets those that carry most and least.
    mixed = [
        np.where(np.arange(s.n) % 2, ramp, neighbour)
        for ramp in (np.arange(s.n) // 2 + s.q // 2 - s.n // 4, np.arange(s.n) // 2 - s.n // 4)
        for neighbour in (0, s.q // 2 - 1, s.q // 2)
    ]
    compare(s, "centred_mod3", [(s.junk(1), s.poly(a)) for a in ramps + mixed + s.residues()])


def test_widening(impl):
    s = NtruSet(impl)
    if impl.base == "ntt":
        pytest.skip("the NTT reads bytes")
    widen = s.private("from_ternary")
    for t in s.extremes([1, -1, 0], [-1, 0, 1]):
        for minus_one in (2, 255):
            wide, _ = widen(s.junk(2), s.digits(t, minus_one + 1))
            assert wide == np.pad(t, (0, s.sizes["PADDED_N"] - s.n)).astype("<i2").tobytes()
    assert widen.constant_time


def test_correlation(impl):
    s = NtruSet(impl)
    if not s.model.hrss:
        pytest.skip("only HRSS keys need it")
    make_positive = s.private("make_correlation_positive")
    borderline = [np.pad(t, (s.n - 3, 1)) for t in ([1, -1], [-1, -1], [0, 1])]
    for t in s.ternaries() + borderline:
        signs = np.where(np.arange(s.n) % 2, 1, -1) if t[:-1] @ t[1:] < 0 else 1
        assert make_positive(s.digits(t)) == [s.digits(t * signs)]
    assert make_positive.constant_time


def test_reduction_mod_phi(impl):
    s = NtruSet(impl)
    cases = [(s.digits(np.append(t[:-1], last)),) for t in s.ternaries() for last in range(3)]
    compare(s, "reduce_to_ternary", cases)


def test_ternary_check(impl):
    s = NtruSet(impl)
    good = [t + constant for t in s.ternaries() for constant in (0, 1, s.q // 2, s.q - 1)]
    bad = [
        np.where(np.arange(s.n) == position, value, s.ternaries()[-1])
        for position in (0, 1, 2, 3, s.n - 2)
        for value in (-2, *(1 << bit for bit in range(1, s.model.log_q)))
    ]
    compare(s, "read_ternary", [(s.junk(1), s.poly(a)) for a in good + bad], verdict=True)


def test_weight_check(impl):
    s = NtruSet(impl)
    half = s.model.weight // 2
    if s.model.hrss:
        pytest.skip("HRSS has no fixed weight")
    counts = [(half + i, half + j) for i in range(-2, 3) for j in range(-2, 3)]
    counts += [(0, 0), (s.n - 1, 0), (0, s.n - 1)]
    cases = [
        (s.digits(s.rng.permutation([1] * ones + [2] * twos + [0] * (s.n - 1 - ones - twos))),)
        for ones, twos in counts
    ]
    compare(s, "weight_error", cases, verdict=True)
