# SPDX-License-Identifier: MIT
"""--target board and read_serial.py, through pyserial on a pseudo-terminal."""

import os
import re
import signal
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
from debug_tools import StLink
from desk import Desk
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

import config
from harness.commands import read as read_command
from harness.commands import speed as speed_command
from harness.commands import test as test_command
from harness.link import START, Kind
from harness.link.discovery import find_adapter
from harness.link.serial_port import SerialPort
from harness.project import ROOT, FatalError, HarnessError
from harness.project.selection import select
from harness.targets.board import Board
from harness.targets.sim import Sim

FIRST, SECOND = IMPLS = select(["ntruhps2048509/tmvp", "ntruhps2048677/tmvp"])
FAULT = "FAULT HardFault pc=0x08000abc"
FLASH_BASE = 0x08000000
UNDEFINED_INSTRUCTION = b"\x00\xde"
NOBODY = 65534
PATIENT_SPEED_PY = """
import config, runpy, signal
config.HANDSHAKE_TIMEOUT = 60
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would ignore it
runpy.run_path("speed.py", run_name="__main__")
"""
pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def elves():
    Sim().build(IMPLS)
    return {(impl, image): Sim().elf(impl, image) for impl in IMPLS for image in ("test", "speed")}


@pytest.fixture(autouse=True)
def ports(monkeypatch):
    """What discovery sees, in place of this machine's own ports."""
    listed = []
    monkeypatch.setattr(list_ports, "comports", lambda: listed)
    return listed


@pytest.fixture
def desk(elves, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setattr(config, "HANDSHAKE_TIMEOUT", 60)  # a busy machine must not fail a test
    monkeypatch.setattr(config, "TIMEOUT", 60)
    with closing(Desk(tmp_path, elves.values())) as desk:
        monkeypatch.setattr(config, "PORT", desk.port)
        yield desk


@pytest.fixture
def impatient(desk, monkeypatch):
    """For tests in which no answer ever comes."""
    monkeypatch.setattr(config, "HANDSHAKE_TIMEOUT", 0.01)
    monkeypatch.setattr(SerialPort, "wire_seconds", lambda self, size: 0)


@pytest.fixture
def report(tmp_path):
    return tmp_path / "report.txt"


@pytest.fixture
def on_board(report):
    """The arguments with which test.py and speed.py use the board, and leave no file behind."""
    return ["--target", "board", "--output", str(report)]


@pytest.fixture
def failure(on_board, capsys):
    """Runs a script that must fail, and gives all that it said."""

    def run(*arguments, main=test_command.main):
        board = [] if main is read_command.main else [*on_board, *map(str, IMPLS)]
        said = ""
        try:
            assert main([*board, *arguments]) != 0
        except HarnessError as error:
            said = str(error)
        return "".join(capsys.readouterr()) + said

    return run


def usb_port(device, vendor):
    port = ListPortInfo(device, skip_link_detection=True)
    port.vid = vendor
    return port


def during_call(desk, flash, action):
    """Does `action` in place of the calls that go to the image flashed at that count."""

    def to_chip(data):
        if len(desk.flashes) == flash and data[:1] + data[2:3] == START + bytes([Kind.CALL]):
            action()
            return b""
        return data

    desk.to_chip = to_chip


def break_function(elf, function, copy):
    """Copies an image, with a function that faults at once. Returns that function's address."""
    symbols = subprocess.check_output(["arm-none-eabi-nm", elf], text=True)
    address = int(re.search(rf"^(\w+) T {function}$", symbols, re.MULTILINE)[1], 16)
    vectors = elf.with_suffix(".bin").read_bytes()[:16]
    for suffix in (".elf", ".bin"):
        image = bytearray(elf.with_suffix(suffix).read_bytes())
        at = image.index(vectors) + address - FLASH_BASE
        image[at : at + len(UNDEFINED_INSTRUCTION)] = UNDEFINED_INSTRUCTION
        copy.with_suffix(suffix).write_bytes(image)
    return address


@pytest.mark.parametrize("flasher", ["st-flash", "openocd"])
def test_passes_after_a_noisy_double_start(desk, on_board, ports, monkeypatch, capsys, flasher):
    monkeypatch.setattr(config, "PORT", None)
    ports.append(usb_port(desk.port, 0x0403))
    desk.on_start = lambda: desk.say(b"\x00\xff\x02cut short\x03")
    desk.tools.probes.append(StLink("F" * 24))
    options = ["--flasher", flasher, "--probe", desk.probe.serial]
    assert test_command.main([str(FIRST), *on_board, *options]) == 0
    assert "1 of 1 passed on board" in capsys.readouterr().out
    assert desk.flashes == [(desk.probe.serial, False)]


def image_for(clock, baud, image):
    board = Board()
    board.clock, board.baud = clock, baud
    return board.elf(FIRST, image)


def test_another_clock_and_baud_rate(desk, on_board, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(Board, "bin", str(tmp_path / "bin"))
    desk.baud, desk.elves = 115200, [image_for(168, 115200, "test")]
    answers = []
    desk.to_host = lambda data: answers.append(data) or data
    assert test_command.main([str(FIRST), *on_board, "--clock", "168", "--baud", "115200"]) == 0
    assert "1 of 1 passed on board" in capsys.readouterr().out
    assert b" 168000000 " in answers[0]


def test_measured_cycles_stand_beside_modelled(desk, on_board, report, tmp_path, monkeypatch):
    monkeypatch.setattr(Board, "bin", str(tmp_path / "bin"))
    desk.baud, desk.elves = 115200, [image_for(24, 115200, "speed")]
    assert speed_command.main([str(FIRST), *on_board, "--runs", "1", "--baud", "115200"]) == 0
    table = report.read_text().partition("Measured beside modelled")[2]
    for function in ("keypair", "enc", "dec"):
        measured, modelled = re.search(rf"{function}\W+([\d,]+)\W+([\d,]+)", table).groups()
        assert measured == modelled != "0"  # this board is the model


def test_only_a_lone_adapter_is_chosen(ports):
    ports += [usb_port("built-in", None), usb_port("st-link", 0x0483)]
    with pytest.raises(FatalError, match=r"(?s)no USB serial adapter.*built-in.*st-link"):
        find_adapter()
    ports.append(usb_port("ftdi", 0x0403))
    assert find_adapter() == "ftdi"
    ports.append(usb_port("wch", 0x1A86))
    with pytest.raises(FatalError, match=r"(?s)several.*--port.*ftdi.*wch"):
        find_adapter()


@pytest.mark.parametrize("main", [test_command.main, speed_command.main])
def test_another_chip_ends_the_run(desk, failure, main):
    desk.probe.idcode = 0x10006431
    assert failure(main=main).count("has the ID 0x431") == 1
    assert desk.flashes == []


@pytest.mark.parametrize(
    ("error", "advice", "tries"),
    [
        ("Couldn't find any ST-Link devices", "mini-USB", 1),
        ("Could not open USB device 0x0483:0x374b, access error.", "may not open", 1),
        ("Verification of flash failed at offset: 0", "CN3", 2),
    ],
)
def test_failed_flash_ends_the_run(desk, failure, error, advice, tries):
    desk.tools.write_errors = [error] * 9
    said = failure()
    assert error in said and advice in said
    assert len(desk.flashes) == tries


def test_second_flash_connects_under_reset(desk, on_board):
    desk.tools.write_errors = ["Failed to connect to target"]
    assert test_command.main([str(FIRST), *on_board]) == 0
    assert desk.flashes == [(desk.probe.serial, False), (desk.probe.serial, True)]


def test_hanging_flasher(desk, failure, tmp_path, monkeypatch):
    (tmp_path / "st-info").write_text("#!/bin/sh\nexec sleep 600\n")
    monkeypatch.setattr(config, "FLASH_TIMEOUT", 0.05)
    assert "st-info hangs" in failure()


def test_stale_build_of_the_same_image(desk, elves, failure):
    desk.start(elves[FIRST, "test"])
    desk.writes_flash = False
    assert "stale image" in failure()


def test_missing_port(desk, failure, tmp_path):
    assert "there is no port" in failure("--port", str(tmp_path / "absent"))
    assert desk.flashes == []


def test_busy_port(desk, failure):
    with closing(SerialPort(desk.port, 38400, 1)):
        assert f"{desk.port} is busy" in failure()
    assert desk.flashes == []


def test_forbidden_port(desk):
    Path(desk.port).chmod(0)
    user = os.geteuid()
    os.seteuid(user or NOBODY)  # root may open anything
    try:
        with pytest.raises(FatalError, match="you may not open"):
            SerialPort(desk.port, 38400, 1)
    finally:
        os.seteuid(user)


def test_silence(desk, impatient, failure):
    desk.to_chip = lambda data: b""
    desk.say = lambda data: None
    said = failure()
    assert "the board is silent" in said and "PA2" in said and "PA3" in said
    assert "power" in said and "RESET" not in said  # vector catch may be armed
    assert len(desk.flashes) == 1


@pytest.mark.parametrize(
    ("answer", "cause"),
    [(lambda data: data, "hears only itself"), (lambda data: b"\xf8\x03", "wrong baud rate")],
    ids=["loop", "noise"],
)
def test_answers_that_are_not_the_firmwares(desk, failure, monkeypatch, answer, cause):
    monkeypatch.setattr("harness.link.handshake._USUAL_BAUDS", ())
    desk.to_chip = lambda data: desk.say(answer(data))
    assert cause in failure()


def test_right_baud_rate_is_found(desk, elves, failure):
    desk.start(elves[FIRST, "test"])
    assert "talks at 38400 baud, not 9600" in failure("--baud", "9600", main=read_command.main)


def test_wire_pulled_mid_run(desk, failure):
    during_call(desk, 1, lambda: None)
    said = failure("--timeout", "1")
    assert "fell silent" in said and "PA2" in said


def test_cable_pulled_keeps_the_results(desk, failure, report):
    during_call(desk, 2, desk.unplug)
    said = failure("--runs", "1", main=speed_command.main)
    assert f"lost {desk.port}" in said and "USB cable" in said
    assert "measured cycles" in report.read_text()
    assert FIRST.scheme.name in report.read_text()


def test_fault_fails_one_implementation(desk, elves, failure, tmp_path, monkeypatch):
    broken = tmp_path / "broken.elf"
    pc = break_function(elves[FIRST, "test"], f"{FIRST.prefix}_dec", broken)
    desk.elves.append(broken)
    images = {**elves, (FIRST, "test"): broken}
    monkeypatch.setattr(Board, "elf", lambda self, impl, image: images[impl, image])
    said = failure()
    assert f"crashed: FAULT HardFault pc={pc:#010x}" in said and "addr2line" in said
    assert f"ok   {SECOND}" in said


def test_fault_at_start_up(desk, impatient, failure, monkeypatch):
    monkeypatch.setattr(config, "HANDSHAKE_TIMEOUT", 0.1)
    desk.on_start = lambda: desk.say(f"{FAULT}\r\n".encode())
    desk.to_chip = lambda data: b""
    assert f"crashed: {FAULT}" in failure()


def test_interrupt_does_not_wait_for_the_board(desk, on_board, report):
    computing = threading.Event()
    during_call(desk, 2, computing.set)
    command = [sys.executable, "-c", PATIENT_SPEED_PY, *map(str, IMPLS), *on_board]
    command += ["--port", desk.port, "--timeout", "9999", "--runs", "1"]
    with subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE, text=True) as script:
        try:
            while not computing.wait(0.1):
                assert script.poll() is None
            script.send_signal(signal.SIGINT)
            assert "interrupted" in script.communicate(timeout=120)[1]
        finally:
            script.kill()
    assert script.returncode == 130
    assert FIRST.scheme.name in report.read_text()


@pytest.mark.parametrize(("image", "line"), [("test", "offset 3: ok"), ("speed", "keypair: ")])
@pytest.mark.parametrize("simulated", [False, True])
def test_read_serial(desk, elves, capsys, image, line, simulated):
    desk.start(elves[FIRST, image])
    assert read_command.main(["--sim", str(FIRST), "--image", image] if simulated else []) == 0
    text = capsys.readouterr().out
    assert line in text and text.endswith("DONE\n")
    assert ("modelled" in text) == simulated


@pytest.mark.parametrize("ending", ["FAILED", FAULT])
def test_read_serial_fails_with_the_report(desk, elves, failure, ending):
    desk.start(elves[FIRST, "speed"])
    desk.to_host = lambda data: data.replace(b"DONE", ending.encode())
    assert ending in failure(main=read_command.main)
