# SPDX-License-Identifier: MIT
"""LAC's tuned product, against the schoolbook rule and its portable twin."""

import itertools

import numpy as np
import pytest
from library import TUNED
from twins import Twins, for_this_host

from gen_table.common.bounds import PlanError
from gen_table.lac import ntt

IMPLS = [impl for impl in TUNED if impl.scheme.family == "lac"] + for_this_host("lac")


class Product(Twins):
    def __init__(self, impl):
        super().__init__(impl)
        self.n, self.weight = impl.scheme.params["LAC_N"], 2 * impl.scheme.params["LAC_W"]
        self.rng = np.random.default_rng(self.n + self.weight)
        self.tuned = self.private("mul_small")

    def small(self, places, signs):
        s = np.zeros(self.n, int)
        s[places] = signs
        return s

    def random_small(self):
        places = self.rng.permutation(self.n)[: self.weight]
        return self.small(places, self.rng.choice([-1, 1], self.weight))

    def check(self, a, s, **options):
        """Returns the product over the integers."""
        whole = np.append(np.convolve(a, s), 0)
        exact = whole[: self.n] - whole[self.n :]
        planes = np.packbits([s != 0, s < 0], bitorder="little").tobytes()
        operands = [a.astype("u1").tobytes(), planes]
        for routine in (self.tuned, self.twin("mul_small")):
            r, *after = routine(b"\xc3" * self.n, *operands, **options)
            assert r == (exact % 251).astype("u1").tobytes()
            assert after == operands or "same" in options
        return exact


@pytest.fixture(params=IMPLS, ids=str)
def product(request):
    return Product(request.param)


def test_extreme_operands_leave_one_trace(product):
    n, weight = product.n, product.weight
    constants = [np.full(n, value) for value in (0, 250, 251, 255)]
    smalls = [
        product.small([], 0),
        product.small(n - 1, 1),
        product.small(np.arange(weight), 1),
        product.small(np.arange(n - weight, n), -1),
        product.random_small(),
    ]
    for a, s in itertools.product([*constants, product.rng.integers(256, size=n)], smalls):
        product.check(a, s)
    product.check_path(product.tuned)


def test_every_row_reaches_both_bounds(product):
    n = product.n
    for row, sign in itertools.product(range(8), (1, -1)):
        k = row * n // 8 + product.rng.integers(n // 8)
        places = product.rng.permutation(n)[: product.weight]
        s = product.small(places, np.where(places <= k, sign, -sign))
        a = product.rng.integers(256, size=n)
        a[(k - places) % n] = 255
        assert product.check(a, s)[k] == sign * 255 * product.weight


def test_the_unreduced_layers_meet_every_extreme_column(product):
    """A column is eight coefficients, n / 8 apart."""
    columns = np.array(list(itertools.product((1, -1), repeat=8)))
    for some in np.split(columns, 8):
        s = np.pad(some.T, ((0, 0), (0, product.n // 8 - len(some)))).ravel()
        product.check(np.where(np.resize(some, (product.n // 8, 8)).T > 0, 255, 0).ravel(), s)


@pytest.mark.parametrize("offset", range(4))
def test_any_alignment_and_in_place(product, offset):
    a, s = product.rng.integers(256, size=product.n), product.random_small()
    product.check(a, s, misalign={0: 3 - offset, 1: offset})
    product.check(a, s, misalign={1: offset}, same={0: 1})


def test_a_weight_too_large_for_the_prime_is_refused():
    with pytest.raises(PlanError, match="result plus the largest coefficient"):
        ntt.check_bounds(ntt.advised(1024), 700)
