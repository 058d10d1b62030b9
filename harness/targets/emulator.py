# SPDX-License-Identifier: MIT
"""What QEMU and Renode have in common."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile

from harness.link import Frame, Kind, Link, LinkError, encode
from harness.project import HarnessError, process
from harness.project.process import ProcessPort

TIME_UNIT = "instructions"
POLL_SECONDS = 0.1
_QUOTED_LINES = 12


@contextmanager
def quoted_log(name: str) -> Iterator[int]:
    """A descriptor for an emulator's messages. They are shown only if something fails."""
    with TemporaryFile() as log:
        try:
            yield log.fileno()
        except HarnessError as error:
            log.seek(0)
            lines = [line.strip() for line in log.read().decode(errors="replace").splitlines()]
            quoted = [f"\n  {name}: {line}" for line in lines if line][-_QUOTED_LINES:]
            raise HarnessError(f"{error}{''.join(quoted)}") from None


def polls(failure: str) -> Iterator[None]:
    """For a loop that waits for an emulator to start: raises once patience is spent."""
    deadline = time.monotonic() + process.PATIENCE_SECONDS
    while time.monotonic() < deadline:
        yield
    raise HarnessError(f"{failure} within {process.PATIENCE_SECONDS} seconds")


def await_firmware(port: ProcessPort) -> None:
    """Knocks until it answers, since a UART drops what arrives before it is set up."""
    for _ in polls("the firmware did not start"):
        port.send(encode(Frame(0, Kind.HELLO, b"")))
        if port.has_spoken(POLL_SECONDS):
            break
    link = Link(port)
    try:
        link.exchange(Kind.HELLO)  # reads past the answers to the knocks
    except LinkError:
        link.exchange(Kind.HELLO)  # the UART came up in the middle of one, and got only its end
