# SPDX-License-Identifier: MIT
"""LAC's BCH code, called directly: honest ciphertexts hardly ever give the decoder any work.

The portable build meets many patterns on this machine, and the tuned one some on the simulator.
"""

import ctypes
import itertools
import random
from functools import reduce
from operator import xor

import pytest
from library import Set, loaded
from tools import includes

from harness.project import ROOT, manifest

FAMILY = ROOT / "families" / "lac"
SCHEMES = [scheme for scheme in manifest.schemes() if scheme.family == "lac"]
# As the specification states them. gen_table derives its own from the field.
GENERATORS = {
    "lac128": 0x16CE707E26B6F9977,
    "lac192": 0x1B8BA069B8B1FFE26E5,
    "lac256": 0x8787B17194F32690D909CA589DFBCE92F4241169FFF,
}

each_set = pytest.mark.parametrize("scheme", SCHEMES, ids=lambda scheme: scheme.name)


def remainder(x, modulus):
    while (shift := x.bit_length() - modulus.bit_length()) >= 0:
        x ^= modulus << shift
    return x


class Code:
    """An error pattern is a collection of degrees. Those below r are in the parity."""

    def __init__(self, scheme):
        params = scheme.params
        self.t, self.modulus = params["LAC_ERRORS"], params["LAC_FIELD_MODULUS"]
        self.message_bytes = params["LAC_MESSAGE_BYTES"]
        self.bytes = self.message_bytes + params["LAC_PARITY_BYTES"]
        self.generator = GENERATORS[scheme.name]
        self.r = self.generator.bit_length() - 1
        self.length = 8 * self.message_bytes + self.r
        self.padding = 8 * self.bytes - self.length
        self.rng = random.Random(self.length)
        self.powers = [remainder(1 << e, self.modulus) for e in range(self.length)]

    def word(self, message, errors=(), padding=0):
        shifted = int.from_bytes(message, "big") << self.r
        word = shifted ^ remainder(shifted, self.generator) ^ sum(1 << e for e in errors)
        return (word << self.padding | padding).to_bytes(self.bytes, "big")

    def message(self):
        return self.rng.randbytes(self.message_bytes)

    def some(self, weight, degrees=None):
        return self.rng.sample(degrees or range(self.length), weight)

    def syndrome(self, errors, j):
        order = (1 << self.modulus.bit_length() - 1) - 1
        return remainder(reduce(xor, (1 << e * j % order for e in errors)), self.modulus)

    def stalling(self, weight, step):
        """A pattern whose first or second discrepancy is 0: S1, or S3 + S1^3."""
        while True:
            errors = self.some(weight)
            if step == 0:
                found = not reduce(xor, (self.powers[e] for e in errors))
            else:
                pairs = itertools.permutations(errors, 2)
                found = not self.syndrome([2 * a + b for a, b in pairs], 1)
            if found:
                return errors

    def special(self):
        t, r, length = self.t, self.r, self.length
        yield from (self.some(weight) for weight in range(t + 1))
        yield from (range(start, start + t) for start in (0, r - t // 2, r, length - t))
        yield from ([0], [r - 1], [r], [length - 1], [0, length - 1])
        yield from (self.some(t, part) for part in (range(r), range(r, length)))
        yield from (self.stalling(weight, step) for weight in (4, t) for step in (0, 1))

    def many(self):
        """A discrepancy is 0 about once in 256 or 512, so random patterns stall at every step."""
        t, degrees = self.t, range(self.length)
        yield from self.special()
        yield from ([e] for e in degrees)
        yield from ([e, e - gap] for gap in (1, 2, 7, 8, 32, self.r) for e in degrees[gap:])
        yield from (degrees[start : start + t] for start in degrees)
        yield from (self.some(weight) for weight in range(2, t) for _ in range(200))
        yield from (self.some(t) for _ in range(4000))


def on_host(scheme, source=FAMILY / "bch.c"):
    flags = includes(manifest.Implementation(scheme, "ref"))
    library = loaded("-O2", *flags, source, FAMILY / "ref" / "field.c")
    return library[f"ntru_m4_{scheme.name}_ref_bch_decode"]


def failures(decode, code, patterns):
    out = ctypes.create_string_buffer(code.message_bytes)
    for errors in patterns:
        message = code.message()
        decode(out, code.word(message, errors, code.rng.getrandbits(code.padding)))
        if out.raw != message:
            yield errors


def on_simulator(scheme, name, function):
    return Set(manifest.Implementation(scheme, name)).private(function)


@each_set
def test_every_pattern_is_corrected(scheme):
    code = Code(scheme)
    assert not list(failures(on_host(scheme), code, code.many()))


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("nonzero & ~mask_if_below(step, length)", "nonzero"),
        ("nonzero & ~mask_if_below(step, length)", "~mask_if_below(step, length)"),
        ("step < LAC_ERRORS;", "step < LAC_ERRORS - 1;"),
    ],
    ids=["forgets the length", "misses a zero discrepancy", "stops early"],
)
def test_the_patterns_expose_a_broken_decoder(right, wrong, tmp_path):
    source, code = (FAMILY / "bch.c").read_text(), Code(SCHEMES[0])
    assert source.count(right) == 1
    (tmp_path / "broken.c").write_text(source.replace(right, wrong))
    assert any(failures(on_host(SCHEMES[0], tmp_path / "broken.c"), code, code.many()))


@each_set
@pytest.mark.parametrize("name", ["ref", "m4f"])
def test_encoding(scheme, name):
    code, encode = Code(scheme), on_simulator(scheme, name, "bch_encode")
    size = code.message_bytes
    units = [(1 << bit).to_bytes(size, "big") for bit in range(0, 8 * size, 7)]
    for message in [bytes(size), b"\xff" * size, code.message(), *units]:
        word, _ = encode(b"\xc3" * code.bytes, message, misalign={0: 1, 1: 3})
        assert word == code.word(message)
    assert encode.constant_time


@each_set
def test_the_tuned_decoder(scheme):
    code, decode = Code(scheme), on_simulator(scheme, "m4f", "bch_decode")
    for errors in [*code.special(), *(code.some(code.t) for _ in range(20))]:
        message = code.message()
        word = code.word(message, errors, padding=(1 << code.padding) - 1)
        assert decode(b"\xc3" * len(message), word, misalign={0: 3, 1: 1}) == [message, word]

    twin = on_simulator(scheme, "ref", "bch_decode")
    for word in (b"\xff" * code.bytes, code.word(code.message(), code.some(code.t + 1))):
        arguments = bytes(code.message_bytes), word
        assert decode(*arguments, misalign={0: 3, 1: 1}) == twin(*arguments)
    assert decode.constant_time and twin.constant_time
    assert not decode.calls[0].below_sp


@each_set
def test_the_field_kernels_match_their_twins(scheme):
    code = Code(scheme)
    size = 4 * (code.modulus.bit_length() - 1)

    def agree(function, *arguments):
        tuned, twin = (on_simulator(scheme, name, function) for name in ("m4f", "ref"))
        assert tuned(*arguments) == twin(*arguments)
        return tuned.value, twin.value

    for fill in (bytes, lambda count: b"\xff" * count, code.rng.randbytes):
        agree("multiply_lanes", b"\xc3" * size, fill(size), code.rng.randbytes(size))
        for count in (1, 8, 9, code.r):
            agree("reduce_in_lanes", b"\xc3" * size, fill(size), fill(-(-count // 8)), count)
    for shift in range(8):
        sparse = [code.rng.getrandbits(8) if code.rng.random() < 0.02 else 0 for _ in range(1000)]
        tuned, twin = agree("zero_lanes", bytes(sparse[: size * (code.t + 1)]), shift)
        assert tuned == twin
