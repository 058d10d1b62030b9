# SPDX-License-Identifier: MIT
"""Only the right chip is written, whatever the tool and its version."""

import platform
import shutil
import sys
from contextlib import closing

import pytest
from debug_tools import CORTEX_M0, CORTEX_M3, StLink
from desk import Desk

from harness.project import FatalError
from harness.targets.flashers import FLASHERS

IMAGE = b"an image"
OTHER_SERIAL = "0670FF484957847167071621"
F411 = 0x10006431
TOOLS = ["st-flash 1.7.0", "st-flash 1.8.0", "openocd 0.11.0", "openocd 0.12.0"]
only_openocd = pytest.mark.parametrize("desk", TOOLS[2:], indirect=True)
pytestmark = pytest.mark.thorough


@pytest.fixture(params=TOOLS)
def desk(request, tmp_path, monkeypatch):
    """With one of the two packages installed, and no simulator."""
    name, version = request.param.split()
    monkeypatch.setenv("PATH", str(tmp_path))
    with closing(Desk(tmp_path, [])) as desk:
        desk.writes_flash = False
        desk.flash = lambda serial=None: FLASHERS[name].flash(IMAGE, serial)
        setattr(desk.tools, "openocd" if name == "openocd" else "stlink", version)
        for absent in ("st-info", "st-flash") if name == "openocd" else ("openocd",):
            (tmp_path / absent).rename(tmp_path / f"{absent}.absent")
        yield desk


@pytest.fixture
def board(desk):
    return desk.tools.probes[0]


def plug_in(desk, at=0, **settings):
    other = StLink(**{"serial": OTHER_SERIAL, **settings})
    desk.tools.probes.insert(at, other)
    return other


def refusal(desk, serial=None):
    with pytest.raises(FatalError) as error:
        desk.flash(serial)
    assert desk.flashes == []
    return str(error.value)


def untouched(probe):
    return (probe.image, probe.resets, probe.halted, probe.debugging) == (None, 0, False, False)


@pytest.mark.parametrize("idcode", [0x10076413, 0x20006411], ids=["current", "revision A"])
def test_the_right_chip_is_written_through_its_probe(desk, board, idcode):
    board.idcode = idcode
    desk.flash()
    assert desk.flashes == [(board.serial, False)]
    assert board.image == IMAGE and not board.halted


@pytest.mark.parametrize("shuts_out", [False, True])
@pytest.mark.parametrize(("chip", "core"), [(0x431, None), (0x419, None), (0x411, CORTEX_M3)])
def test_another_chip_is_refused_and_left_running(desk, board, chip, core, shuts_out):
    board.idcode, board.cpuid, board.shuts_out = 0x10006000 | chip, core or board.cpuid, shuts_out
    said = refusal(desk)
    assert f"{chip:#x}" in said and "0x413" in said and board.serial in said
    assert not board.halted and (shuts_out or board.resets == 0)


def test_another_core_is_refused(desk, board):
    board.idcode, board.cpuid = 0x20006440, CORTEX_M0
    assert "not an STM32F405/407" in refusal(desk)
    assert untouched(board)


def test_naming_a_probe_does_not_excuse_its_chip(desk):
    plug_in(desk, idcode=F411)
    assert "0x431" in refusal(desk, OTHER_SERIAL)


def test_a_chip_that_never_answers_is_refused(desk, board):
    board.wired = False
    said = refusal(desk)
    assert "cannot identify the chip" in said and "CN3" in said


@pytest.mark.parametrize("alone", [True, False])
def test_firmware_that_shuts_the_probe_out_is_replaced(desk, board, alone):
    others = [] if alone else [plug_in(desk, idcode=F411)]
    board.shuts_out = True
    desk.flash(board.serial)
    assert desk.flashes == [(board.serial, True)] and board.image == IMAGE
    assert all(map(untouched, others))


@pytest.mark.parametrize("flashes", [1, 2])
def test_reset_button_works_after_a_write_under_reset(desk, board, flashes):
    board.shuts_out = True
    for _ in range(flashes):  # vector catch outlasts the flash that armed it
        desk.flash()
    board.reset()
    assert board.image == IMAGE and not board.halted


@pytest.mark.parametrize("idcode", [0x10076413, F411])
def test_several_probes_are_listed(desk, board, idcode):
    other = plug_in(desk, idcode=idcode)
    said = refusal(desk)
    assert all(word in said for word in ("several", "--probe", board.serial, other.serial))
    assert untouched(board) and untouched(other)


@pytest.mark.parametrize("at", [0, 1])
def test_the_named_probe_is_used(desk, board, at):
    other = plug_in(desk, at)
    desk.flash(board.serial.lower())
    assert board.image == IMAGE and untouched(other)


def test_an_absent_probe_is_refused_with_the_list(desk, board):
    said = refusal(desk, OTHER_SERIAL)
    assert f"no ST-LINK with the serial {OTHER_SERIAL}" in said and board.serial in said


def test_clones_with_one_serial_number_are_refused(desk, board):
    plug_in(desk, serial=board.serial, idcode=F411)
    assert "Unplug all but one" in refusal(desk, board.serial)


def test_a_binary_serial_number_counts_once(desk, board):
    board.serial, board.binary_serial = "55FF6C0A277D495334450287", True  # with \n, ' and }
    desk.flash()
    assert desk.flashes == [(board.serial, False)]


@pytest.mark.parametrize("at", [0, 1])
def test_a_board_plugged_in_meanwhile_is_safe(desk, board, at):
    other = StLink(OTHER_SERIAL, idcode=F411)
    probes = [board]
    probes.insert(at, other)
    desk.tools.after_listing = lambda: setattr(desk.tools, "probes", probes)
    desk.flash()
    assert desk.flashes == [(board.serial, False)] and untouched(other)


def test_a_probe_that_may_not_be_opened_counts_too(desk, board):
    plug_in(desk, 1, forbidden=True)
    assert "may not open the ST-LINK" in refusal(desk)
    assert "may not open the ST-LINK" in refusal(desk, OTHER_SERIAL)
    desk.flash(board.serial)
    assert board.image == IMAGE


@only_openocd
def test_openocd_whose_log_names_no_probe(desk, board, tmp_path):
    desk.tools.logs_serials = False
    board.idcode = F411
    assert "0x431" in refusal(desk)
    (tmp_path / "st-info.absent").rename(tmp_path / "st-info")
    other = plug_in(desk)
    assert other.serial in refusal(desk)


@pytest.mark.parametrize(
    ("system", "release"), [("linux", "6.8.0"), ("linux", "5.15-microsoft"), ("darwin", "24.1.0")]
)
def test_advice_suits_the_system(desk, board, monkeypatch, system, release):
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(platform, "release", lambda: release)
    board.forbidden = True
    assert ("udev" in refusal(desk)) == (system == "linux")
    desk.tools.probes.clear()
    said = refusal(desk)
    assert "mini-USB" in said and ("usbipd" in said) == ("microsoft" in release)


@pytest.mark.parametrize("name", FLASHERS)
@pytest.mark.parametrize("under_reset", [False, True])
def test_real_flasher_takes_our_arguments(name, under_reset):
    """No probe has this serial number, so a board on the developer's desk is safe."""
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    flasher, serial = FLASHERS[name], "F" * 24
    with pytest.raises(FatalError, match="found no ST-LINK"):
        flasher.flash(IMAGE, serial)
    with pytest.raises(FatalError, match="found no ST-LINK"):
        flasher.write(serial, under_reset, IMAGE).require_probe(serial)
