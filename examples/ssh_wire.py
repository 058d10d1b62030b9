# SPDX-License-Identifier: MIT
"""SSH before any key is in use: its data types (RFC 4251) and its packets (RFC 4253)."""

import os
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from harness.project import HarnessError

MAX_PACKET_BYTES = 35000
_MIN_PACKET_BYTES = 16
_MIN_PADDING_BYTES = 4
_BLOCK_BYTES = 8
_MAX_LINE_BYTES = 1024


class SshError(HarnessError):
    """The exchange with the server cannot go on."""


class Message(IntEnum):
    DISCONNECT = 1
    IGNORE = 2
    DEBUG = 4
    KEXINIT = 20
    NEWKEYS = 21
    KEX_ECDH_INIT = 30
    KEX_ECDH_REPLY = 31


def strings(*values: bytes) -> bytes:
    return b"".join(len(value).to_bytes(4, "big") + value for value in values)


def printable(text: bytes) -> str:
    """The server's words, with no control characters for the terminal to obey."""
    return text.decode("latin-1").encode("unicode_escape").decode()


class Fields:
    """Takes apart something that the server sent; `what` names it in errors."""

    def __init__(self, what: str, data: bytes) -> None:
        self._what, self._rest = what, data

    def take(self, size: int) -> bytes:
        if size > len(self._rest):
            raise SshError(f"the server's {self._what} is cut short")
        taken, self._rest = self._rest[:size], self._rest[size:]
        return taken

    def uint32(self) -> int:
        return int.from_bytes(self.take(4), "big")

    def string(self) -> bytes:
        return self.take(self.uint32())

    def end(self) -> None:
        if self._rest:
            raise SshError(f"the server's {self._what} is too long")


class Connection:
    """Each message must arrive whole within `timeout` seconds, whatever chatter precedes it."""

    def __init__(self, peer: socket.socket, timeout: float) -> None:
        self._peer, self._timeout = peer, timeout

    def swap_versions(self, ours: bytes) -> bytes:
        self._write(ours + b"\r\n")
        deadline = time.monotonic() + self._timeout
        while not (line := self._line(deadline)).startswith(b"SSH-"):
            pass  # a server may print other lines first
        if not line.startswith((b"SSH-2.0-", b"SSH-1.99-")):
            raise SshError(f"the server does not speak SSH 2: {printable(line)}")
        return line

    def send(self, kind: Message, body: bytes = b"") -> None:
        unpadded = 4 + 1 + 1 + len(body)  # after the packet's length, the padding's, and the kind
        padding = _MIN_PADDING_BYTES + -(unpadded + _MIN_PADDING_BYTES) % _BLOCK_BYTES
        self._write(strings(bytes([padding, kind]) + body + os.urandom(padding)))

    def receive(self, expected: Message) -> bytes:
        """The body of the next message that matters."""
        deadline = time.monotonic() + self._timeout
        while True:
            kind, body = self._packet(deadline)
            if kind == expected:
                return body
            if kind == Message.DISCONNECT:
                fields = Fields("DISCONNECT", body)
                code, reason = fields.uint32(), printable(fields.string())
                raise SshError(f"the server disconnected, with code {code}: {reason}")
            if kind not in (Message.IGNORE, Message.DEBUG):
                raise SshError(f"expected {expected.name}, but the server sent message {kind}")

    def _packet(self, deadline: float) -> tuple[int, bytes]:
        size = 4 + int.from_bytes(self._read(4, deadline), "big")
        if not _MIN_PACKET_BYTES <= size <= MAX_PACKET_BYTES or size % _BLOCK_BYTES:
            raise SshError(
                f"the server announced a packet of {size} bytes, not a multiple of {_BLOCK_BYTES}"
                f" from {_MIN_PACKET_BYTES} to {MAX_PACKET_BYTES}"
            )
        padding, kind, *rest = self._read(size - 4, deadline)
        if not _MIN_PADDING_BYTES <= padding <= len(rest):
            raise SshError(f"the server's packet of {size} bytes claims {padding} of padding")
        return kind, bytes(rest[:-padding])

    def _line(self, deadline: float) -> bytes:
        line = b""
        while not line.endswith(b"\n"):
            if len(line) == _MAX_LINE_BYTES:
                raise SshError("the server's greeting is too long for SSH")
            line += self._read(1, deadline)
        return line.rstrip(b"\r\n")

    def _read(self, size: int, deadline: float) -> bytes:
        data = b""
        while len(data) < size:
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError
            self._peer.settimeout(left)
            if not (more := self._peer.recv(size - len(data))):
                raise SshError("the server closed the connection early")
            data += more
        return data

    def _write(self, data: bytes) -> None:
        self._peer.settimeout(self._timeout)
        self._peer.sendall(data)


@contextmanager
def connect(host: str, port: int, timeout: float) -> Iterator[Connection]:
    try:
        with socket.create_connection((host, port), timeout) as peer:
            yield Connection(peer, timeout)
    except TimeoutError:
        raise SshError(f"{host} port {port}: timed out after {timeout} s") from None
    except (OSError, UnicodeError) as error:  # the second is for a malformed name
        raise SshError(f"{host} port {port}: {getattr(error, 'strerror', None) or error}") from None
