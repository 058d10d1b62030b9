# SPDX-License-Identifier: MIT
"""The wipe follows the frames of whatever was built, or else the build fails."""

import pytest
from library import Kem, Routine
from tools import GCC, HARD, CommandError, cmake, copy_of_checkout, run

from harness.audit import Finding, stack
from harness.audit.subject import Subject
from harness.families.functions import Buffer, Function
from harness.project import manifest
from harness.sim import Kernels

SMALL = next(impl for impl in manifest.implementations() if str(impl) == "ntruhps2048509/small")


@pytest.fixture
def tree(tmp_path):
    return copy_of_checkout(tmp_path)


def add_to_decryption(tree, statement, before=""):
    """The statement runs around the deepest calls, and may keep bytes of the key."""
    path = tree / "families" / "ntru" / "small" / "dpke.c"
    text, last = path.read_text(), "    return mask_if_nonzero(error);"
    start = "OWN_FRAME uint32_t dpke_decrypt"
    assert last in text and start in text
    path.write_text(text.replace(last, statement + last).replace(start, before + start))


def keep(size):
    return f"volatile uint8_t kept[{size}]; kept[sk[0] % 4] = sk[0]; (void)kept;"


def make(tree, *settings):
    choice = (f"SETS={SMALL.scheme.name}", f"IMPLEMENTATIONS={SMALL.name}", "BUILD=build")
    run("make", "lib", *choice, *settings, cwd=tree)


def assert_dec_leaves_nothing(tree, *defines):
    """Returns the stack that it takes, which must be within the bound."""
    image = Kernels([tree / "build" / "libntru-m4.a"], [f"{SMALL.prefix}_dec"])
    kem = Kem(SMALL, lambda name: Routine(f"{SMALL.prefix}_{name}", kernels=image), ["dec"])
    for example in kem.model.examples:
        kem.replay("dec", example)
    dec = kem.routines["dec"]
    assert dec.wipes and not any(dec.calls[0].dead_stack[: stack.CONTEXT])
    assert dec.calls[0].stack + stack.CONTEXT <= stack.promised(SMALL.prefix, defines)["DEC"]
    return dec.calls[0].stack


@pytest.mark.thorough
def test_make_wipes_a_frame_that_nobody_declared(tree):
    make(tree)
    before = assert_dec_leaves_nothing(tree)
    add_to_decryption(tree, keep(384))
    make(tree)
    assert assert_dec_leaves_nothing(tree) - before >= 360


@pytest.mark.thorough
def test_make_fails_beyond_the_bound_until_the_user_widens_it(tree):
    add_to_decryption(tree, keep(2000))
    with pytest.raises(CommandError, match=r"(?=.*dpke_decrypt).*NTRU_M4_EXTRA_STACK"):
        make(tree)
    assert not (tree / "build" / "libntru-m4.a").exists()
    make(tree, "EXTRA_FLAGS=-DNTRU_M4_EXTRA_STACK=2000")
    assert_dec_leaves_nothing(tree, "-DNTRU_M4_EXTRA_STACK=2000")


@pytest.mark.thorough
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
    with pytest.raises(CommandError, match=complaint):
        make(tree)


@pytest.mark.thorough
@pytest.mark.parametrize("passed", ["shallow", "deep"])
def test_a_function_called_through_a_register_is_told_from_one_passed_down(tree, passed):
    """Clang's -Oz calls `deep` so. It fits in the bound alone, but not below `apply`."""
    before = f"""
        typedef void step(const uint8_t *sk);
        OWN_FRAME void shallow(const uint8_t *sk) {{ {keep(4)} }}
        OWN_FRAME void deep(const uint8_t *sk) {{ {keep(1400)} }}
        OWN_FRAME void apply(step *f, const uint8_t *sk) {{ {keep(1400)} f(sk); kept[0] = 0; }}
    """
    add_to_decryption(tree, f"deep(sk); deep(sk); deep(sk); apply({passed}, sk);", before)
    if passed == "deep":
        with pytest.raises(CommandError, match="outgrow"):
            make(tree, "TARGET_CC=clang", "OPT=-Oz")
    else:
        make(tree, "TARGET_CC=clang", "OPT=-Oz")
        assert_dec_leaves_nothing(tree)


@pytest.mark.thorough
def test_cmake_wipes_to_the_bound_and_fails_beyond_it(tree, packaging_tools):
    choice = [f"-DNTRU_M4_SETS={SMALL.scheme.name}", f"-DNTRU_M4_IMPLEMENTATIONS={SMALL.name}"]
    cmake(tree, tree / "build", *GCC, f"-DCMAKE_C_FLAGS={HARD} -O0 -flto", *choice)
    assert_dec_leaves_nothing(tree)
    add_to_decryption(tree, keep(2000))
    for _ in range(2):
        with pytest.raises(CommandError, match="outgrow"):
            run("cmake", "--build", tree / "build")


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
