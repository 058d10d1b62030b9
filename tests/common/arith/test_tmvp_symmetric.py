# SPDX-License-Identifier: MIT
"""The symmetric splits, in chains that no set uses."""

import itertools

import numpy as np
import pytest
from library import Routine

from gen_table.common.emit import include, text
from harness.families.models.ntru import cyclic, mod_phi
from harness.project.manifest import shared_includes
from harness.sim import SimError

INNER = ["tmvp_split 3, 30, 10", "tmvp_symmetric_split 30, 10"]


def assemble(folder, lines, ways, part, n, q, symmetric=True):
    ring = f"{ways}, {ways * part}, {part}, mul, {n}, {q}"
    rings = [f"tmvp_symmetric_ring {ring}"] * symmetric + [f"tmvp_ring {ring}"]
    source = folder / "chain.S"
    source.write_text(text([include("common/arith/thumb/tmvp.inc"), *lines, *rings]))
    return Routine("mul_symmetric", [source], [f"-I{path}" for path in shared_includes()])


@pytest.mark.parametrize(
    ("lines", "ways", "part", "n", "q", "symmetric"),
    [
        (["tmvp_leaf 12"], 3, 12, 33, 1 << 14, True),
        (["tmvp_leaf 14"], 3, 14, 41, 1 << 14, True),
        (["tmvp_leaf 10", *INNER], 3, 30, 85, 1 << 14, True),
        (["tmvp_leaf 12"], 5, 12, 53, 1 << 12, True),
        (["tmvp_leaf 10", *INNER], 5, 30, 149, 1 << 11, True),
        (["tmvp_leaf 12"], 6, 12, 65, 1 << 12, True),
        (["tmvp_leaf 14"], 6, 14, 81, 1 << 12, True),
        (["tmvp_leaf 12"], 4, 12, 45, 1 << 13, False),
    ],
)
def test_a_chain_is_exact_up_to_its_last_bit(tmp_path, lines, ways, part, n, q, symmetric):
    mul, rng = assemble(tmp_path, lines, ways, part, n, q, symmetric), np.random.default_rng(n)
    folded = np.minimum(np.arange(n), n - np.arange(n))
    halves = [np.full(n, q - 1), rng.choice([0, q - 1], n), *rng.integers(q, size=(2, n))]

    def padded(values):
        return np.pad(values % q, (0, ways * part - n)).astype("<u2").tobytes()

    for a, b in itertools.product([half[folded] for half in halves], repeat=2):
        got, kept = mul(padded(b), padded(a))
        r = np.frombuffer(got, "<u2")[:n].astype(int)
        assert [got, kept] == [padded(r), padded(a)]
        assert np.array_equal(mod_phi(r, q), mod_phi(cyclic(a, b), q))
    assert mul.constant_time


def test_the_extra_bit_of_five_ways_is_counted(tmp_path):
    with pytest.raises(SimError, match="loses more bits"):
        assemble(tmp_path, ["tmvp_leaf 12"], 5, 12, 53, 1 << 13)
