# SPDX-License-Identifier: MIT
"""LAC's steps on single coefficients, tuned and portable, against their definitions."""

import numpy as np
import pytest
from library import ALL
from twins import Twins, for_this_host

Q = 251
# What is added for a bit, by the error 0, 1 and -1.
DELTA = np.array([[0, 1, 250], [125, 126, 119]])

pytestmark = pytest.mark.parametrize(
    "impl", [i for i in ALL if i.scheme.family == "lac"] + for_this_host("lac"), ids=str
)


def lengths(impl):
    """n, and the bits of a codeword."""
    params = impl.scheme.params
    return params["LAC_N"], 8 * (params["LAC_MESSAGE_BYTES"] + params["LAC_PARITY_BYTES"])


def octets(values):
    return np.asarray(values).astype("u1").tobytes()


def bits(values):
    return np.packbits(values, bitorder="little").tobytes()


def small(e):
    return bits(e != 0) + bits(e < 0)


def nibbles(values):
    return octets(values[::2] | values[1::2] << 4)


def operands(n):
    """Every residue beside every error, in even and odd places; then extremes among neighbours."""
    rng = np.random.default_rng(n)
    for error in (-1, 0, 1):
        yield np.arange(n) % Q, np.full(n, error)
    for values in ([0, 250], [0, 1, 124, 125, 126, 131, 132, 249, 250], Q):
        yield rng.choice(values, n), rng.integers(-1, 2, n)


def test_add_small(impl):
    add = Twins(impl).private("add_small")
    for r, e in operands(lengths(impl)[0]):
        assert add(octets(r), small(e), misalign={0: 1}) == [octets((r + e) % Q), small(e)]
    Twins(impl).check_path(add)


def test_hide_codeword(impl):
    hide, (n, v) = Twins(impl).private("hide_codeword"), lengths(impl)
    for shared, e in operands(n):
        word = np.random.default_rng(v).integers(0, 2, v)
        for y in (word, 1 - word, 0 * word, word | 1):
            sums = (shared[: 2 * v] + DELTA[np.tile(y, 2), e[: 2 * v]]) % Q
            given = octets(shared), small(e), bits(y)
            after = hide(b"\xc3" * v, *given, misalign={0: 1, 1: 3, 3: 2})
            assert after == [nibbles(sums >> 4), *given]
    Twins(impl).check_path(hide)


def test_reveal_codeword(impl):
    reveal, (n, v) = Twins(impl).private("reveal_codeword"), lengths(impl)
    rng = np.random.default_rng(v)
    cases = [(shared[: 2 * v], rng.integers(0, 16, 2 * v)) for shared, _ in operands(n)]
    cases += zip(rng.integers(0, Q, (20, 2 * v)), rng.integers(0, 16, (20, 2 * v)), strict=True)
    for total in (125, 126):  # the two sides of the threshold
        first, tops = rng.integers(1, 126, v), rng.integers(0, 16, 2 * v)
        offsets = np.append(first, total - first) * rng.choice([-1, 1], 2 * v)
        cases.append(((16 * tops + 8 - 125 - offsets) % Q, tops))
    for shared, tops in cases:
        d = abs((16 * tops + 8 - shared) % Q - 125)
        given = octets(shared), nibbles(tops)
        after = reveal(b"\xc3" * (v // 8), *given, misalign={0: 1, 1: 3, 2: 1})
        assert after == [bits(d[:v] + d[v:] <= 125), *given]
    Twins(impl).check_path(reveal)
