# SPDX-License-Identifier: MIT
"""Valgrind and the sanitizers: what passes them, and what they must catch."""

import pytest

from harness.audit import host
from harness.audit.subject import Subject
from harness.families import is_slow_repeat
from harness.families.functions import Buffer, Function
from harness.project import HarnessError, build, manifest, processor

PORTABLE = [impl for impl in manifest.implementations() if impl.portable]
SAMPLES = [impl for impl in PORTABLE if not is_slow_repeat(impl)]
AVX2_SAMPLES = [
    impl
    for impl in manifest.host_implementations("x86_64")
    if impl.scheme in {sample.scheme for sample in SAMPLES} and processor.runs(impl)
]
ARGUMENTS = "volatile uint8_t *out, const uint8_t *key, const uint8_t *known"
pytestmark = pytest.mark.thorough
ROUTINE = Function(
    "routine",
    "routine",
    (Buffer("out", 5, secret=True),),
    (Buffer("key", 5, secret=True), Buffer("known", 5, secret=False)),
)


@pytest.fixture(scope="module", autouse=True)
def packages():
    build.make("audit-packages")


@pytest.fixture
def routine(tmp_path):
    def subject(body):
        source = tmp_path / "routine.c"
        source.write_text(
            '#include "ntru_m4.h"\n#include "common/base/secret.h"\n'
            f"int routine({ARGUMENTS}) {{ {body}; return 0; }}"
        )
        return Subject([ROUTINE], [source])

    return subject


@pytest.mark.parametrize("impl", SAMPLES, ids=str)
@pytest.mark.parametrize("options", ["-O0", "-Os", "-O2", "-O3", "-O2 lto"])
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_no_compiler_makes_a_secret_branch(impl, compiler, options, monkeypatch):
    build.make("packaging-packages")
    opt, _, lto = options.partition(" ")
    for name, value in {"CC": compiler, "OPT": opt, "LTO": lto}.items():
        monkeypatch.setenv(name, value)
    host.memcheck(host.subject_of(impl), seed=0)


def test_public_data_may_steer(routine):
    host.memcheck(routine("if (*known & 1) out[*known % 5] = *key"), seed=0)
    host.memcheck(routine("ntru_m4_declassify(key, 1); if (*key & 1) *out = 1"), seed=0)


@pytest.mark.parametrize(
    ("check", "body", "report"),
    [
        (host.memcheck, "if (*key & 1) *out = 1", r"(?s)Conditional jump.*routine\.c:3"),
        (host.memcheck, "*out = known[*key & 3]", "Use of uninitialised value"),
        (host.memcheck, "uint8_t r; randombytes(&r, 1); if (r) *out = 1", "Conditional jump"),
        (host.memcheck, "ntru_m4_declassify(key, 1); if (key[1]) *out = 1", "Conditional jump"),
        (host.memcheck, "return *key", "client check"),
        (host.sanitizers, "*out = key[5]", "use-after-poison"),
        (host.sanitizers, "out[-1] = 0", "use-after-poison"),
        (host.sanitizers, "*out = (*key + 1) * 0x800000 % 7", "signed integer overflow"),
    ],
)
def test_a_broken_routine_is_caught(routine, check, body, report):
    with pytest.raises(HarnessError, match=report):
        check(routine(body), seed=0)


LOAD_KEY = "__m256i v = _mm256_set1_epi8((char)*key);"
needs_avx2 = pytest.mark.skipif(not AVX2_SAMPLES, reason="this machine lacks AVX2")


@pytest.fixture
def avx2_routine(tmp_path):
    """As in the library, the work has a frame of its own, and `ending` clears up after it."""

    def subject(work, ending):
        source = tmp_path / "routine.c"
        source.write_text(
            '#include <immintrin.h>\n#include "common/base/secret.h"\n'
            '#include "common/base/zero_stack.h"\n'
            f"static OWN_FRAME void work({ARGUMENTS}) {{ {LOAD_KEY} {work}; }}"
            f"int routine({ARGUMENTS}) {{ work(out, key, known); {ending}; return 0; }}"
        )
        return Subject([ROUTINE], [source], ["-mavx2"])

    return subject


SPILL = "volatile __m256i held[64]; for (int i = 0; i < 64; i++) held[i] = v"


@needs_avx2
def test_a_sound_avx2_routine_passes(avx2_routine):
    subject = avx2_routine(SPILL, "zero_stack(2048 + 256)")
    host.memcheck(subject, seed=0)
    host.residue(subject, seed=0)


@needs_avx2
@pytest.mark.parametrize(
    ("check", "work", "ending", "report"),
    [
        (host.memcheck, "if (_mm256_movemask_epi8(v)) *out = 1", "", "Conditional jump"),
        (
            host.memcheck,
            "v = _mm256_i32gather_epi32((const int *)known, _mm256_srli_epi32(v, 31), 1);"
            "*out = _mm256_movemask_epi8(v)",
            "",
            "Use of uninitialised value",
        ),
        (host.residue, SPILL, "zero_stack(1024)", r"on the stack, 1\d\d\d to 2\d\d\d bytes"),
        (host.residue, '__asm__ volatile("vmovdqa %0, %%ymm9" :: "x"(v) : "xmm9")', "", "ymm9"),
        (host.residue, "", '__asm__ volatile("mov %0, %%r10b" :: "m"(*key) : "r10")', "r10"),
    ],
    ids=["branch", "gather", "shallow wipe", "no vzeroall", "scratch register"],
)
def test_a_leaky_avx2_routine_is_caught(avx2_routine, check, work, ending, report):
    with pytest.raises(HarnessError, match=report):
        check(avx2_routine(work, ending), seed=0)


@pytest.mark.parametrize("impl", AVX2_SAMPLES, ids=str)
@pytest.mark.parametrize(("compiler", "opt"), [("gcc", "-O0"), ("clang", "-O3")])
def test_avx2_keeps_its_secrets_with_other_compilers(impl, compiler, opt, monkeypatch):
    build.make("packaging-packages")
    monkeypatch.setenv("CC", compiler)
    monkeypatch.setenv("OPT", opt)
    subject = host.subject_of(impl)
    host.memcheck(subject, seed=0)
    host.residue(subject, seed=0)
