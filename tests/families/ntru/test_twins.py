# SPDX-License-Identifier: MIT
"""NTRU's word-wide and vector routines between the products, against their portable twins."""

from itertools import cycle, product

import numpy as np
import pytest
from library import DISTINCT
from twins import for_this_host

# kron has the same routines as tmvp.
THUMB = [impl for impl in DISTINCT if impl.base != "kron"]
pytestmark = pytest.mark.parametrize("impl", THUMB + for_this_host("ntru"), ids=str)


@pytest.mark.parametrize("offset", range(4))
def test_encodings(s, offset):
    packed3, packedq = s.model.pack3_bytes, s.model.packq_bytes
    for name, size, values in (
        ("pack3", packed3, map(s.digits, s.ternaries())),
        ("packq", packedq, map(s.poly, s.residues())),
    ):
        s.compare(name, [(b"\xc3" * size, value) for value in values], misalign={0: offset})
    for name, size, width in (
        ("unpack3", packed3, 1),
        ("unpackq", packedq, 2),
        ("sample_iid", s.n - 1, 1),
    ):
        cases = [(s.junk(width), data) for data in s.byte_strings(size)]
        s.compare(name, cases, misalign={1: offset})


def test_unpacking_of_every_byte_in_every_lane(s):
    s.compare("unpack3", [(s.junk(1), bytes([byte]) * s.model.pack3_bytes) for byte in range(256)])


@pytest.mark.parametrize("sign", [1, -1])
def test_lift(s, sign):
    ternaries = [*s.ternaries(), [1], [-1]]  # each value of m(1) mod 3
    cases = [(s.poly(a), s.digits(m), sign) for a in s.residues()[::3] for m in ternaries]
    s.compare("add_lift", cases)


def test_centring_of_every_residue(s):
    ramps = [np.arange(start, start + s.n) for start in range(0, s.q, s.n - 4)]
    # Neighbours share a multiplication, so each residue also meets those that carry most and least.
    mixed = [
        np.where(np.arange(s.n) % 2, ramp, neighbour)
        for ramp in (np.arange(s.n) // 2 + s.q // 2 - s.n // 4, np.arange(s.n) // 2 - s.n // 4)
        for neighbour in (0, s.q // 2 - 1, s.q // 2)
    ]
    cases = [(s.junk(1), s.poly(a)) for a in ramps + mixed + s.residues()]
    s.compare("centred_mod3", cases)
    s.compare("centred_mod3", cases, same={0: 1}, buffers=1)


def test_widening(s):
    if s.impl.base in ("ntt", "avx2"):
        pytest.skip("its products read bytes")
    widen = s.private("from_ternary")
    for t in s.extremes([1, -1, 0], [-1, 0, 1]):
        for minus_one in (2, 255):
            wide, _ = widen(s.junk(2), s.digits(t, minus_one + 1))
            assert wide == np.pad(t, (0, s.sizes["PADDED_N"] - s.n)).astype("<i2").tobytes()
    assert widen.constant_time


def test_correlation(s):
    if not s.model.hrss:
        pytest.skip("only HRSS keys need it")
    make_positive = s.private("make_correlation_positive")
    borderline = [np.pad(t, (s.n - 3, 1)) for t in ([1, -1], [-1, -1], [0, 1])]
    for t in s.ternaries() + borderline:
        signs = np.where(np.arange(s.n) % 2, 1, -1) if t[:-1] @ t[1:] < 0 else 1
        assert make_positive(s.digits(t)) == [s.digits(t * signs)]
    s.check_path(make_positive)


def test_reduction_mod_phi(s):
    cases = [(s.digits(np.append(t[:-1], last)),) for t in s.ternaries() for last in range(3)]
    s.compare("reduce_to_ternary", cases)


def test_ternary_check(s):
    good = [t + constant for t in s.ternaries() for constant in (0, 1, s.q // 2, s.q - 1)]
    bad = [
        np.where(np.arange(s.n) == position, value, s.ternaries()[-1])
        for position in (0, 1, 2, 3, s.n - 2)
        for value in (-2, *(1 << bit for bit in range(1, s.model.log_q)))
    ]
    s.compare("read_ternary", [(s.junk(1), s.poly(a)) for a in good + bad], verdict=True)
    read = s.private("read_ternary")
    for place, wrong in zip(range(s.n), cycle([2, -2, 255, 256, s.q // 2])):
        t, _ = read(s.junk(1), s.poly(wrong * (np.arange(s.n) == place)))
        assert read.value and max(t) <= 2 and not any(t[s.n - 1 :])


def test_weight_check(s):
    half = s.model.weight // 2
    if s.model.hrss:
        pytest.skip("HRSS has no fixed weight")
    counts = [(half + i, half + j) for i in range(-2, 3) for j in range(-2, 3)]
    counts += [(0, 0), (s.n - 1, 0), (0, s.n - 1)]
    cases = [
        (s.digits(s.rng.permutation([1] * ones + [2] * twos + [0] * (s.n - 1 - ones - twos))),)
        for ones, twos in counts
    ]
    valid = s.rng.permutation([1, 2] * half + [0] * (s.n - 1 - 2 * half))
    for digit, end, change in product(range(3), (0, -1), (1, 2)):
        place = np.flatnonzero(valid == digit)[end]
        cases.append((s.digits(valid + change * (np.arange(s.n - 1) == place)),))
    s.compare("weight_error", cases, verdict=True)
