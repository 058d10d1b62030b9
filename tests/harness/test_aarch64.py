"""neon against the model, and the tools that watch AArch64 code under QEMU."""

import hostile
import pytest
from library import KEM, Guarded, Kem
from test_hostile import Panel, holds

from harness.audit import Finding
from harness.audit import aarch64 as audit
from harness.audit.subject import Subject
from harness.families.functions import Buffer, Function
from harness.figures import aarch64 as speed
from harness.machines.aarch64 import estimate, trace
from harness.machines.aarch64.program import Image
from harness.project import HarnessError, build
from harness.reports.markers import rewritten
from harness.targets import aarch64_library as library

pytestmark = pytest.mark.thorough

ROUTINE = Function(
    "routine",
    "routine",
    (Buffer("out", 8, secret=True),),
    (Buffer("key", 8, secret=True), Buffer("known", 8, secret=False)),
    declassifies=(1,),
)


class Routine(Guarded):
    def __init__(self, symbol, image, program):
        self._symbol, self._program, self._slots = symbol, program, image.slots
        self._read, self._write = program.read, program.write

    def _call(self, words, randombytes):
        self.value = self._program.call(self._symbol, words, randombytes).value


@pytest.fixture(scope="module", autouse=True)
def packages():
    build.make("aarch64-packages")


@pytest.fixture(scope="module", params=library.TARGET.tuned, ids=str)
def kem(request):
    impl = request.param
    image = Image(library.built(impl), [f"{impl.prefix}_{name}" for name in KEM])
    with image.started() as program:
        yield Kem(impl, lambda name: Routine(f"{impl.prefix}_{name}", image, program))


def test_neon_follows_the_model_on_hostile_inputs(kem, subtests, pytestconfig):
    drawn, listed = hostile.module_for(kem.impl.scheme.family).claims(kem.model)
    for claim in drawn + listed:
        with subtests.test(claim.__name__):
            holds(claim, claim in drawn, Panel([kem]), pytestconfig.getoption("effort"))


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
    audit.compare(Subject([ROUTINE], inputs), seed=0, progress=lambda _: None)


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
    return image, trace.instructions(image, lambda p: p.call("routine", image.slots, bytes))


def test_every_instruction_counts_but_those_of_randombytes(source):
    loop = "mov x1, #32; bl randombytes; mov x3, #100; 1: subs x3, x3, #1; b.ne 1b"
    assert len(executed(source(loop))[1]) == 3 + 3 + 2 * 100


def test_the_estimate_tells_a_chain_from_independent_products(source):
    build.make("aarch64-speed-packages")
    chain, apart = (
        estimate.cycles(*executed(source(f"mov x3, #100; 1: {step}; subs x3, x3, #1; b.ne 1b")))
        for step in ("mul v0.4h, v0.4h, v1.4h", "mul v2.4h, v0.4h, v1.4h")
    )
    assert 100 <= apart < chain / 2


@pytest.mark.parametrize(
    "load", ["ldr x4, [x1], #8", "ldr x4, [x1, #-8]!", "ld1 {v0.8b}, [x1], x5"]
)
def test_in_the_estimate_a_pointer_does_not_wait_for_its_load(source, load):
    build.make("aarch64-speed-packages")
    loop = f"mov x5, #8; mov x3, #100; 1: {load}; subs x3, x3, #1; b.ne 1b"
    assert estimate.cycles(*executed(source(loop))) < 250


def test_instructions_are_held_to_the_committed_instructions(tmp_path, monkeypatch):
    monkeypatch.setattr(speed, "COUNTS", tmp_path / "counts.json")
    figures = dict.fromkeys(speed.OPERATIONS, speed.Pair(1000, 1000))
    with pytest.raises(HarnessError, match="cannot read"):
        speed.check(figures, "gcc")
    speed.COUNTS.write_text(speed.dumps(figures, "gcc"))
    assert speed.check(figures, "gcc") == ["Every figure equals the committed one."]
    with pytest.raises(HarnessError, match="nothing was measured"):
        speed.check({}, "gcc")
    ntt = speed.OPERATIONS[0]
    with pytest.raises(HarnessError, match="worse: nttru/neon NTT, 1,001 instructions"):
        speed.check(figures | {ntt: speed.Pair(100_000, 1001)}, "gcc")
    del figures[ntt]
    with pytest.raises(HarnessError, match="not measured: nttru/neon NTT"):
        speed.check(figures, "gcc")


def test_only_the_text_between_the_markers_is_rewritten():
    page = speed.PAGE.read_text(encoding="utf-8")
    before, _, after = rewritten(speed.PAGE, speed.WRITER, ["NEW"]).partition("\n\nNEW\n\n")
    assert page.startswith(before) and page.endswith(after) and "Published ratio" not in after
    with pytest.raises(HarnessError, match="must have the lines"):
        rewritten(speed.PAGE, "another command", [])
