# SPDX-License-Identifier: MIT
"""The simulator runs on the pinned wheels, and every system that we name has them."""

import sys
from importlib.metadata import version

import pytest
from packaging.requirements import Requirement
from tools import run

from harness.project import ROOT
from harness.sim import native

PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


def pins(system, python):
    lines = (ROOT / "requirements" / "run.txt").read_text().splitlines()
    wanted = [Requirement(line) for line in lines if not line.startswith("#")]
    facts = {"sys_platform": system, "python_version": python}
    return [f"{r.name}{r.specifier}" for r in wanted if not r.marker or r.marker.evaluate(facts)]


def test_the_loaded_libraries_are_the_wheels():
    assert native.unicorn_version() == version("unicorn")
    assert native.core().cs_version(None, None) >> 8 == int(version("capstone").split(".")[0])


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("system", "python", "tags"),
    [
        ("darwin", "3.10", "macosx_13_0_x86_64"),
        ("darwin", "3.14", "macosx_14_0_arm64"),
        ("linux", "3.14", "manylinux2014_aarch64 manylinux_2_28_aarch64"),
    ],
)
def test_nothing_has_to_be_compiled(tmp_path, system, python, tags):
    platforms = [f"--platform={tag}" for tag in tags.split()]
    options = ["--only-binary=:all:", f"--python-version={python}", f"--dest={tmp_path}"]
    run(*PIP, "download", *options, *platforms, *pins(system, python))
    assert list(tmp_path.glob("unicorn-*.whl"))


@pytest.mark.thorough
def test_the_unicorn_of_macos_passes_the_kernels_tests(tmp_path):
    (pin,) = (pin for pin in pins("darwin", "3.14") if pin.startswith("unicorn"))
    run(*PIP, "install", "--no-deps", f"--target={tmp_path}", pin)
    ask = "from harness.sim import native; print(native.unicorn_version())"
    assert f"unicorn=={run(sys.executable, '-c', ask, PYTHONPATH=str(tmp_path))}" == pin
    tests = "tests/harness/sim/test_kernels.py"
    assert " passed" in run(sys.executable, "-m", "pytest", "-q", tests, PYTHONPATH=str(tmp_path))
