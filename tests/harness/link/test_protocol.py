# SPDX-License-Identifier: MIT
"""The serial protocol, against the real firmware on each target."""

import re
from types import SimpleNamespace

import pytest

from harness.link import (
    END,
    ESCAPE,
    REPORT_KEY,
    START,
    Frame,
    Kind,
    Link,
    LinkError,
    decode,
    encode,
)
from harness.link.device import Device
from harness.project import HarnessError
from harness.targets import TARGETS

HELLO = encode(Frame(200, Kind.HELLO, b""))
ENC, PK_BYTES = 1, 699
KEY = b"\1" * PK_BYTES  # A blank one would be refused.
ENC_ON_HOST_RANDOMNESS = bytes([ENC, 0, 1]) + KEY


@pytest.fixture(params=["sim", "host"])
def port(request, smallest):
    with TARGETS[request.param].open(smallest, "test", seed=0) as port:
        yield port


def canned(*chunks):
    replies = iter(chunks)
    return SimpleNamespace(send=lambda data: None, receive=lambda: next(replies, b""))


def read_until(port, *endings):
    data = b""
    while not data.endswith(endings):
        more = port.receive()
        assert more, data
        data += more
    return data


def test_any_byte_can_be_framed():
    frame = Frame(START[0], Kind.CALL, bytes(range(256)) + ESCAPE * 3)
    wire = encode(frame)
    assert not set(wire[1:-1]) & set(START + END + REPORT_KEY)
    assert decode(b"noise" + START + b"more" + wire) == frame


def test_firmware_does_not_speak_first(smallest):
    with TARGETS["sim"].open(smallest, "test", seed=0) as port:
        assert port.receive() == b""


def test_handshake_describes_the_operations(port, smallest):
    enc = Device(port, smallest, "test").operations["enc"]
    assert (enc.index, enc.outputs, enc.inputs) == (ENC, {"ct": 699, "ss": 32}, {"pk": PK_BYTES})


def test_another_image_is_refused(port, smallest):
    with pytest.raises(HarnessError, match=r"expected .* ref speed, not .* ref test"):
        Device(port, smallest, "speed")


@pytest.mark.parametrize(
    ("kind", "payload", "error"),
    [
        (ord("Z"), b"", "no such request"),
        (Kind.RANDOM, b"unasked", "no such request"),
        (Kind.CALL, bytes(2), "too short"),
        (Kind.CALL, bytes([9, 0, 0]), "no such operation"),
        (Kind.CALL, bytes([255, 0, 0]), "no such operation"),
        (Kind.CALL, bytes([0, 4, 0]), "misalignment"),
        (Kind.CALL, bytes([0, 0, 2]), "source of randomness"),
        (Kind.CALL, ENC_ON_HOST_RANDOMNESS[:-1], "wrong length"),
        (Kind.CALL, ENC_ON_HOST_RANDOMNESS + b"x", "wrong length"),
        (Kind.HELLO, bytes(8193), "too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_request_gets_an_error_and_does_no_harm(port, kind, payload, error):
    link = Link(port)
    with pytest.raises(LinkError, match=error):
        link.exchange(kind, payload)
    assert link.exchange(Kind.HELLO).kind == Kind.IDENTITY


@pytest.mark.parametrize(
    "wire", [HELLO.replace(b"H", b"I"), HELLO[1:], HELLO[:-2] + END, START + END]
)
def test_damage_is_reported(port, wire):
    port.send(wire)
    reply = decode(read_until(port, END))
    assert (reply.kind, reply.payload) == (Kind.ERROR, b"the frame was damaged")


@pytest.mark.parametrize("litter", [b"noise", HELLO[:-1], START + ESCAPE, HELLO])
def test_link_finds_its_place_after(port, litter):
    port.send(litter)
    reply = Link(port).exchange(Kind.HELLO)
    assert (reply.tag, reply.kind) == (1, Kind.IDENTITY)


def test_new_host_takes_over_an_abandoned_call(port, smallest):
    assert Link(port).exchange(Kind.CALL, ENC_ON_HOST_RANDOMNESS).kind == Kind.NEED_RANDOM
    assert Device(port, smallest, "test").call("enc", {"pk": KEY}).returned == 0


def test_wrong_amount_of_randomness_is_an_error(port, smallest):
    device = Device(port, smallest, "test")
    with pytest.raises(LinkError, match="random bytes did not arrive"):
        device.call("enc", {"pk": KEY}, random=lambda size: bytes(size - 1))


@pytest.mark.parametrize(
    ("chunks", "error"),
    [
        ([], "does not answer"),
        ([HELLO[:-1]], "does not answer"),
        ([HELLO.replace(b"H", b"I")], "damaged"),
        ([b"x" * 4096] * 100, "no frame"),
    ],
    ids=["silence", "cut short", "damage", "babble"],
)
def test_host_notices(chunks, error):
    with pytest.raises(LinkError, match=error):
        Link(canned(*chunks)).exchange(Kind.HELLO)


@pytest.mark.parametrize(
    ("image", "line", "count"),
    [("test", r"at offset \d: ok", 4), ("speed", r"\w+: \d+ cycles", 9)],
)
def test_plain_text_report(smallest, image, line, count):
    with TARGETS["host"].open(smallest, image, seed=0) as port:
        port.send(REPORT_KEY)
        text = read_until(port, b"DONE\r\n", b"FAILED\r\n").decode()
        assert text.startswith(f"ntruhps2048509/ref {image}")
        assert text.endswith("DONE\r\n")
        assert len(re.findall(line, text)) == count
        assert Link(port).exchange(Kind.HELLO).kind == Kind.IDENTITY
