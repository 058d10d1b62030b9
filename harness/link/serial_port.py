# SPDX-License-Identifier: MIT
"""A pyserial port whose failures say what to try."""

import errno
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager

import serial

from harness.link import advice
from harness.link.discovery import candidates, find_adapter
from harness.project import FatalError

_POLL_SECONDS = 0.05
_BITS_PER_BYTE = 10  # with the start and stop bits


class SerialPort:
    def __init__(self, name: str | None, baud: int, timeout: float) -> None:
        """Opens the named port, or else the only USB serial adapter."""
        self.name, self.timeout = name or find_adapter(), timeout
        self._sent_by = 0.0
        try:
            self._serial = serial.Serial(
                self.name, baud, timeout=_POLL_SECONDS, write_timeout=timeout, exclusive=True
            )
        except (OSError, ValueError, OverflowError, termios.error) as error:
            raise FatalError(_why_not_open(self.name, error)) from None

    @property
    def baud(self) -> int:
        return self._serial.baudrate

    @baud.setter
    def baud(self, baud: int) -> None:
        with self._connected():
            self._serial.baudrate = baud

    def wire_seconds(self, size: int) -> float:
        return size * _BITS_PER_BYTE / self.baud

    def send(self, data: bytes) -> None:
        with self._connected():
            self._serial.write(data)
        # The driver only queues the bytes, and the board's time starts when it has them all.
        self._sent_by = time.monotonic() + self.wire_seconds(len(data))

    def receive(self) -> bytes:
        return self.receive_by(max(time.monotonic(), self._sent_by) + self.timeout)

    def receive_by(self, deadline: float) -> bytes:
        with self._connected():
            while time.monotonic() < deadline:
                if data := self._serial.read(self._serial.in_waiting or 1):
                    return data
        return b""

    def drain(self) -> bytes:
        """Takes what has arrived, without waiting."""
        with self._connected():
            return self._serial.read(self._serial.in_waiting)

    def close(self) -> None:
        self._serial.close()

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except (OSError, termios.error) as error:
            raise FatalError(
                f"lost {self.name}: {error}\n"
                "Check the adapter's USB cable, and that no other program reads the port."
            ) from None


def _why_not_open(name: str, error: Exception) -> str:
    match getattr(error, "errno", None):
        case errno.ENOENT:
            problem = advice.for_unseen_adapter(f"there is no port {name}. Check the adapter.")
            return f"{problem}\n{candidates()}"
        case errno.EACCES | errno.EPERM:
            return f"you may not open {name}.\n{advice.for_forbidden_port(name)}"
        case errno.EBUSY | errno.EAGAIN:
            return f"{name} is busy.\n{advice.for_busy_port(name)}"
    return f"cannot use {name} as a serial port: {error}\nCheck --port and --baud."
