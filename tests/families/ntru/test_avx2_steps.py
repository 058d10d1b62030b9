"""NTRU's AVX2 routines, all but the products mod q, against their portable twins on this CPU."""

import ctypes
import hashlib
import itertools

import numpy as np
import pytest
from library import HostRoutine, NtruSet, host_library

from harness.project import manifest, processor

IMPLS = [i for i in manifest.host_implementations("x86_64") if i.scheme.family == "ntru"]

pytestmark = pytest.mark.skipif(not processor.runs(IMPLS[0]), reason="this CPU cannot run avx2")

WHOLE, FIRST_HALF = 0, 1


class NativeSet(NtruSet):
    def _routine(self, symbol):
        return HostRoutine(symbol)

    def compare(self, name, cases, **options):
        tuned, twin = self.private(name), self.twin(name)
        for arguments in cases:
            assert tuned(*arguments, **options) == twin(*arguments, **options), name

    def byte_strings(self, size):
        ramps = [bytes((start + i) % 256 for i in range(size)) for start in (0, 100, 200)]
        return [bytes(size), b"\xff" * size, *ramps, *(self.rng.bytes(size) for _ in range(4))]

    def operands(self, modulus):
        values = self.extremes([modulus - 1, 1], modulus)
        pairs = [*itertools.product(values[:2], repeat=2), *itertools.pairwise(values[1:])]
        pairs.append((values[-1], self.rng.choice(modulus, self.n)))
        return [(self.digits(a, modulus), self.digits(b, modulus)) for a, b in pairs]


@pytest.fixture(params=IMPLS, ids=str)
def s(request):
    return NativeSet(request.param)


@pytest.mark.parametrize("modulus", [2, 3, 8])
def test_products(s, modulus):
    tuned, twin = s.private(f"mul_mod{modulus}"), s.twin(f"mul_mod{modulus}")
    half = (s.n + 1) // 2
    for a, b in s.operands(modulus):
        expected = twin(s.junk(1), a, b, WHOLE)
        assert tuned(s.junk(1), a, b, WHOLE) == expected
        for operand in (1, 2):
            assert tuned(s.junk(1), a, b, WHOLE, same={0: operand})[0] == expected[0]
        if modulus != 8:
            got = tuned(s.junk(1), a, b, FIRST_HALF)[0]
            assert (got[:half], got[s.n :]) == (expected[0][:half], expected[0][s.n :])


def test_symmetric_polynomials(s):
    a = s.digits(s.rng.integers(256, size=s.n), 256)
    s.compare("mirror", [(a,)])
    (symmetric,) = s.twin("mirror")(a)
    strides = [(k << 32) // s.n + 1 for k in (*range(1, s.n, 37), 2, s.n - 1)]
    s.compare("conjugate", [(s.digits([1] * s.n), symmetric, stride) for stride in strides])


@pytest.mark.parametrize("offset", [0, 1])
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


def test_unpacking_of_every_byte(s):
    """Six neighbours use different lanes."""
    size = s.model.pack3_bytes
    s.compare("unpack3", [(s.junk(1), bytes([byte]) * size) for byte in range(256)])


@pytest.mark.parametrize("sign", [1, -1])
def test_lift(s, sign):
    ternaries = [*s.ternaries(), [1], [-1]]  # each value of m(1) mod 3
    cases = [(s.poly(a), s.digits(m), sign) for a in s.residues()[::3] for m in ternaries]
    s.compare("add_lift", cases)


def test_reductions_mod_3(s):
    ramps = [np.arange(start, start + s.n) for start in range(0, s.q, s.n)]
    cases = [(s.junk(1), s.poly(a)) for a in ramps + s.residues()]
    s.compare("centred_mod3", cases)
    s.compare("centred_mod3", cases, same={0: 1})
    s.compare("reduce_to_ternary", [(s.digits(a),) for a in s.extremes([2, 1, 0], 3)])


def test_reading_ternary_polynomials(s):
    tuned = s.private("read_ternary")
    for t, last in zip(s.ternaries(), itertools.cycle([0, 1, s.q - 1, s.q // 2])):
        assert tuned(s.junk(1), s.poly(t + last))[0] == s.digits(t)
        assert not tuned.value
    for place, wrong in zip(range(s.n), itertools.cycle([2, -2, 255, 256, s.q // 2])):
        t = tuned(s.junk(1), s.poly(wrong * (np.arange(s.n) == place)))[0]
        assert tuned.value
        assert max(t) <= 2 and not any(t[s.n - 1 :])


@pytest.mark.parametrize("impl", [i for i in IMPLS if "hps" in i.scheme.name], ids=str)
def test_fixed_weight(impl):
    s = NativeSet(impl)
    tuned, twin, weight = (
        s.private("sample_fixed"),
        s.twin("sample_fixed"),
        s.private("weight_error"),
    )
    for scratch in s.byte_strings(4 * ((s.n + 14) // 16 * 16 + 8)):
        t = tuned(s.junk(1), scratch)[0]
        assert t == twin(s.junk(1), scratch)[0]
    t = np.frombuffer(t, "u1")[: s.n - 1]
    places = [np.flatnonzero(t == digit)[end] for digit in range(3) for end in (0, -1)]
    for place, change in itertools.product(places, range(3)):
        weight(s.digits(t + change * (np.arange(s.n - 1) == place)))
        assert bool(weight.value) == bool(change)


@pytest.mark.parametrize("rows", [leaf << k for leaf in (4, 5, 6, 7) for k in range(1, 6)])
def test_sort(rows):
    rng, count = np.random.default_rng(rows), 8 * rows
    extremes = [-(2**31), -1, 0, 2**31 - 1]
    room = np.zeros(count + 8, "i4")
    words = room[-room.ctypes.data % 32 // 4 :][:count]
    for values in (
        np.arange(count),
        -np.arange(count),
        rng.choice(extremes, count),
        *(rng.integers(-(2**31), 2**31, count) for _ in range(20)),
    ):
        words[:] = values
        host_library().ntru_m4_sort_columns(
            ctypes.c_void_p(words.ctypes.data), ctypes.c_size_t(rows)
        )
        assert np.array_equal(words.reshape(rows, 8).T.ravel(), np.sort(values))


def test_keccak():
    keccak = ctypes.addressof(ctypes.c_char.in_dll(host_library(), "ntru_m4_keccak_x86_64"))
    sha3, rng = HostRoutine("ntru_m4_sha3_256"), np.random.default_rng(0)
    for size in (1, 8, 135, 136, 137, 1000):
        message = rng.bytes(size)
        digest, _ = sha3(keccak, bytes(32), message, size, misalign={1: 1, 2: 3})
        assert digest == hashlib.sha3_256(message).digest()
