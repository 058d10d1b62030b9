# SPDX-License-Identifier: MIT
"""Scripts with different settings, and a plain `make`, keep out of each other's builds."""

import os
import subprocess

import pytest

from harness.figures import Settings, provenance
from harness.figures.measure import measure
from harness.project import ROOT, HarnessError, build
from harness.project.selection import select
from harness.targets.board import Board
from harness.targets.qemu import Qemu
from harness.targets.sim import Sim

(IMPL,) = select(["ntruhps2048509/small"])
OF_THE_LIBRARY = ["OPT=-O0", "OPT=", "EXTRA_FLAGS=-DX", "TARGET_CC=clang", "LTO=1", "SETS=saber"]
OF_THE_LIBRARY += ["FLOAT_ABI=soft", "FPU=none", "CROSS=other-", "IMPLEMENTATIONS=ref", "CC=other"]
OF_THE_IMAGES = ["HAL=opencm3", "OPENCM3_DIR=other", "EXTRA_LINK_FLAGS=-s", "SEMIHOSTING=1"]


@pytest.fixture
def sim(tmp_path):
    target = Sim()
    target.bin = str(tmp_path / "bin")
    return target


def measured(target):
    return measure(target, IMPL, Settings(), lambda _: None)


@pytest.mark.parametrize("setting", OF_THE_LIBRARY + OF_THE_IMAGES)
def test_each_setting_has_its_own_files(setting, sim, monkeypatch):
    image, objects = sim.elf(IMPL, "speed"), sim.folder
    monkeypatch.setenv(*setting.split("="))
    assert sim.elf(IMPL, "speed") != image
    assert (sim.folder != objects) == (setting in OF_THE_LIBRARY)


def test_boards_share_objects_but_no_image():
    fast, quick = Sim(), Sim()
    fast.clock, quick.baud = 168, 115200
    targets = [Sim(), fast, quick, Qemu()]
    assert len({target.folder for target in targets}) == 1
    assert len({target.elf(IMPL, "test") for target in targets}) == len(targets)


def test_the_places_of_a_plain_make_are_not_used(sim, monkeypatch):
    usual = build.assignments(sim.make_variables)
    monkeypatch.setenv("BUILD", "build/cortex-m4")
    monkeypatch.setenv("BIN", "bin")
    assert build.assignments(sim.make_variables) == usual
    assert sim.elf(IMPL, "test").is_relative_to(ROOT / "build" / "scripts")


@pytest.mark.thorough
def test_another_build_changes_neither_figures_nor_label(sim, tmp_path, monkeypatch):
    def plain_make():
        places = f"BUILD={tmp_path / 'plain'}", f"BIN={sim.bin}"
        subprocess.run(["make", "-s", "OPT=-O1", *places, IMPL.prefix], cwd=ROOT, check=True)
        return copy.read_bytes()

    copy = tmp_path / "bin" / sim.elf(IMPL, "speed").name
    plain = plain_make()
    sim.build([IMPL])
    assert copy.read_bytes() == sim.elf(IMPL, "speed").read_bytes() != plain
    alone = measured(sim), provenance.take(sim)

    with monkeypatch.context() as other:
        other.setenv("OPT", "-O0")
        sim.build([IMPL])
        assert "-O0" in provenance.take(sim).flags
        assert measured(sim).sheet["time"]["enc"] > alone[0].sheet["time"]["enc"]
    assert plain_make() == plain  # Make does not take a script's copy for its own
    assert (measured(sim), provenance.take(sim)) == alone


@pytest.mark.thorough
def test_an_image_that_is_rebuilt_during_a_run_is_noticed(sim, monkeypatch):
    monkeypatch.setenv("EXTRA_LINK_FLAGS", "-DREBUILT")  # no other test has these images
    sim.build([IMPL])
    os.utime(sim.elf(IMPL, "speed"))
    with pytest.raises(HarnessError, match="was rebuilt or removed during this run"):
        measured(sim)


def test_a_new_compiler_of_the_same_name_rebuilds_and_relabels(sim, tmp_path):
    compiler, built = tmp_path / "cc", tmp_path / "shared" / "common" / "base" / "declassify.c.o"
    ages = set()
    for version in ("one", "two"):
        script = f'[ "$1" = --version ] && echo {version} || exec arm-none-eabi-gcc "$@"'
        compiler.write_text(f"#!/bin/sh\n{script}\n")
        compiler.chmod(0o755)
        build.make(f"TARGET_CC={compiler}", f"BUILD={tmp_path}", str(built))
        ages.add(built.stat().st_mtime_ns)
    compiler.unlink()
    assert len(ages) == 2
    assert provenance.take(sim, tmp_path).compiler == "two"


def test_predictable_randomness_never_reaches_a_board(monkeypatch):
    monkeypatch.setenv("HAL", "qemu")
    with pytest.raises(HarnessError, match="no real random numbers"):
        Board().build([IMPL])
