# SPDX-License-Identifier: MIT
"""A first run: on the wrong system, in a checkout that cannot be written, or with a bad setting."""

import shutil
import sys
from types import SimpleNamespace

import pytest
from tools import attempt

import config
from harness.commands.launcher import launch
from harness.project import ROOT, HarnessError, settings
from harness.targets import TARGETS
from harness.targets.flashers import FLASHERS

SCRIPTS = ("test.py", "speed.py", "read_serial.py")


@pytest.fixture
def checkout(tmp_path):
    """It has no environment, and can get none: a file is in the way, which stops even root."""
    for folder in ("harness", "mk", "requirements"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__py*__"))
    for name in ("config.py", *SCRIPTS):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "build").touch()
    return tmp_path


def start(checkout, *arguments):
    """-S hides every installed package."""
    return attempt(sys.executable, "-B", "-S", *arguments, cwd=checkout)


@pytest.mark.parametrize("script", SCRIPTS)
def test_help_needs_no_package_and_writes_nothing(checkout, script):
    before = sorted(checkout.rglob("*"))
    done = start(checkout, script, "--help")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(f"usage: {script}")
    assert sorted(checkout.rglob("*")) == before


def test_a_run_names_the_folder_that_it_cannot_write(checkout):
    done = start(checkout, "speed.py")
    assert done.returncode == 1
    assert done.stderr.startswith(f"error: cannot write {checkout.resolve() / 'build'}")


@pytest.mark.parametrize(
    ("line", "encoding", "message"),
    [
        ("JOBS = -1", "utf-8", "JOBS in config.py is -1, but must be a positive integer"),
        ("JOBS = -1", "utf-8-sig", "JOBS in config.py is -1"),
        ("TARGET = board", "utf-8", "name 'board' is not defined"),
        ("PORT = \u201ccom\u201d", "utf-8", "(config.py, line"),
        ("", "utf-16", "must be Python in UTF-8"),
        ("del BAUD", "utf-8", "config.py lacks BAUD"),
    ],
)
def test_a_bad_config_stops_the_script_at_once(checkout, line, encoding, message):
    path = checkout / "config.py"
    path.write_text(f"{path.read_text()}{line}\n", encoding, newline="\r\n")
    done = start(checkout, "test.py")
    assert done.returncode == 1
    assert message in done.stderr
    assert len(done.stderr.splitlines()) == 1


BAD = {
    "TARGET": ["Sim", None],
    "NAMES": ["ntruhps2048509", [509], None],
    "JOBS": [0, "2", True, 1.5],
    "SEED": ["1", None],
    "CLOCK": [84, "168", 24.0],
    "BAUD": [0, "38400"],
    "PORT": [3, ""],
    "FLASHER": ["stflash", ["openocd"]],
    "PROBE": [0x66E],
    "HANDSHAKE_TIMEOUT": [0, None],
    "TIMEOUT": [-1, float("nan")],
    "FLASH_TIMEOUT": ["30", float("inf")],
    "ROUNDS": [0],
    "RUNS": [3, {"board": 0}, {"bord": 3}],
    "PROFILE_ROWS": [-1],
    "SPEED_FILE": ["", None],
}


@pytest.mark.parametrize("name", [name for name in vars(config) if name.isupper()])
def test_every_setting_is_checked(monkeypatch, name):
    settings.check_config()
    for value in BAD[name]:
        monkeypatch.setattr(config, name, value)
        with pytest.raises(HarnessError, match=f"^{name} in config.py is .*, but must be"):
            settings.check_config()


def test_the_choices_are_what_there_is():
    assert (tuple(TARGETS), tuple(FLASHERS)) == (settings.TARGET_NAMES, settings.FLASHER_NAMES)


@pytest.mark.parametrize(
    ("platform", "version", "message"),
    [("win32", (3, 12), "use WSL"), ("darwin", (3, 9), "3.10 is needed")],
)
def test_another_system_gets_one_line(monkeypatch, platform, version, message):
    system = SimpleNamespace(platform=platform, version_info=version, exit=sys.exit)
    monkeypatch.setattr("harness.commands.launcher.sys", system)
    with pytest.raises(SystemExit, match=f"^error: .*{message}.*$"):
        launch("harness.commands.test")
