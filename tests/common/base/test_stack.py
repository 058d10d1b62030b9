"""The wipe follows the frames of whatever was built, or else the build fails."""

import shutil
import subprocess

import pytest
from library import Kem, Routine

from harness.audit import Finding, stack
from harness.audit.subject import Subject
from harness.families.functions import Buffer, Function
from harness.project import ROOT, manifest
from harness.sim import Kernels

SMALL = next(impl for impl in manifest.implementations() if str(impl) == "ntruhps2048509/small")
LIBRARY = ("Makefile", "CMakeLists.txt", "mk", "cmake", "include", "common")
CHIP = "-mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16"


@pytest.fixture
def tree(tmp_path):
    """A copy of the library's sources."""
    for name in (*LIBRARY, *(path.name for path in ROOT.glob("crypto_*"))):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, tmp_path / name)
    return tmp_path


def add_to_decryption(tree, statement, before=""):
    """The statement runs around the deepest calls, and may keep bytes of the key."""
    path = tree / "families" / "ntru" / "dpke.c"
    text, last = path.read_text(), "    return mask_if_nonzero(error);"
    start = "OWN_FRAME uint32_t dpke_decrypt"
    assert last in text and start in text
    path.write_text(text.replace(last, statement + last).replace(start, before + start))


def keep(size):
    return f"volatile uint8_t kept[{size}]; kept[0] = sk[0]; (void)kept;"


def run(tree, *command):
    return subprocess.run(command, cwd=tree, capture_output=True, text=True)


def make(tree, *settings):
    choice = (f"SETS={SMALL.scheme.name}", f"IMPLEMENTATIONS={SMALL.name}", "BUILD=build")
    return run(tree, "make", "lib", *choice, *settings)


def assert_dec_leaves_nothing(archive):
    image = Kernels([archive], [f"{SMALL.prefix}_dec"])
    kem = Kem(SMALL, lambda name: Routine(f"{SMALL.prefix}_{name}", kernels=image), ["dec"])
    for example in kem.model.examples:
        kem.replay("dec", example)
    dec = kem.routines["dec"]
    assert dec.wipes and not any(dec.calls[0].dead_stack[: stack.CONTEXT])
    return dec.calls[0].stack


def test_make_wipes_a_frame_that_nobody_declared(tree):
    assert make(tree).returncode == 0
    before = assert_dec_leaves_nothing(tree / "build" / "libntru-m4.a")
    add_to_decryption(tree, keep(384))
    assert make(tree).returncode == 0
    after = assert_dec_leaves_nothing(tree / "build" / "libntru-m4.a")
    assert after - before >= 360
    assert after + stack.CONTEXT <= stack.promised(SMALL.prefix)["DEC"]


def test_make_fails_beyond_the_bound_until_the_user_widens_it(tree):
    add_to_decryption(tree, keep(2000))
    failure = make(tree)
    assert failure.returncode and not (tree / "build" / "libntru-m4.a").exists()
    assert "dpke_decrypt" in failure.stderr and "NTRU_M4_EXTRA_STACK" in failure.stderr

    wider = "-DNTRU_M4_EXTRA_STACK=2000"
    assert make(tree, f"EXTRA_FLAGS={wider}").returncode == 0
    taken = assert_dec_leaves_nothing(tree / "build" / "libntru-m4.a")
    assert taken + stack.CONTEXT <= stack.promised(SMALL.prefix, (wider,))["DEC"]


@pytest.mark.parametrize(
    ("before", "statement", "complaint"),
    [
        ("", keep("ct[0] + 1U"), "variable size"),
        (
            "OWN_FRAME void down(int n); OWN_FRAME void up(int n) { if (n) down(n); opaque(0); }"
            "OWN_FRAME void down(int n) { volatile int m = n - 1; up(m); m = 0; }",
            "up(ct[0]);",
            "recursive",
        ),
    ],
    ids=["array of variable length", "recursion"],
)
def test_frames_without_a_bound_fail_the_build(tree, before, statement, complaint):
    add_to_decryption(tree, statement, before)
    failure = make(tree)
    assert failure.returncode and complaint in failure.stderr


@pytest.mark.thorough
def test_cmake_wipes_to_the_bound_and_fails_beyond_it(tree):
    subprocess.run(["make", "packaging-packages"], cwd=ROOT, check=True)
    cross = ["-DCMAKE_SYSTEM_NAME=Generic", "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY"]
    cross += ["-DCMAKE_C_COMPILER=arm-none-eabi-gcc", f"-DCMAKE_C_FLAGS={CHIP} -O0 -flto"]
    choice = [f"-DNTRU_M4_SETS={SMALL.scheme.name}", f"-DNTRU_M4_IMPLEMENTATIONS={SMALL.name}"]
    assert run(tree, "cmake", "-B", "build", *cross, *choice).returncode == 0
    assert run(tree, "cmake", "--build", "build").returncode == 0
    taken = assert_dec_leaves_nothing(tree / "build" / "libntru-m4.a")
    assert taken + stack.CONTEXT <= stack.promised(SMALL.prefix)["DEC"]

    add_to_decryption(tree, keep(2000))
    for _ in range(2):
        failure = run(tree, "cmake", "--build", "build")
        assert failure.returncode and "outgrow" in failure.stderr


@pytest.mark.parametrize("scheme", manifest.schemes(), ids=lambda scheme: scheme.name)
def test_the_plain_bounds_cover_whichever_implementation_is_chosen(scheme):
    each = [stack.promised(i.prefix) for i in manifest.implementations() if i.scheme == scheme]
    assert stack.promised(scheme.name) == {op: max(b[op] for b in each) for op in each[0]}


@pytest.fixture
def routine(tmp_path):
    """It calls a kernel that takes 64 bytes and says `declared`, then wipes `wiped` bytes."""

    def subject(declared=64, wiped=64 + stack.CONTEXT, bound=8 + 64 + 2 * stack.CONTEXT):
        source = tmp_path / "routine.S"
        source.write_text(
            f"""#include "common/base/thumb.inc"
            function kernel
                sub sp, #64; str r0, [sp]; add sp, #64; bx lr
            end_function kernel, stack={declared}
            function routine
                push {{r4, lr}}; bl kernel
                mov r4, sp; movs r0, #0
                .rept {wiped // 4}; push {{r0}}; .endr
                mov sp, r4; pop {{r4, pc}}
            end_function routine"""
        )
        function = Function("dec", "routine", (), (Buffer("key", 4, secret=True),))
        return Subject([function], [source], stack_bounds={"DEC": bound})

    return subject


@pytest.mark.parametrize(
    ("check", "flaw", "complaint"),
    [
        ("kernel frames", {"declared": 60}, "kernel takes 64 bytes, but declares 60"),
        ("preemption", {"wiped": 60 + stack.CONTEXT}, "wipes 204 bytes past"),
        ("stack bound", {"bound": 4 + 64 + 2 * stack.CONTEXT}, "488 bytes with a context"),
    ],
)
def test_each_check_of_the_audit_can_fail(routine, check, flaw, complaint):
    stack.CHECKS[check](routine(), 0)
    with pytest.raises(Finding, match=complaint):
        stack.CHECKS[check](routine(**flaw), 0)
