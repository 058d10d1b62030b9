# SPDX-License-Identifier: MIT
import numpy as np
import pytest
from twins import Twins


class Ring(Twins):
    """A set's numbers, and the memory layout of its polynomials."""

    def __init__(self, impl):
        super().__init__(impl)
        self.p, self.q, self.w = (impl.scheme.params[f"PRIME_{name}"] for name in "PQW")
        self.k, self.padded = self.q // 2, -(-self.p // 96) * 96
        self.rng = np.random.default_rng(self.w)

    def length(self, code):
        return self.impl.scheme.params[f"PRIME_{code.upper()}_BYTES"]

    def poly(self, values, layout="<i2"):
        return np.pad(values, (0, self.padded - len(values))).astype(layout).tobytes()

    def small(self, values):
        return self.poly((np.asarray(values) + 1) % 3 - 1, "i1")

    def sample(self, words):
        return np.asarray(words).astype("<u4").tobytes().ljust(4 * self.padded, b"\xc3")

    def monomial(self, degree):
        return np.eye(1, self.p, degree, dtype=int)[0]

    def product(self, a, b):
        """Modulo x^p - x - 1, and centred mod q. That leaves a product of small ones exact."""
        whole = np.convolve(a, b)
        low, high = np.pad(whole, (0, 2 * self.p - len(whole))).reshape(2, -1)
        return (low + high + np.roll(high, 1) + self.k) % self.q - self.k

    def extremes(self, values):
        """Each value throughout, then random choices among them."""
        return [*(np.full(self.p, x) for x in values), *self.rng.choice(values, (3, self.p))]

    def covering(self, values):
        """Lists of p that hold every value."""
        return list(np.resize(self.rng.permutation(values), (-(-len(values) // self.p), self.p)))

    def residues(self):
        return self.extremes([-self.k, 0, self.k]) + self.covering(np.arange(-self.k, self.k + 1))


@pytest.fixture
def s(impl):
    return Ring(impl)
