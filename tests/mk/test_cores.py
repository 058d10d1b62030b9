# SPDX-License-Identifier: MIT
"""Which code each Cortex-M gets, and what the build says if that is only ref."""

import re

import pytest
from tools import CLANG, GCC, attempt, configure, dry_run

from harness.project import ROOT

pytestmark = [pytest.mark.thorough, pytest.mark.usefixtures("packaging_tools")]

NTRU, SABER = "ntruhps2048509", "lightsaber"
NO_FPU = f"for {SABER} (the tuned code needs an FPU, with the float ABI softfp or hard)"
NO_DSP = f"for {NTRU} {SABER} (this CPU lacks the DSP instructions)"
BARRED = f"for {NTRU} {SABER} (a flag rules out the tuned code)"
UNCHOSEN = f"for {SABER} (no tuned code was chosen)"


def notices(printed):
    return re.findall(r"only the slow ref is built (.*\))", printed)


@pytest.mark.parametrize(
    ("variables", "abi", "chosen", "said"),
    [
        ("CPU=cortex-m4", "hard", "kron m4f", []),
        ("CPU=cortex-m7", "soft", "small ref", [NO_FPU]),
        ("CPU=cortex-m7 FLOAT_ABI=hard", "hard", "kron m4f", []),
        ("CPU=cortex-m7 FPU=fpv5-d16", "softfp", "kron m4f", []),
        ("CPU=cortex-m33", "soft", "small ref", [NO_FPU]),
        ("CPU=cortex-m33 FLOAT_ABI=softfp", "softfp", "kron m4f", []),
        ("CPU=cortex-m33 FLOAT_ABI=hard TARGET_CC=clang", "hard", "kron m4f", []),
        ("CPU=cortex-m33 FLOAT_ABI=softfp FPU=none", "soft", "small ref", [NO_FPU]),
        ("CPU=cortex-m33+nofp FLOAT_ABI=softfp", "soft", "small ref", [NO_FPU]),
        ("CPU=cortex-m33+nodsp FLOAT_ABI=hard", "hard", "ref ref", [NO_DSP]),
        ("CPU=cortex-m55 FLOAT_ABI=hard TARGET_CC=clang", "hard", "kron m4f", []),
        ("CPU=cortex-m0", "soft", "ref ref", [NO_DSP]),
        ("EXTRA_FLAGS=-fPIC", "hard", "ref ref", [BARRED]),
    ],
)
def test_make_goes_by_the_features(tmp_path, variables, abi, chosen, said):
    done = dry_run(tmp_path, f"SETS={NTRU} {SABER}", *variables.split())
    plain = dict(re.findall(r"(\w+)/(\w+)/common/kem/plain_names.c.o", done.stdout))
    assert f"{plain[NTRU]} {plain[SABER]}" == chosen
    assert set(re.findall(r"-mfloat-abi=(\w+)", done.stdout)) == {abi}
    assert notices(done.stderr) == said


@pytest.mark.parametrize(("cpu", "said"), [("cortex-m4", [UNCHOSEN]), ("host", [])])
def test_make_says_what_a_choice_leaves(tmp_path, cpu, said):
    choice = "IMPLEMENTATIONS=ref" + " small" * (cpu != "host")
    done = dry_run(tmp_path, f"SETS={NTRU} {SABER}", f"CPU={cpu}", choice)
    assert (done.returncode, notices(done.stderr)) == (0, said)


def test_hard_needs_an_fpu(tmp_path):
    done = dry_run(tmp_path, "CPU=cortex-m3", "FLOAT_ABI=hard")
    assert done.returncode and "softfp soft" in done.stderr


@pytest.mark.parametrize(
    ("compiler", "flags", "choice", "said"),
    [
        (GCC, "-mcpu=cortex-m33 -mfloat-abi=hard", "", []),
        (GCC, "-mcpu=cortex-m33+nodsp", "", [NO_DSP]),
        (GCC, "-mcpu=cortex-m7 -mfloat-abi=hard", "small ref", [UNCHOSEN]),
        (CLANG, "-mcpu=cortex-m33 -mfloat-abi=soft", "", [NO_FPU]),
    ],
)
def test_cmake_says_the_same(tmp_path, compiler, flags, choice, said):
    options = [f"-DNTRU_M4_SETS={NTRU} {SABER}", f"-DNTRU_M4_IMPLEMENTATIONS={choice}"]
    options += ["-GUnix Makefiles", f"-DCMAKE_C_FLAGS={flags} -Werror"]
    configure(ROOT, tmp_path, *compiler, *options)
    objects = [f"guards/{path.name}.obj" for path in tmp_path.glob("guards/notice*")]
    done = attempt("make", *objects, cwd=tmp_path)
    assert objects and done.returncode == 0, done.stderr
    assert notices(done.stderr) == said
    assert len(done.stderr.splitlines()) == len(said)
