# SPDX-License-Identifier: MIT
"""What only NTRU's AVX2 routines do. test_twins.py and test_products.py hold the rest."""

import itertools

import numpy as np
import pytest
from library import HostRoutine
from twins import for_this_host

from gen_table.common.avx2 import Prime
from gen_table.common.bounds import PlanError
from gen_table.ntru import avx2_ntt, avx2_tmvp

each_set = pytest.mark.parametrize("impl", for_this_host("ntru"), ids=str)


@each_set
@pytest.mark.parametrize("modulus", [2, 3, 8])
def test_a_product_of_digits_may_overwrite_an_operand(s, modulus):
    values = [s.digits(a, modulus) for a in s.extremes([modulus - 1, 1], modulus)]
    cases = [(s.junk(1), a, b, 0) for a, b in itertools.pairwise(values)]
    for operand in (1, 2):
        s.compare(f"mul_mod{modulus}", cases, same={0: operand})


@each_set
def test_a_square_takes_a_shorter_way(s):
    cases = [(s.junk(2), s.digits(f), s.digits(f), 0) for f in s.ternaries()]
    s.compare("mul_small", cases, same={1: 2})


@each_set
def test_operands_off_the_alignment_of_vectors(s):
    """In these digits, 2 stands for -1."""
    wide, small = list(map(s.poly, s.residues())), list(map(s.digits, s.ternaries()))
    misalign = {0: 4, 1: 12, 2: 20}
    s.compare("mul_q", itertools.pairwise(wide), misalign=misalign)
    s.compare("mul_ternary", itertools.product([s.junk(2)], wide, small), misalign=misalign)
    s.compare("mul_small", itertools.product([s.junk(2)], small, small, [0]), misalign=misalign)


@each_set
def test_fixed_weight(s):
    if s.model.hrss:
        pytest.skip("HRSS has no fixed weight")
    cases = [(s.junk(1), words) for words in s.byte_strings(4 * ((s.n + 14) // 16 * 16 + 8))]
    s.compare("sample_fixed", cases, buffers=1)


@pytest.mark.parametrize("impl", for_this_host("ntru")[:1], ids=str)
@pytest.mark.parametrize("rows", [leaf << k for leaf in (4, 5, 6, 7) for k in range(1, 6)])
def test_sort(impl, rows):
    rng, count, sort = np.random.default_rng(rows), 8 * rows, HostRoutine("ntru_m4_sort_columns")
    room = np.zeros(count + 8, "i4")
    words = room[-room.ctypes.data % 32 // 4 :][:count]
    edges = np.arange(count), -np.arange(count), rng.choice([-(2**31), -1, 0, 2**31 - 1], count)
    for values in (*edges, *rng.integers(-(2**31), 2**31, (20, count))):
        words[:] = values
        sort(words.ctypes.data, rows)
        assert np.array_equal(words.reshape(rows, 8).T.ravel(), np.sort(values))


def test_plans_that_would_be_wrong_are_refused():
    with pytest.raises(PlanError):
        avx2_ntt.shape_for(1543)
    with pytest.raises(PlanError):
        avx2_ntt.checked_plan(avx2_ntt.shape_for(701), Prime(7681), 1 << 14)
    with pytest.raises(PlanError):
        avx2_tmvp.best_chain(701, 16)
