# SPDX-License-Identifier: MIT
"""Every back end of AES-256 in counter mode, against the standards and another library."""

import random
from functools import cache
from itertools import product

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from library import HostRoutine, Routine
from twins import OUTPUT, SECRET_INPUT, for_this_host, labelled

from harness.project import ROOT
from harness.sim import Kernels, Label
from harness.sim.shadow import Violation

PREFIX, BLOCK = "ntru_m4_aes256_ctr_", 16
SOURCES = [
    path for isa in ("portable", "thumb") for path in ROOT.glob(f"common/hash/{isa}/aes256*")
]
SIMULATED = ["portable", "thumb", "public"]
AVX2 = [pytest.param("x86_64", marks=each.marks) for each in for_this_host("lac")[:1]]
BLOCKS_IN_USE = [24, 104, 164, 192, 216]

# Key, counter block, and its encryption.
FIPS_197_C3 = (
    "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f",
    "00112233445566778899aabbccddeeff",
    "8ea2b7ca516745bfeafc49904b496089",
)
SP_800_38A_KEY = "603deb1015ca71be2b73aef0857d77811f352c073b6108d72d9810a30914dff4"
SP_800_38A_F55 = [
    (SP_800_38A_KEY, "f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff", "0bdf7df1591716335e9a8b15c860c502"),
    (SP_800_38A_KEY, "f0f1f2f3f4f5f6f7f8f9fafbfcfdff00", "5a6e699d536119065433863c8f657b94"),
    (SP_800_38A_KEY, "f0f1f2f3f4f5f6f7f8f9fafbfcfdff01", "1bc12c9c01610d5d0d8bd6a3378eca62"),
    (SP_800_38A_KEY, "f0f1f2f3f4f5f6f7f8f9fafbfcfdff02", "2956e1c8693536b1bee99c73a31576b6"),
]


def link(*flags):
    return Kernels(SOURCES, [PREFIX + name for name in SIMULATED], flags)


@cache
def simulated(back_end):
    return Routine(PREFIX + back_end, kernels=link())


@pytest.fixture(params=[*SIMULATED, *AVX2, pytest.param("neon", marks=pytest.mark.thorough)])
def aes(request):
    if request.param in SIMULATED:
        yield (routine := simulated(request.param))
        assert not any(call.below_sp for call in routine.calls)
    else:
        find = request.getfixturevalue("on_aarch64") if request.param == "neon" else HostRoutine
        yield find(PREFIX + request.param)


def check(aes, blocks, key, counter, offsets=(0, 0)):
    """Returns the stream."""
    empty, misalign = bytes(BLOCK * blocks), {0: 4, 2: offsets[0], 3: offsets[1]}
    stream = Cipher(algorithms.AES(key), modes.CTR(counter)).encryptor().update(empty)
    assert aes(empty, blocks, key, counter, misalign=misalign) == [stream, key, counter]
    return stream


@pytest.mark.parametrize("vector", [FIPS_197_C3, *SP_800_38A_F55], ids=lambda v: v[1][-4:])
def test_published_block(aes, vector):
    """The last byte may not wrap, so each block is sought in a run of ten that holds it."""
    key, counter, expected = map(bytes.fromhex, vector)
    first = max(counter[-1] - 9, 0)
    stream = check(aes, 10, key, counter[:-1] + bytes([first]))
    assert stream[BLOCK * (counter[-1] - first) :][:BLOCK] == expected


def test_long_streams(aes):
    for blocks in (*BLOCKS_IN_USE, 256):
        check(aes, blocks, random.Random(blocks).randbytes(32), bytes(BLOCK))


def test_short_streams_from_any_start(aes):
    rng = random.Random(0)
    for blocks in range(2, 20, 2):
        for first in 0, 1, rng.randrange(256 - blocks), 255 - blocks, 256 - blocks:
            check(aes, blocks, rng.randbytes(32), rng.randbytes(15) + bytes([first]))


def test_extreme_keys(aes):
    for fill, counter in product(b"\x00\x52\x63\x80\xff", (bytes(BLOCK), b"\xff" * 15 + b"\xfc")):
        check(aes, 4, bytes([fill]) * 32, counter)


def test_any_alignment(aes):
    rng = random.Random(0)
    for offsets in product(range(4), repeat=2):
        check(aes, 2, rng.randbytes(32), rng.randbytes(15) + b"\x07", offsets)


@pytest.mark.parametrize("level", ["-O0", "-Os", "-O2", "-O3"])
def test_only_the_table_depends_on_the_key(level):
    kernels, blocks = link(level), 10
    check(Routine(PREFIX + "portable", kernels=kernels), 2, bytes(range(32)), bytes(BLOCK))
    buffers = (BLOCK * blocks, OUTPUT), (32, SECRET_INPUT), (BLOCK, Label.READABLE)
    for name in SIMULATED:
        out, key, counter = (labelled(kernels, (bytes(size), label)) for size, label in buffers)
        kernels.call(PREFIX + name, out, blocks, key, counter)
        found = {violation for violation, _ in kernels.shadow().violations()}
        assert found == ({Violation.SECRET_ADDRESS} if name == "public" else set())


@pytest.mark.parametrize(
    ("back_end", "cycles", "cycles_168", "stack"),
    [("thumb", 252_000, 302_000, 552), ("public", 137_000, 138_000, 1320)],
)
def test_modelled_cost(back_end, cycles, cycles_168, stack):
    check(aes := simulated(back_end), 192, bytes(32), bytes(BLOCK))
    assert aes.calls[-1].cycles <= cycles
    assert aes.calls[-1].cycles_168 <= cycles_168
    assert aes.calls[-1].stack == stack
