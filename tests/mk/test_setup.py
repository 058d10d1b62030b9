# SPDX-License-Identifier: MIT
"""mk/need.sh, on a PATH that holds only stand-ins."""

import os
import pty
import subprocess

import pytest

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
