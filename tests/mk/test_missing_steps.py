# SPDX-License-Identifier: MIT
"""Whichever tool an author runs, it names the step that they have left out."""

import shutil
import sys

import pytest
from tools import attempt, copy_of_checkout

from harness.project import ROOT

pytestmark = pytest.mark.thorough

OLD, NEW = "ntruhps2048509", "ntruhps2048557"
WRITE = f"run `python -m gen_table write {NEW}`"
SCRIPT = "import sys; from harness.commands import {0}; sys.exit({0}.main(sys.argv[1:]))"
TOOLS = {
    "make": ["make", NEW],
    "make lib": ["make", "lib", f"SETS={NEW}"],
    "cmake": ["cmake", "-S.", "-Bout", f"-DNTRU_M4_SETS={NEW}"],
    "test.py": [sys.executable, "-c", SCRIPT.format("test"), "-j1", NEW],
    "speed.py": [sys.executable, "-c", SCRIPT.format("speed"), "-j1", NEW],
    "gen_table": [sys.executable, "-m", "gen_table", "write", NEW],
}
# The rest of the set's line in the manifest, its files, and what must be said.
CASES = {
    "unlisted": ("", ["params.h"], "mk/manifest.mk"),
    "no folder": ("ntru:ref", [], f"write crypto_kem/{NEW}/params.h"),
    "family": ("ntur:ref", ["params.h"], "unknown family ntur"),
    "variant": ("ntru:ref_x", ["params.h"], f"crypto_kem/{NEW}/ref_x has no code"),
    "no tables": ("ntru:ref", ["params.h"], f"inversion_plan.h: {WRITE}"),
    "no header": ("ntru:ref", ["params.h", "inversion_plan.h"], WRITE),
}


@pytest.fixture
def checkout(tmp_path):
    return copy_of_checkout(tmp_path)


def add_set(checkout, line, files, n=557):
    with (checkout / "mk" / "manifest.mk").open("a") as manifest:
        manifest.write(f"sets += {NEW}:{line}\n" if line else "")
    for name in files:
        path = checkout / "crypto_kem" / NEW / name
        path.parent.mkdir(exist_ok=True)
        shutil.copy(checkout / "crypto_kem" / OLD / name, path)
        path.write_text(path.read_text().replace(OLD, NEW).replace(" 509", f" {n}"))


def refusal(checkout, *command):
    done = attempt(*command, cwd=checkout)
    assert done.returncode
    return " ".join((done.stdout + done.stderr).split())


@pytest.mark.parametrize(("line", "files", "step"), CASES.values(), ids=CASES)
def test_every_tool_names_the_step(checkout, line, files, step, packaging_tools):
    add_set(checkout, line, files)
    for name in (".venv", ".tools"):
        if (ROOT / name).exists():
            (checkout / name).symlink_to(ROOT / name)
    for name, command in TOOLS.items():
        if not (name == "gen_table" and WRITE in step):
            assert step in refusal(checkout, *command), name


@pytest.mark.parametrize(
    ("line", "step"),
    [("ntru:tmpv", "unknown implementation tmpv"), ("ntru:thumb", "ntru/thumb/impl.h")],
)
def test_an_implementation_needs_sources_and_a_header(checkout, line, step):
    add_set(checkout, line, ["params.h"])
    assert step in refusal(checkout, *TOOLS["make lib"])


def test_changed_parameters_must_be_checked_again(checkout):
    params = checkout / "crypto_kem" / "sntrup653" / "params.h"
    params.write_text(params.read_text().replace("4621", "4639"))
    assert "gen_table write sntrup653" in refusal(checkout, "make", "lib", "SETS=sntrup653")


@pytest.mark.parametrize(
    ("n", "extra", "cause"),
    [(661, "", "3 must be primitive"), (557, "#define NTRU_NTT_LENGTH 7\n", "no transform")],
)
def test_a_refused_set_leaves_nothing_written(checkout, n, extra, cause):
    def texts():
        paths = (p for top in ("crypto_kem", "include") for p in (checkout / top).rglob("*.*"))
        return {path: path.read_text() for path in paths}

    add_set(checkout, "ntru:ntt", ["params.h"], n)
    params = checkout / "crypto_kem" / NEW / "params.h"
    params.write_text(params.read_text() + extra)
    before = texts()
    assert cause in refusal(checkout, *TOOLS["gen_table"])
    assert texts() == before
