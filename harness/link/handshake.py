# SPDX-License-Identifier: MIT
"""First contact with a board, and a diagnosis if there is none."""

import time
from contextlib import suppress

import config
from harness.link import Kind, Link, LinkError, check_for_fault
from harness.link.device import Identity, identify
from harness.link.serial_port import SerialPort
from harness.project import FatalError

WIRING = "Check the wires: PA2 to the adapter's RX, PA3 to its TX, and GND to GND."
_USUAL_BAUDS = (9600, 38400, 115200)
_IDENTITY_BYTES = 1024  # at most


class _Listener:
    """A port that gives each request a deadline, so that chatter cannot keep us waiting."""

    def __init__(self, port: SerialPort) -> None:
        self._port = port
        self._deadline = 0.0
        self.sent = self.heard = b""

    def send(self, data: bytes) -> None:
        self._port.send(data)
        self.sent += data
        patience = config.HANDSHAKE_TIMEOUT + self._port.wire_seconds(_IDENTITY_BYTES)
        self._deadline = time.monotonic() + patience

    def receive(self) -> bytes:
        data = self._port.receive_by(self._deadline)
        self.heard += data
        return data


def shake_hands(port: SerialPort) -> Identity:
    # The last image's output, and the glitches of each reset. Only a crash at start-up matters.
    earlier = port.drain()
    listener = _Listener(port)
    try:
        return identify(Link(listener))
    except LinkError:
        check_for_fault(earlier + listener.heard)
        raise FatalError(_diagnose(port, listener)) from None


def _diagnose(port: SerialPort, listener: _Listener) -> str:
    if listener.heard == listener.sent:
        return f"{port.name} hears only itself: its TX and RX are joined.\n{WIRING}"
    baud = port.baud
    for other in _USUAL_BAUDS:
        if other != baud and _answers_at(port, other):
            return (
                f"the board talks at {other} baud, not {baud}.\n"
                f"Pass --baud {other}, or flash an image built with BAUD={baud}."
            )
    if listener.heard:
        return (
            f"{port.name} gives bytes, but no answer at {baud} baud: {listener.heard[:24]!r}\n"
            "That is a wrong baud rate or other firmware. Check --baud, --port and the ground\n"
            "wire, and that the board's crystal has 8 MHz."
        )
    # RESET would not do: a debugger's vector catch outlasts it, and halts the core each time.
    return (
        f"the board is silent on {port.name} at {baud} baud.\n{WIRING}\n"
        "Then unplug the board to cut its power, plug it in again, and check --port and --baud."
    )


def _answers_at(port: SerialPort, baud: int) -> bool:
    port.baud = baud
    port.drain()
    with suppress(LinkError):
        return Link(_Listener(port)).exchange(Kind.HELLO).kind == Kind.IDENTITY
    return False
