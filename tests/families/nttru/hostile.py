# SPDX-License-Identifier: MIT
"""NTTRU's worst inputs, and what must become of them.

A rejection hides what was decrypted, so most cases build a key under which they are accepted."""

import numpy as np
from hostile import decapsulation, encapsulation, generators, key_generation, patterns

from harness.families.models import nttru
from harness.families.models.nttru import PACKED_BYTES, N, Q, pack_q, unpack_q

LARGEST_FIELD = 8191
fields = patterns(N, [LARGEST_FIELD, 0, Q - 1, Q, Q // 2, Q // 2 + 1], LARGEST_FIELD + 1)


def extremes(end):
    """Constant; with the signs that make each layer's sums largest, in the order of ref or of
    neon; and at random."""
    rng, runs = np.random.default_rng(end), (N, 1, 2, 4, 16, *(3 << k for k in range(8)))
    signs = [sign * (1 - 2 * (np.arange(N) // run % 2)) for run in runs for sign in (1, -1)]
    noise = [*rng.choice([end, -end], (30, N)), *rng.integers(-end, end + 1, (30, N))]
    return [end * each for each in signs] + noise


def rejects(panel, ct, sk):
    assert panel.model.refuses(ct, sk), "the case is not what it was built to be"
    panel.dec(ct, sk)


def unreduced(data):
    """Adds q to every field that has room for it."""
    values = unpack_q(data)
    return pack_q(np.where(values + Q <= LARGEST_FIELD, values + Q, values))


def key_for(ct, a, pk):
    """Nothing ties f to pk, so it can be chosen to make f c = a."""
    return pack_q(nttru.product(nttru.transform(a), nttru.inverse(unpack_q(ct)))) + pk


def at_the_ends(m, signs):
    """The coefficients that are m mod 3, and as near to +-q/2 as they can be."""
    return signs * (Q // 2 - (Q // 2 - signs * m) % 3)


def extreme_public_keys(panel, draw):
    panel.enc(pack_q(draw(fields)), draw(generators).bytes(32))


def crafted_keys(panel, draw):
    """Any message, under any public key, with the least room for error in the lift."""
    m, signs = draw(patterns(N, [1, -1, 0], [-1, 0, 1])), draw(patterns(N, [1, -1], [1, -1]))
    pk = pack_q(draw(fields))
    ct, ss = nttru.seal(pk, m)
    sk = key_for(ct, at_the_ends(m, signs), pk)
    panel.dec(ct, sk, ss if nttru.is_invertible(unpack_q(ct)) else None)


def thresholds(panel, rng):
    """Each of the three values at either end of the lift."""
    m, pk = rng.integers(-1, 2, N), rng.bytes(PACKED_BYTES)
    ct, ss = nttru.seal(pk, m)
    panel.dec(ct, key_for(ct, at_the_ends(m, rng.choice([1, -1], N)), pk), ss)


def near_misses(panel, rng):
    """Each decrypts to the right message, so only the comparison can tell."""
    m, pk = rng.integers(-1, 2, N), panel.model.examples[0]["pk"]
    ct, _ = nttru.seal(pk, m)
    for place in (0, *rng.integers(len(ct), size=4), len(ct) - 1):
        near = bytearray(ct)
        near[place] ^= 1 << rng.integers(8)
        sk = key_for(near, m, pk)
        assert np.array_equal(nttru.decrypt(near, sk), m)
        rejects(panel, bytes(near), sk)


def unreduced_ciphertexts(panel, _):
    """They are congruent to a valid one, and still not it."""
    keys = panel.model.examples[0]
    one = unpack_q(keys["ct"])
    one[one.argmin()] += Q
    for ct in (pack_q(one), unreduced(keys["ct"])):
        rejects(panel, ct, keys["sk"])


def unreduced_keys(panel, _):
    keys = panel.model.examples[0]
    f, pk = unreduced(keys["sk"][:PACKED_BYTES]), unreduced(keys["pk"])
    assert pk != keys["pk"] and not keys["sk"].startswith(f)
    assert panel.enc(pk, keys["coins"]) == (keys["ct"], keys["ss"])
    panel.dec(keys["ct"], f + pk, keys["ss"])


def unusual_secret_keys(panel, _):
    """Keys are not validated: f = 0 decrypts everything to 0, whose ciphertext it accepts."""
    keys, others = panel.model.examples
    rejects(panel, keys["ct"], keys["sk"][:PACKED_BYTES] + others["pk"])
    ct, ss = nttru.seal(keys["pk"], np.zeros(N, int))
    for f in (bytes(PACKED_BYTES), pack_q(np.full(N, Q))):
        panel.dec(ct, f + keys["pk"], ss)
        rejects(panel, keys["ct"], f + keys["pk"])


def claims(_):
    drawn = [key_generation, encapsulation, decapsulation, extreme_public_keys, crafted_keys]
    listed = [thresholds, near_misses, unreduced_ciphertexts, unreduced_keys, unusual_secret_keys]
    return drawn, listed


# Each routine of flaws.c, with the claims that must catch it.
FLAWS = {
    "nttru": {
        "centre_mod3": [thresholds, crafted_keys],
        "unpack_q": [unreduced_keys, extreme_public_keys],
        "pke_decrypt": [unreduced_ciphertexts],
        "pke_encrypt": [near_misses],
    },
}
