# SPDX-License-Identifier: MIT
"""The library under real preemption, on each of QEMU's cores. threads.c says what it checks."""

from functools import cache

import pytest
from tools import attempt, run

from harness.project import build

pytestmark = pytest.mark.thorough

# Each core's machine, and where that has its vectors.
MACHINES = {
    "cortex-m4": ("mps2-an386", 0),
    "cortex-m7": ("mps2-an500", 0),
    "cortex-m33": ("mps2-an505", 0x10000000),
    "cortex-m55": ("mps3-an547", 0),
}
USUAL = ("cortex-m4", "hard", "ntruhps2048509/kron")


@cache
def library(cpu, abi, scheme, impl):
    build.make("qemu-packages")
    return build.archive({"CPU": cpu, "FLOAT_ABI": abi, "SETS": scheme, "IMPLEMENTATIONS": impl})


def findings(folder, cpu, abi, name, *flaws, fpu=True):
    """A softfp library goes into a soft-float program."""
    scheme, impl = name.split("/")
    machine, base = MACHINES[cpu]
    image = folder / "threads.elf"
    run(
        *("arm-none-eabi-gcc", f"-mcpu={cpu}", f"-mfloat-abi={abi.removesuffix('fp')}", "-O2"),
        *("-mgeneral-regs-only", "-Wall", "-Wextra", "-Werror", "-I.", "-Iinclude", *flaws),
        f"-DKEM={scheme}_kem",
        f"-DBOUND(call)={scheme.upper()}_{impl.upper()}_##call##_STACKBYTES",
        f"-DUSES_FPU={fpu:d}",
        *("tests/mk/threads.c", "tests/mk/switch.S", library(cpu, abi, scheme, impl), "-o", image),
        *("-nostartfiles", "-Wl,-e,start,-z,noexecstack"),
        f"-Wl,--section-start=.vectors={base:#x},-Ttext={base + 0x10000:#x}",
        "-Wl,--defsym=randombytes=fault_entry",
    )
    options = ["-nodefaults", "-display", "none", "-semihosting", "-icount", "shift=5"]
    done = attempt("timeout", "120", "qemu-system-arm", "-M", machine, *options, "-kernel", image)
    return {line for line in done.stderr.splitlines() if "warning:" not in line}


@pytest.mark.parametrize(
    "case",
    [
        USUAL,
        ("cortex-m7", "hard", "lightsaber/m4f"),
        ("cortex-m33", "softfp", "sntrup653/m4f"),
        ("cortex-m55", "hard", "ntruhps2048509/tmvp"),
    ],
    ids="-".join,
)
def test_preempted_threads_are_right_and_clean_within_their_bounds(tmp_path, case):
    assert findings(tmp_path, *case) == {"done"}


def test_small_runs_with_the_fpu_off(tmp_path):
    assert findings(tmp_path, "cortex-m33", "hard", "ntruhps2048509/small", fpu=False) == {"done"}


def test_the_fastest_code_faults_with_the_fpu_off(tmp_path):
    assert findings(tmp_path, *USUAL, fpu=False) == {"fault"}


def test_a_port_that_forgets_the_fpu_is_caught(tmp_path):
    """The kernels keep pointers there too, so anything may happen, up to a lock-up."""
    assert findings(tmp_path, *USUAL, "-DFORGETS_FPU") != {"done"}


@pytest.mark.parametrize(
    ("flaw", "finding"), [("-DGAP=256", "residue"), ("-DSHORT_BY=1024", "overflow")]
)
def test_a_context_beyond_the_wipe_or_the_stack_is_caught(tmp_path, flaw, finding):
    assert findings(tmp_path, *USUAL, flaw) == {finding, "done"}
