# SPDX-License-Identifier: MIT
"""Saber's and LAC's products on AVX2, against plain convolution and their portable twins."""

import itertools

import numpy as np
import pytest
from library import HostRoutine

from gen_table.common.avx2 import Prime
from gen_table.common.bounds import PlanError
from gen_table.lac import avx2 as avx2_lac
from gen_table.saber import avx2 as avx2_saber
from harness.project import manifest, processor

N = 256


def of_family(family):
    found = [i for i in manifest.host_implementations("x86_64") if i.scheme.family == family]
    marks = pytest.mark.skipif(not all(map(processor.runs, found)), reason="needs AVX2")
    return [pytest.param(impl.scheme, id=impl.scheme.name, marks=marks) for impl in found]


def routine(scheme, name, impl="avx2"):
    return HostRoutine(f"ntru_m4_{scheme.name}_{impl}_{name}")


def pack(values, width):
    bits = np.asarray(values).reshape(-1, 1) >> np.arange(width) & 1
    return np.packbits(bits.astype("u1"), bitorder="little").tobytes()


def product(a, s):
    low, high = np.split(np.append(np.convolve(a, s), 0), 2)
    return low - high


def dot(row, secrets):
    return sum(map(product, row, secrets)).astype("<i4").tobytes()


def saber_operands(rank, rows, width):
    """At the ends of their ranges, with any nibbles for secrets, and then anywhere in them."""
    rng, top, shape = np.random.default_rng(rank), 1 << width - 1, (rows, rank, N)
    patterns = [np.zeros(N), np.ones(N), *(np.arange(N) & step for step in (1, 16, 128))]
    for a, s in itertools.product(patterns, repeat=2):
        entry, secret = np.where(a, top - 1, -top), np.where(s, 7, -8)
        yield np.broadcast_to(entry, shape), np.broadcast_to(secret, shape[1:])
    for _ in range(8):
        yield rng.choice([-top, top - 1], shape), rng.choice([-8, 7], shape[1:])
        yield rng.integers(-top, top, shape), rng.integers(-8, 8, shape[1:])


@pytest.mark.parametrize("scheme", of_family("saber"))
@pytest.mark.parametrize(("name", "width"), [("matrix_vector", 13), ("inner_product", 10)])
def test_saber_products_are_exact(scheme, name, width):
    rank = scheme.params["SABER_RANK"]
    both = routine(scheme, name), routine(scheme, name, "ref")
    for rows, secrets in saber_operands(rank, rank if name == "matrix_vector" else 1, width):
        operands = pack(rows, width), pack(secrets, 4)
        expected = [b"".join(dot(row, secrets) for row in rows), *operands]
        for function in both:
            assert function(b"\xc3" * len(expected[0]), *operands) == expected


@pytest.mark.parametrize("scheme", of_family("saber"))
def test_saber_sums_term_by_term_as_key_generation_does(scheme):
    names = "transform_q", "transform_small", "multiply", "multiply_add", "untransform"
    transform_q, transform_small, first, later, untransform = (routine(scheme, n) for n in names)
    junk = b"\xc3" * 4 * N
    for (row,), secrets in saber_operands(scheme.params["SABER_RANK"], 1, 13):
        total = junk
        for j, (a, s) in enumerate(zip(row, secrets, strict=True)):
            placed = b"".join(pack(part, 13).rjust(N, b"\xc3") for part in np.split(a, 4))
            operands = transform_q(placed)[0], transform_small(junk, pack(s, 4))[0]
            total = (later if j else first)(total, *operands)[0]
        assert untransform(total) == [dot(row, secrets)]


def lac_operands(n, weight):
    rng = np.random.default_rng(n + weight)
    ones = (np.arange(n) < weight).astype(int)
    scattered = [rng.permutation(ones) * rng.choice([-1, 1], n) for _ in range(4)]
    # The ends of the bytes, of the residues and of both digits.
    constants = [np.full(n, x) for x in (0, 7, 8, 120, 127, 128, 130, 250, 251, 255)]
    yield from itertools.product(constants, [0 * ones, ones, -ones[::-1], scattered[0]])
    for s in scattered:
        yield rng.permutation(n) % 256, s
        yield rng.choice([120, 130], n), s
        facing = np.append(s[0], -s[:0:-1])  # every term of coefficient 0 gets the same sign
        yield np.where(facing > 0, 120, 130), s
        yield np.where(facing > 0, 8, 7), s


@pytest.mark.parametrize("scheme", of_family("lac"))
def test_lac_product_is_exact(scheme):
    n = scheme.params["LAC_N"]
    ours, twin = routine(scheme, "mul_small"), routine(scheme, "mul_small", "ref")
    for a, s in lac_operands(n, 2 * scheme.params["LAC_W"]):
        operands = pack(a, 8), pack([s != 0, s < 0], 1)
        expected = [pack(product(a, s) % 251, 8), *operands]
        assert ours(b"\xc3" * n, *operands) == twin(b"\xc3" * n, *operands) == expected


@pytest.mark.parametrize(
    "plan",
    [
        lambda: avx2_lac.plan(512, 512, "twiddles.h"),
        lambda: avx2_saber.plans([{"SABER_RANK": 5}]),
        lambda: Prime(7681).tree(-1, 9),
    ],
    ids=["weight", "rank", "roots"],
)
def test_generator_refuses_what_would_not_be_exact(plan):
    with pytest.raises(PlanError):
        plan()
