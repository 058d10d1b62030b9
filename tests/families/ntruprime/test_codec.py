# SPDX-License-Identifier: MIT
"""NTRU Prime's encodings, samplers and steps on single coefficients, against their twins."""

import numpy as np
import pytest
from library import TUNED, Routine, archive
from tools import attempt, includes, run
from twins import OUTPUT, SECRET_INPUT, labelled

from harness.sim import Kernels

EVERY_WEIGHT = [impl for impl in TUNED if impl.scheme.family == "ntruprime"]
EVERY_RING = [impl for impl in EVERY_WEIGHT if not impl.scheme.params["PRIME_LPR"]]
JUNK = b"\xc3"
STACK = 192  # bytes: half of the margin that the wipe leaves for frames without buffers


def each(impls):
    return pytest.mark.parametrize("impl", impls, ids=str)


def compare(s, function, cases, byte_string=None):
    """On the first argument. The one at position `byte_string` takes each alignment in turn."""
    for offset in range(1 if byte_string is None else 4):
        some = cases[:4] + cases[-2:] if offset else cases
        s.compare(function, some, buffers=1, misalign={byte_string: offset})


@each(EVERY_RING)
@pytest.mark.parametrize("code", ["full", "rounded"])
def test_encoders(s, code):
    cases = [(JUNK * s.length(code), s.poly(a)) for a in s.residues()]
    compare(s, f"encode_{code}", cases, byte_string=0)


@each(EVERY_RING)
@pytest.mark.parametrize("code", ["full", "rounded"])
def test_decoders(s, code):
    length, encode = s.length(code), s.private(f"encode_{code}")
    strings = [bytes(length), b"\xff" * length, s.rng.bytes(length)]
    strings.append(s.rng.choice([0, 0xFF], length).astype("u1").tobytes())
    strings += [encode(bytes(length), s.poly(a))[0] for a in s.extremes([-s.k, s.k])]
    # Each pass in turn meets the largest values with the largest bytes, which its quotients exceed.
    largest = encode(bytes(length), s.poly(np.full(s.p, s.k)))[0]
    cuts = {length - max(length >> shift, 1) for shift in range(1, 11)} | {length * 2 // 3}
    strings += [b"\xff" * cut + largest[cut:] for cut in sorted(cuts)]
    compare(s, f"decode_{code}", [(JUNK * 2 * s.padded, b) for b in strings], byte_string=1)


def divisions(count, radix):
    """Each radix that a decoder divides by, with a bound on what it divides."""

    def shed(merged, limit):
        scale = 1
        while merged >= limit:
            merged, scale = -(-merged // 256), scale * 256
        return merged, scale

    radices, found = [radix] * count, set()
    while len(radices) > 1:
        pairs = list(zip(radices[::2], radices[1::2], strict=False))
        merged = [shed(low * high, 1 << 14) for low, high in pairs]
        found |= {
            (low, rest * scale) for (low, _), (rest, scale) in zip(pairs, merged, strict=True)
        }
        radices = [rest for rest, _ in merged] + radices[2 * len(pairs) :]
    return [*sorted(found), (radices[0], shed(radices[0], 2)[1])]


def assemble(impl, folder, text):
    command = ["arm-none-eabi-gcc", "-mcpu=cortex-m4", *includes(impl), "-xassembler-with-cpp"]
    source = f'#include "families/ntruprime/thumb/mixed_radix.inc"\n{text}\n'
    return attempt(*command, "-c", "-", "-o", folder / "plan.o", text=source)


@each(EVERY_RING)
def test_reciprocals_are_exact(s, tmp_path):
    cases = divisions(s.p, s.q) + divisions(s.p, (s.q + 2) // 3)
    text = "\n".join(f"reciprocal {m}, {bound}\n.word .Lreciprocal, .Lshift" for m, bound in cases)
    assert assemble(s.impl, tmp_path, text).returncode == 0
    run("arm-none-eabi-objcopy", "-Obinary", "plan.o", "plan", cwd=tmp_path)
    constants = np.fromfile(tmp_path / "plan", "<i4").reshape(-1, 2).tolist()
    for (radix, bound), (reciprocal, shift) in zip(cases, constants, strict=True):
        # The estimate never falls as z grows, so both sides of each step settle every z.
        steps = np.arange(radix, bound, radix)
        z = np.concatenate([steps - 1, steps, [0, bound - 1]])
        assert np.array_equal(z * reciprocal >> 32 + shift, z // radix)


def test_a_wrong_length_does_not_assemble(tmp_path):
    result = assemble(EVERY_RING[0], tmp_path, "final_value PRIME_Q, (PRIME_FULL_BYTES + 1)")
    assert "another length" in result.stderr


@each(EVERY_RING)
def test_small_encoding(s):
    length = (s.p + 3) // 4
    cases = [(JUNK * length, s.small(a)) for a in s.extremes([-1, 0, 1])]
    compare(s, "encode_small", cases, byte_string=0)
    strings = [bytes([byte]) * length for byte in (0, 0x55, 0xAA, 0xFF)]
    strings += [bytes((start + i) % 256 for i in range(length)) for start in (0, 128)]
    compare(s, "decode_small", [(JUNK * s.padded, b) for b in strings], byte_string=1)


@each(EVERY_RING)
def test_tripling_of_every_residue(s):
    lanes = [np.roll(a, lane) for a in s.residues() for lane in range(4)]
    compare(s, "triple_mod3", [(JUNK * s.padded, s.poly(a)) for a in lanes])


@each(EVERY_WEIGHT)
def test_force_short(s):
    weights = [0, s.p, *(s.w + step for step in (-1, 0, 1, 128, -128, 254, 256))]
    lists = [
        np.pad(s.rng.choice(signs, weight), (s.p - weight, 0))
        for weight in weights
        for signs in ([1], [-1], [-1, 1])
    ]
    compare(s, "force_short", [(s.small(a),) for a in [*lists, *map(s.rng.permutation, lists)]])


def word_lists(s, edges):
    return [
        *s.extremes([0, 1, 1 << 31, (1 << 32) - 1]),
        *s.covering(np.add.outer(edges, [-1, 0, 1]).ravel() % (1 << 32)),
        s.rng.integers(1 << 32, size=s.p),
    ]


@each(EVERY_RING)
def test_small_and_uniform_samplers(s):
    thirds = (np.arange(12) << 30) // 3
    cases = [(JUNK * s.padded, s.sample(words)) for words in word_lists(s, thirds)]
    compare(s, "small_from_words", cases)
    multiples = np.linspace(0, (1 << 32) // s.q, s.p).astype(np.int64) * s.q
    cases = [(JUNK * 2 * s.padded, s.sample(words)) for words in word_lists(s, multiples)]
    compare(s, "uniform_from_words", cases)


@each(EVERY_WEIGHT)
def test_short_sampler(s):
    lists = [*word_lists(s, [0, 1 << 31]), np.arange(s.p) * 2, ~np.arange(s.p) * 2]
    compare(s, "short_from_words", [(JUNK * s.padded, s.sample(words)) for words in lists])


@each([impl for impl in EVERY_WEIGHT if impl not in EVERY_RING])
def test_tops_of_every_residue(s, tmp_path):
    """Every implementation shares these two, so they face the specification's formulas."""
    tau = [s.impl.scheme.params[f"PRIME_TAU{i}"] for i in range(4)]
    source = tmp_path / "tops.c"
    source.write_text("""#include "lprime.c"
        void encode(uint8_t *out, poly *x, uint8_t *in) { encode_tops(out, x, in); }
        void decode(uint8_t *out, poly *x, uint8_t *in) { decode_tops(out, x, in); }""")
    encode, decode = (Routine(name, [source], includes(s.impl)) for name in ("encode", "decode"))

    def centred(x):
        return (x + s.k) % s.q - s.k

    def pack(values, width):
        return (
            (values.reshape(-1, 8 // width) @ (1 << np.arange(0, 8, width))).astype("u1").tobytes()
        )

    for x in np.resize(np.arange(-s.k, s.k + 1), (s.q // 256 + 1, 256)):
        shared, start = x.astype("<i2").tobytes(), s.rng.integers(16, size=256)
        for bits in (start % 2, 1 - start % 2):
            tops = tau[1] * (centred(x + s.k * bits) + tau[0]) + (1 << 14) >> 15
            assert encode(JUNK * 128, shared, pack(bits, 1))[0] == pack(tops, 4)
        for tops in ((start + step) % 16 for step in range(16)):
            bits = centred(tau[3] * tops - tau[2] - x + 4 * s.w + 1) < 0
            assert decode(JUNK * 32, shared, pack(tops, 4))[0] == pack(bits, 1)
    assert encode.constant_time and decode.constant_time


@each(EVERY_WEIGHT)
def test_secrets_and_bounds(s):
    """No secret steers anything, and no access leaves its buffer or reads what was not written."""
    poly, small, words, packed = 2 * s.padded, s.padded, 4 * s.p, (s.p + 3) // 4
    read, write, both = SECRET_INPUT, OUTPUT, SECRET_INPUT | OUTPUT
    # The stretches of each buffer, and what may be done to them.
    contracts = {
        "encode_small": [[(packed, write)], [(small, read)]],
        "decode_small": [[(small, write)], [(packed, read)]],
        "triple_mod3": [[(small, write)], [(poly, read)]],
        "force_short": [[(small, both)]],
        "small_from_words": [[(small, write)], [(words, read)]],
        "uniform_from_words": [[(poly, write)], [(words, read)]],
        "short_from_words": [[(small, write)], [(words, both), (4 * s.padded - words, write)]],
    }
    for code in ("full", "rounded"):
        contracts[f"encode_{code}"] = [[(s.length(code), write)], [(poly, both)]]
        contracts[f"decode_{code}"] = [[(poly, write)], [(s.length(code), read)]]
    symbols = [f"ntru_m4_{s.impl.prefix}_{function}" for function in contracts]
    kernels = Kernels([archive()], symbols)
    shadow = kernels.shadow()
    for symbol, buffers in zip(symbols, contracts.values(), strict=True):
        addresses = [labelled(kernels, *((bytes(n), label) for n, label in b)) for b in buffers]
        call = kernels.call(symbol, *addresses)
        assert shadow.violations() == []
        assert call.stack <= STACK and not call.below_sp
