"""What compilers make of common/base/mask.h, and of the portable code on the small Cortex-M cores."""

import ctypes
import re
import subprocess
from itertools import product

import pytest

from harness.audit.library import COMPILERS, LEVELS, SMALL_CORES, Library, matrix
from harness.audit.runner import in_matrix
from harness.families import FAMILIES
from harness.project import ROOT, build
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
SETS = [*(name for each in FAMILIES.values() for name in each.samples), "ntruhrss701", "ees443ep1"]

BRANCH = re.compile(r"\t(b(?:eq|ne|cs|cc|mi|pl|vs|vc|hi|ls|ge|lt|gt|le))\b")
# The Cortex-M3 ends these instructions early, and the run-time library's arithmetic branches.
VARIABLE_TIME = re.compile(
    r"\t([us](?:mull|mlal|div))|R_ARM_\w+\t(__(?!aeabi_mem|gnu_thumb1_case)\w+)"
)


def source(*expressions):
    return '#include "common/base/mask.h"\n' + "".join(
        f"uint32_t f{i}(uint32_t a, uint32_t b) {{ return {expression}; }}\n"
        for i, expression in enumerate(expressions)
    )


def compile_to(path, text, *command):
    arguments = [f"-I{ROOT}", "-xc", "-", "-o", path]
    subprocess.run([*command, *arguments], input=text, text=True, check=True)
    return path


def listing(path):
    return subprocess.check_output(["arm-none-eabi-objdump", "-dr", path], text=True)


def variable_time(text):
    return {instruction or routine for instruction, routine in VARIABLE_TIME.findall(text)}


@pytest.fixture
def assembled(tmp_path):
    build.make("packaging-packages", "toolchain")

    def run(compiler, cpu, opt, *expressions):
        target = ["--target=arm-none-eabi"] * (compiler == "clang")
        command = [compiler, *target, f"-mcpu={cpu}", "-mthumb", "-ffreestanding", opt, "-c"]
        return listing(compile_to(tmp_path / "probe.o", source(*expressions), *command))

    return run


def test_values(tmp_path):
    path = compile_to(tmp_path / "masks.so", source(*PRIMITIVES), "cc", "-O2", "-shared", "-fPIC")
    compiled = ctypes.CDLL(path)
    for i, (expression, expected) in enumerate(PRIMITIVES.items()):
        for a, b in product(EDGES, repeat=2):
            found = compiled[f"f{i}"](ctypes.c_uint32(a), ctypes.c_uint32(b))
            assert found & ONES == expected(a, b) & ONES, (expression, a, b)


@pytest.mark.thorough
@pytest.mark.parametrize(("compiler", "opt"), list(product(COMPILERS, [*LEVELS, "-O1"])))
def test_no_mask_becomes_a_branch(assembled, compiler, opt):
    uses = [*PRIMITIVES, *(f"({expression}) & (a + b)" for expression in PRIMITIVES)]
    assert not BRANCH.findall(assembled(compiler, "cortex-m0", opt, *uses))


@pytest.mark.thorough
def test_a_visible_mask_does(assembled):
    visible = "b ^ ((b ^ 1665) & (uint32_t)((int32_t)(a - b) >> 31))", "(0 - (a == b)) & (a + b)"
    assert BRANCH.findall(assembled("clang", "cortex-m0", "-O2", *visible))


@pytest.mark.thorough
@pytest.mark.parametrize(("compiler", "cpu"), list(product(COMPILERS, SMALL_CORES)))
@pytest.mark.parametrize("opt", ["-O0", "-Os", "-O3"])
def test_small_cores_need_no_arithmetic_of_variable_time(tmp_path, compiler, cpu, opt):
    settings = {"TARGET_CC": compiler, "CPU": cpu, "OPT": opt, "EXTRA_FLAGS": "-Werror"}
    text = listing(Library(settings, SETS, tmp_path).archive)
    assert all(f"<{name}_" in text for name in SETS if not name.startswith("ees"))
    assert not variable_time(text)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("cpu", "expression", "culprit"),
    [
        ("cortex-m0", "(uint64_t)a * b >> 32", "__aeabi_lmul"),
        ("cortex-m0", "((uint64_t)a << 32 | b) >> b", "__aeabi_llsr"),
        ("cortex-m0", "a / b", "__aeabi_uidiv"),
        ("cortex-m3", "(uint64_t)a * b >> 32", "umull"),
        ("cortex-m3", "a / b", "udiv"),
    ],
)
def test_such_arithmetic_is_found(assembled, cpu, expression, culprit):
    assert variable_time(assembled("clang", cpu, "-O2", expression)) == {culprit}


def test_the_matrix_has_ref_for_every_core_and_compiler():
    for impl in implementations():
        builds = {(v.get("CPU"), v["TARGET_CC"]) for v in matrix() if in_matrix(impl, v)}
        assert builds == set(product([None, *SMALL_CORES * impl.portable], COMPILERS))
