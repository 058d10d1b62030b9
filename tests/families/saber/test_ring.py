# SPDX-License-Identifier: MIT
"""Saber's products and encodings, against their twins and plain convolution."""

import numpy as np
import pytest
from library import TUNED
from twins import Twins

from gen_table.common.bounds import PlanError
from gen_table.saber import m4f

N = 256


def pack(values, width):
    bits = np.asarray(values).reshape(-1, 1) >> np.arange(width) & 1
    return np.packbits(bits.astype("u1"), bitorder="little").tobytes()


def words(values):
    return np.asarray(values).astype("<i4").tobytes()


def dot(row, secrets):
    whole = sum(np.append(np.convolve(a, s), 0) for a, s in zip(row, secrets, strict=True))
    return whole[:N] - whole[N:]


class Ring(Twins):
    def __init__(self, impl):
        super().__init__(impl)
        params = impl.scheme.params
        self.rank, self.mu, self.tau = (params[f"SABER_{key}"] for key in ("RANK", "MU", "TAU"))
        self.rng = np.random.default_rng(self.rank)

    def signs(self):
        """Constant, which gives the largest coefficients; by quarters, which gives the largest
        values in the unreduced layers; alternating; random."""
        quarters = [np.repeat(signs, N // 4) for signs in ([1, -1, 1, -1], [1, 1, -1, 1])]
        others = [1 - 2 * (np.arange(N) % 2), self.rng.choice([-1, 1], N)]
        return [np.full(N, 1), np.full(N, -1), *quarters, *others]

    def operands(self, width, rows):
        """Entries at the ends of their range times secrets at the ends of theirs, then any."""
        top, most, shape = 1 << width - 1, self.mu // 2, (rows, self.rank, N)
        for a in self.signs():
            for s in self.signs():
                entry = np.where(a > 0, top - 1, -top)
                yield np.broadcast_to(entry, shape), np.broadcast_to(most * s, shape[1:])
        for _ in range(4):
            yield self.rng.integers(-top, top, shape), self.rng.integers(-most, most + 1, shape[1:])


@pytest.fixture(params=[impl for impl in TUNED if impl.scheme.family == "saber"], ids=str)
def ring(request):
    return Ring(request.param)


@pytest.mark.parametrize(("name", "width"), [("matrix_vector", 13), ("inner_product", 10)])
def test_products_are_exact_and_constant_time(ring, name, width):
    ours, twin = ring.private(name), ring.twin(name)
    for rows, secrets in ring.operands(width, ring.rank if name == "matrix_vector" else 1):
        operands = pack(rows, width), pack(secrets, 4)
        expected = [words([dot(row, secrets) for row in rows]), *operands]
        junk = b"\xc3" * len(expected[0])
        assert ours(junk, *operands) == twin(junk, *operands) == expected

    ours(junk, operands[0], b"\x88" * len(operands[1]))  # a secret out of range
    assert ours.constant_time
    for offset in (1, 2, 3):
        assert ours(junk, *operands, misalign={1: offset, 2: offset}) == expected


def test_an_entry_is_transformed_alike_in_place(ring):
    for rows, _ in list(ring.operands(13, 1))[::5]:
        entry = rows[0][0]
        spread = b"".join(pack(part, 13).rjust(N, b"\xc3") for part in np.split(entry, 4))
        for find in (ring.private, ring.twin):
            stored, _ = find("transform_stored")(bytes(4 * N), pack(entry, 13))
            assert find("transform_q")(spread) == [stored]


def test_transforms_are_residues_within_their_bounds(ring):
    bounds = m4f.worst_cases(ring.rank, ring.mu)
    roots = [sign * m4f.node(k) for k in range(32, 64) for sign in (1, -1)]
    powers = np.array([[pow(root, m, m4f.PRIME) for m in range(64)] for root in roots])
    for name, step, width, ends in [
        ("transform_stored", "13-bit entry", 13, (4095, -4096)),
        ("transform_p", "10-bit entry", 10, (511, -512)),
        ("transform_small", "secret", 4, (ring.mu // 2, -ring.mu // 2)),
    ]:
        routine = ring.private(name)
        for signs in ring.signs():
            values = np.where(signs > 0, *ends)
            found = np.frombuffer(routine(bytes(4 * N), pack(values, width))[0], "<i4")
            assert not ((found - (powers @ values.reshape(64, 4)).ravel()) % m4f.PRIME).any()
            assert abs(found).max() <= bounds[step]


def test_a_set_too_large_for_the_prime_is_refused():
    with pytest.raises(PlanError, match="largest coefficient"):
        m4f.worst_cases(rank=4, mu=8)


def test_the_sampler_takes_every_group_of_bits_at_every_place(ring):
    routine, half = ring.private("sample_small"), ring.mu // 2
    groups = np.arange(8 << ring.mu) // 8
    for chosen in (*groups.reshape(-1, N), ring.rng.integers(0, 1 << ring.mu, N)):
        bits = chosen.reshape(-1, 1) >> np.arange(ring.mu) & 1
        expected = pack(bits[:, :half].sum(1) - bits[:, half:].sum(1), 4)
        assert routine(bytes(N // 2), pack(chosen, ring.mu))[0] == expected
    assert routine.constant_time


def test_encodings_follow_their_formulas(ring):
    def output(name, size, *inputs):
        return ring.private(name)(b"\xc3" * size, *inputs)[0]

    s = ring.rng.integers(-(ring.mu // 2), ring.mu // 2 + 1, N)
    assert output("pack_small", 416, pack(s, 4)) == pack(s, 13)
    assert output("unpack_small", N // 2, pack(s, 13)) == pack(s, 4)

    drop = 10 - ring.tau
    for low in np.arange(1024).reshape(-1, N):
        v = low + 1024 * ring.rng.integers(-12288, 12288, N)
        m, c = ring.rng.integers(0, 2, N), ring.rng.integers(0, 1 << ring.tau, N)
        assert output("pack_rounded", 320, words(v)) == pack((v + 4) >> 3, 10)
        hidden = pack((v + 4 - 512 * m) >> drop, ring.tau)
        assert output("pack_message", len(hidden), words(v), pack(m, 1)) == hidden
        found = pack((v + 260 - (1 << drop - 1) - (c << drop)) >> 9, 1)
        assert output("recover_message", 32, words(v), pack(c, ring.tau)) == found
