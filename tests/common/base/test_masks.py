# SPDX-License-Identifier: MIT
"""What compilers make of common/base/mask.h."""

import ctypes
import re
from itertools import product

import pytest
import tools

from harness.audit.library import COMPILERS, LATER_CORES, LEVELS, SMALL_CORES, matrix
from harness.audit.runner import in_matrix
from harness.project.manifest import implementations

ONES = 2**32 - 1
EDGES = [0, 1, 2, 31, 2**15, 2**16 - 1, 2**31 - 1, 2**31, 2**31 + 1, ONES - 1, ONES]
PRIMITIVES = {
    "mask_if_negative(a)": lambda a, b: -(a >> 31),
    "mask_if_bit(a, b % 32)": lambda a, b: -(a >> b % 32 & 1),
    "mask_if_below(a / 2, b / 2)": lambda a, b: -(a // 2 < b // 2),
    "mask_if_nonzero(a)": lambda a, b: -(a != 0),
    "mask_if_equal(a, b)": lambda a, b: -(a == b),
    "choose(mask_if_bit(a, 0), b, 1665)": lambda a, b: b if a & 1 else 1665,
    "negate_if(mask_if_bit(a, 0), b)": lambda a, b: -b if a & 1 else b,
    "swap_if(mask_if_bit(a, 0), &a, &b), a - b": lambda a, b: b - a if a & 1 else a - b,
}
BRANCH = re.compile(r"\t(b(?:eq|ne|cs|cc|mi|pl|vs|vc|hi|ls|ge|lt|gt|le))\b")


def compile_to(path, expressions, *command):
    text = '#include "common/base/mask.h"\n' + "".join(
        f"uint32_t f{i}(uint32_t a, uint32_t b) {{ return {expression}; }}\n"
        for i, expression in enumerate(expressions)
    )
    tools.run(*command, "-I.", "-xc", "-", "-o", path, text=text)
    return path


@pytest.fixture
def branches(tmp_path, packaging_tools):
    def found(compiler, opt, *expressions):
        command = [*tools.COMPILERS[compiler], "-mcpu=cortex-m0", "-ffreestanding", opt, "-c"]
        return BRANCH.findall(
            tools.disassembly(compile_to(tmp_path / "f.o", expressions, *command))
        )

    return found


def test_values(tmp_path):
    path = compile_to(tmp_path / "masks.so", PRIMITIVES, "cc", "-O2", "-shared", "-fPIC")
    compiled = ctypes.CDLL(path)
    for i, (expression, expected) in enumerate(PRIMITIVES.items()):
        for a, b in product(EDGES, repeat=2):
            found = compiled[f"f{i}"](ctypes.c_uint32(a), ctypes.c_uint32(b))
            assert found & ONES == expected(a, b) & ONES, (expression, a, b)


@pytest.mark.thorough
@pytest.mark.parametrize(("compiler", "opt"), list(product(tools.COMPILERS, [*LEVELS, "-O1"])))
def test_no_mask_becomes_a_branch(branches, compiler, opt):
    uses = [*PRIMITIVES, *(f"({expression}) & (a + b)" for expression in PRIMITIVES)]
    assert not branches(compiler, opt, *uses)


@pytest.mark.thorough
def test_a_visible_mask_does(branches):
    visible = "b ^ ((b ^ 1665) & (uint32_t)((int32_t)(a - b) >> 31))", "(0 - (a == b)) & (a + b)"
    assert branches("clang", "-O2", *visible)


def test_the_matrix_has_ref_for_every_core_and_compiler():
    for impl in implementations():
        builds = {(v.get("CPU"), v["TARGET_CC"]) for v in matrix() if in_matrix(impl, v)}
        assert builds == set(product([None, *LATER_CORES, *SMALL_CORES * impl.portable], COMPILERS))
