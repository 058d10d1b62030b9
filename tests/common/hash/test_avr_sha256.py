# SPDX-License-Identifier: MIT
"""The AVR's SHA-256 core, against hashlib and its C twin."""

import hashlib
import random
import struct

import pytest

from harness.machines.avr import Avr
from harness.project import ROOT

KERNEL, TWIN, INITIAL = (f"ntru_m4_sha256_{name}" for name in ("avr", "portable", "initial_state"))
SOURCE = ROOT / "common" / "hash" / "avr" / "sha256.S"
C_SOURCES = [ROOT / "common" / "hash" / name for name in ("sha256.c", "portable/sha256.c")]
EXTREME_WORDS = (0, 1, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0x55555555, 0xAAAAAAAA)
GUARD = b"\xc3" * 8

pytestmark = [pytest.mark.thorough, pytest.mark.usefixtures("avr_tools")]


@pytest.fixture(scope="module")
def avr(avr_tools):
    return Avr([SOURCE, *C_SOURCES], [KERNEL, TWIN, INITIAL])


def compress(avr, core, state, blocks, offset=0):
    """The new state, and the call. Nothing else in the buffers may change."""
    avr.free_all()
    before, after = GUARD + bytes(offset), GUARD + blocks + GUARD
    at_state = avr.alloc(before + state + after) + len(before)
    call = avr.call(core, at_state, at_state + len(state + GUARD), len(blocks) // 64)
    assert avr.read(at_state - len(before), len(before)) == before
    assert avr.read(at_state + len(state), len(after)) == after
    return avr.read(at_state, len(state)), call


def cases(count):
    rng = random.Random(count)
    for state_word in EXTREME_WORDS:
        for block_word in EXTREME_WORDS:
            yield struct.pack("<I", state_word) * 8, struct.pack(">I", block_word) * 16 * count
    for _ in range(20):
        yield rng.randbytes(32), rng.randbytes(64 * count)


@pytest.mark.parametrize("length", [0, 55, 56, 200, 5000])
def test_digest_is_hashlibs(avr, length):
    message = random.Random(length).randbytes(length)
    padded = message + b"\x80" + bytes((55 - length) % 64) + struct.pack(">Q", 8 * length)
    state, _ = compress(avr, KERNEL, avr.read(avr.address(INITIAL), 32), padded)
    assert struct.pack(">8I", *struct.unpack("<8I", state)) == hashlib.sha256(message).digest()


@pytest.mark.parametrize("count", [1, 2, 3])
def test_kernel_matches_its_twin_by_one_path_for_all_data(avr, count):
    paths = set()
    for number, (state, blocks) in enumerate(cases(count)):
        result, call = compress(avr, KERNEL, state, blocks, offset=4 * number + 1)
        assert result == compress(avr, TWIN, state, blocks)[0]
        paths.add((call.cycles, call.trace))
    assert len(paths) == 1


def test_interrupts_change_nothing(avr, monkeypatch):
    *_, (state, blocks) = cases(2)
    expected, _ = compress(avr, TWIN, state, blocks)
    monkeypatch.setattr(avr, "interrupted", True)
    assert compress(avr, KERNEL, state, blocks)[0] == expected


def test_only_ram_is_the_stack_that_the_header_states():
    alone = Avr([SOURCE], [KERNEL])
    _, call = compress(alone, KERNEL, bytes(32), bytes(128))
    assert alone.static_bytes == 0
    assert f" {call.stack} bytes of stack" in SOURCE.read_text()
