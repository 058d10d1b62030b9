# SPDX-License-Identifier: MIT
"""SHA-3, SHAKE128 and Keccak's back ends, against hashlib."""

import ctypes
import hashlib
import random
import struct

import pytest
from library import HostRoutine, Routine, host_library
from twins import for_this_host

from harness.project import ROOT
from harness.sim import Kernels

FILES = ("sha3_256.c", "sponge.c", "portable/keccak.c", "thumb/keccak.S")
SOURCES = [ROOT / "common" / "hash" / name for name in FILES]
BACK_ENDS = ["ntru_m4_keccak_portable", "ntru_m4_keccak_thumb", "ntru_m4_keccak_compact"]
THUMB = "ntru_m4_keccak_thumb"

RATE, KEY, DIGEST, LANES = 136, 32, 32, 25
SHAKE_STATE = 208
ACCEPT, REJECT = 0, 0xFFFFFFFF
GUARD = b"\xee" * 8

# (accepted, tail), as the decapsulations use them.
LENGTHS_IN_USE = [(204, 699), (272, 930), (280, 1138), (328, 1230), (492, 1842), (550, 2401)]
EDGES = [0, 1, 31, 32, 33, 135, 136, 137, 271, 272, 273, 408]
EDGE_PAIRS = [(short, long - KEY) for long in EDGES for short in EDGES if long >= max(short, KEY)]


def link(*flags):
    names = ["sha3_256", "sha3_256_either", "sha3_512", "shake128_start", "shake128_squeeze"]
    return Kernels(SOURCES, [*(f"ntru_m4_{name}" for name in names), *BACK_ENDS], flags)


@pytest.fixture(scope="module")
def kernels():
    return link()


@pytest.fixture(params=BACK_ENDS)
def back_end(request):
    return request.param


def digest_of(kernels, back_end, bits, message, misalign=0):
    routine = Routine(f"ntru_m4_sha3_{bits}", kernels=kernels)
    arguments = kernels.address(back_end), bytes(bits // 8), message, len(message)
    return routine(*arguments, misalign={1: misalign, 2: misalign})[0]


def check_hash(kernels, back_end, length, misalign):
    message = random.Random(length).randbytes(length)
    assert (
        digest_of(kernels, back_end, 256, message, misalign) == hashlib.sha3_256(message).digest()
    )


def check_either(kernels, back_end, lengths, misalign=0):
    """Both choices give the right digest, and the same trace although all the data differ."""
    rng = random.Random(sum(lengths))
    sizes = (lengths[0], KEY, lengths[1])
    buffers = [kernels.alloc(bytes(size) + GUARD, misalign) for size in sizes]
    choice = kernels.alloc(struct.pack("<5I", buffers[0], sizes[0], *buffers[1:], sizes[2]))
    out = kernels.alloc(bytes(DIGEST), misalign)
    calls = []
    for reject in ACCEPT, REJECT:
        accepted, key, tail = contents = [rng.randbytes(size) for size in sizes]
        for address, content in zip(buffers, contents, strict=True):
            kernels.write(address, content)
        arguments = (kernels.address(back_end), out, choice, reject)
        calls.append(kernels.call("ntru_m4_sha3_256_either", *arguments))
        expected = hashlib.sha3_256(key + tail if reject else accepted).digest()
        assert kernels.read(out, DIGEST) == expected, f"lengths {lengths}, reject {reject:#x}"
    assert calls[0].trace == calls[1].trace, f"lengths {lengths}"
    assert calls[0].cycles == calls[1].cycles
    return calls[0]


def test_every_length_of_the_last_block(kernels):
    for length in range(RATE):
        check_hash(kernels, THUMB, length, misalign=0)


@pytest.mark.parametrize("misalign", range(4))
def test_hash_around_block_boundaries(kernels, back_end, misalign):
    for length in EDGES:
        check_hash(kernels, back_end, length, misalign)


def test_either_around_block_boundaries(kernels, back_end):
    for i, lengths in enumerate(EDGE_PAIRS):
        check_either(kernels, back_end, lengths, misalign=i % 4)


@pytest.mark.parametrize("misalign", range(4))
def test_either_on_the_lengths_in_use(kernels, back_end, misalign):
    for lengths in LENGTHS_IN_USE:
        check_either(kernels, back_end, lengths, misalign)


@pytest.mark.thorough
@pytest.mark.parametrize("level", ["-O0", "-Os", "-O3"])
def test_no_optimisation_level_branches_on_the_choice(back_end, level):
    check_either(link(level), back_end, LENGTHS_IN_USE[0])


@pytest.mark.parametrize("lengths", LENGTHS_IN_USE)
def test_either_costs_the_longer_message_alone(kernels, lengths):
    permutation = kernels.call(f"{THUMB}_permute", kernels.alloc(bytes(8 * LANES))).cycles
    blocks = (KEY + lengths[1]) // RATE + 1
    call = check_either(kernels, THUMB, lengths)
    assert blocks * permutation < call.cycles < blocks * (permutation + 1000)
    assert call.stack <= 712


@pytest.mark.parametrize("first", range(LANES))
def test_thumb_reads_back_every_lane(kernels, first):
    """SHA3-256 alone would never write the last 8 lanes, nor read the last 21."""
    lanes = random.Random(first).randbytes(8 * (LANES - first))
    xor, read = (Routine(f"{THUMB}_{verb}_lanes", kernels=kernels) for verb in ("xor", "read"))
    state, _ = xor(bytes(8 * LANES), first, lanes, LANES - first)
    assert read(state, bytes(8 * LANES), LANES) == [state, bytes(8 * first) + lanes]


def test_modelled_cycles_of_the_permutation(kernels):
    call = kernels.call(f"{THUMB}_permute", kernels.alloc(bytes(8 * LANES)))
    assert call.cycles <= 8700
    assert call.cycles_168 <= 10_700


def test_thumb_permutation_matches_shake128(kernels):
    """SHAKE128 shows 21 lanes of a permutation's output; a second block depends on the rest."""
    rate = 168
    message = random.Random(0).randbytes(rate - 1)
    state, out = kernels.alloc(bytes(8 * LANES)), kernels.alloc(bytes(2 * rate))
    kernels.call(f"{THUMB}_xor_lanes", state, 0, kernels.alloc(message + b"\x9f"), rate // 8)
    for block in range(2):
        kernels.call(f"{THUMB}_permute", state)
        kernels.call(f"{THUMB}_read_lanes", state, out + block * rate, rate // 8)
    assert kernels.read(out, 2 * rate) == hashlib.shake_128(message).digest(2 * rate)


def shake128(kernels, back_end, message, pieces, misalign=0):
    """The stream, squeezed in pieces of these lengths, and the cycles of all the calls."""
    start, squeeze = (
        Routine(f"ntru_m4_shake128_{v}", kernels=kernels) for v in ("start", "squeeze")
    )
    keccak, output, options = kernels.address(back_end), b"", {"misalign": {2: misalign}}
    state, _ = start(keccak, b"\xee" * SHAKE_STATE, message, len(message), **options)
    for length in pieces:
        state, piece = squeeze(keccak, state, bytes(length), length, **options)
        output += piece
    return output, sum(call.cycles for call in start.calls + squeeze.calls)


@pytest.mark.parametrize(
    ("message", "digest", "stream"),
    [
        (b"", "a69f73cca23a9ac5c8b567dc185a756e", "7f9c2ba4e88f827d616045507605853e"),
        (b"\xa3" * 200, "e76dfad22084a8b1467fcf2ffa58361b", "131ab8d2b594946b9c81333f9bb6e0ce"),
    ],
    ids=["0 bits", "1600 bits"],
)
def test_examples_of_fips_202(kernels, back_end, message, digest, stream):
    assert digest_of(kernels, back_end, 512, message)[:16].hex() == digest
    assert shake128(kernels, back_end, message, [16])[0].hex() == stream


def test_sponges_around_block_boundaries(kernels, back_end):
    for i, length in enumerate([1, 7, 8, 32, 64, 71, 72, 73, 144, 167, 168, 169]):
        message = random.Random(length).randbytes(length)
        assert (
            digest_of(kernels, back_end, 512, message, i % 4) == hashlib.sha3_512(message).digest()
        )
        output, _ = shake128(kernels, back_end, message, [32], i % 4)
        assert output == hashlib.shake_128(message).digest(32)


@pytest.mark.parametrize("pieces", [[8] * 23, [0, 168, 0, 160, 16, 328], [416] * 3])
def test_shake128_resumes_at_any_lane(kernels, back_end, pieces):
    output, _ = shake128(kernels, back_end, b"seed", pieces, misalign=len(pieces) % 4)
    assert output == hashlib.shake_128(b"seed").digest(sum(pieces))


@pytest.mark.parametrize(
    ("pieces", "blocks"), [([], 0), ([160, 8], 1), ([168, 8], 2), ([416] * 2, 5)]
)
def test_shake128_spends_no_spare_permutation(kernels, pieces, blocks):
    permutation = kernels.call(f"{THUMB}_permute", kernels.alloc(bytes(8 * LANES))).cycles
    assert shake128(kernels, THUMB, bytes(32), pieces)[1] // permutation == blocks


@pytest.mark.parametrize("impl", for_this_host("ntru")[:1], ids=str)
def test_the_back_end_for_this_host(impl):
    keccak = ctypes.c_char.in_dll(host_library(), f"ntru_m4_keccak_{impl.architecture}")
    for message in map(random.Random(0).randbytes, (8, *EDGES, 1000)):
        arguments = ctypes.addressof(keccak), bytes(DIGEST), message, len(message)
        digest, _ = HostRoutine("ntru_m4_sha3_256")(*arguments, misalign={1: 1, 2: 3})
        assert digest == hashlib.sha3_256(message).digest()
