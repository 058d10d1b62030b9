# SPDX-License-Identifier: MIT
"""The audit's checks of calls, interrupts and promises: each catches routines that break them."""

import subprocess

import pytest

from harness.audit import Finding, contract, convention, interrupts, runner
from harness.audit.subject import Subject
from harness.families import kat
from harness.families.functions import Buffer, Function
from harness.project import ROOT, HarnessError
from harness.project.selection import select
from harness.targets import TARGETS

CHECKS = convention.CHECKS | interrupts.CHECKS | contract.CHECKS
PROBE = Function(
    "probe",
    "probe",
    outputs=(Buffer("out", 8, secret=True),),
    inputs=(Buffer("in", 4, secret=False),),
    draws=2,
    overlap=("out", "in"),
)

# int probe(uint32_t out[2], const uint32_t *in): two random words, the first one xor *in.
# Each {name} is a place for a fault.
CALLER = """
function probe
    push    {{r4-r6, lr}}
    mov     r4, r0
    {first}
    ldr     r5, [r1]
    {before_call}
    bl      kernel
    {after_call}
    mov     r0, r4
    movs    r1, #4
    bl      randombytes
    {first_verdict}
    adds    r0, r4, #4
    movs    r1, #4
    {before_draw}
    bl      randombytes
    {after_draw}
    cbnz    r0, 1f
    ldr     r1, [r4]
    eors    r1, r5
    str     r1, [r4]
    {last}
    pop     {{r4-r6, pc}}
1:  movs    r1, #0
    {failure}
    pop     {{r4-r6, pc}}
end_function probe
"""
CALLEE = """
function kernel
    {kernel}
    bx      lr
end_function kernel
{symbols}
"""
SOUND = {"first_verdict": "cbnz r0, 1f", "failure": "strd r1, r1, [r4]"}
STATIC = ".data; .type cell, %object; .size cell, 4; cell: .word 0"
LINGER = "movs r3, #200; 2: subs r3, #1; bne 2b"


class Parts(dict):
    def __missing__(self, _):
        return ""


def subject(folder, **faults):
    objects = []
    for name, template in (("caller", CALLER), ("callee", CALLEE)):
        objects.append(folder / f"{name}.o")
        subprocess.run(
            [
                *("arm-none-eabi-gcc", "-mcpu=cortex-m4", "-mfloat-abi=hard", f"-I{ROOT}"),
                *("-c", "-xassembler-with-cpp", "-", "-o", objects[-1]),
            ],
            input='#include "common/base/thumb.inc"' + template.format_map(Parts(SOUND | faults)),
            text=True,
            check=True,
        )
    return Subject([PROBE], objects)


def relying_on(keep, fetch, call="call"):
    """r5 waits out a call in a place that the callee may use."""
    return {f"before_{call}": f"{keep}; movs r5, #0", f"after_{call}": fetch}


def elsewhere(body, kind=".type far, %function;"):
    """A routine called far, in the caller's object but in another section."""
    return f".pushsection .text.far; {kind} far: {body}; bx lr; .popsection"


HALVES = ".section .rodata.halves; .balign 2; halves: .hword 1, 2, 3, 4"
BROKEN = [
    ("reach", "far by THM_JUMP19", {"first": elsewhere(""), "last": "bne.w far"}),
    ("reach", "kernel by THM_JUMP11", {"last": "b.n kernel"}),
    ("reach", "text.far by THM_JUMP24", {"first": elsewhere("", kind=""), "last": "b.w far"}),
    ("symbols", "table has no type", {"symbols": ".section .rodata; table: .word 0"}),
    ("symbols", "helper has no size", {"symbols": "local_function helper; bx lr"}),
    *(
        ("calling convention", message, faults)
        for message, faults in [
            ("probe does not preserve r11", {"last": "mov r11, r0"}),
            ("probe does not preserve s16", {"failure": "vmov s16, r1"}),
            ("kernel does not preserve r6", {"kernel": "movs r6, #0"}),  # which probe would hide
            ("kernel does not preserve s31", {"kernel": "vmov s31, r0"}),
            (
                "kernel does not preserve sp",
                {"kernel": "sub sp, #8", "after_call": "add sp, #8"},
            ),
            (
                "probe calls kernel with sp not",
                {"before_call": "sub sp, #4", "after_call": "add sp, #4"},
            ),
            *(
                ("veneers", {"first": elsewhere(body), "after_call": call})
                for body, call in [
                    ("mov r5, r12", "mov r12, r5; bl far"),
                    ("", "mov r12, r5; bl far; mov r5, r12"),
                    ("mov r5, r12", "mov r12, r5; cmp r0, r0; it eq; bleq far"),
                    ("mov r5, r12", "mov r12, r5; bl 3f; b 4f; 3: b.w far; 4:"),
                    ("it ne; addne r5, #1", "cmp r0, r0; bl far"),
                ]
            ),
            ("its callees", relying_on("mov r12, r5", "mov r5, r12")),
            ("its callees", relying_on("vmov s15, r5", "vmov r5, s15")),
            ("its callees", relying_on("mov r3, r5", "mov r5, r3", "draw")),
            ("its callees", {"before_draw": "cmp r0, r0", "after_draw": "it ne; addne r5, #1"}),
            (
                "its callees",  # the GE flags
                {"before_call": "usub8 r2, r5, r5", "after_call": "sel r5, r5, r4"},
            ),
        ]
    ),
    ("interrupts", "below sp", {"kernel": "cmp r0, r0; it eq; streq r0, [sp, #-4]"}),
    *(
        # Nothing is accessed below sp, and the word is exposed for one cycle in 60000.
        (
            "interrupts",
            "interrupts write below sp",
            {
                "kernel": f"push {{r4, r5}}; {rise}; sub sp, #8; pop {{r4, r5}};"
                "movw r3, #20000; 2: subs r3, #1; bne 2b"
            },
        )
        for rise in (
            "add sp, #8",
            "addw sp, sp, #8",
            "pop {r2, r3}",
            "pop {r2, r12}",
            "vpop {d0}",
            "ldrd r2, r3, [sp], #8",
            "ldr r2, [sp], #8",
            "add r2, sp, #8; mov sp, r2",
            "movs r2, #8; add.w sp, sp, r2",
        )
    ),
    (
        "reentry",
        "second call",
        {
            "kernel": f"ldr r2, =cell; str r5, [r2]; {LINGER}; ldr r5, [r2]",
            "symbols": STATIC,
        },
    ),
    ("overlap", "buffers overlap", {"first": "movs r2, #0; str r2, [r0]"}),
    ("placement", "code at", {"last": "adr r1, probe; and r1, #4; str r1, [r4]"}),
    ("placement", "code at", {"last": "mov r1, sp; and r1, #8; str r1, [r4]"}),
    ("placement", "code at", {"last": "asrs r1, r4, #31; str r1, [r4]"}),
    ("placement", "unaligned", {"kernel": "ldr r0, =halves; ldrd r0, r1, [r0]", "symbols": HALVES}),
    ("failing generator", "draw 1 .* no error", {"first_verdict": ""}),
    ("failing generator", "draw 2 .* no error", {"after_draw": "uxtb r0, r0"}),
    ("failing generator", "draw 1 .* not zero out", {"failure": "str r1, [r4, #4]"}),
    ("failing generator", "draws 1 times, not 2", {"first_verdict": "b 1f"}),
    ("failing generator", "though the generator works", {"last": "movs r0, #1"}),
]


def test_a_sound_routine_passes_every_check(tmp_path):
    # It keeps the GE flags alive, which an interrupt must give back.
    sound = subject(
        tmp_path, kernel=f"usub8 r2, r5, r5; {LINGER}; sel r5, r5, r4; uadd8 r2, r2, r2"
    )
    assert [check(sound, 0) for check in CHECKS.values()] == [None] * len(CHECKS)


def test_every_check_has_a_routine_to_catch():
    assert {name for name, _, _ in BROKEN} == set(CHECKS)


@pytest.mark.parametrize(("name", "message", "faults"), BROKEN)
def test_a_broken_routine_is_caught(tmp_path, name, message, faults):
    with pytest.raises(Finding, match=message):
        CHECKS[name](subject(tmp_path, **faults), 0)


def test_a_caller_may_rely_on_a_callee_in_its_own_object(tmp_path):
    """As GCC's -fipa-ra does."""
    neighbour = ".pushsection .text.near; .global near; .thumb_func; near: bx lr; .popsection"
    sound = subject(tmp_path, first=neighbour, after_call="mov r3, r5; bl near; mov r5, r3")
    assert CHECKS["calling convention"](sound, 0) is None


def test_a_caller_may_rely_on_r12_within_its_own_section(tmp_path):
    sound = subject(tmp_path, after_call="mov r12, r5; bl 3f; b 4f; 3: mov r5, r12; bx lr; 4:")
    assert CHECKS["calling convention"](sound, 0) is None


def test_a_wrong_known_answer_is_caught(monkeypatch):
    (impl,) = select(["ntruhps2048509/tmvp"])
    TARGETS["sim"].build([impl])
    code = Subject.of(impl, TARGETS["sim"].objects(impl))
    runner.known_answer(code, 0)
    monkeypatch.setattr(kat, "seeds", lambda _: [bytes(48)])
    with pytest.raises(HarnessError, match="the digest is"):
        runner.known_answer(code, 0)
