# SPDX-License-Identifier: MIT
"""The kernels of kernels.h and table.h, for the AVR and in C, against arithmetic.

Each gets the same inputs as its twin."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest
from encrypt import PREFIX, Out, load

from harness.families.models import ntruencrypt as eess1
from harness.families.models.ntruencrypt import SIGNED, Q
from harness.machines.avr import Avr
from harness.project import ROOT

PAD = 7
EXTREMES = (0, 0xFFFF, 0x00FF, 0xFF00, 0x7FFF, 0x8000, Q // 2 - 1, Q // 2, Q - 1)
LENGTHS = (1, 2, 3, 4, 7, 8, 9, 255, 256, 257, 443, 512, 587, 743)
ADAPTERS = Path(__file__).with_name("adapters.c")
KERNELS = (
    *("convolve", "sift_fields", "pack_11", "unpack_11", "pack_2", "lift", "lift_in_place"),
    *("add_trits", "mask_trits", "count_trits", "base_3", "to_trits", "from_trits"),
    *("load_byte", "store_byte", "store_word"),
)
ON_AVR = [pytest.param(f"avr/{impl}", marks=pytest.mark.thorough) for impl in ("avr", "ref")]


class Caller:
    """Calls a kernel by name, and returns its outputs. On the AVR the buffers move, every other
    call is interrupted, and only the integer arguments and `public` may choose the path."""

    def __init__(self, library):
        self._library, self._rng, self._paths = library, np.random.default_rng(0), {}

    def __call__(self, name, *arguments, public=()):
        machine = self._library.machine
        if on_avr := isinstance(machine, Avr):
            self._library.misalign = int(self._rng.integers(256))
            machine.interrupted = not machine.interrupted
        result = self._library.call(PREFIX + name, *arguments)
        if on_avr:
            known = name, public, *(each for each in arguments if isinstance(each, int))
            path = result.cycles, result.call.trace
            assert self._paths.setdefault(known, path) == path, "the path depends on the data"
        self.value = result.status
        return result.outputs


@pytest.fixture(scope="module", params=["host/ref", *ON_AVR])
def call(request):
    roots = [PREFIX + name for name in KERNELS]
    target, impl = request.param.split("/")
    flags = [f"-I{ROOT / folder}" for folder in ("include", ".", f"families/ntruencrypt/{impl}")]
    return Caller(load(target, impl, roots, [ADAPTERS], flags))


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def words(values):
    return np.asarray(values).astype("<u2").tobytes()


def octets(values):
    return np.asarray(values).astype("u1").tobytes()


def values_of(data):
    return np.frombuffer(data, "<u2").astype(np.int64)


def agree_mod_q(data, values):
    return not ((values_of(data) - values) % Q).any()


def rows(rng, size, extremes, every):
    """Constant, mixed from the extremes, and random."""
    mixed = rng.choice(extremes, size), rng.choice(every, size)
    return [*(np.full(size, value) for value in extremes), *mixed]


def index_lists(rng, n, weight):
    ends = [np.repeat(pair, weight) for pair in ((0, n - 1), (n - 1, 0), (1, n // 2))]
    near_ends = rng.integers(-8, 8, 2 * weight) % n
    return [*ends, near_ends, *rows(rng, 2 * weight, (0, n - 1), n)]


def check_convolve(call, dense, indices, adds, rng):
    n, weight = len(dense), len(indices) // 2
    old, padded = rng.choice(EXTREMES, n + PAD), np.append(dense, rng.choice(EXTREMES, PAD))
    buffers = Out(words(old)), Out(words(padded)), words(indices)
    result, operand = call("convolve", *buffers, weight, n, adds)
    terms = dense[(np.arange(n) - indices[:, None]) % n]
    expected = adds * old[:n] + terms[:weight].sum(axis=0) - terms[weight:].sum(axis=0)
    assert (result[: 2 * n], operand[: 2 * n]) == (words(expected), words(dense))


@pytest.mark.parametrize(
    ("n", "weight"),
    [(8, 1), (9, 63), (15, 2), (128, 32), (129, 3), (256, 1), (443, 9), (587, 10), (743, 15)],
)
def test_convolve(call, rng, n, weight):
    for adds in (0, 1):
        for indices in index_lists(rng, n, weight):
            check_convolve(call, rng.integers(1 << 16, size=n), indices, adds, rng)
        for dense in rows(rng, n, EXTREMES[:2], EXTREMES):
            check_convolve(call, dense, rng.integers(n, size=2 * weight), adds, rng)


@pytest.mark.parametrize("n", [*range(8, 17), 137])
def test_convolve_by_every_index(call, rng, n):
    for plus, minus in enumerate(rng.permutation(n)):
        dense = rng.integers(1 << 16, size=n)
        check_convolve(call, dense, np.array([plus, minus]), plus % 2, rng)


@pytest.mark.parametrize("ends", [(1, 2, 3), (18, 34, 44), (255, 256, 257), (297, 297, 297)])
@pytest.mark.parametrize(
    ("n", "top", "limit"), [(443, 443, 443), (587, 1174, 1761), (743, 5944, 8173)]
)
def test_sift(call, rng, n, top, limit, ends):
    edges = [*np.arange(0, 2 * top, n), *np.arange(n - 1, 2 * top, n)]
    for draws in (*rows(rng, 510, (0, limit - 1, limit), 2 * top), rng.choice(edges, 510)):
        expected, marked = [], np.zeros(n)
        for draw in draws[draws < limit] % n:
            number = 1 + np.searchsorted(ends, len(expected), "right")
            if number <= 3 and marked[draw] != number:
                expected.append(draw)
                marked[draw] = number
        state = words([0, n, top, limit, *ends]), bytes(2 * ends[2] + 2), bytes(n)
        for batch in np.split(draws, [1, 9, 264]):
            arguments = *map(Out, state), words(batch), len(batch)
            state = call("sift_fields", *arguments, public=(n, top, ends))
        fields, places, _ = state
        assert fields == words([len(expected), n, top, limit, *ends])
        assert places[: 2 * len(expected)] == words(expected)
        assert values_of(places).max() < n


@pytest.mark.parametrize("size", [1, 2, 256, 743])
def test_tables(call, rng, size):
    """The index comes in a buffer, since an integer argument may choose the path."""
    for index, (old, new) in product({0, size // 2, size - 1}, ((0, 0xFFFF), (0xFFFF, 0))):
        table = rng.integers(1 << 16, size=size)
        table[index] = old
        changed, at = np.where(np.arange(size) == index, new, table), words([index])
        call("load_byte", octets(table), size, at)
        assert call.value & 0xFF == old & 0xFF
        assert call("store_byte", Out(octets(table)), size, at, new & 0xFF) == [octets(changed)]
        assert call("store_word", Out(words(table)), size, at, new) == [words(changed)]


@pytest.mark.parametrize(("width", "block", "most"), [(11, 8, 129), (2, 4, 255)])
def test_pack(call, rng, width, block, most):
    single_bits = np.kron(np.eye(block, dtype=int), 1 << np.arange(16)[:, None])
    polys = [row for count in (1, 2, most) for row in rows(rng, block * count, EXTREMES, 1 << 16)]
    for poly in (*single_bits, *polys):
        data = eess1.pack(poly, width)
        assert call(f"pack_{width}", Out.of(len(data)), words(poly), len(poly) // block) == [data]


def test_unpack_11(call, rng):
    single_bits = np.packbits(np.eye(88, dtype=int), axis=1)
    strings = [row for count in (1, 2, 129) for row in rows(rng, 11 * count, (0, 255), 256)]
    for data in map(octets, (*single_bits, *strings)):
        blocks = len(data) // 11
        (poly,) = call("unpack_11", Out.of(16 * blocks), data, blocks)
        assert agree_mod_q(poly, eess1.unpack(data, 11))


def test_lift(call, rng):
    residues = np.arange(Q) + Q * rng.integers(32, size=Q)
    for total in (*residues.reshape(4, -1), *(rng.choice(EXTREMES, n) for n in LENGTHS)):
        n, trits = len(total), eess1.lift(total) % 3
        for e in rows(rng, n, (0, 0xFFFF), 1 << 16):
            third = words((total - e) * pow(3, -1, 1 << 16))
            for lifted, rest in (
                call("lift", Out.of(n), Out(words(e)), third, n),
                call("lift_in_place", Out(third), Out(words(e)), n),
            ):
                assert lifted[:n] == octets(trits)
                assert agree_mod_q(rest, e - SIGNED[trits])


def test_add_trits(call, rng):
    for n in LENGTHS:
        for trits in rows(rng, n, range(3), 3):
            poly = rng.choice(EXTREMES, n)
            (total,) = call("add_trits", Out(words(poly)), octets(trits), n)
            assert agree_mod_q(total, poly + SIGNED[trits])


def test_mask_trits(call, rng):
    for n, subtracts in product(LENGTHS, (0, 1)):
        for trits in rows(rng, n, range(3), 3):
            mask = rng.integers(3, size=n)
            expected = octets((trits + (-1) ** subtracts * mask) % 3)
            assert call("mask_trits", Out(octets(trits)), octets(mask), n, subtracts) == [expected]


def test_count_trits(call, rng):
    for n in LENGTHS:
        for trits in rows(rng, n, range(3), 3):
            counts = np.bincount(trits, minlength=3)[1:]
            assert call("count_trits", Out.of(4), octets(trits), n) == [words(counts)]


def test_base_3(call, rng):
    strings = [row for count in (1, 243, 255) for row in rows(rng, count, (0, 242), 243)]
    for values in (np.arange(243), *strings):
        digits = octets(eess1.digits_of(values))
        assert call("base_3", Out.of(len(digits)), octets(values), len(values)) == [digits]


def test_to_trits(call, rng):
    every_place = eess1.pack(np.repeat(range(8), 8), 3)
    strings = [row for groups in (1, 64, 129) for row in rows(rng, 3 * groups, (0, 255), 256)]
    for data in (every_place, *map(octets, strings)):
        trits = octets(eess1.pairs_of(eess1.bits_of(data)))
        assert call("to_trits", Out.of(len(trits)), data, len(data) // 3) == [trits]


def test_from_trits(call, rng):
    """A pair is written here as its value in base 3, so 8 is the fault."""
    lone = [value * row for value in range(9) for row in np.eye(16, dtype=int)]
    longer = [row for groups in (1, 32, 64, 129) for row in rows(rng, 8 * groups, (0, 7, 8), 8)]
    for pairs in (*lone, *longer):
        trits = np.transpose(divmod(pairs, 3)).ravel()
        data = np.packbits(eess1.bits_of_pairs(trits)).tobytes()
        assert call("from_trits", Out.of(len(data)), octets(trits), len(data) // 3) == [data]
        assert bool(call.value & 0xFF) == (8 in pairs)
