# SPDX-License-Identifier: MIT
"""Checked frames over a serial port. docs/firmware.md describes the wire format."""

import re
from binascii import crc_hqx
from enum import IntEnum
from typing import NamedTuple, Protocol

from harness.project import HarnessError

START, END, ESCAPE, REPORT_KEY = b"\x02", b"\x03", b"\x10", b"?"
MAX_PAYLOAD_BYTES = 8192  # that the firmware takes
_SPECIAL = re.compile(b"[%s]" % (START + END + ESCAPE + REPORT_KEY))
_ESCAPED = re.compile(ESCAPE + b"(.)", re.DOTALL)
_FAULT = re.compile(rb"(FAULT [ -~]+)\r?\n")
_UNPRINTABLE = re.compile(rb"[^\n -~]")
_TAGS = 256
_ESCAPE_FLIP = 0x20
_CRC_START = 0xFFFF
_MAX_WIRE_BYTES = 1 << 16  # more than any reply, with a whole report before it


class Kind(IntEnum):
    HELLO = ord("H")
    CALL = ord("C")
    RANDOM = ord("R")
    IDENTITY = ord("i")
    RESULT = ord("c")
    NEED_RANDOM = ord("r")
    ERROR = ord("e")


class Frame(NamedTuple):
    tag: int
    kind: int
    payload: bytes


class Port(Protocol):
    def send(self, data: bytes) -> None: ...

    def receive(self) -> bytes:
        """Waits for some bytes. Returns none only if none will come."""


class LinkError(HarnessError):
    """A request or its reply did not get through, or was refused."""


class Refusal(LinkError):
    """The firmware sent an error, so it is there and listening."""


class FirmwareFault(HarnessError):
    """The processor took an exception. It stays silent until it is reset."""


def check_for_fault(received: bytes) -> None:
    """The fault handler's line is plain text, and may cut into a frame."""
    if line := _FAULT.search(received):
        raise FirmwareFault(
            f"the firmware crashed: {line[1].decode()}\n"
            "To find the place, give that pc to `arm-none-eabi-addr2line -fe IMAGE.elf`."
        )


def text_of(payload: bytes) -> str:
    """Safe to show on a terminal."""
    return _UNPRINTABLE.sub(b"?", payload).decode()


def encode(frame: Frame) -> bytes:
    body = bytes([frame.tag, frame.kind]) + frame.payload
    body += crc_hqx(body, _CRC_START).to_bytes(2, "big")
    return START + _SPECIAL.sub(lambda byte: ESCAPE + _flipped(byte[0]), body) + END


def decode(wire: bytes) -> Frame:
    """The frame with which `wire` ends. Whatever precedes it is noise or plain text."""
    escaped = wire.rpartition(START)[2].removesuffix(END)
    body = _ESCAPED.sub(lambda pair: _flipped(pair[1]), escaped)
    if len(body) < 4 or crc_hqx(body, _CRC_START):
        raise LinkError("the firmware's reply was damaged")
    return Frame(body[0], body[1], body[2:-2])


def _flipped(byte: bytes) -> bytes:
    return bytes([byte[0] ^ _ESCAPE_FLIP])


class Link:
    def __init__(self, port: Port) -> None:
        self._port = port
        self._tag = 0
        self._unread = b""

    def exchange(self, kind: int, payload: bytes = b"") -> Frame:
        """Sends a frame and returns its reply, passing over replies to earlier frames."""
        self._tag = (self._tag + 1) % _TAGS
        self._unread = self._unread.rpartition(END)[2]  # what has ended cannot be the reply
        self._port.send(encode(Frame(self._tag, kind, payload)))
        for _ in range(_TAGS):
            reply = self._receive()
            # An error counts under any tag: the tag may be what was damaged.
            if reply.kind == Kind.ERROR:
                raise Refusal(f"the firmware says: {text_of(reply.payload)}")
            if reply.tag == self._tag:
                return reply
        raise LinkError("the firmware keeps answering other requests")

    def _receive(self) -> Frame:
        # Bytes that cause an error are forgotten, or they would fail every later request too.
        data, self._unread = self._unread, b""
        while END not in data:
            check_for_fault(data)
            if len(data) > _MAX_WIRE_BYTES:
                raise LinkError("the firmware sends bytes, but no frame")
            if not (more := self._port.receive()):
                raise LinkError("the firmware does not answer")
            data += more
        wire, _, self._unread = data.partition(END)
        return decode(wire + END)
