# SPDX-License-Identifier: MIT
"""NTRUEncrypt's model answers to the pinned digests, and the library's constants to the model."""

from fractions import Fraction
from math import comb

import numpy as np
import pytest

from harness.families import kat
from harness.families.drbg import Drbg
from harness.families.models import ntruencrypt as eess1
from harness.families.ntruencrypt import DIGESTS, FIELDS, SETS
from harness.project.settings import ALL_ENTRIES

NEGLIGIBLE = Fraction(1, 2**128)
BATCH = 8

pytestmark = pytest.mark.parametrize("name", eess1.SETS)


@pytest.mark.parametrize("count", [1, pytest.param(ALL_ENTRIES, marks=pytest.mark.thorough)])
def test_model_gives_the_known_answers(name, count):
    model, entries = eess1.SETS[name], []
    for number, seed in enumerate(kat.seeds(count)):
        m, draw = (3 * seed)[: (number - 1) % (model.max_len + 1)], Drbg(seed)
        pk, sk = model.keypair(draw)
        ct = model.encrypt(m, pk, draw)
        assert model.decrypt(ct, sk) == m
        entries.append(dict(zip(FIELDS, (seed, pk, sk, ct, m), strict=True)))
    assert kat.digest(entries, FIELDS) == DIGESTS[name][count > 1]


def too_few_indices(model, draws):
    """The probability. ways[k] counts the sequences of draws that have given k indices."""
    free = np.concatenate([model.n - np.arange(2 * weight) for weight in model.weights])
    good, every = free.astype(object) * (model.draw_limit // model.n), 2**model.draw_bits
    ways = np.eye(1, len(good), dtype=object)[0]
    for _ in range(draws):
        ways = ways * (every - good) + np.append(0, (ways * good)[:-1])
    return Fraction(ways.sum(), every**draws)


def too_few_mask_bytes(model, draws):
    wanted = -(-model.n // 5)
    ways = sum(comb(draws, k) * 243**k * (256 - 243) ** (draws - k) for k in range(wanted))
    return Fraction(ways, 256**draws)


def test_the_fixed_numbers_of_draws_are_the_least_that_will_do(name):
    model, params = eess1.SETS[name], SETS[name]
    for risk, draws in (
        (too_few_indices, params.index_draws),
        (too_few_mask_bytes, params.mask_draws),
    ):
        assert draws % BATCH == 0
        assert risk(model, draws) < NEGLIGIBLE <= risk(model, draws - BATCH)
