# SPDX-License-Identifier: MIT
"""LAC's oblivious shuffle, against one with a table, on real streams and on crafted ones."""

import ctypes
import random
import re
import struct

import pytest
from library import TUNED, HostRoutine, Routine, loaded
from tools import includes
from twins import Twins, for_this_host

from harness.project import ROOT
from harness.sim import Kernels

KERNELS = ("shuffle.c", "sift.S", "exchanges.S", "positions.S")
PASS_BYTES, MOST_PASSES = 2048, 8

# In place of AES. It hands out prepared streams in turn, and notes the keys that it is given.
SCRIPTED_AES = f"""
#include <stdint.h>
#include <string.h>
uint32_t passes;
uint8_t streams[{MOST_PASSES}][{PASS_BYTES}], keys[{MOST_PASSES}][32];
void AES(uint32_t *out, size_t blocks, const uint8_t *key) {{
    memcpy(keys[passes], key, 32);
    memcpy(out, streams[passes++], 16 * blocks);
}}
"""

M4F, AVX2 = [impl for impl in TUNED if impl.scheme.family == "lac"], for_this_host("lac")


def each(impls):
    return pytest.mark.parametrize("impl", impls, ids=str)


def params(impl):
    return [impl.scheme.params[f"LAC_{name}"] for name in ("N", "W", "DRAWS")]


def halves(numbers):
    return struct.pack(f"<{len(numbers)}H", *numbers)


def shuffled(n, w, passes):
    table, cursor = list(range(n)), 0
    for used, numbers in enumerate(passes, 1):
        for x in (number % n for number in numbers):
            if x >= cursor:
                table[cursor], table[x] = table[x], table[cursor]
                cursor += 1
        if cursor >= 2 * w:
            return table[: 2 * w], used
    raise AssertionError("the streams are too short")


def small(n, w, positions):
    planes = (sum({1 << x % n for x in part}) for part in (positions, positions[w:]))
    return b"".join(plane.to_bytes(n // 8, "little") for plane in planes)


class Scripted:
    """The sampler, built with the scripted AES and `draws` numbers to a pass."""

    def __init__(self, impl, folder, draws):
        (self.n, self.w, _), self.simulated = params(impl), not impl.architecture
        text = (ROOT / "crypto_kem" / impl.scheme.name / "params.h").read_text()
        (folder / "params.h").write_text(re.sub(r"LAC_DRAWS \d+", f"LAC_DRAWS {draws}", text))
        (folder / "aes.c").write_text(SCRIPTED_AES)
        aes = f"-DAES=ntru_m4_aes256_ctr_{impl.architecture or 'thumb'}"
        flags = [aes, f"-I{folder}", *includes(impl), *impl.flags]
        sources = [path for path in impl.sources if path.name in KERNELS]
        sources += [folder / "aes.c", ROOT / "common" / "base" / "declassify.c"]
        symbols = [f"ntru_m4_{impl.prefix}_draw_{what}" for what in ("positions", "small")]
        if self.simulated:
            image = Kernels(sources, [*symbols, "keys"], flags)
            self.routines = [Routine(symbol, kernels=image) for symbol in symbols]
            self.address, self.read, self.write = image.address, image.read, image.write
        else:
            library = loaded("-O1", *flags, *sources)
            self.routines = [HostRoutine(symbol, library) for symbol in symbols]
            self.address, self.read = lambda name: library[name], ctypes.string_at
            self.write = lambda address, data: ctypes.memmove(address, data, len(data))

    def check(self, passes):
        """Returns the number of passes, and the simulator's traces."""
        seed, (positions, used), traces = bytes(range(32)), shuffled(self.n, self.w, passes), []
        # What follows a pass's numbers would count, if it were looked at.
        streams = [halves(numbers).ljust(PASS_BYTES, b"\xff") for numbers in passes]
        keys = b"".join([seed, *(stream[:32] for stream in streams[: used - 1])])
        self.write(self.address("streams"), b"".join(streams))
        results = halves(positions), small(self.n, self.w, positions)
        for routine, expected in zip(self.routines, results, strict=True):
            self.write(self.address("passes"), bytes(4))
            assert routine(b"\xc3" * len(expected), seed) == [expected, seed]
            assert self.read(self.address("passes"), 4) == used.to_bytes(4, "little")
            assert self.read(self.address("keys"), 32 * used) == keys
            if self.simulated:
                assert not routine.calls[-1].below_sp
                assert routine.calls[-1].declassified == [b"\xff" * 4] * (used - 1) + [bytes(4)]
                traces.append(routine.calls[-1].trace)
        return used, *traces


def lists_of_draws(n, w, rng):
    """Draws that all count."""
    steps = range(2 * w)
    yield from ([x] * (2 * w) for x in (2 * w - 1, 2 * w, n - 1))
    yield from ([p + ahead for p in steps] for ahead in (0, 1, 31, 32, 33, 64, w))
    yield [p | 31 for p in steps]
    yield [n - 1 - p % w for p in steps]
    for reach in (3, 40, w):
        yield [p + rng.randrange(reach) for p in steps]
    yield [rng.randrange(p, 2 * w) for p in steps]
    yield [rng.choice((p + 1, n - 33, n - 1, rng.randrange(p, n))) for p in steps]


def among_rejects(n, draws, places, length, rng):
    """A stream with the draws at those places, near misses elsewhere, and random unused bits."""
    numbers, cursor, places = [], 0, {0, *places}
    for place in range(length):
        counts = place in places
        x = draws[cursor] if counts else rng.choice((cursor - 1, rng.randrange(cursor)))
        numbers.append(x + rng.randrange(0, 1 << 16, n))
        cursor += counts
    return numbers


@each(M4F + AVX2)
def test_crafted_streams(impl, tmp_path):
    n, w, length = params(impl)
    sampler, rng = Scripted(impl, tmp_path, length), random.Random(n + w)
    streams = [[0xFFFF] * length, [p % n for p in range(length)]]
    for draws in lists_of_draws(n, w, rng):
        places = rng.sample(range(1, length), 2 * w - 1)
        streams.append(among_rejects(n, draws, places, length, rng))
    for places in (range(2 * w), range(length - 2 * w + 1, length)):
        draws = [rng.randrange(p, n) for p in range(2 * w)]
        streams.append(among_rejects(n, draws, places, length, rng))
    assert len({sampler.check([numbers]) for numbers in streams}) == 1

    one_short = among_rejects(n, draws, range(2 * w - 1), length, rng)
    assert sampler.check([one_short, [0] * (length - 1) + [n - 1]])[0] == 2
    assert (
        sampler.check([[0] * length, [0] * length, rng.choices(range(1 << 16), k=length)])[0] == 3
    )


@each(M4F)
def test_further_passes_take_one_path(impl, tmp_path):
    n, w, _ = params(impl)
    length = 2 * w - 1
    sampler, rng = Scripted(impl, tmp_path, length), random.Random(n + w)
    ordinary = [[rng.randrange(1 << 16) for _ in range(length)] for _ in range(3)]
    one_short, rejected = [n - 1] * length, [0] * length
    twice = {sampler.check(passes) for passes in (ordinary, [one_short, [*rejected[1:], n - 1]])}
    assert [used for used, *_ in twice] == [2]
    assert sampler.check([rejected, *ordinary])[0] == 3


@each(M4F + AVX2)
@pytest.mark.parametrize("offset", range(4))
def test_real_streams(impl, offset):
    (n, w, _), rng = params(impl), random.Random(offset)
    for name, size in (("draw_positions", 4 * w), ("draw_small", n // 4)):
        cases = [(b"\xc3" * size, rng.randbytes(32)) for _ in range(2)]
        Twins(impl).compare(name, cases, misalign={1: offset})


@each(M4F + AVX2)
@pytest.mark.parametrize("offset", range(2))
def test_small_from_positions(impl, offset):
    (n, w, _), rng = params(impl), random.Random(offset)
    tuned = Twins(impl).private("small_from_positions")
    anywhere = rng.sample(range(n), 2 * w), rng.choices(range(1 << 16), k=2 * w)
    for positions in (*anywhere, [0] * (2 * w), [0xFFFF] * (2 * w)):
        got, _ = tuned(b"\xc3" * (n // 4), halves(positions), misalign={1: offset})
        assert got == small(n, w, positions)
    Twins(impl).check_path(tuned)
