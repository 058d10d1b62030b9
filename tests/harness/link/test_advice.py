# SPDX-License-Identifier: MIT
"""A port that cannot be opened gets advice that suits the operating system."""

import errno
import platform
import sys

import pytest
import serial
from serial.tools import list_ports

from harness.link.serial_port import SerialPort
from harness.project import FatalError

SYSTEMS = {
    "Linux": ("linux", "6.8.0-45-generic"),
    "WSL": ("linux", "5.15.153.1-microsoft-standard-WSL2"),
    "macOS": ("darwin", "24.1.0"),
}
WORDS = {"brltty", "usbipd", "dialout", "ls -l", "fuser", "lsof"}
UNSEEN = {"Linux": {"brltty"}, "WSL": {"brltty", "usbipd"}, "macOS": set()}


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    ("port", "code", "expected"),
    [
        (None, None, UNSEEN),
        ("a-port", errno.ENOENT, UNSEEN),
        ("a-port", errno.EACCES, {"Linux": {"dialout"}, "WSL": {"dialout"}, "macOS": {"ls -l"}}),
        ("a-port", errno.EBUSY, {"Linux": {"fuser"}, "WSL": {"fuser"}, "macOS": {"lsof"}}),
    ],
    ids=["no adapter", "no such port", "forbidden", "busy"],
)
def test_advice(system, port, code, expected, monkeypatch):
    def refuse(*arguments, **options):
        raise serial.SerialException(code, "could not open port")

    monkeypatch.setattr(serial, "Serial", refuse)
    monkeypatch.setattr(list_ports, "comports", list)
    monkeypatch.setattr(sys, "platform", SYSTEMS[system][0])
    monkeypatch.setattr(platform, "release", lambda: SYSTEMS[system][1])
    with pytest.raises(FatalError) as error:
        SerialPort(port, 38400, 1)
    assert {word for word in WORDS if word in str(error.value)} == expected[system]
