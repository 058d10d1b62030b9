"""The three back ends of AES-256 in counter mode, on the simulated Cortex-M4."""

import random

import pytest

from harness.project import ROOT
from harness.sim import Call, Kernels
from harness.sim.shadow import Label, Violation

HASH = ROOT / "common" / "hash"
SOURCES = [HASH / f"aes256_ctr_{name}" for name in ("portable.c", "thumb.S", "public.S")]
BACK_ENDS = ["portable", "thumb", "public"]
BLOCK = 16
GUARD = b"\xee" * 8
BLOCKS_IN_USE = [164, 192, 216]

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


def link(*flags: str) -> Kernels:
    return Kernels(SOURCES, [f"ntru_m4_aes256_ctr_{name}" for name in BACK_ENDS], flags)


@pytest.fixture(scope="module")
def kernels() -> Kernels:
    return link()


def run(
    kernels: Kernels, back_end: str, blocks: int, key: bytes, counter: bytes, misalign=(0, 0)
) -> tuple[bytes, Call]:
    """Every call also checks the saved registers, the stack and the bytes around the stream."""
    out = kernels.alloc(GUARD + bytes(BLOCK * blocks) + GUARD, 4)
    inputs = map(kernels.alloc, (key, counter), misalign)
    call = kernels.call(f"ntru_m4_aes256_ctr_{back_end}", out + len(GUARD), blocks, *inputs)
    written = kernels.read(out, BLOCK * blocks + 2 * len(GUARD))
    assert written[: len(GUARD)] == written[-len(GUARD) :] == GUARD
    assert call.below_sp == 0
    return written[len(GUARD) : -len(GUARD)], call


def check_agreement(kernels: Kernels, *arguments) -> None:
    portable, thumb, public = (run(kernels, name, *arguments)[0] for name in BACK_ENDS)
    assert portable == thumb == public, arguments


@pytest.mark.parametrize("back_end", BACK_ENDS)
@pytest.mark.parametrize("vector", [FIPS_197_C3, *SP_800_38A_F55], ids=lambda v: v[1][-4:])
def test_published_block(kernels: Kernels, back_end: str, vector: tuple[str, ...]) -> None:
    """The last byte may not wrap, so each block is sought in a run of ten that holds it."""
    key, counter, expected = map(bytes.fromhex, vector)
    first = max(counter[-1] - 9, 0)
    stream, _ = run(kernels, back_end, 10, key, counter[:-1] + bytes([first]))
    assert stream[BLOCK * (counter[-1] - first) :][:BLOCK] == expected


@pytest.mark.parametrize("blocks", [*BLOCKS_IN_USE, 256])
def test_long_streams_agree(kernels: Kernels, blocks: int) -> None:
    check_agreement(kernels, blocks, random.Random(blocks).randbytes(32), bytes(BLOCK))


@pytest.mark.parametrize("blocks", range(2, 20, 2))
def test_short_streams_agree_from_any_start(kernels: Kernels, blocks: int) -> None:
    rng = random.Random(blocks)
    for first in 1, rng.randrange(256 - blocks), 255 - blocks, 256 - blocks:
        check_agreement(kernels, blocks, rng.randbytes(32), rng.randbytes(15) + bytes([first]))


@pytest.mark.parametrize("fill", [0x00, 0x52, 0x63, 0x80, 0xFF])
def test_extreme_keys_agree(kernels: Kernels, fill: int) -> None:
    for counter in bytes(BLOCK), b"\xff" * 15 + b"\xfc":
        check_agreement(kernels, 4, bytes([fill]) * 32, counter)


@pytest.mark.parametrize("back_end", BACK_ENDS)
def test_any_alignment(kernels: Kernels, back_end: str) -> None:
    rng = random.Random(0)
    key, counter = rng.randbytes(32), rng.randbytes(15) + b"\x07"
    offsets = [(i, j) for i in range(4) for j in range(4)]
    assert len({run(kernels, back_end, 2, key, counter, pair)[0] for pair in offsets}) == 1


def violations(kernels: Kernels, back_end: str) -> set[Violation]:
    """With the key marked secret, and nothing but the three buffers within bounds."""
    shadow, blocks = kernels.shadow(), 10
    buffers = []
    for size, label in (
        (BLOCK * blocks, Label.WRITABLE),
        (32, Label.READABLE | Label.SECRET),
        (BLOCK, Label.READABLE),
    ):
        buffers.append(kernels.alloc(bytes(size)))
        shadow.labels(buffers[-1], size)[:] = label
    kernels.call(f"ntru_m4_aes256_ctr_{back_end}", buffers[0], blocks, *buffers[1:])
    return {violation for violation, _ in shadow.violations()}


def test_only_the_table_depends_on_the_key() -> None:
    kernels = link()
    assert violations(kernels, "portable") == violations(kernels, "thumb") == set()
    assert violations(kernels, "public") == {Violation.SECRET_ADDRESS}


@pytest.mark.parametrize("level", ["-O0", "-Os", "-O3"])
def test_portable_at_other_optimisation_levels(level: str) -> None:
    kernels = link(level)
    check_agreement(kernels, 2, random.Random(0).randbytes(32), bytes(BLOCK))
    assert violations(kernels, "portable") == set()


@pytest.mark.parametrize(
    ("back_end", "cycles", "stack"), [("thumb", 246_000, 552), ("public", 135_000, 376)]
)
def test_modelled_cost(kernels: Kernels, back_end: str, cycles: int, stack: int) -> None:
    _, call = run(kernels, back_end, 192, bytes(32), bytes(BLOCK))
    assert call.cycles <= cycles
    assert call.stack == stack
