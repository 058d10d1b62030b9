# SPDX-License-Identifier: MIT
"""x86-64: the choice at run time, on emulated CPUs, and what the build and the scripts do there."""

import re
import signal

import pytest
from library import archive
from tools import attempt, dry_run, run

from harness.commands import speed as speed_command
from harness.commands import test as test_command
from harness.project import ROOT, HarnessError, build, manifest, processor

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.skipif(processor.architecture() != "x86_64", reason="not on x86-64"),
]

AVX2 = manifest.host_implementations("x86_64")
SAMPLES = [*{impl.scheme.family: impl for impl in reversed(AVX2)}.values()][::-1]
NTRU = SAMPLES[0].scheme.name
SETS = " ".join(impl.scheme.name for impl in SAMPLES)
KEM = ("keypair", "enc", "dec", "keypair_derand", "enc_derand")
DPKE = ("dpke_keypair", "dpke_sample", "dpke_enc", "dpke_dec")
WATCHED = [f"{impl.prefix}_{name}" for impl in SAMPLES for name in KEM]
WATCHED += [f"{NTRU}_avx2_{name}" for name in DPKE]

# It names each watched function as it enters it. With an argument, it calls avx2 without asking.
PROGRAM = r"""
#include "ntru_m4.h"
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint8_t pk[8192], sk[8192], ct[8192], coins[8192], rm[2][8192], ss[2][32];

int randombytes(uint8_t *out, size_t len) {
    while (len--) out[len] = (uint8_t)rand();
    return 0;
}

#define WATCH(f) int __real_##f(void *, void *, void *, void *); \
    int __wrap_##f(void *a, void *b, void *c, void *d) { puts(#f); return __real_##f(a, b, c, d); }
#define EXCHANGE(set) printf("%s: %s\n", set##_kem.implementation, set##_implementation()); \
    assert(!set##_kem.keypair(pk, sk) && !set##_enc(ct, ss[0], pk)); \
    assert(!set##_kem.dec(ss[1], ct, sk) && !memcmp(ss[0], ss[1], 32)); \
    assert(!set##_keypair_derand(pk, sk, coins) && !set##_kem.enc_derand(ct, ss[0], pk, coins)); \
    assert(!set##_ref_dec(ss[1], ct, sk) && !memcmp(ss[0], ss[1], 32));
WATCHES

int main(int argc, char **argv) {
    randombytes(coins, sizeof coins);
    if (argc > 1) return NTRU_avx2_enc(ct, ss[0], pk);
    EXCHANGES
    NTRU_dpke_keypair(pk, sk, coins);
    NTRU_dpke_sample(rm[0], coins + 1);
    assert(!NTRU_dpke_enc(ct, rm[0], pk));
    assert(!NTRU_dpke_dec(rm[1], ct, sk) && !memcmp(rm[0], rm[1], sizeof rm[0]));
}
"""


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    build.make("qemu-user-packages")
    path = tmp_path_factory.mktemp("hosts") / "program"
    source = (
        PROGRAM.replace("NTRU_", f"{NTRU}_")
        .replace("WATCHES", " ".join(f"WATCH({name})" for name in WATCHED))
        .replace("EXCHANGES", " ".join(f"EXCHANGE({impl.scheme.name})" for impl in SAMPLES))
    )
    wraps = [f"-Wl,--wrap={name}" for name in WATCHED]
    run("cc", "-Iinclude", "-xc", "-", "-xnone", archive("host"), *wraps, "-o", path, text=source)
    return path


def emulated(cpu, program, *arguments):
    return attempt("qemu-x86_64", "-cpu", cpu, program, *arguments, cwd=program.parent)


def test_a_cpu_with_avx2_gets_it_in_every_function(program):
    done = emulated("Haswell", program)
    assert done.returncode == 0, done.stderr
    assert sorted(done.stdout.splitlines()) == sorted(WATCHED + ["ref: avx2"] * len(SAMPLES))


# No AVX; no AVX2; AVX2 whose registers no operating system could save; and one extension short.
@pytest.mark.parametrize("cpu", ["Nehalem", "SandyBridge", "Haswell,-xsave", "Haswell,-pclmulqdq"])
def test_any_other_falls_back_on_ref(program, cpu):
    done = emulated(cpu, program)
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines() == ["ref: ref"] * len(SAMPLES)


def test_the_emulator_does_refuse_avx2(program):
    assert emulated("Nehalem", program, "regardless").returncode == -signal.SIGILL


def test_the_choice_tests_for_all_that_the_flags_allow():
    tested = re.findall(r'HAS\("(.+?)"\)', (ROOT / "common/kem/plain_names.c").read_text())
    assert {f"-m{feature}" for feature in tested} == set(AVX2[0].flags)


def compilations(folder, *variables):
    """The flags that Make would give each object."""
    text = dry_run(folder, f"SETS={SETS}", *variables).stdout
    return {name: flags for flags, name in re.findall(rf"(?m)^(.*) -o {folder}/(\S+)", text)}


def test_only_its_own_files_are_built_for_avx2(tmp_path):
    objects = compilations(tmp_path, "CPU=host")
    own = {name for name in objects if "/avx2/" in name and not name.endswith("/frames.o")}
    assert {name for name, flags in objects.items() if "-mavx2" in flags} == own
    assert f"{NTRU}/avx2/families/ntru/kem.c.o" in objects


@pytest.mark.parametrize(
    "variables", ["", "CPU=aarch64", "CPU=host EXTRA_FLAGS=-m32", "CPU=host IMPLEMENTATIONS=ref"]
)
def test_other_builds_never_meet_it(tmp_path, variables):
    objects = compilations(tmp_path, *variables.split())
    assert objects
    assert [name for name, flags in objects.items() if "avx2" in name + flags] == []


@pytest.mark.skipif(not processor.runs(AVX2[0]), reason="this CPU lacks AVX2")
def test_speed_names_the_cpu_and_compares_with_ref(tmp_path, capsys):
    arguments = [NTRU, "--target=host", "--runs=1", f"--output={tmp_path}/speed.txt"]
    assert speed_command.main(arguments) == 0
    report = capsys.readouterr().out.replace(",", "")
    assert processor.name().replace(",", "") in report
    for title in ("KEM", "Ring products"):
        rows = rf"^{title}.*\n.*\n.* avx2 +(\d+) \((.+?)\).*\n.* ref +(\d+)"
        ours, ratio, of_ref = re.search(rows, report, re.MULTILINE).groups()
        assert ratio == f"{int(of_ref) / int(ours):.1f}"


@pytest.mark.parametrize("option", ["--target=host", "--audit"])
def test_a_machine_without_avx2_says_that_it_skips(option, monkeypatch, capsys):
    monkeypatch.setattr(processor, "_macros", lambda *_: "#define NTRU_M4_HAS_x86_64 1")
    with pytest.raises(HarnessError, match="nothing ran"):
        test_command.main([NTRU, "avx2", option])
    assert capsys.readouterr().err == f"skipped, since host cannot run them: {NTRU}/avx2\n"
