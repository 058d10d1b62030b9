# SPDX-License-Identifier: MIT
"""LAC's worst inputs, and what must become of them.

A rejection hides what was decrypted, and honest ciphertexts carry no bit errors. So most cases
choose the second half of a ciphertext first, and then solve for a public key that gives it."""

import numpy as np
from hostile import decapsulation, encapsulation, generators, key_generation, patterns, rejects

from harness.families.models.lac import (
    HALF,
    SEED_BYTES,
    Q,
    distances,
    numbers,
    product,
    stream,
    three_seeds,
    to_bytes,
    turned,
)


def inverse(a):
    """a(x) a(-x) is a polynomial in x^2, and so of half the length."""
    if len(a) == 1:
        return np.array([pow(int(a[0]), -1, Q)])
    conjugate = a * np.resize([1, -1], len(a))
    return product(conjugate, np.kron(inverse(product(a, conjugate)[::2]), [1, 0]))


def replaced(data, place, byte):
    return data[:place] + bytes([byte]) + data[place + 1 :]


def carrying(model, errors, rng, m=None, margin=np.argmin):
    """A true encryption of m whose bits are wrong at just those places; its key, and its secret.
    Each bit comes as near to its threshold as it can or, with np.argmax, as far from it."""
    m, seed = m or rng.bytes(model.sizes["coins"]), rng.bytes(SEED_BYTES)
    private = to_bytes(rng.permutation(model.n)[: 2 * model.w], "<u2")
    word = model.codeword(m) ^ np.isin(np.arange(model.v), errors)

    shared = model.shared(model.encrypt(m, seed + bytes(model.n)), private)
    first, second = np.split(distances(np.arange(16), shared[:, None]), 2)
    sums = (first[:, :, None] + second[:, None, :]).reshape(model.v, -1)
    allowed = np.ma.array(abs(sums - HALF - 0.5), mask=(sums <= HALF) != turned(word)[:, None])
    nibbles = np.concatenate(np.divmod(margin(allowed, axis=1), 16))

    s, _, offsets = model.blinding(m, seed)
    wanted = np.minimum(16 * nibbles + rng.choice([0, 15], len(nibbles)), Q - 1) - offsets
    pk = seed + to_bytes(product(np.pad(wanted, (0, model.n - len(wanted))), inverse(s)))
    ct, sk = model.encrypt(m, pk), private + pk
    assert np.array_equal(model.received(ct, sk), word)
    return ct, sk, model.short_digest(m)


def scattered(model, rng, count):
    return rng.choice(model.code.length, count, replace=False)


def correctable_errors(panel, rng):
    model, t = panel.model, panel.model.code.t
    for count in (0, 1, 2, rng.integers(3, t - 1), t - 1, t):
        panel.dec(*carrying(model, scattered(model, rng, count), rng))


def bursts(panel, rng):
    """At both ends of the word and across the start of its parity, with extreme messages. The
    bits that pad the word are all wrong too, and must not count."""
    model, code = panel.model, panel.model.code
    starts = (0, 8 * code.message_bytes - code.t // 2, code.length - code.t)
    for start, fill in zip(starts, (b"\0", b"\xff", b"\x80"), strict=True):
        errors = [*range(start, start + code.t), *range(code.length, model.v)]
        panel.dec(*carrying(model, errors, rng, fill * code.message_bytes, np.argmax))


def cancelling(model, rng, count):
    """Places whose first syndrome is 0, if the last that this takes lies within the word."""
    code, others = model.code, scattered(model, rng, count - 1)
    syndrome = np.bitwise_xor.reduce(np.take(code.powers, code.length - 1 - others))
    return [*others, code.length - 1 - code.logs.get(syndrome, code.length)]


def zero_discrepancies(panel, rng):
    """Berlekamp-Massey's first step, and then a later one, finds nothing to mend. The designers'
    decoder fails on some such words."""
    model, code = panel.model, panel.model.code
    for choose, steps in ((cancelling, slice(1)), (scattered, slice(2, 2 * code.t - 2, 2))):
        while True:
            word = np.isin(np.arange(code.length), choose(model, rng, code.t))
            if word.sum() == code.t and 0 in code.locator(word)[1][steps]:
                break
        panel.dec(*carrying(model, np.flatnonzero(word), rng))


def too_many_errors(panel, rng):
    """All are in the message, so that no attempt which flips up to t bits can give it back."""
    model, code = panel.model, panel.model.code
    bits = 8 * code.message_bytes
    for count in (code.t + 1, bits):
        rejects(panel, *carrying(model, rng.choice(bits, count, replace=False), rng)[:2])


def near_misses(panel, rng):
    """Each of these decrypts to the right message. Bytes are compared, and hashed as received."""
    model, keys = panel.model, panel.model.examples[0]
    ct, sk = keys["ct"], keys["sk"]
    for place in (model.n, rng.integers(model.n, len(ct)), len(ct) - 1):
        rejects(panel, replaced(ct, place, ct[place] ^ rng.choice([1, 16])), sk)
    for place in (0, model.n - 1):
        rejects(panel, replaced(ct, place, (ct[place] + 1) % Q), sk)


def unreduced_ciphertexts(panel, rng):
    """A byte above 250 is rejected, though its residue is right."""
    model, keys = panel.model, panel.model.examples[0]
    ct = model.enc(keys["pk"], rng.bytes)[0]
    place = numbers(ct[: model.n]).argmin()
    rejects(panel, replaced(ct, place, min(ct[place] + Q, 255)), keys["sk"])


def unreduced_public_keys(panel, rng):
    """A byte above 250 stands for its residue, in pk and in the copy that sk holds."""
    model = panel.model
    ct, sk, ss = carrying(model, [], rng)
    b = numbers(sk[-model.n :])
    respelled = sk[: -model.n] + to_bytes(np.where(b + Q < 256, b + Q, b))
    panel.dec(ct, respelled, ss)

    seed, m, b = rng.bytes(SEED_BYTES), rng.bytes(len(ss)), rng.integers(Q, 256, model.n)
    assert panel.enc(seed + to_bytes(b), m) == model.enc_derand(seed + to_bytes(b - Q), m)


def unusual_secret_keys(panel, rng):
    """The order of the positions does not change s, but the rejection key hashes them as given."""
    model, keys = panel.model, panel.model.examples[0]
    ct, pk, forged = keys["ct"], keys["pk"], rng.bytes(model.sizes["ct"])
    halves = numbers(keys["sk"][: -len(pk)], "<u2").reshape(2, -1)
    high_bits = model.n * rng.integers(2**16 // model.n, size=halves.shape)
    for positions in (np.sort(halves), halves + high_bits):
        sk = to_bytes(positions, "<u2") + pk
        panel.dec(ct, sk, keys["ss"])
        assert model.rejection(forged, sk) != model.rejection(forged, keys["sk"])
        rejects(panel, forged, sk)
    rejects(panel, ct, b"\xff" * 4 * model.w + pk)


def largest_products(panel, rng):
    """Every term of the first coefficient of b s' has one sign, whether b is centred or not."""
    model = panel.model
    seed, m = rng.bytes(SEED_BYTES), rng.bytes(model.sizes["coins"])
    s = model.blinding(m, seed)[0]
    signs = np.append(s[0], -s[:0:-1])
    for high, low in ((HALF, HALF + 1), (255, 0)):
        for sign in (1, -1):
            panel.enc(seed + to_bytes(np.where(signs == sign, high, low)), m)


def extreme_public_keys(panel, draw):
    model, rng = panel.model, draw(generators)
    b = draw(patterns(model.n, [Q - 1, 0, HALF, HALF + 1, Q, 255], 256))
    panel.enc(rng.bytes(SEED_BYTES) + to_bytes(b), rng.bytes(model.sizes["coins"]))


def unlucky_seeds(panel, rng):
    """a needs many spares, or one for its first or last coefficient, or must discard the first."""
    model, coins = panel.model, [rng.bytes(SEED_BYTES) for _ in range(300)]
    seeds = [three_seeds(each)[0] for each in coins]
    refused = np.array([numbers(stream(seed, model.n)) >= Q for seed in seeds])
    first_spares = np.array([next(model.spares(seed)) for seed in seeds])
    for scores in (refused.sum(axis=1), refused[:, 0], refused[:, -1], first_spares):
        panel.keypair(coins[scores.argmax()])


def claims(model):
    drawn = [key_generation, encapsulation, decapsulation, extreme_public_keys]
    errors = [correctable_errors, bursts, zero_discrepancies, too_many_errors]
    unusual = [near_misses, unreduced_ciphertexts, unreduced_public_keys, unusual_secret_keys]
    return drawn, [*errors, *unusual, largest_products, unlucky_seeds]


# Each routine of flaws.c, with the claims that must catch it.
FLAWS = {
    "lac128": {
        "bch_decode": [correctable_errors, bursts, zero_discrepancies],
        "reveal_codeword": [correctable_errors],
        "mul_small": [unreduced_public_keys, largest_products],
        "small_from_positions": [unusual_secret_keys],
    },
}
