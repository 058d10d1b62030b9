"""NTTRU's NEON kernels against their portable twins, on AArch64 or under QEMU."""

import random
import struct

import pytest

from gen_table import neon
from gen_table.ntt.plan import PlanError

pytestmark = pytest.mark.thorough

N, Q, PACKED = 768, 7681, 1248
LIMIT = neon.worst_cases()["TRANSFORMED"]

# Which of ref's transformed values neon keeps in each place.
ORDER = [96 * group + 6 * k + row for group in range(8) for row in range(6) for k in range(16)]


def poly(values):
    return struct.pack(f"<{N}h", *values)


def values(data):
    return list(struct.unpack(f"<{N}h", data))


def residues(numbers):
    return [x % Q for x in numbers]


def for_ref(transformed):
    return [x % Q for _, x in sorted(zip(ORDER, transformed, strict=True))]


def extremes(limit, count=8):
    """Signs that make the sums of each layer add up, then random signs, then random values."""
    rng = random.Random(limit)
    for sign in limit, -limit:
        yield [sign] * N
        for run in 1, 2, 4, 16, 48, 96, 192, 384:
            yield [-sign if i // run % 2 else sign for i in range(N)]
    for _ in range(count):
        yield rng.choices([-limit, limit], k=N)
        yield rng.choices(range(-limit, limit + 1), k=N)


def every(numbers):
    """Polynomials that hold all of these between them."""
    padded = [*numbers, *[0] * (N - 1)]
    return (padded[i : i + N] for i in range(0, len(numbers), N))


class Twins:
    def __init__(self, find):
        self._find = find

    def call(self, symbol, arguments, offsets=()):
        """Returns the first argument, which alone may change, and keeps the return value."""
        routine = self._find(f"ntru_m4_{symbol}")
        first, *others = routine(*arguments, misalign=dict(enumerate(offsets)))
        assert others == arguments[1:]
        self.value = routine.value
        return first

    def neon(self, name, *polys):
        return values(self.call(f"nttru_neon_{name}", [*map(poly, polys)]))

    def ref(self, name, *polys):
        return values(self.call(f"nttru_ref_{name}", [*map(poly, polys)]))


@pytest.fixture
def twins(on_aarch64):
    return Twins(on_aarch64)


UNWRITTEN = [0x5555] * N


def require_same(ours, theirs):
    assert max(map(abs, ours)) <= LIMIT
    assert for_ref(ours) == residues(theirs)


def test_ntt(twins):
    for a in extremes(neon.SMALL, 30):
        require_same(twins.neon("ntt", a), twins.ref("ntt", a))


def test_inverse_ntt(twins):
    for a in [*extremes(LIMIT, 30), *extremes(8191), *extremes(Q // 2)]:
        ours = twins.neon("inverse_ntt", a)
        assert max(map(abs, ours)) <= neon.worst_cases()["COEFFICIENT"]
        assert residues(ours) == residues(twins.ref("inverse_ntt", for_ref(a)))


def test_product(twins):
    operands = list(extremes(LIMIT))
    for a, b in zip(operands * 2, operands + operands[::-1], strict=True):
        ours = twins.neon("mul_transformed", UNWRITTEN, a, b)
        require_same(ours, twins.ref("mul_transformed", UNWRITTEN, for_ref(a), for_ref(b)))


def test_inversion(twins):
    for a in extremes(LIMIT):
        ours = twins.neon("invert_transformed", UNWRITTEN, a)
        assert twins.value == 0
        require_same(ours, twins.ref("invert_transformed", UNWRITTEN, for_ref(a)))


def test_any_one_zero_triple_is_noticed(twins):
    rng = random.Random(0)
    for triple in range(N // 3):
        a = [rng.choice([-Q, 0, Q]) if i // 3 == triple else 1 + i for i in ORDER]
        twins.neon("invert_transformed", UNWRITTEN, a)
        assert twins.value == -1, triple


def test_sum_and_triple(twins):
    for a, b in zip(extremes(LIMIT), extremes(LIMIT - 1), strict=True):
        assert twins.neon("add_transformed", a, b) == twins.ref("add_transformed", a, b)
    for a in extremes(1):
        assert twins.neon("triple", a) == twins.ref("triple", a)


def test_every_coefficient_is_centred(twins):
    for a in every(range(1 - Q, Q)):
        assert twins.neon("centre_mod3", a) == twins.ref("centre_mod3", a)


def test_every_sum_is_packed(twins):
    for i, a in enumerate(every(range(-2 * LIMIT, 2 * LIMIT + 1))):
        ours = twins.call("nttru_neon_pack_q", [bytes(PACKED), poly(a)], (i % 16, 0))
        assert ours == twins.call("nttru_ref_pack_q", [bytes(PACKED), poly(for_ref(a))])


def test_any_bytes_are_unpacked(twins):
    strings = [bytes(PACKED), b"\xff" * PACKED, *map(random.Random(0).randbytes, [PACKED] * 14)]
    for offset, data in enumerate(strings):
        ours, theirs = (
            values(twins.call(f"nttru_{name}_unpack_q", [poly(UNWRITTEN), data], (0, offset)))
            for name in ("neon", "ref")
        )
        require_same(ours, theirs)


def test_ternary_packing(twins):
    for i, m in enumerate(extremes(1)):
        ours = twins.call("nttru_neon_pack_3", [bytes(N // 4), poly(m)], (i % 16, 0))
        assert ours == twins.call("nttru_ref_pack_3", [bytes(N // 4), poly(m)])


def test_sampling(twins):
    for data in bytes(range(128)) * 3, bytes(range(128, 256)) * 3, random.Random(0).randbytes(384):
        ours = twins.call("nttru_neon_sample_short", [poly(UNWRITTEN), data], (0, 4))
        assert ours == twins.call("nttru_ref_sample_short", [poly(UNWRITTEN), data])


@pytest.mark.parametrize("layer", [1, 3, 5, 7])
def test_the_proof_misses_no_reduction_of_the_inverse(layer):
    with pytest.raises(PlanError):
        neon.inverse_bound(LIMIT, neon.INVERSE_REDUCES ^ 1 << layer)
