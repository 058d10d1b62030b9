# SPDX-License-Identifier: MIT
"""NTTRU's NEON kernels against their portable twins, on AArch64 or under QEMU."""

from functools import partial
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

from gen_table.common.bounds import PlanError
from gen_table.nttru import neon
from tests.families.nttru.hostile import extremes

pytestmark = pytest.mark.thorough

N, Q, PACKED = 768, 7681, 1248
UNWRITTEN = np.full(N, 0x5555)
LIMIT = neon.worst_cases()["TRANSFORMED"]

# Which of ref's transformed values neon keeps in each place.
ORDER = [96 * group + 6 * k + row for group in range(8) for row in range(6) for k in range(16)]


def for_ref(transformed):
    return transformed[np.argsort(ORDER)] % Q


@pytest.fixture
def twins(on_aarch64):
    """Each calls a routine on arrays and bytes, and returns the first, which alone may change."""

    def call(impl, name, *arguments, **options):
        routine = on_aarch64(f"ntru_m4_nttru_{impl}_{name}")
        given = [a if isinstance(a, bytes) else a.astype("<i2").tobytes() for a in arguments]
        first, *others = routine(*given, **options)
        assert others == given[1:]
        both.value = routine.value
        return first if isinstance(arguments[0], bytes) else np.frombuffer(first, "<i2").astype(int)

    return (both := SimpleNamespace(neon=partial(call, "neon"), ref=partial(call, "ref")))


def require_same(ours, theirs):
    assert abs(ours).max() <= LIMIT and np.array_equal(for_ref(ours), theirs % Q)


def require_equal(twins, name, *arguments, **options):
    assert np.array_equal(twins.neon(name, *arguments, **options), twins.ref(name, *arguments))


def test_transforms(twins):
    for a in extremes(neon.SMALL):
        require_same(twins.neon("ntt", a), twins.ref("ntt", a))
    for a in [*extremes(LIMIT), *extremes(8191), *extremes(Q // 2)]:
        ours = twins.neon("inverse_ntt", a)
        assert abs(ours).max() <= neon.worst_cases()["COEFFICIENT"]
        assert np.array_equal(ours % Q, twins.ref("inverse_ntt", for_ref(a)) % Q)


def test_products_and_inverses(twins):
    operands = extremes(LIMIT)
    for a, b in zip(operands * 2, operands + operands[::-1], strict=True):
        ours = twins.neon("mul_transformed", UNWRITTEN, a, b)
        require_same(ours, twins.ref("mul_transformed", UNWRITTEN, for_ref(a), for_ref(b)))
    for a in operands:
        ours = twins.neon("invert_transformed", UNWRITTEN, a)
        assert twins.value == 0
        require_same(ours, twins.ref("invert_transformed", UNWRITTEN, for_ref(a)))


def test_any_one_zero_triple_is_noticed(twins):
    rng, order = np.random.default_rng(0), np.array(ORDER)
    for triple in range(N // 3):
        a = np.where(order // 3 == triple, rng.choice([-Q, 0, Q], N), 1 + order)
        twins.neon("invert_transformed", UNWRITTEN, a)
        assert twins.value & 0xFFFFFFFF == 0xFFFFFFFF, triple


def test_steps_on_single_coefficients(twins):
    for a, b in zip(extremes(LIMIT), extremes(LIMIT - 1), strict=True):
        require_equal(twins, "add_transformed", a, b)
    for i, m in enumerate(extremes(1)):
        require_equal(twins, "triple", m)
        require_equal(twins, "pack_3", bytes(N // 4), m, misalign={0: i % 16})
    for a in np.resize(np.arange(1 - Q, Q), (2 * Q // N + 1, N)):
        require_equal(twins, "centre_mod3", a)
    for data in bytes(range(128)) * 3, bytes(range(128, 256)) * 3, Random(0).randbytes(384):
        require_equal(twins, "sample_short", UNWRITTEN, data, misalign={1: 4})


def test_every_sum_is_packed_and_any_bytes_are_unpacked(twins):
    for i, a in enumerate(np.resize(np.arange(-2 * LIMIT, 2 * LIMIT + 1), (4 * LIMIT // N + 1, N))):
        ours = twins.neon("pack_q", bytes(PACKED), a, misalign={0: i % 16})
        assert ours == twins.ref("pack_q", bytes(PACKED), for_ref(a))
    strings = [bytes(PACKED), b"\xff" * PACKED, *map(Random(0).randbytes, [PACKED] * 14)]
    for offset, data in enumerate(strings):
        ours = twins.neon("unpack_q", UNWRITTEN, data, misalign={1: offset})
        require_same(ours, twins.ref("unpack_q", UNWRITTEN, data))


@pytest.mark.parametrize("layer", [1, 3, 5, 7])
def test_the_proof_misses_no_reduction_of_the_inverse(layer):
    with pytest.raises(PlanError):
        neon.inverse_bound(LIMIT, neon.INVERSE_REDUCES ^ 1 << layer)
