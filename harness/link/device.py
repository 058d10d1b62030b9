# SPDX-License-Identifier: MIT
"""The library's functions, called through the firmware on the far side of a port."""

import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from harness.families.functions import Operation, Result, Source
from harness.link import MAX_PAYLOAD_BYTES, Frame, Kind, Link, LinkError, Port, Refusal, text_of
from harness.project import HarnessError
from harness.project.manifest import Implementation

PROTOCOL = "ntru-m4/1"
_HANDSHAKE_ATTEMPTS = 3
_MAX_OLD_ERRORS = 100
_MAX_OPERATIONS = 256  # a call gives its index in one byte
_MAX_DRAWS = 1000  # in one call; far more than any scheme makes
_OTHER_VERSION = "the firmware is of another version: build and flash it again"
_RESULT_HEADER = struct.Struct("<iBBQQI")


@dataclass(frozen=True)
class Identity:
    firmware: str  # the protocol, scheme, implementation and image
    clock_hz: int
    stamp: str
    operations: dict[str, Operation]


def identify(link: Link) -> Identity:
    """Errors may answer earlier noise, or end a call that an earlier host left waiting. They come
    at once, so many are borne; silence is slow, and gets few attempts."""
    refusals = failures = 0
    while True:
        try:
            return _identity(link.exchange(Kind.HELLO))
        except LinkError as error:
            refusals += isinstance(error, Refusal)
            failures += not isinstance(error, Refusal)
            if refusals > _MAX_OLD_ERRORS or failures == _HANDSHAKE_ATTEMPTS:
                raise


class Device:
    def __init__(self, port: Port, impl: Implementation, image: str) -> None:
        """Shakes hands, and refuses any firmware but the one named."""
        self.impl, self.port = impl, port
        self._link = Link(port)
        identity = identify(self._link)
        expected = f"{PROTOCOL} {impl.scheme.name} {impl.name} {image}"
        if identity.firmware != expected:
            raise HarnessError(f"expected firmware {expected}, not {identity.firmware}")
        self.clock_hz, self.operations = identity.clock_hz, identity.operations

    def call(
        self,
        name: str,
        inputs: Mapping[str, bytes],
        random: Source | None = None,
        misalignment: int = 0,
        declassified: Sequence[bytes] = (),
    ) -> Result:
        """Runs a function on those of `inputs` that it takes.

        Without `random` it draws from the target's own generator. Raises HarnessError if it writes
        anywhere near its arguments but to its outputs.
        """
        assert not declassified, "a firmware cannot replace what is declassified"
        operation = self.operations.get(name)
        if not operation or operation.inputs.keys() - inputs.keys():
            raise HarnessError(f"no {name} takes these inputs; {_OTHER_VERSION}")
        request = bytes([operation.index, misalignment, random is not None])
        request += b"".join(inputs[argument] for argument in operation.inputs)
        reply = self._link.exchange(Kind.CALL, request)
        if random:
            reply = self._supply(random, reply)
        return _result(name, operation, _payload(reply, Kind.RESULT))

    def _supply(self, random: Source, reply: Frame) -> Frame:
        """Returns the first reply that asks for no random bytes."""
        for _ in range(_MAX_DRAWS):
            if reply.kind != Kind.NEED_RANDOM:
                return reply
            size = int.from_bytes(reply.payload, "little")
            if size > MAX_PAYLOAD_BYTES:
                raise LinkError("the firmware asks for more random bytes than a frame holds")
            reply = self._link.exchange(Kind.RANDOM, random(size) or b"")
        raise LinkError("the firmware asks for random bytes without end")


def _payload(reply: Frame, kind: Kind) -> bytes:
    if reply.kind != kind:
        raise LinkError(f"expected a reply of kind {chr(kind)!r}, not {chr(reply.kind)!r}")
    return reply.payload


def _identity(reply: Frame) -> Identity:
    text = text_of(_payload(reply, Kind.IDENTITY))
    try:
        heading, *table = text.splitlines()
        firmware, clock, stamp = heading.rsplit(maxsplit=2)
        operations = {
            name: Operation(index, _sizes(arguments, "out"), _sizes(arguments, "in"))
            for index, (name, *arguments) in enumerate(map(str.split, table[:_MAX_OPERATIONS]))
        }
        return Identity(firmware, int(clock), stamp, operations)
    except ValueError:
        raise HarnessError(_OTHER_VERSION) from None


def _sizes(arguments: list[str], wanted: str) -> dict[str, int]:
    fields = (argument.split(":") for argument in arguments)
    return {name: int(size) for direction, name, size in fields if direction == wanted}


def _result(name: str, operation: Operation, payload: bytes) -> Result:
    if len(payload) != _RESULT_HEADER.size + sum(operation.outputs.values()):
        raise LinkError(f"the result of {name} has the wrong length")
    returned, overrun, modified, cycles, random_cycles, stack = _RESULT_HEADER.unpack_from(payload)
    for bit, argument in enumerate([*operation.outputs, *operation.inputs]):
        if overrun >> bit & 1:
            raise HarnessError(f"{name} wrote outside {argument}")
        if modified >> bit & 1:
            raise HarnessError(f"{name} changed its input {argument}")
    outputs, rest = {}, payload[_RESULT_HEADER.size :]
    for argument, size in operation.outputs.items():
        outputs[argument], rest = rest[:size], rest[size:]
    return Result(returned, outputs, cycles, random_cycles, stack)
