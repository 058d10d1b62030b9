# SPDX-License-Identifier: MIT
"""NTRU Prime's worst inputs, and what must become of them.

A rejection hides what was decrypted, so most cases build a key under which they are accepted."""

from functools import cache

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
from hypothesis import assume

from harness.families.models.ntruprime import (
    LPRime,
    bits,
    digest,
    euclid,
    inverse,
    merge,
    product,
    shed,
    words,
)

# The least degree of a factor of x^p - x - 1 mod 3.
LEAST_DEGREE = {653: 3, 761: 19, 857: 25}


def of_weight(model, rng, weight):
    signs = np.pad(rng.choice([-1, 1], weight), (0, model.p - weight))
    return rng.permutation(signs)


def coins_of_short(r):
    """The high bits of a word say where its coefficient goes."""
    places = np.argsort(r == 0, kind="stable")
    return (places << 22 | r[places] + 1).astype("<u4").tobytes()


def coins_of_small(g):
    return ((g + 1) * (2**30 // 3 + 1)).astype("<u4").tobytes()


def accepts_input(panel, r, private, pk):
    ct, ss = panel.model.hide(r, pk, digest(4, pk))
    accepts(panel, ct, panel.model.secret_key(private, pk, bytes(len(r))), ss)


def public_layout(model):
    """The bytes of pk before its polynomial, and the step of that one's coefficients."""
    return (32, 3) if isinstance(model, LPRime) else (0, 1)


def respelled(model, data, step):
    """Another string for the same polynomial, with its radix added to the final value; or None."""
    radices = model.radices(step)
    while len(radices) > 1:
        radices = merge(radices)[1]
    size = shed(radices[0], 2)[0]
    final = int.from_bytes(data[-size:], "little") + radices[0]
    return data[:-size] + final.to_bytes(size, "little") if final < 256**size else None


def overflowing(model, step):
    """For each pass, a string in which every pair of that pass exceeds its radix if it can."""
    largest, radices, end = model.encode(np.full(model.p, model.k), step), model.radices(step), 0
    while len(radices) > 1:
        sizes, radices = merge(radices)
        end += sum(sizes)
        yield b"\xff" * end + largest[end:]
    yield b"\xff" * len(largest)


# Both schemes


def unusual_public_keys(panel, rng):
    model = panel.model
    (start, step), coins = public_layout(model), rng.bytes(model.sizes["coins"])
    zeros = bytes(model.sizes["pk"] - start)
    assert set(model.decode(zeros, step)) == {-model.k}
    for data in (zeros, *overflowing(model, step)):
        panel.enc(rng.bytes(start) + data, coins)

    # The same polynomial gives the same ciphertext, but for the hash of the key's bytes.
    pk = rng.bytes(start) + rng.bytes(len(zeros) - 2) + bytes(2)
    ct, other = model.enc_derand(pk, coins)[0], panel.enc(respelled(model, pk, step), coins)[0]
    assert ct[:-32] == other[:-32] and ct[-32:] != other[-32:]


def near_misses(panel, rng):
    """Bytes are compared, all of them, and it is those received that are hashed."""
    model, keys = panel.model, panel.model.examples[0]
    end, other = len(model.encode(np.zeros(model.p, np.int64), 3)), None
    while not other:
        ct = model.enc(keys["pk"], rng.bytes)[0]
        other = respelled(model, ct[:end], 3)
    assert np.array_equal(model.decode(other, 3), model.decode(ct[:end], 3))
    rejects(panel, other + ct[end:], keys["sk"])
    for place in {0, end - 1, end, len(ct) - 33, len(ct) - 32, len(ct) - 1}:
        rejects(panel, ct[:place] + bytes([ct[place] ^ 1]) + ct[place + 1 :], keys["sk"])


def unusual_secret_keys(panel, rng):
    model, (keys, others) = panel.model, panel.model.examples
    ct, ss, (private, pk, rho, pk_hash) = keys["ct"], keys["ss"], model.fields(keys["sk"])

    spare = np.array(list(private)).reshape(-1, model.small_bytes)
    spare[:, -1] |= 0xFC
    threes = spare | (spare & ~spare >> 1 & 0x55) << 1  # in place of each field 1
    for spelling in (spare, threes):
        accepts(panel, ct, bytes(spelling.ravel().tolist()) + pk + rho + pk_hash, ss)

    rejects(panel, bytes(len(ct)), private + pk + b"\xff" * len(rho) + pk_hash)

    # The fields are taken as they are: nothing is recomputed from another.
    wrong_hash = rng.bytes(32)
    sk = private + pk + rho + wrong_hash
    rejects(panel, ct, sk)
    made_for_it, secret = model.hide(model.draw_input(rng.bytes), pk, wrong_hash)
    accepts(panel, made_for_it, sk, secret)
    rejects(panel, ct, private + others["pk"] + rho + pk_hash)


def degenerate_coins(panel, rng):
    """Constant coins tie every word of the sort, and lie on both sides of its sign bit."""
    model = panel.model
    for fill in (b"\0", b"\xff"):
        pk, _ = panel.keypair(fill * model.sizes["key_coins"])
        panel.enc(pk, fill * model.sizes["coins"])


def polynomials(model, step):
    """Centred, with coefficients that are multiples of `step`."""
    every = np.arange(-model.k, model.k + 1, step)
    return patterns(model.p, [model.k, -model.k, 0, step, -step], every)


def smalls(model):
    return patterns(model.p, [1, -1, 0], [-1, 0, 1])


# Streamlined NTRU Prime


def key_for(model, c, f, r, rng):
    """The private part of a key under which c decrypts to r. It changes f where it must. No f suits
    a c so small that 3 c f is never reduced."""
    tries = 0
    while (v := inverse(product(3 * c, f, model.q), 3)) is None:
        assume((tries := tries + 1) < 30)
        f = np.where(np.arange(model.p) == rng.integers(model.p), rng.integers(-1, 2), f)
    return model.encode_small(f) + model.encode_small(product(r, v, 3))


def accepts_ring_element(panel, c, f, rng):
    model = panel.model
    r = of_weight(model, rng, model.w)
    pk = model.encode(product(c, inverse(r, model.q), model.q), 1)
    accepts_input(panel, model.encode_small(r), key_for(model, c, f, r, rng), pk)


def crafted_keys(panel, draw):
    c, f = (
        draw(polynomials(panel.model, 3).filter(lambda c: abs(c).max() > 3)),
        draw(smalls(panel.model)),
    )
    accepts_ring_element(panel, c, f, draw(generators))


def largest_products(panel, rng):
    """The terms of a coefficient all have one sign, and x^p = x + 1 adds two such sums."""
    model = panel.model
    ones, last = np.ones(model.p, np.int64), model.default[::-1]
    for sign in (1, -1):
        accepts_ring_element(panel, model.k * ones, sign * ones, rng)
        assert np.array_equal(model.short(coins_of_short(sign * last)), sign * last)
        panel.enc(model.encode(model.k * ones, 1), coins_of_short(sign * last))

    # Key generation multiplies 1 / (3 f) by a g of any weight.
    g = np.where(inverse(3 * last, model.q)[::-1] < 0, -1, 1)
    panel.keypair(coins_of_small(g) + coins_of_short(last) + rng.bytes(model.input_bytes))


def wrong_weights(panel, rng):
    model, keys = panel.model, panel.model.examples[0]
    pk, default = keys["pk"], model.encode_small(model.default)
    accepts_input(panel, default, model.fields(keys["sk"])[0], pk)
    for weight in (model.w - 2, model.w - 1, model.w + 1, 0):
        r = model.encode_small(of_weight(model, rng, weight))
        rejects(panel, model.hide(r, pk, digest(4, pk))[0], keys["sk"])

    # Whatever has the wrong weight becomes the default, even if a byte cannot hold its excess.
    c = model.decode(model.encrypt(default, pk), 3)
    for weight in (model.w - 1, model.w + 1, model.w - 256, model.w + 256, model.p):
        f, r = of_weight(model, rng, model.w), of_weight(model, rng, weight)
        accepts_input(panel, default, key_for(model, c, f, r, rng), pk)


@cache
def least_factor(p):
    """x^(3^d) - x is the product of the irreducible polynomials whose degrees divide d."""
    power = x = np.eye(1, p, 1, np.int64)[0]
    for _ in range(LEAST_DEGREE[p]):
        power = product(product(power, power, 3), power, 3)
    factor = euclid(power - x, 3)[0]
    assert len(factor) == LEAST_DEGREE[p] + 1
    return np.pad(factor, (0, p - len(factor)))


def singular_candidates(panel, rng):
    """0, and a g that shares only the least factor with x^p - x - 1, are both drawn again."""
    model = panel.model
    multiple = product(least_factor(model.p), rng.integers(-1, 2, model.p), 3)
    singular = [coins_of_small(multiple), coins_of_small(0 * multiple)]
    example = model.exchange(rng.integers(2**32), singular)
    assert len(example["keypair draws"]) >= 5
    for member in panel.members:
        member.replay("keypair", example)
        if model.p == min(LEAST_DEGREE):  # the same code for every set, and slow
            member.fail_at_each_draw("keypair", example)

    first = singular[0]
    if LEAST_DEGREE[model.p] == 3:  # it takes some 27 tries to make the next one singular too
        while inverse(model.small(model.candidate(first, 1)), 3) is not None:
            unused_bits = rng.integers(4, size=model.p) << 30
            first = (words(first) ^ unused_bits).astype("<u4").tobytes()
    panel.keypair(first + rng.bytes(model.sizes["key_coins"] - len(first)))


# NTRU LPRime


def barely_accepts(panel, r, seed, a):
    """Builds a pk for which every top very nearly gives the other bit. Returns the distances."""
    model = panel.model
    b, everything = model.blinding(r), np.arange(-model.k, model.k + 1)
    shared = product(a, model.decode(model.times_generator(b, seed), 3), model.q)[:256]
    distances = model.distance(np.arange(16), shared[:, None])
    margins = np.minimum(np.maximum(distances, ~distances), model.k - abs(distances))
    tops = np.where((distances < 0) == bits(r)[:, None], margins, model.q).argmin(axis=1)
    middles = np.array([int(everything[model.top(everything) == t].mean()) for t in range(16)])
    wanted = np.pad(middles[tops] - model.k * bits(r), (0, model.p - 256))
    pk = seed + model.encode(product(wanted, inverse(b, model.q), model.q), 3)
    accepts_input(panel, r, model.encode_small(a), pk)
    return set(distances[np.arange(256), tops])


def crafted_lprime_keys(panel, draw):
    rng = draw(generators)
    barely_accepts(panel, rng.bytes(32), rng.bytes(32), draw(smalls(panel.model)))


def thresholds(panel, rng):
    """Each of the four distances next to which a bit changes."""
    model = panel.model
    missing = {0, -1, model.k, -model.k}
    while missing:
        a = of_weight(model, rng, model.w)
        missing -= barely_accepts(panel, rng.bytes(32), rng.bytes(32), a)


def largest_lprime_products(panel, rng):
    """b and B come from hashes, so it is A and a that take their signs."""
    model = panel.model
    r, seed = rng.bytes(32), rng.bytes(32)
    b = model.blinding(r)
    rounded = model.decode(model.times_generator(b, seed), 3)
    for sign in (1, -1):  # coefficient 0 has the terms of x^p
        signs = [np.roll(np.where(x[::-1] < 0, -sign, sign), 1) for x in (b, rounded)]
        panel.enc(seed + model.encode(model.k * signs[0], 3), r)
        barely_accepts(panel, r, seed, signs[1])


def extreme_public_keys(panel, draw):
    model, rng = panel.model, draw(generators)
    start, step = public_layout(model)
    pk = rng.bytes(start) + model.encode(draw(polynomials(model, step)), step)
    panel.enc(pk, rng.bytes(model.sizes["coins"]))


def claims(model):
    drawn = [key_generation, encapsulation, decapsulation, extreme_public_keys]
    listed = [unusual_public_keys, near_misses, unusual_secret_keys, degenerate_coins]
    if isinstance(model, LPRime):
        return [*drawn, crafted_lprime_keys], [*listed, thresholds, largest_lprime_products]
    return [*drawn, crafted_keys], [*listed, largest_products, wrong_weights, singular_candidates]


# Each routine of flaws.c, with the claims that must catch it.
FLAWS = {
    "sntrup653": {
        "force_short": [wrong_weights],
        "invert_mod3": [singular_candidates],
        "mul_small": [largest_products],
        "decode_small": [unusual_secret_keys],
        "decode_full": [unusual_public_keys],
        "short_from_words": [degenerate_coins],
    },
}
