# SPDX-License-Identifier: MIT
"""The split formulas, and the macros in chains that no set uses."""

import numpy as np
import pytest
from library import Routine

from gen_table.common.chains import Chain, ranked
from gen_table.common.modular import R
from gen_table.common.toom import LOSSLESS_3, SPLITS
from harness.families.models.ntru import cyclic
from harness.project.manifest import shared_includes
from harness.sim import SimError


def assemble(folder, chain, n, q, *options):
    source = folder / "chain.S"
    source.write_text(chain.assembly("mul", n, q, *options))
    return Routine("mul", [source], [f"-I{path}" for path in shared_includes()])


@pytest.mark.parametrize(("ways", "lost"), [(2, 0), (3, 1), (4, 3), (5, 3), (6, 4)])
def test_derived_formulas_give_the_product(ways, lost):
    split, rng = SPLITS[ways], np.random.default_rng(ways)
    blocks, vector = rng.integers(R, size=2 * ways - 1), rng.integers(R, size=ways)
    rows = np.zeros(ways, np.int64)
    for point in split.points:
        powers = np.array(point.powers(ways))
        product = (blocks @ split.filter(point)) * (vector[::-1] @ powers) % R
        rows += product * split.scale(point) * powers
    expected = np.convolve(blocks, vector, "valid")
    assert split.lost_bits == lost
    assert np.array_equal(rows % R, (expected << lost) % R)


def test_the_lossless_formula_gives_the_product():
    rng = np.random.default_rng(6)
    blocks, vector = rng.integers(R, size=5), rng.integers(R, size=3)
    rows = sum(
        (blocks @ t.matrix) * (vector @ t.vector) * np.array(t.rows) for t in LOSSLESS_3.terms
    )
    assert np.array_equal(rows, np.convolve(blocks, vector, "valid"))


@pytest.mark.parametrize(
    "chain",
    [
        *(Chain((2,), leaf) for leaf in (8, 10, 12, 14, 18, 20, 26, 28, 34, 38, 58)),
        *(Chain((first, inner), 12) for first in SPLITS for inner in (2, 3)),
        Chain((4, 2, 2, 2), 16),
        Chain((4, 3, 3), 20),
        *(Chain((2, 2), leaf) for leaf in (8, 10, 14, 16)),
        *(Chain((3, 3), 10, frozenset(places)) for places in ({0}, {1}, {0, 1})),
        Chain((4, 3, 3, 2), 10, frozenset({1, 2})),
        *(Chain((2, 2), leaf) for leaf in (7, 11, 57)),
        Chain((2, 2, 3), 9),
    ],
    ids=str,
)
def test_any_chain_is_exact_up_to_its_last_bit(tmp_path, chain):
    n, q = chain.size - 3, 1 << min(14, 16 - chain.lost_bits)
    mul, rng = assemble(tmp_path, chain, n, q), np.random.default_rng(n)
    operands = [np.full(n, q - 1), rng.choice([0, q - 1], n), rng.integers(q, size=n)]

    def padded(values):
        return np.pad(values % q, (0, 3)).astype("<u2").tobytes()

    for a in operands:
        for b in operands:
            assert mul(padded(b), padded(a)) == [padded(cyclic(a, b)), padded(a)]
    assert mul.constant_time


@pytest.mark.parametrize(
    "chain",
    [*(Chain((first,), 12) for first in SPLITS), Chain((3,), 12, frozenset({0})), Chain((4,), 19)],
    ids=str,
)
def test_a_chain_may_be_longer_than_the_arrays(tmp_path, chain):
    n, q, rng = chain.size - 7, 2048, np.random.default_rng(chain.size)
    mul = assemble(tmp_path, chain, n, q, f"room={n + 1}")
    a, b = rng.integers(q, size=(2, n))

    def padded(values):
        return np.append(values % q, 0).astype("<u2").tobytes()

    assert mul(padded(b), padded(a)) == [padded(cyclic(a, b)), padded(a)]


def test_assembler_refuses_a_chain_that_loses_too_much(tmp_path):
    with pytest.raises(SimError, match="loses more bits"):
        assemble(tmp_path, Chain((4, 3), 12), 141, 8192)


@pytest.mark.parametrize(("n", "room"), [(49, 64), (45, 44)])
def test_assembler_refuses_a_chain_of_the_wrong_size(tmp_path, n, room):
    with pytest.raises(SimError, match="must be longer than n"):
        assemble(tmp_path, Chain((2, 2), 12), n, 2048, f"room={room}")


def test_ranking_offers_only_exact_chains():
    chains = ranked(701, 13, 736)
    assert all(chain.lost_bits <= 3 and 701 < chain.size <= 736 for chain in chains)
    assert Chain((4, 2, 2), 44) in chains
    assert Chain((5, 3), 48) in set(ranked(701, 12, 736)) - set(chains)
