# SPDX-License-Identifier: MIT
"""The checks on the shadow state: each catches broken routines, and passes sound ones."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import pytest

from harness.audit import Finding, memory, secrets
from harness.audit.subject import Subject
from harness.families.functions import Buffer, Function
from harness.project import ROOT

CHECKS = secrets.CHECKS | memory.CHECKS
Build = Callable[..., Subject]

OUT = Buffer("out", 4, secret=True)
KEY = Buffer("key", 16, secret=True, aligned=True)
TEXT = Buffer("text", 7, secret=False)
ROUTINE = Function("routine", "routine", (OUT,), (KEY, TEXT))


@pytest.fixture
def build(tmp_path: Path) -> Build:
    """Makes a routine with a line for each case. Every case starts with r0 = out, r1 = key,
    r2 = text, a secret in r3, and zero in r4 and r5."""

    def build(*cases: str, function: Function = ROUTINE) -> Subject:
        start = "ldr r3, [r1]; movs r4, #0; movs r5, #0"
        source = tmp_path / "routine.S"
        source.write_text(
            '#include "common/base/thumb.inc"\nfunction routine\npush {r4-r6, lr}\n'
            + "".join(f"{start}; {case}\n" for case in cases)
            + "pop {r4-r6, pc}\nend_function routine\n"
        )
        return Subject([function], [source])

    return build


def complaint(check: str, subject: Subject) -> str:
    try:
        CHECKS[check](subject, 0)
    except Finding as finding:
        return str(finding)
    return ""


# Each leaves a secret in r4.
CARRIERS = (
    "adds r4, r3, #1",
    "add.w r4, r5, r3, lsl #3",
    "mov r12, r3; mov r4, r12",
    "mov r4, r3; movt r4, #1",
    "bfi r4, r3, #0, #1",
    "mla r4, r5, r5, r3",
    "umlal r4, r3, r5, r5",
    "umull r5, r4, r3, r3",
    "cmp r3, #9; adcs r4, r5",
    "cmp r3, #9; sbc r4, r4, r4",
    "lsrs r3, #1; movs r5, #1; rrx r4, r5",
    "cmp r3, #9; lsls r5, r4; adc r4, r4, #0",
    "usub8 r3, r3, r5; qadd8 r6, r5, r5; sel r4, r5, r5",
    "ssat r3, #4, r3; mrs r4, APSR",
    "cmp r3, r3; it ne; movne r4, #1",  # skipped, whatever the secret
    "cmp r3, r3; it hi; umlalhi r4, r5, r2, r2",
    "cmp r3, #9; movs r5, #0; it eq; addeq r5, #1; adcs r4, r4",  # there, ADD keeps the flags
    "vmov s1, r3; vmov.f32 s2, s1; vmov r4, s2",
    "vmov d1, r5, r3; vmov r5, r4, s2, s3",
    "vldm r1, {s0-s3}; vmov r4, s3",
    "push {r2, r3}; pop {r2, r4}",
    "push {r2, r3}; ldrd r5, r4, [sp], #8",
    "strd r3, r3, [sp, #-8]!; pop {r3, r4}",
    "vmov d0, r5, r3; vpush {d0}; pop {r3, r4}",
    "push {r5}; strb r3, [sp, #2]; pop {r4}",
    # A word that crosses one of Unicorn's pages.
    "mov r6, sp; bic r5, r6, #0x3fc; sub r5, #4; mov sp, r5; strd r3, r4, [sp];"
    "ldr.w r4, [sp, #2]; mov sp, r6",
    "sub sp, #8; mov r0, sp; movs r1, #4; bl randombytes; ldr r4, [sp]; add sp, #8",
)
# Each leaves none there.
BARRIERS = (
    "mov r4, r3; movs r4, #1",
    "mov r4, r3; eors r4, r4",
    "mov r4, r3; cmp r5, #1; sbcs r4, r4",
    "cmp r5, #0; it ne; movne r4, r3",
    "mov r4, r1; ldr r3, [r4], #4",
    "mov r4, r1; ldm r4!, {r3, r5}",
    "push {r2, r3}; pop {r4, r5}",
    "push {r2, r3}; ldrd r4, r3, [sp], #8",
    "vmov d1, r5, r3; vmov r4, r5, d1",
    "vmov d0, r5, r3; vpush {d0}; pop {r4, r5}",
    "push {r3}; strb r5, [sp, #2]; ldrb r4, [sp, #2]; add sp, #4",
    "usub8 r3, r3, r5; uadd8 r6, r5, r5; sel r4, r5, r5",
    "subs r6, r3, r5; it hi; umlalhi r3, r5, r6, r6",
    "ldrb r4, [r2]",
)
BRANCH = "cbz r4, 1f; nop; 1:"


@pytest.mark.parametrize("carrier", CARRIERS)
def test_taint_follows_a_secret(build: Build, carrier: str) -> None:
    assert "a branch depends" in complaint("taint", build(f"{carrier}; {BRANCH}"))


def test_taint_stops_where_the_secret_does(build: Build) -> None:
    assert not complaint("taint", build(*(f"{barrier}; {BRANCH}" for barrier in BARRIERS)))


BROKEN = [
    ("taint", "cmp r3, #9; bhi 1f; nop; 1:", "a branch"),
    ("taint", "cmp r3, r3; it ne; popne {r4, pc}", "a branch"),
    ("taint", "ands r3, r4; tbb [pc, r3]; .byte 1, 1", "an address"),
    ("taint", "and r3, #3; ldrb r3, [r2, r3]", "an address"),
    ("taint", "and r3, #3; add r3, r0; strb.w r4, [r3]", "an address"),
    ("taint", "cmp r3, r3; it ne; strne r4, [r0]", "a conditional memory access"),
    ("taint", "cmp r3, r3; ite ne; movne r4, #1; ldreq r4, [r2]", "a conditional memory access"),
    ("taint", "udiv r3, r2, r3", "a division"),
    ("taint", "vadd.f32 s0, s0, s1", "an unknown instruction"),
    ("traces", "ldrb r3, [r1]; 1: subs r3, #1; bpl 1b", "other addresses"),
    ("traces", "ubfx r3, r3, #0, #7; ldr r4, =routine; ldrb r3, [r4, r3]", "other addresses"),
    ("residue", "push {r3}; add sp, #4; movs r3, #0", "4 secret bytes on the stack, 17 to 20"),
    ("residue", "mov r12, r3", "secrets in r3, r12$"),
    ("residue", "mov r0, r3; movs r3, #0", "secrets in r0$"),
    ("residue", "vmov s15, r3; movs r3, #0", "secrets in s15$"),
    ("residue", "cmp r3, #9; movs r3, #0", "secrets in C, V$"),
    ("residue", "uadd8 r3, r3, r3; qadd r3, r3, r3; movs r3, #0", "secrets in Q, GE$"),
    ("bounds", "ldr r3, [r2, #4]", "a read outside"),
    ("bounds", "bic r3, r2, #3; ldrb r3, [r3]", "a read outside"),  # only if it is misaligned
    ("bounds", "mov r3, #0x10000000; ldr r3, [r3]", "a read outside"),
    ("bounds", "strh r3, [r0, #3]", "a write outside"),
    ("bounds", "ldrb r3, [r2]; strb r3, [r2]", "a write outside"),
    ("bounds", "str r4, [sp, #-4]", "below sp"),
    ("initialised", "sub sp, #8; strh r4, [sp]; ldr r4, [sp]; add sp, #8", "uninitialised"),
    ("initialised", "push {r4}; pop {r4}; sub sp, #4; ldr r4, [sp]; add sp, #4", "uninitialised"),
    ("initialised", "ldr r4, [r0]; str r4, [r0]", "uninitialised"),
    ("initialised", "strh r3, [r0]; strb r3, [r0, #3]", "does not write all of out"),
]


@pytest.mark.parametrize(("check", "body", "message"), BROKEN)
def test_a_broken_routine_is_caught(build: Build, check: str, body: str, message: str) -> None:
    with pytest.raises(Finding, match=message):
        CHECKS[check](build(body), 0)


def test_a_sound_routine_passes_every_check(build: Build) -> None:
    subject = build(
        "ldrb r4, [r2, #6]; cbz r4, 1f; uadd8 r3, r3, r4; 1: str r3, [r0]",
        "sub sp, #4; push {r3}; ldr r3, [sp]; str r4, [sp]; pop {r4, r5}",  # r5 takes padding
        "movs r3, #0; msr APSR_nzcvqg, r3",
    )
    assert {check: complaint(check, subject) for check in CHECKS} == dict.fromkeys(CHECKS, "")


def test_a_function_may_be_excused_its_result(build: Build) -> None:
    reveals = replace(ROUTINE, reveals_result=True)
    assert not complaint("residue", build("push {r3}; pop {r0}", function=reveals))
    message = complaint("residue", build("push {r3}; pop {r0}; and r0, #1", function=reveals))
    assert "4 secret bytes" in message
    assert message.endswith("secrets in r3")


@pytest.fixture
def declassifying(tmp_path: Path) -> Build:
    """Makes a routine that may declassify one byte at a time, with link-time optimisation."""

    def build(body: str) -> Subject:
        source = tmp_path / "routine.c"
        source.write_text(
            '#include "common/base/secret.h"\n'
            "static const volatile uint8_t table[256] = {1};\n"
            f"void routine(volatile uint8_t *out, const uint8_t *key) {{ {body}; }}\n"
        )
        inputs = [source, ROOT / "common" / "base" / "declassify.c"]
        return Subject([replace(ROUTINE, declassifies=(1,))], inputs, ["-O3", "-flto"])

    return build


def test_a_declassified_byte_may_steer(declassifying: Build) -> None:
    subject = declassifying(
        "ntru_m4_declassify(key + 1, 1); for (int i = 0; i < key[1]; i++) *out = table[key[1]]"
    )
    assert [complaint(check, subject) for check in ("taint", "declassified", "traces")] == [""] * 3


@pytest.mark.parametrize(
    "body",
    [
        "ntru_m4_declassify(key + 1, 1); *out = table[key[0]]",
        "ntru_m4_declassify(key + 1, 1); *out = table[key[2]]",
        "*out = table[key[1]]; ntru_m4_declassify(key + 1, 1)",
        "uint8_t copy = *key; ntru_m4_declassify(&copy, 1); *out = table[*key]",
    ],
    ids=["the byte before", "the byte after", "too early", "the original"],
)
def test_a_leak_beside_a_declassified_byte_is_caught(declassifying: Build, body: str) -> None:
    subject = declassifying(body)
    assert "an address depends on a secret" in complaint("taint", subject)
    assert "other addresses" in complaint("traces", subject)


def test_declassifying_more_or_by_a_secret_is_caught(declassifying: Build) -> None:
    greedy = declassifying("ntru_m4_declassify(key, 2)")
    assert complaint("declassified", greedy) == "routine declassifies 2 bytes, not 1"
    picky = declassifying("ntru_m4_declassify(key + (*key & 1), 1)")
    assert "a secret chooses" in complaint("taint", picky)


def test_a_finding_names_its_function_and_line(tmp_path: Path) -> None:
    source = tmp_path / "lookup.c"
    source.write_text(
        "void routine(char *out, const unsigned char *key, const char *text) {\n"
        "    *out = text[*key & 3];\n"
        "}\n"
    )
    message = complaint("taint", Subject([ROUTINE], [source]))
    assert message.startswith("an address depends on a secret in routine (")
    assert "lookup.c:2," in message
