# SPDX-License-Identifier: MIT
"""Single routines on the simulator: the timing rules, the faults and what a call reports."""

from collections.abc import Callable
from pathlib import Path

import pytest

from harness.sim import Call, Kernels, SimError, image, machine, self_test

Build = Callable[[str], Kernels]
Run = Callable[[str], Call]


@pytest.fixture
def build(tmp_path: Path) -> Build:
    """Makes `routine`, which starts on a word boundary, of some statements and a return."""

    def build(body: str) -> Kernels:
        source = tmp_path / "routine.S"
        source.write_text(f'#include "common/base/thumb.inc"\nfunction routine\n{body}\nbx lr\n')
        return Kernels([source], ["routine"])

    return build


@pytest.fixture
def run(build: Build) -> Run:
    """Calls it with r0 and r1 pointing at words that hold their own address, and r2 = r3 = 0."""

    def run(body: str) -> Call:
        kernels = build(body)
        buffer = kernels.alloc(bytes(64))
        kernels.write(buffer, buffer.to_bytes(4, "little") * 16)
        return kernels.call("routine", buffer, buffer, 0, 0)

    return run


WIDE = "add.w r2, r2, #1;"

# The cycles of each statement, worked out from the table in docs/simulator.md.
TIMINGS = {
    "arithmetic": ("adds r2, #1; uadd16 r2, r2, r3; mul r2, r2, r3", 1 + 1 + 1),
    "long multiplies": ("smlad r2, r0, r1, r2; umaal r2, r3, r0, r1", 1 + 1),
    "division": ("udiv r2, r0, r1; sdiv r2, r0, r1", 7 + 7),
    "IT, executed": ("cmp r2, #0; itt eq; moveq r2, #1; moveq r3, #1", 1 + 1 + 1 + 1),
    "IT, skipped": ("cmp r2, #0; itt ne; ldrne r2, [r0]; udivne r2, r0, r1", 1 + 1 + 1 + 1),
    "IT, mixed": ("cmp r2, #0; itet ne; movne r2, #1; ldreq r3, [r0]; movne r2, #1", 4 + 2),
    "IT, then a branch": ("cmp r2, #0; ite ne; movne r2, #1; beq 1f; nop; 1:", 3 + 2),
    "load": ("ldr r2, [r0]", 2),
    "loads overlap": ("ldr r2, [r0]; ldrh r3, [r0]; ldrsb r2, [r1, #1]", 2 + 1 + 1),
    "load waits for a load": ("ldr r2, [r0]; ldr r3, [r2]", 2 + 2),
    "load waits for write-back": ("ldr r2, [r0], #4; ldr r3, [r0]", 2 + 2),
    "store": ("str r2, [r0]; strb r2, [r0, #4]", 1 + 1),
    "store with an index": ("str r2, [r0, r3]", 2),
    "store after a load": ("ldr r2, [r0]; str r2, [r1]", 2 + 0),
    "load after a store": ("str r2, [r0]; ldr r2, [r1]", 1 + 3),
    "load after a free store": ("ldr r2, [r0]; str r2, [r1]; ldr r2, [r0]", 2 + 0 + 3),
    "load after an indexed store": ("str r2, [r0, r3]; ldr r2, [r1]", 2 + 2),
    "late base": ("adds r0, #4; ldr r2, [r0]", 1 + 3),
    "late index": ("adds r3, #4; ldr r2, [r0, r3]", 1 + 3),
    "late base of LDM": ("adds r0, #4; ldm r0!, {r2, r3}", 1 + 4),
    "late data is free": ("adds r2, #4; str r2, [r0]", 1 + 1),
    "comparing writes nothing": ("cmp r0, #4; ldr r2, [r0]", 1 + 2),
    "store's write-back": ("str r2, [r0], #4; str r2, [r0]", 1 + 2),
    "pairs": ("ldrd r2, r3, [r0]; strd r2, r3, [r0]", 3 + 3),
    "lists": ("ldm r0, {r1-r3}; stm r0!, {r1, r2}; push {r4-r7}; pop {r4-r7}", 4 + 3 + 5 + 5),
    "FP lists": ("vldm r0, {s0-s2}; vpush {d8-d9}; vpop {d8-d9}", 4 + 5 + 5),
    "FP transfers": ("vldr s0, [r0]; vstr s0, [r0]; vldr d0, [r0]", 2 + 2 + 3),
    "FP moves": ("vmov s0, r2; vmov r3, s0; vmov s0, s1, r2, r3", 1 + 1 + 2),
    "FP arithmetic": ("vadd.f32 s0, s0; vmla.f32 s0, s1, s2; vdiv.f32 s0, s1, s2", 2 + 3 + 14),
    "word off by two": ("ldr r2, [r0, #2]", 2 + 1),
    "odd word": ("str r2, [r0, #1]", 1 + 2),
    "odd halfword": ("ldrh r2, [r0, #3]", 2 + 1),
    "even halfword, odd byte": ("strh r2, [r0, #2]; strb r2, [r0, #3]", 1 + 1),
    "branch not taken": ("cbnz r2, 1f; nop; 1:", 1 + 1),
    "branch taken": ("cbz r2, 1f; nop; 1:", 2),
    "indirect branch": ("adr.w r2, 1f + 1; bx r2; nop; 1:", 1 + 3),
    "table branch": ("tbb [pc, r2]; .byte 2, 0; nop; 1:", 2 + 2),
    "branch onto a straddler": ("b 1f; nop; nop; 1:" + WIDE, 3 + 1),
    "straddlers alone": ("nop;" + WIDE * 4, 1 + 4),
    "two straddlers after a load": ("ldr r2, [r0];" + WIDE * 2, 2 + 2),
    "six straddlers after a load": ("ldr r2, [r0];" + WIDE * 6, 2 + 6 + 1),
    "aligned after a load": ("ldr.w r2, [r0];" + WIDE * 6, 2 + 6),
}


@pytest.mark.parametrize(("body", "cycles"), TIMINGS.values(), ids=TIMINGS)
def test_timing(run: Run, body: str, cycles: int) -> None:
    assert run(body).cycles == cycles + 1  # the return


# Each starts a line of flash, which arrives in cycle 5 and executes in cycle 8. The prefetch of the
# next line then holds the flash until cycle 12. The figure is the cycle in which the return starts.
TIMINGS_AT_168 = {
    "nothing": ("", 8),
    "wide code waits for each line": (WIDE * 4 * 10, 8 + 6 * 10),
    "narrow code keeps up": ("nop;" * 8 * 10, 8 + 8 * 10),
    "branch within the line": ("b 1f; nop; 1:", 8 + 2),
    "branch to the prefetched line": ("b 1f; .balign 16; 1:", 11 + 3),
    "branch to another line": ("b 1f; .space 62; 1:", 12 + 5 + 3),
    "load from RAM": ("ldr r2, [r0]", 8 + 2),
    "load from flash, behind the prefetch": ("ldr r2, [pc]", 12 + 5 + 2),
}


@pytest.mark.parametrize(("body", "cycles"), TIMINGS_AT_168.values(), ids=TIMINGS_AT_168)
def test_timing_at_168_mhz(run: Run, body: str, cycles: int) -> None:
    call = run(f".balign 16; {body}")
    assert call.cycles_168 == call.profile_168["routine"] == cycles + 1


def loads(*lines: int) -> str:
    return "".join(f"ldr.w r2, [r1, #{16 * line}];" for line in lines)


# A loop's body, and the cycles of a pass at each clock. Its end adds two words and three cycles.
# The core asks for the line after a loop too, and the prefetch reads the one after that.
LOOPS = {
    "63 lines fit": (WIDE * (4 * 63 - 2), 4 * 63 + 1, 4 * 63 + 1),
    "64 lines all miss": (WIDE * (4 * 64 - 2), 4 * 64 + 1, 6 * (64 + 2)),
    "a table of 8 lines fits": (loads(*range(8)), 9 + 3, 9 + 3),
    "a table of 9 lines misses": (loads(*range(9)), 10 + 3, 10 + 3 + 5 * 9),
    "a line in use stays": (loads(0, 1, 2, 3, 4, 0, 5, 6, 7, 8), 11 + 3, 11 + 3 + 5 * 8),
}


@pytest.mark.parametrize(("body", "at_24", "at_168"), LOOPS.values(), ids=LOOPS)
def test_a_pass_of_a_loop(build: Build, body: str, at_24: int, at_168: int) -> None:
    kernels = build(f".balign 16; 1: {body} subs.w r0, #1; bne.w 1b")
    few, more, again = (kernels.call("routine", n, image.FLASH_BASE) for n in (3, 13, 3))
    assert more.cycles - few.cycles == 10 * at_24
    assert more.cycles_168 - few.cycles_168 == 10 * at_168
    assert again == few  # Every call finds the caches empty.


FAULTS = {
    "adds r0, #2; ldrd r2, r3, [r0]": "unaligned multi-word access",
    "adds r0, #1; strd r2, r3, [r0]": "unaligned multi-word access",
    "adds r0, #2; ldm r0, {r2, r3}": "unaligned multi-word access",
    "adds r0, #2; vldr s0, [r0]": "unaligned multi-word access",
    "adds r0, #2; it ne; stmne r0, {r2, r3}": "unaligned multi-word access",
    "1: push {r0-r7}; b 1b": "stack overflow",
    "sub sp, #0x20000; str r0, [sp]": "stack overflow",
    "sub sp, #0x20000; add sp, #0x20000": "stack overflow",
    "ldr r2, [r2]": "read of unmapped memory at 0x00000000",
    "ldr r2, =0x20020000; str r0, [r2]": "write to unmapped .* 0x20020000",
    "ldr r2, =0x08000000; str r0, [r2]": "read-only memory at 0x08000000",
    "adds r0, #1; bx r0": "jump to 0x6.*, which holds no code",
    "udf #0": "undefined instruction",
    ".inst.w 0xee300b00 @ vadd.f64": "undefined instruction",
    "adr.w r2, 1f; bx r2; 1: nop": "without the Thumb bit",
    "svc #0": "unhandled exception",
    "b .": "hang",
    "wfi": "hang",
}


@pytest.mark.parametrize(("body", "message"), FAULTS.items())
def test_fault(run: Run, body: str, message: str) -> None:
    with pytest.raises(SimError, match=f"{message}.* in routine"):
        run(body)


@pytest.mark.parametrize(
    ("body", "changed"),
    [
        ("movs r4, #0; mov r11, r4", "r4, r11"),
        ("vmov s16, r0; vmov s31, r0", "s16, s31"),
        ("push {r5, r6}; pop {r6}; pop {r5}", "r5, r6"),
        ("sub sp, #8", "sp"),
    ],
)
def test_calling_convention(run: Run, body: str, changed: str) -> None:
    with pytest.raises(SimError, match=f"routine does not preserve {changed}$"):
        run(body)


def test_a_call_works_after_a_hang_or_a_fault(build: Build) -> None:
    kernels = build("1: subs r1, #1; bne 1b; cmp r1, #0; itt eq; ldrdeq r0, r1, [r0]; addeq r0, r1")
    kernels.cycle_limit = 1000
    buffer = kernels.alloc(bytes([3, 0, 0, 0, 4, 0, 0, 0]))
    good = kernels.call("routine", buffer, 1)
    assert good.value == 7
    for arguments, message in [((buffer, 0), "hang"), ((buffer + 1, 1), "unal"), ((0, 1), "unmap")]:
        with pytest.raises(SimError, match=f"{message}.* in routine"):
            kernels.call("routine", *arguments)
        assert kernels.call("routine", buffer, 1) == good


def test_pausing_changes_nothing(build: Build, monkeypatch: pytest.MonkeyPatch) -> None:
    kernels = build(
        "1: lsrs r2, r1, #1; itte cs; ldrcs r3, [r0]; addcs r3, r1; eorcc r3, r1; str r3, [r0];"
        "subs r1, #1; bne 1b; mov r0, r3"
    )
    buffer = kernels.alloc(bytes(4))
    whole = kernels.call("routine", buffer, 51)
    kernels.write(buffer, bytes(4))
    monkeypatch.setattr(machine, "_SLICE", 1)
    assert kernels.call("routine", buffer, 51) == whole


def test_trace_sees_addresses_but_not_data(build: Build) -> None:
    kernels = build("ldrb r0, [r0]; cbz r1, 1f; nop; 1:")
    buffer = kernels.alloc(b"ab")
    trace = kernels.call("routine", buffer, 1).trace
    kernels.write(buffer, b"cd")
    assert kernels.call("routine", buffer, 2).trace == trace
    assert kernels.call("routine", buffer + 1, 1).trace != trace
    assert kernels.call("routine", buffer, 0).trace != trace


def test_stack_and_what_is_left_on_it(build: Build) -> None:
    call = build("push {r0, r1}; sub sp, #16; add sp, #24").call("routine", 1, 2)
    assert call.stack == len(call.dead_stack) == 24
    assert call.dead_stack[16:] == bytes([1, 0, 0, 0, 2, 0, 0, 0])
    assert build("str r0, [sp, #-40]").call("routine", 1).stack == 40


def test_alloc(build: Build) -> None:
    kernels = build("")
    addresses = [kernels.alloc(bytes([n]) * 5, misalign=n) for n in range(4)]
    assert [address % 8 for address in addresses] == [0, 1, 2, 3]
    assert [kernels.read(address, 5) for address in addresses] == [bytes([n]) * 5 for n in range(4)]
    with pytest.raises(SimError, match="no memory holds"):
        kernels.read(0, 1)


def test_c_with_statics_and_stacked_arguments(tmp_path: Path) -> None:
    source = tmp_path / "sum.c"
    source.write_text(
        "int start = START, calls;"
        "int sum(int a, int b, int c, int d, int e) { return start + calls++ + a + b + c + d - e; }"
    )
    kernels = Kernels([source], ["sum"], ["-DSTART=100"])
    assert [kernels.call("sum", 1, 2, 3, 4, -5).value for _ in range(2)] == [115, 116]


def test_randombytes(build: Build) -> None:
    kernels = build("push {r4, lr}; bl randombytes; pop {r4, lr}")
    buffer = kernels.alloc(bytes(4))
    kernels.randombytes = lambda size: b"x" * size
    call = kernels.call("routine", buffer, 3)
    assert (call.value, kernels.read(buffer, 4)) == (0, b"xxx\0")
    assert set(call.profile) == {"routine", "randombytes"}
    assert call.profile.total() == call.cycles

    kernels.randombytes = lambda size: None
    assert kernels.call("routine", buffer, 3).value != 0
    kernels.randombytes = lambda size: b"x"
    with pytest.raises(SimError, match="1 bytes instead of 3"):
        kernels.call("routine", buffer, 3)


def test_mistakes_are_explained(build: Build) -> None:
    with pytest.raises(SimError, match="bad instruction"):
        build("frobnicate r0")
    with pytest.raises(SimError, match="no symbol absent"):
        build("").call("absent")


def test_a_unicorn_that_loses_an_instruction_is_refused(monkeypatch: pytest.MonkeyPatch) -> None:
    probe = list(self_test._PROBE)
    del probe[-2]
    monkeypatch.setattr(self_test, "_PROBE", probe)
    with pytest.raises(SimError, match=r"Unicorn \d\.\d\.\d is faulty"):
        self_test.check_unicorn.__wrapped__()
