# SPDX-License-Identifier: MIT
"""Saber's worst inputs, and what must become of them.

A rejection hides what was decrypted, so most cases build a key under which they are accepted."""

import numpy as np
from hostile import (
    accepts,
    decapsulation,
    encapsulation,
    generators,
    key_generation,
    patterns,
    rejects,
)

from harness.families.models.saber import (
    LOG_P,
    LOG_Q,
    N,
    P,
    digest,
    inner,
    pack,
    product,
    rounded_product,
    unpack,
)
from harness.families.rejection import flip


def inverse(a):
    """Mod p, if a's coefficients have an odd sum. Each step squares 1 - a v, which is nilpotent."""
    v = one = np.eye(1, N, dtype=np.int64)[0]
    for _ in range((N * LOG_P).bit_length()):
        v = product(v, 2 * one - product(a, v)) % P
    return v


def with_signs_of(vector):
    """Signs that make every term of the inner product's last coefficient positive."""
    return np.where(vector[:, ::-1] < 0, -1, 1)


def barely_accepts(panel, rng, choose_secret):
    """The stored hash is never recomputed, so pk can be chosen after the ciphertext. It puts every
    coefficient at the edge of its rounding, and as near as it can be to the other bit.

    `choose_secret` sees the ciphertext's vector. Returns the values whose top bits are read."""
    model, m, seed, blinding = panel.model, rng.bytes(32), rng.bytes(32), np.zeros((1, N))
    while blinding[0].sum() % 2 == 0:
        pk_hash = rng.bytes(32)
        blinding = model.secret(model.expand(m, pk_hash)[1])
    vector, bits = rounded_product(model.matrix(seed), blinding), unpack(m, 1)[0]
    s = choose_secret(vector)

    noisy = model.noisy_message(inner(vector, s), np.arange(1 << model.tau)[:, None])
    margins = np.minimum(noisy % (P // 2), ~noisy % (P // 2))
    carrier = np.where(noisy // (P // 2) == bits, margins, P).argmin(axis=0)
    wanted = model.step * carrier + rng.choice([0, model.step - 1], N) - 4 + P // 2 * bits
    # Only b[0] has to be solved for. The others add the largest sums, centred or not.
    ends = rng.permutation([(0, P - 1), (P // 2, P // 2 - 1)][rng.integers(2)])
    b = np.where(with_signs_of(blinding) > 0, *ends)
    b[0] += product(wanted - inner(b, blinding), inverse(blinding[0]))

    pk = pack(b, LOG_P) + seed
    ct, ss = model.hide(m, pk, pk_hash)
    accepts(panel, ct, pack(s, LOG_Q) + pk + pk_hash + rng.bytes(32), ss)
    return set(noisy[carrier, np.arange(N)])


def crafted_keys(panel, draw):
    model, end = panel.model, panel.model.mu // 2
    s = draw(patterns(model.rank * N, [end, -end, 0, -1], np.arange(-end, end + 1)))
    barely_accepts(panel, draw(generators), lambda _: s.reshape(-1, N))


def thresholds(panel, rng):
    """Each of the four values next to which a bit changes."""
    missing = {0, P // 2 - 1, P // 2, P - 1}
    while missing:
        missing -= barely_accepts(panel, rng, lambda _: panel.model.secret(rng.bytes(32)))


def largest_decryptions(panel, rng):
    """Secrets at the ends of their range, with the worst signs for b as it is, and centred."""
    for end in (panel.model.mu // 2, -panel.model.mu // 2):
        barely_accepts(panel, rng, lambda b, end=end: np.full_like(b, end))
        barely_accepts(panel, rng, lambda b, end=end: end * with_signs_of(P // 2 - 1 - b))


def extreme_public_keys(panel, draw):
    model, rng = panel.model, draw(generators)
    b = draw(patterns(model.rank * N, [P - 1, 0, P // 2, P // 2 - 1], P))
    panel.enc(pack(b, LOG_P) + rng.bytes(32), rng.bytes(32))


def near_misses(panel, _):
    """The lowest bit of a coefficient leaves the message alone: only the comparison can tell."""
    model, keys = panel.model, panel.model.examples[0]
    ct, s = keys["ct"], model.fields(keys["sk"])[0]
    widths = [LOG_P] * model.rank + [model.tau]
    for start, width in zip(range(0, 8 * len(ct), N * LOG_P), widths, strict=True):
        for bit in (start, start + (N - 1) * width):
            near = flip(ct, bit)
            assert model.decrypt(s, near) == model.decrypt(s, ct)
            rejects(panel, near, keys["sk"])


def unusual_secret_keys(panel, rng):
    """The fields are taken as they are: nothing is recomputed from another."""
    model, (keys, others) = panel.model, panel.model.examples
    s, pk, pk_hash, key = model.fields(keys["sk"])
    wrong_hash = digest(pk_hash)
    sk = pack(s, LOG_Q) + pk + wrong_hash + key
    rejects(panel, keys["ct"], sk)
    made_for_it, ss = model.hide(rng.bytes(32), pk, wrong_hash)
    accepts(panel, made_for_it, sk, ss)
    rejects(panel, keys["ct"], pack(s, LOG_Q) + others["pk"] + pk_hash + key)


def secrets_out_of_range(panel, rng):
    """Any message may come out, so either verdict is right. The buffers' guards must hold."""
    model, keys = panel.model, panel.model.examples[0]
    s, *rest = model.fields(keys["sk"])
    half, verdicts = 1 << LOG_Q - 1, (keys["ss"], model.rejection(keys["ct"], keys["sk"]))
    constants = [np.full_like(s, value) for value in (model.mu // 2 + 1, half - 1, half)]
    for wild in (*constants, s + P, rng.integers(2 * half, size=s.shape)):
        for member in panel.members:
            value, outputs = member("dec", keys | {"sk": pack(wild, LOG_Q) + b"".join(rest)})
            assert value == 0 and outputs["ss"] in verdicts, f"{member.impl} differs in dec"


def claims(_):
    drawn = [key_generation, encapsulation, decapsulation, extreme_public_keys, crafted_keys]
    listed = [thresholds, largest_decryptions, near_misses, unusual_secret_keys]
    return drawn, [*listed, secrets_out_of_range]


# Each routine of flaws.c, with the claims that must catch it.
FLAWS = {
    "lightsaber": {
        "recover_message": [thresholds],
        "untransform": [largest_decryptions],
        "pke_encrypt": [near_misses],
    },
}
