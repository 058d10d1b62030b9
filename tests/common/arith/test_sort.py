# SPDX-License-Identifier: MIT
"""The Thumb-2 sort, and the fixed-weight sampler built on it, against the specification."""

import random
import struct
from collections.abc import Iterator
from pathlib import Path

import pytest

from harness.project import ROOT
from harness.project.manifest import schemes, shared_includes
from harness.sim import Kernels

SORT = [ROOT / "common" / "arith" / "thumb" / name for name in ("sort.c", "sort_passes.S")]
COMPACT = SORT[0].with_name("sort_compact.S")
NTRU = ROOT / "families" / "ntru"
SAMPLE_FIXED = "ntru_m4_test_set_sample_fixed"
SAMPLE_FIXED_FROM = f"{SAMPLE_FIXED}_from"
ROW = 16
GUARD = bytes(range(0x40, 0x80))

# As (n, log q). The sampler adapts to any set, so two more stand for those that may be added:
# one that is large, and one that fills its last row.
HPS_SETS = sorted(
    {
        (scheme.params["NTRU_N"], scheme.params["NTRU_LOG_Q"])
        for scheme in schemes()
        if scheme.params.get("NTRU_HRSS") == 0
    }
    | {(1229, 12), (461, 11)}
)


def fixed_weight(fields: list[int], weight: int) -> bytes:
    """The specification's Fixed, from its 30-bit fields to coefficients as bytes."""
    tags = [1] * (weight // 2) + [2] * (weight // 2) + [0] * (len(fields) - weight)
    words = [4 * field + tag for field, tag in zip(fields, tags, strict=True)]
    words.sort(key=lambda word: word - 2**32 if word >= 2**31 else word)
    return bytes(word & 3 for word in words)


def patterns(count: int, bits: int) -> Iterator[list[int]]:
    """Inputs that strain a sort: ties, monotone runs, and the ends of both integer orders."""
    rng = random.Random(count)
    sign = 1 << (bits - 1)
    extremes = [0, 1, sign - 1, sign, 2 * sign - 2, 2 * sign - 1]
    for _ in range(3):
        yield [rng.getrandbits(bits) for _ in range(count)]
    for value in (0, sign - 1, sign, 2 * sign - 1):
        yield [value] * count
    yield rng.choices(extremes, k=count)
    for flip in (0, sign):
        ascending = [value ^ flip for value in sorted(rng.sample(range(2 * sign), count))]
        yield ascending
        yield ascending[::-1]
    for share in (0.02, 0.5, 0.98):
        yield rng.choices(rng.sample(extremes, 2), [share, 1 - share], k=count)
    # Keys that differ in one bit only show whether unpacking keeps that bit.
    yield [1 << rng.randrange(bits) for _ in range(count)]
    yield [rng.getrandbits(3) for _ in range(count)]


def pack_words(words: list[int]) -> bytes:
    return struct.pack(f"<{len(words)}I", *words)


def alloc_guarded(kernels: Kernels, size: int) -> int:
    return kernels.alloc(GUARD + bytes(size) + GUARD) + len(GUARD)


def guards_hold(kernels: Kernels, address: int, size: int) -> bool:
    return all(
        kernels.read(at, len(GUARD)) == GUARD for at in (address - len(GUARD), address + size)
    )


def build_sampler(folder: Path, n: int, log_q: int, small: bool = False) -> Kernels:
    params = {"SCHEME": "test", "NTRU_N": n, "NTRU_LOG_Q": log_q, "NTRU_HRSS": 0}
    (folder / "params.h").write_text("".join(f"#define {k} {v}\n" for k, v in params.items()))
    sort = "ntru_m4_sort_compact" if small else "ntru_m4_sort_rows"
    (folder / "impl.h").write_text(f"#define IMPL set\n#define IMPL_SORT {sort}\n")
    flags = [f"-I{path}" for path in (folder, NTRU, *shared_includes())]
    if small:
        return Kernels([NTRU / "small" / "sample_fixed.S", COMPACT], [SAMPLE_FIXED_FROM], flags)
    return Kernels([NTRU / "thumb" / "sample_fixed.S", *SORT], [SAMPLE_FIXED], flags)


@pytest.fixture(scope="module")
def sorter():
    return Kernels(SORT, ["ntru_m4_sort_rows"])


# Every way in which the last run can fall short, up to merges of 1024 and into those of 2048.
@pytest.mark.parametrize("rows", [*range(1, 66), 77, 81, 97])
def test_sort_orders_any_number_of_rows(sorter, rows):
    n = ROW * rows
    address = alloc_guarded(sorter, 4 * n)
    traces = set()
    for words in patterns(n, 32):
        sorter.write(address, pack_words(words))
        traces.add(sorter.call("ntru_m4_sort_rows", address, n).trace)
        assert sorter.read(address, 4 * n) == pack_words(sorted(words))
    assert len(traces) == 1
    assert guards_hold(sorter, address, 4 * n)


@pytest.mark.parametrize("n", [*range(2, 18), 24, 40, 64, 72, 248, 256, 257, 512, 653, 688, 857])
def test_compact_sort_orders_any_number_of_words(n):
    sorter = Kernels([COMPACT], ["ntru_m4_sort_compact"])
    address = alloc_guarded(sorter, 4 * (n + 7))
    traces = set()
    for words in patterns(n, 32):
        sorter.write(address, pack_words(words))
        traces.add(sorter.call("ntru_m4_sort_compact", address, n).trace)
        assert sorter.read(address, 4 * n) == pack_words(sorted(words))
    assert len(traces) == 1
    assert guards_hold(sorter, address, 4 * (n + 7))


@pytest.mark.parametrize("in_place", [False, True], ids=["apart", "in-place"])
@pytest.mark.parametrize(("n", "log_q"), HPS_SETS)
def test_sampler_follows_the_specification(tmp_path, n, log_q, in_place):
    kernels = build_sampler(tmp_path, n, log_q)
    room = 4 * ((n + 14) // 16 * 16 + 8)
    words = alloc_guarded(kernels, room)
    out = words if in_place else alloc_guarded(kernels, n - 1)
    rng = random.Random(n)
    timings = set()
    for fields in patterns(n - 1, 30):
        packed = sum(field << 30 * i for i, field in enumerate(fields))
        kernels.write(words, rng.randbytes(room))  # what follows the fields must not matter
        kernels.write(words, packed.to_bytes(30 * (n - 1) // 8, "little"))
        call = kernels.call(SAMPLE_FIXED, out, words)
        timings.add((call.trace, call.cycles))
        assert kernels.read(out, n - 1) == fixed_weight(fields, 2**log_q // 8 - 2)
    assert len(timings) == 1
    assert guards_hold(kernels, words, room)
    assert in_place or guards_hold(kernels, out, n - 1)


@pytest.mark.parametrize(("n", "log_q"), HPS_SETS)
def test_small_sampler_follows_the_specification(tmp_path, n, log_q):
    """Its fields lie as low in its room as they may."""
    kernels = build_sampler(tmp_path, n, log_q, small=True)
    size = 4 * (n + 6)
    room = alloc_guarded(kernels, size)
    coins = room + (n // 4 + 7) // 4 * 4
    rng = random.Random(n)
    traces = set()
    for fields in patterns(n - 1, 30):
        packed = sum(field << 30 * i for i, field in enumerate(fields))
        kernels.write(room, rng.randbytes(size))
        kernels.write(coins, packed.to_bytes(30 * (n - 1) // 8, "little"))
        traces.add(kernels.call(SAMPLE_FIXED_FROM, room, coins).trace)
        assert kernels.read(room, n - 1) == fixed_weight(fields, 2**log_q // 8 - 2)
    assert len(traces) == 1
    assert guards_hold(kernels, room, size)
