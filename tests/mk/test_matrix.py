# SPDX-License-Identifier: MIT
"""Other compilers, options and CPUs, where `test.py --audit --matrix` does not look."""

import re
from itertools import product

import pytest
from library import ALL, Kem, Routine
from tools import COMPILERS, disassembly, run, symbols, undefined

from harness.audit.library import SMALL_CORES, Library
from harness.families import FAMILIES
from harness.sim import Kernels

SMALLEST, HRSS = "ntruhps2048509", "ntruhrss701"
SAMPLES = [*(name for each in FAMILIES.values() if not each.bare for name in each.samples), HRSS]
CALLS = ("keypair", "enc", "dec")
EXTERNAL = re.compile(r"randombytes|mem(cpy|move|set)|__aeabi_mem\w+|__gnu_thumb1_case\w+")
FPU_INSTRUCTION = re.compile(r":\tv\w+")
# The Cortex-M3 ends these instructions early, and the run-time library's arithmetic branches.
VARIABLE_TIME = re.compile(
    r"\t([us](?:mull|mlal|div))|R_ARM_\w+\t(__(?!aeabi_mem|gnu_thumb1_case)\w+)"
)

pytestmark = [pytest.mark.thorough, pytest.mark.usefixtures("packaging_tools")]
each_compiler = pytest.mark.parametrize("compiler", COMPILERS)


@pytest.fixture
def build(compiler, tmp_path):
    def library(opt, sets, **variables):
        variables |= {"TARGET_CC": COMPILERS[compiler][0], "OPT": opt, "EXTRA_FLAGS": "-Werror"}
        return Library(variables, sets, tmp_path)

    return library


def check(library, name, prefix=None):
    """The model's results, by one path and with a clean stack, from a link without warnings."""
    impl = next(impl for impl in ALL if str(impl) == name)
    roots = {call: f"{prefix or impl.prefix}_{call}" for call in CALLS}
    image = Kernels(library.inputs, [*roots.values()], [*library.flags, "-Wl,--fatal-warnings"])
    kem = Kem(impl, lambda call: Routine(roots[call], kernels=image), CALLS)
    for call, example in product(CALLS, kem.model.examples):
        kem.replay(call, example)
    ct, sk = bytes([example["ct"][0] ^ 1]) + example["ct"][1:], example["sk"]
    kem.expect("dec", {"ct": ct, "sk": sk, "ss": kem.model.dec(ct, sk)})
    for call, routine in kem.routines.items():
        assert routine.constant_time and routine.wipes, f"{impl} {call}"


@each_compiler
def test_the_paths_of_hrss_when_the_user_asks_for_most(build):
    library = build("-O3", [HRSS], IMPLEMENTATIONS="kron tmvp ntt small", LTO="1")
    for name in ("kron", "tmvp", "ntt", "small"):
        check(library, f"{HRSS}/{name}")
    assert FPU_INSTRUCTION.search(disassembly(library.archive))


@pytest.mark.parametrize("compiler", ["clang"])
def test_the_paths_of_hrss_when_the_user_asks_for_least(build):
    library = build("-Oz", [HRSS], IMPLEMENTATIONS="kron small")
    for name in ("kron", "small"):
        check(library, f"{HRSS}/{name}")
    assert not {"udiv", "sdiv"} & variable_time(library.archive)


@each_compiler
@pytest.mark.parametrize("opt", ["-O0", "-Os", "-O3"])
def test_small_leaves_the_fpu_alone(build, opt):
    library = build(opt, [SMALLEST, "sntrup653"], IMPLEMENTATIONS="small")
    assert not FPU_INSTRUCTION.findall(disassembly(library.archive))


@each_compiler
@pytest.mark.parametrize(
    ("abi", "name"), [("soft", SMALLEST), ("softfp", SMALLEST), ("soft", "sntrup653")]
)
def test_without_an_fpu_the_default_is_small(build, abi, name):
    library = build("-Os", [name], FLOAT_ABI=abi, FPU="none")
    check(library, f"{name}/small", prefix=name)
    assert re.findall(r"(\w+)-common-kem-plain", run("ar", "t", library.archive)) == ["small"]
    assert not FPU_INSTRUCTION.findall(disassembly(library.archive))


def variable_time(path):
    return {"".join(groups) for groups in VARIABLE_TIME.findall(disassembly(path))}


@each_compiler
@pytest.mark.parametrize(
    ("cpu", "opt"), [*product(SMALL_CORES[:1], ["-O0", "-Os"]), (SMALL_CORES[1], "-O3")]
)
def test_small_cores_get_ref_and_no_arithmetic_of_variable_time(build, compiler, cpu, opt):
    library = build(opt, [*SAMPLES, "ees443ep1"], CPU=cpu)
    assert {path.name for name in SAMPLES for path in (library.folder / name).iterdir()} == {"ref"}
    assert not variable_time(library.archive)
    needs = undefined(symbols(library.archive)) - {f"{impl.scheme.name}_kem" for impl in ALL}
    assert "randombytes" in needs and all(map(EXTERNAL.fullmatch, needs)), needs
    if opt == "-O3" and (compiler, cpu) in (("gcc", "cortex-m0"), ("clang", "cortex-m3")):
        check(library, f"{SMALLEST}/ref", prefix=SMALLEST)


@pytest.mark.parametrize(
    ("cpu", "expression", "culprit"),
    [
        ("cortex-m0", "(long long)a * b >> 32", "__aeabi_lmul"),
        ("cortex-m0", "((unsigned long long)a << 32 | b) >> b", "__aeabi_llsr"),
        ("cortex-m0", "a / b", "__aeabi_uidiv"),
        ("cortex-m3", "(long long)a * b >> 32", "umull"),
        ("cortex-m3", "a / b", "udiv"),
    ],
)
def test_such_arithmetic_is_found(tmp_path, cpu, expression, culprit):
    source = f"unsigned f(unsigned a, unsigned b) {{ return {expression}; }}"
    run(
        *COMPILERS["clang"],
        f"-mcpu={cpu}",
        "-O2",
        "-c",
        "-xc",
        "-",
        "-o",
        tmp_path / "f.o",
        text=source,
    )
    assert variable_time(tmp_path / "f.o") == {culprit}
