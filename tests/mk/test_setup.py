# SPDX-License-Identifier: MIT
"""What Make asks of the machine and of its variables. need.sh runs on a PATH of stand-ins."""

import os
import pty
import subprocess

import pytest
from tools import attempt, dry_run, run

from harness.project import ROOT

PACKAGE = "gcc-arm-none-eabi"


@pytest.fixture
def system(tmp_path):
    class System:
        log = tmp_path / "log"

        def add(self, name, script=""):
            (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
            (tmp_path / name).chmod(0o755)

        def add_apt(self, user):
            self.add("id", f"echo {user}")
            self.add("env", 'shift; "$@"')
            self.add("sudo", f'echo sudo >> {self.log}; [ "$1" = -n ] && shift; "$@"')
            install = f"/bin/ln -s /bin/sh {tmp_path}/arm-none-eabi-gcc"
            self.add("apt-get", f'echo "$@" >> {self.log}; [ "$1" = update ] || {install}')

        def need(self, stdin=subprocess.DEVNULL):
            command = [ROOT / "mk" / "need.sh", PACKAGE]
            environment = {"PATH": str(tmp_path)}
            return subprocess.run(
                command, env=environment, stdin=stdin, capture_output=True, text=True
            )

    return System()


def test_silent_when_all_is_there(system):
    system.add("arm-none-eabi-gcc")
    done = system.need()
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_other_systems_are_told_what_to_install(system):
    done = system.need()
    assert done.returncode == 1
    assert "arm-none-eabi-gcc" in done.stderr
    assert "equivalents" in done.stderr


@pytest.mark.parametrize("user", [0, 1000])
def test_installs_with_sudo_unless_root(system, user):
    system.add_apt(user)
    assert system.need().returncode == 0
    assert PACKAGE in system.log.read_text()
    assert ("sudo" in system.log.read_text()) == (user != 0)


@pytest.mark.parametrize(("answer", "installs"), [(b"\n", True), (b"n\n", False)])
def test_asks_first_on_a_terminal(system, answer, installs):
    system.add_apt(user=0)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer)
    done = system.need(stdin=terminal)
    os.close(keyboard)
    os.close(terminal)
    assert "[Y/n]" in done.stderr
    assert (done.returncode == 0) == system.log.exists() == installs


def test_the_readmes_commands_need_two_compilers_and_python():
    lines = run("make", "-n", "-B", "speed", "test", "sim-packages", THOROUGH="").splitlines()
    needed = {word for line in lines if line.startswith("mk/need.sh") for word in line.split()[1:]}
    assert needed == {PACKAGE, "libnewlib-arm-none-eabi", "gcc", "python3-venv"}
    assert not any("qemu" in line for line in lines)


@pytest.mark.parametrize("goal", ["speed", "test"])
def test_windows_is_pointed_to_wsl(goal):
    done = attempt("make", "-n", goal, OS="Windows_NT")
    assert done.returncode and "use WSL" in done.stderr and len(done.stderr.splitlines()) == 1


@pytest.mark.parametrize("setting", ["BUILD=my build", "BUILD=", "BUILD=c:/out", "BIN=it's"])
def test_a_path_that_make_cannot_take_is_named(setting):
    name, _, value = setting.partition("=")
    done = attempt("make", "-n", "lib", setting)
    assert done.returncode and f'{name} is "{value}", but must be a path' in done.stderr


@pytest.mark.parametrize(("lto", "is_on"), [("1", True), ("0", False)])
def test_clangs_lto_needs_no_archiver_of_llvms(tmp_path, lto, is_on):
    """The library's objects are machine code, so no archiver has to match the compiler."""
    chosen = ("SETS=ntruhps2048509", "IMPLEMENTATIONS=ref", "TARGET_CC=clang-22", f"LTO={lto}")
    lines = dry_run(tmp_path, *chosen).stdout.splitlines()
    assert lines[-1].startswith("arm-none-eabi-ar ")
    compiles = [line for line in lines if " -fstack-usage" in line]
    assert compiles and all(("-flto" in line) == is_on for line in compiles)
    assert all(line.rfind("-fno-lto") > line.rfind("-flto") for line in compiles)
