# SPDX-License-Identifier: MIT
"""QEMU itself, and stand-ins for an emulator that fails. CI runs Renode through the scripts."""

import os
import re
import select
import subprocess
import sys
from pathlib import Path

import pytest

from harness.commands import speed as speed_command
from harness.commands import test as test_command
from harness.link import END, Kind, Link
from harness.link.device import Device
from harness.project import ROOT, HarnessError, process
from harness.project.manifest import implementations
from harness.sim import Kernels
from harness.targets import TARGETS, emulator

PROGRAMS = {"qemu": "qemu-system-arm", "renode": "renode"}
IMPL = next(impl for impl in implementations() if str(impl) == "ntruhps2048509/tmvp")


@pytest.fixture(scope="module")
def qemu():
    TARGETS["qemu"].build([IMPL])
    return TARGETS["qemu"]


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    def add(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    return add


@pytest.fixture
def witness(tmp_path):
    """A named pipe, which ends when the last process that holds it does."""
    path = tmp_path / "witness"
    os.mkfifo(path)
    reader = os.open(path, os.O_RDONLY | os.O_NONBLOCK)

    def read():
        assert select.select([reader], [], [], 60)[0], "a process was left behind"
        return os.read(reader, 100)

    yield path, read
    os.close(reader)


@pytest.mark.thorough
def test_qemu_counts_the_instructions_that_sim_does(qemu):
    with qemu.open(IMPL, "speed", seed=0) as port:
        device = Device(port, IMPL, "speed")
        sizes = device.operations["poly_mul"]
        zeros = {name: bytes(size) for name, size in (sizes.outputs | sizes.inputs).items()}
        first, second = (device.call("poly_mul", zeros).cycles for _ in range(2))
    symbol = f"{IMPL.prefix}_poly_mul"
    kernels = Kernels(qemu.objects(IMPL), [symbol])
    alone = kernels.call(symbol, *map(kernels.alloc, zeros.values())).instructions
    assert first == second
    assert 0 <= first - alone < 20  # the firmware's passing of the arguments


@pytest.mark.thorough
def test_qemu_also_runs_our_uart_driver(tmp_path, monkeypatch):
    monkeypatch.setattr(TARGETS["qemu"], "semihosting", False)
    monkeypatch.setattr(TARGETS["qemu"], "bin", str(tmp_path / "bin"))
    assert test_command.main([str(IMPL), "--target", "qemu", "--output", os.devnull]) == 0


@pytest.mark.thorough
def test_a_report_does_not_call_instructions_cycles(qemu, tmp_path, capsys):
    arguments = [str(IMPL), "--target", "qemu", "--output", str(tmp_path / "speed.txt")]
    assert speed_command.main(arguments) == 0
    report = capsys.readouterr().out
    assert "KEM, without randombytes (instructions)" in report
    assert not re.search("cycle", report, re.IGNORECASE)


@pytest.mark.parametrize("target", PROGRAMS)
def test_an_emulator_that_ends_is_quoted(target, stand_in):
    stand_in(PROGRAMS[target], "echo no such machine >&2; exit 3")
    with (
        pytest.raises(HarnessError, match=r"ended with status 3\n.*no such machine"),
        TARGETS[target].open(IMPL, "test", seed=0),
    ):
        pass


@pytest.mark.parametrize("target", PROGRAMS)
def test_a_silent_emulator_is_given_up(target, stand_in, monkeypatch):
    monkeypatch.setattr(process, "PATIENCE_SECONDS", 0.3)
    stand_in(PROGRAMS[target], "sleep 600")
    with (
        pytest.raises(HarnessError, match=r"did not .* within"),
        TARGETS[target].open(IMPL, "test", seed=0),
    ):
        pass


def test_a_deaf_or_mute_program_is_given_up(monkeypatch):
    monkeypatch.setattr(process, "PATIENCE_SECONDS", 0.1)
    with process.running(["sleep", "600"]) as program:
        port = process.ProcessPort.on_pipes("it", program)
        with pytest.raises(HarnessError, match="said nothing"):
            port.receive()
        with pytest.raises(HarnessError, match="read nothing"):
            port.send(bytes(1 << 22))


def test_a_missing_program_is_named(tmp_path):
    with (
        pytest.raises(HarnessError, match=r"cannot start .*absent"),
        process.running([tmp_path / "absent"]),
    ):
        pass


@pytest.mark.parametrize("killed", [False, True])
def test_no_process_is_left_behind(witness, killed):
    path, read = witness
    family = ["sh", "-c", 'exec >"$0"; sleep 600 & echo up; wait', str(path)]
    script = (
        "from harness.project.process import running\n"
        f"with running({family}): print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, **pipes) as owner:
        owner.stdout.readline()
        assert read() == b"up\n"
        if killed:
            owner.kill()
        else:
            owner.communicate(b"\n")
    assert read() == b""


class TestInstallingRenode:
    """mk/renode.sh, on a PATH that holds little but stand-ins."""

    @pytest.fixture
    def install(self, tmp_path):
        for tool in ("mkdir", "rm", "touch"):
            (tmp_path / tool).symlink_to(Path("/bin", tool))
        return lambda version="1.0": subprocess.run(
            [ROOT / "mk" / "renode.sh", "tool", version],
            cwd=tmp_path,
            env={"PATH": str(tmp_path)},
            capture_output=True,
            text=True,
        )

    def test_the_users_own_is_enough(self, install, stand_in):
        stand_in("renode", "")
        done = install()
        assert (done.returncode, done.stderr) == (0, "")

    def test_says_what_is_missing(self, install):
        done = install()
        assert done.returncode == 1
        assert "install micromamba" in done.stderr

    def test_fetches_each_version_once_from_conda_forge(self, install, stand_in):
        stand_in("micromamba", 'echo "$@"; mkdir tool')
        assert "--override-channels --channel conda-forge renode-cli=1.0" in install().stdout
        assert install().stdout == ""
        assert "renode-cli=2.0" in install("2.0").stdout

    def test_tries_again_after_a_failure(self, install, stand_in):
        stand_in("micromamba", "mkdir tool; exit 7")
        assert [install().returncode, install().returncode] == [7, 7]


def test_a_knock_that_arrives_without_its_start_does_no_harm(smallest):
    with TARGETS["host"].open(smallest, "test", 0) as port:
        port.send(END)
        emulator.await_firmware(port)
        assert Link(port).exchange(Kind.HELLO).kind == Kind.IDENTITY
