# SPDX-License-Identifier: MIT
"""neon against the model, and the tools that watch AArch64 code under QEMU."""

import pytest
from hostile import Panel
from library import KEM, Kem

from harness.audit import Finding, aarch64
from harness.audit.subject import Subject
from harness.families.functions import Buffer, Function
from harness.machines import invoke
from harness.machines.aarch64 import Image, estimate, trace
from harness.project import HarnessError, build
from harness.targets import TARGETS

pytestmark = pytest.mark.thorough

ROUTINE = Function(
    "routine",
    "routine",
    (Buffer("out", 256, secret=True),),
    (Buffer("key", 8, secret=True), Buffer("known", 8, secret=False)),
    declassifies=(1,),
)


@pytest.fixture(scope="module", autouse=True)
def packages():
    build.make("aarch64-packages")


@pytest.fixture(params=TARGETS["aarch64"].tuned, ids=str)
def kem(request, on_aarch64):
    return Kem(request.param, lambda name: on_aarch64(f"{request.param.prefix}_{name}"))


def test_neon_follows_the_model_on_hostile_inputs(kem, subtests, trials):
    Panel([kem]).check_every_claim(trials, subtests)


@pytest.mark.parametrize("offset", [0, 1, 2, 7, 8, 15])
def test_neon_follows_the_model_at_any_alignment_and_overlap(kem, offset):
    misalign = dict.fromkeys(range(4), offset)
    for example in kem.model.examples:
        for name in KEM:
            kem.replay(name, example, misalign=misalign)
        kem.replay("enc", example, same={0: 2}, misalign=misalign)
        kem.replay("dec", example, same={0: 1}, misalign=misalign)


@pytest.mark.parametrize("name", ["keypair", "enc"])
def test_failing_randomness_gives_an_error_and_zeros(kem, name):
    kem.fail_at_each_draw(name, kem.model.examples[0])


@pytest.fixture
def source(tmp_path):
    """Takes the body of a function whose x0 is `out`, x1 `key` and x2 `known`."""

    def write(body):
        path = tmp_path / "routine.S"
        path.write_text(f".global routine\nroutine: mov x9, x30; {body}; mov x0, #0; ret x9\n")
        return [path, "-Wl,-z,noexecstack"]

    return write


def audited(inputs):
    aarch64.compare_runs(Subject([ROUTINE], inputs), seed=0)


@pytest.mark.parametrize(
    "body",
    [
        "ldrb w3, [x2]; ldr x4, [x1]; str x4, [x0, x3]; mov x4, #0; tbz w3, #0, 1f; nop; 1:",
        "mov x10, x1; mov x0, x1; mov x1, #1; bl ntru_m4_declassify;"
        " ldrb w3, [x10]; tbz w3, #0, 1f; nop; 1:",
    ],
    ids=["public", "declassified"],
)
def test_public_data_may_steer(source, body):
    audited(source(body))


@pytest.mark.parametrize(
    ("body", "report"),
    [
        ("ldrb w3, [x1]; tbz w3, #5, 1f; nop; 1:", "a branch depends on a secret.*routine"),
        (
            "mov x10, x0; mov x1, #1; bl randombytes; ldrb w3, [x10]; tbz w3, #0, 1f; nop; 1:",
            "branch",
        ),
        ("ldrb w3, [x1]; ldrb w3, [x2, w3, uxtw]", r"address.*`ldrb w3, \[x2, w3, uxtw\]`"),
        ("ldrb w3, [x1]; add x3, x2, x3; st1 {v0.h}[3], [x3]", "address.*`st1"),
        ("ldrb w3, [x1]; lsl x3, x3, #4; sub sp, sp, x3; add sp, sp, x3", "address.*`sub sp"),
        ("ldr w3, [x1]; udiv w3, w3, w2", "division.*`udiv"),
        ("ldr x3, [x1]; str x3, [sp, #-16]!; add sp, sp, #16", "stack, 9 to 16 bytes below sp"),
        ("ld1 {v9.d}[1], [x1]", "leaves secrets in v9"),
        ("mov x0, x1; mov x1, #2; bl ntru_m4_declassify", "declassifies 2 bytes"),
    ],
    ids=["branch", "coins", "index", "base", "sp", "division", "stack", "vector", "declassified"],
)
def test_a_leaky_routine_is_caught(source, body, report):
    with pytest.raises(Finding, match=report):
        audited(source(body))


def test_a_clobbered_register_is_caught(source):
    with pytest.raises(HarnessError, match="does not preserve x19, v8"):
        audited(source("mov x19, #0; movi v8.16b, #0"))


def executed(inputs):
    image = Image(inputs, ["routine"])
    values = dict.fromkeys(("key", "known"), bytes(8))
    return image, trace.instructions(image, lambda program: invoke(program, ROUTINE, values))


def test_every_instruction_counts_but_those_of_randombytes(source):
    loop = "mov x1, #8; bl randombytes; mov x3, #100; 1: subs x3, x3, #1; b.ne 1b"
    assert len(executed(source(loop))[1]) == 3 + 3 + 2 * 100


def test_the_estimate_tells_a_chain_from_independent_products(source):
    build.make("aarch64-speed-packages")
    chain, apart = (
        estimate.cycles(*executed(source(f"mov x3, #100; 1: {step}; subs x3, x3, #1; b.ne 1b")))
        for step in ("mul v0.4h, v0.4h, v1.4h", "mul v2.4h, v0.4h, v1.4h")
    )
    assert 100 <= apart < chain / 2


@pytest.mark.parametrize("load", ["ldr x4, [x1], #8", "ldr x4, [x1, #8]!", "ld1 {v0.8b}, [x1], x5"])
def test_in_the_estimate_a_pointer_does_not_wait_for_its_load(source, load):
    build.make("aarch64-speed-packages")
    loop = f"mov x5, #8; mov x3, #100; 1: {load}; subs x3, x3, #1; b.ne 1b"
    assert estimate.cycles(*executed(source(loop))) < 250
