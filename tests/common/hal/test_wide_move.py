# SPDX-License-Identifier: MIT
"""Renode faults on `mov.w Rd, sp`, though the chip runs it, so no image may hold one."""

import re

import pytest
from tools import disassembly, run

from harness.project.manifest import implementations
from harness.targets import TARGETS

WIDE_MOVE_FROM_SP = re.compile(r"\bmov\w*\.w\s+\w+, sp\b")


def wide_moves(path):
    return WIDE_MOVE_FROM_SP.findall(disassembly(path))


@pytest.mark.thorough
def test_no_image_has_one():
    target, impls = TARGETS["sim"], implementations()  # Renode runs the same images
    target.build(impls)
    images = [target.elf(impl, image) for impl in impls for image in ("test", "speed")]
    assert {path.name: moves for path in images if (moves := wide_moves(path))} == {}


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("mov.w r0, sp", 1),
        ("mov.w r12, sp", 1),
        ("it eq; moveq.w lr, sp", 1),
        ("mov r0, sp; add.w r0, sp, #0; mov.w sp, r0", 0),
    ],
)
def test_the_search_finds_them(tmp_path, source, found):
    command = ["arm-none-eabi-as", "-mcpu=cortex-m4", "-o", tmp_path / "moves.o"]
    run(*command, text=f".syntax unified; .thumb; {source}\n")
    assert len(wide_moves(tmp_path / "moves.o")) == found
