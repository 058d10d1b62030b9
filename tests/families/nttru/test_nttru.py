# SPDX-License-Identifier: MIT
"""NTTRU's portable kernels at the ends of their ranges, and the retry of key generation."""

from hashlib import sha512

import numpy as np
import pytest
from library import PORTABLE, HostRoutine, Kem, archive, loaded
from tools import includes

from harness.families.models import nttru
from harness.families.models.nttru import N, Q, R
from tests.families.nttru.hostile import extremes

(REF,) = [impl for impl in PORTABLE if impl.scheme.family == "nttru"]
PRIVATE = f"ntru_m4_{REF.prefix}_"
END = 8191  # of ref's transformed values, which are the specification's but for their range


def call(name, *polys):
    """What a kernel leaves in its first argument, and the value that it returns."""
    routine = HostRoutine(PRIVATE + name)
    first, *_ = routine(*(np.asarray(a, "=i2").tobytes() for a in polys))
    return np.frombuffer(first, "=i2").astype(np.int64), routine.value


def congruent(found, expected, end):
    return abs(found).max() <= end and not np.any((found - expected) % Q)


def test_transforms():
    for a in extremes(4):
        assert congruent(call("ntt", a)[0], nttru.transform(a), END)
    for a in extremes(END):
        assert congruent(call("inverse_ntt", a)[0], R * nttru.untransform(a), Q - 1)


def test_products_and_inverses():
    for a in extremes(END):
        for b in (a, -a, a[::-1]):
            found, _ = call("mul_transformed", a, a, b)
            assert congruent(found, nttru.product(a, b) * pow(R, -1, Q), END)
        found, singular = call("invert_transformed", a, a)
        assert congruent(found, R**2 * nttru.inverse(a), END) and not singular


@pytest.mark.parametrize("zero", [(0, 0, 0), (Q, -Q, 0)])
def test_any_zero_triple_is_singular(zero):
    for place in range(0, N, 3):
        a = extremes(END)[-1]
        a[place : place + 3] = zero
        assert call("invert_transformed", a, a)[1] == -1


def test_every_coefficient_is_lifted():
    for a in np.resize(np.arange(1 - Q, Q), (2 * Q // N + 1, N)):
        centred = (a + Q // 2) % Q - Q // 2
        assert np.array_equal(call("centre_mod3", a)[0], (centred + 1) % 3 - 1)


# About one seed in 2^31 is singular, and we know of none. This spoils two values of f in three.
SPOILER = """
#include "tests/families/flaw.h"
#include "families/nttru/ring.h"
WRAP(invert_transformed);
uint32_t FLAWED(invert_transformed)(poly *r, const poly *a) {
    static unsigned calls;
    poly f = *a;
    if (++calls % 3) f.c[0] = f.c[1] = f.c[2] = 0;
    return REAL(invert_transformed)(r, &f);
}
"""


@pytest.mark.thorough
def test_a_singular_f_is_discarded(tmp_path):
    source = tmp_path / "spoiler.c"
    source.write_text(SPOILER)
    library = loaded(
        *includes(REF),
        *(f"-Wl,--wrap={PRIVATE}invert_transformed,--undefined={REF.prefix}_dec", source),
        archive("host"),
    )
    kem, seeds = Kem.on_host(REF, library), [bytes(32)]
    for _ in range(2):
        seeds.append(sha512(seeds[-1]).digest()[:32])
    kem.expect("keypair_derand", kem.model.exchange(0, seeds[-1:]) | {"key_coins": seeds[0]})

    example = kem.model.examples[0]
    example = example | {"keypair draws": seeds[:2] + example["keypair draws"]}
    kem.replay("keypair", example)
    replies = iter([*seeds[:2], None])
    value, outputs = kem("keypair", example, randombytes=lambda _: next(replies))
    assert value and not any(b"".join(outputs.values()))
