# SPDX-License-Identifier: MIT
"""The HAL, running on the simulated board."""

import random
import struct
from collections.abc import Iterator
from pathlib import Path

import pytest
from exerciser import build_exerciser

from harness.project import ROOT
from harness.sim import Board, RngError, SimError
from harness.sim.peripherals.rcc import Rcc


@pytest.fixture(scope="module")
def elf(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return build_exerciser(tmp_path_factory.mktemp("board"))


@pytest.fixture
def board(elf: Path) -> Iterator[Board]:
    with Board(elf) as board:
        yield board


def ask(board: Board, command: str, *arguments: int) -> int:
    board.write(command.encode() + bytes(arguments))
    return int.from_bytes(board.read(8), "little")


def random_bytes(board: Board, size: int) -> bytes | None:
    board.write(b"r" + bytes([size]))
    failed, *data, beyond = board.read(size + 2)
    assert beyond == 0
    return None if failed else bytes(data)


def test_every_byte_passes_through_the_uart(board: Board) -> None:
    board.write(b"".join(b"e" + bytes([value]) for value in range(256)))
    assert board.read(1) + board.read(255) == bytes(range(256))


def test_read_is_short_while_the_firmware_waits(board: Board) -> None:
    assert board.read(1) == b""
    board.write(b"eAe")
    assert board.read(5) == b"A"
    board.write(b"B")
    assert board.read(5) == b"B"


def test_read_is_short_once_main_has_returned(board: Board) -> None:
    board.write(b"eAqeB")
    assert board.read(2) == b"A"
    assert board.read(1) == b""


def test_start_up_initialises_statics(board: Board) -> None:
    board.write(b"i")
    assert struct.unpack("<3Q", board.read(24)) == (0x12345678, 0, 24_000_000)


def test_cycle_counter_follows_the_model(board: Board) -> None:
    # Two loops, each of SUBS (1) and a taken branch (2).
    assert ask(board, "t", 110) - ask(board, "t", 10) == 2 * 100 * 3


@pytest.mark.parametrize(
    ("acr", "waits"),
    [(0x000, 0), (0x002, 2), (0x005, 5), (0x505, 5), (0x205, 0), (0x705, 0)],
)
def test_cycle_counter_follows_flash_acr(board: Board, acr: int, waits: int) -> None:
    """Without the instruction cache, which is bit 9, each taken branch reads flash again."""
    ask(board, "t", 1)
    board.peripherals.write(Rcc.FLASH_ACR, acr)
    _, short, long = (ask(board, "t", rounds) for rounds in (10, 10, 110))
    assert long - short == 2 * 100 * (3 + waits)


@pytest.mark.thorough
@pytest.mark.parametrize(("cold", "waits"), [(False, 0), (True, 8)])
def test_a_profile_at_168_mhz(tmp_path: Path, cold: bool, waits: int) -> None:
    """The second call of the loop finds its line cached, unless the caches were emptied."""
    with Board(build_exerciser(tmp_path, "CLOCK=168")) as board:
        board.watch("count_down", cold=cold)
        ask(board, "t", 10)
        assert board.profile("count_down") == {"count_down": 10 * 3 - 1 + 3 + waits}


def test_cycle_count_survives_a_wrap(board: Board) -> None:
    duration = ask(board, "t", 200)
    assert ask(board, "wt", 200) == duration
    assert 2**32 < ask(board, "c") < 2**32 + 2 * duration


@pytest.mark.parametrize("depth", [4, 8, 252])
def test_stack_depth_is_exact(board: Board, depth: int) -> None:
    assert ask(board, "s", depth) == depth


@pytest.mark.thorough
@pytest.mark.parametrize("size", [0, 1, 3, 4, 5, 64])
def test_random_bytes_skip_the_first_word(elf: Path, size: int) -> None:
    with Board(elf, seed=7) as board:
        assert random_bytes(board, size) == random.Random(7).randbytes(100)[4 : 4 + size]


@pytest.mark.parametrize("size", [2, 8])
def test_a_repeated_word_is_a_failure(board: Board, size: int) -> None:
    board.peripherals.rng.next_word = lambda: 42
    assert random_bytes(board, size) is None


@pytest.mark.thorough
@pytest.mark.parametrize("error", RngError)
@pytest.mark.parametrize("after", [1, 2, 3], ids=["first word", "second word", "odd bytes"])
def test_rng_trouble_is_reported_and_cleared(board: Board, error: RngError, after: int) -> None:
    board.peripherals.rng.inject(error, after)
    assert random_bytes(board, 9) is None
    assert random_bytes(board, 9) is not None


def test_runs_repeat_for_one_seed(elf: Path) -> None:
    def transcript(seed: int) -> bytes:
        with Board(elf, seed) as board:
            board.write(b"r\x20c")
            return board.read(100)

    assert transcript(1) == transcript(1) != transcript(2)


def test_profile_of_the_last_call(board: Board) -> None:
    unwatched = ask(board, "t", 10)
    board.watch("count_down_twice", "count_down")
    with pytest.raises(SimError, match="no watched call of count_down"):
        board.profile("count_down")
    ask(board, "t", 50)
    assert ask(board, "t", 10) == unwatched

    loop = 10 * 3 - 1 + 3  # the last branch falls through to BX
    profile = board.profile("count_down_twice")
    assert set(profile) == {"count_down_twice", "count_down"}
    assert profile["count_down"] in (2 * loop, 2 * loop + 1)  # one return may straddle a word
    assert board.profile("count_down") == {"count_down": loop}


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (b"o", "stack overflow .* in recurse"),
        (b"h", "hang: .* in spin"),
        (b"u", "unmodelled register 0x40011000 in main"),
    ],
)
def test_faults_name_the_function_and_last(board: Board, command: bytes, message: str) -> None:
    board.write(command)
    for _ in range(2):
        with pytest.raises(SimError, match=message):
            board.read(1)


def test_a_silent_board_ends_at_the_cycle_limit(board: Board) -> None:
    board.cycle_limit = 100_000
    with pytest.raises(SimError, match=r"hang: .* in count_down"):
        ask(board, "t", 0)


def test_a_closed_board_is_refused(board: Board) -> None:
    board.close()
    with pytest.raises(SimError, match="closed"):
        board.read(1)


@pytest.mark.parametrize("name", ["Makefile", "missing.elf"])
def test_a_bad_image_is_refused(name: str) -> None:
    with pytest.raises(SimError, match=f"cannot load .*{name}"):
        Board(ROOT / name)
