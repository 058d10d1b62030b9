# SPDX-License-Identifier: MIT
"""Our three parsers, fed rubbish: a clear error comes back, and the next good input works."""

import re
import struct
from collections import deque
from contextlib import contextmanager
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from harness.checks import rsp
from harness.families import kat
from harness.link import (
    END,
    ESCAPE,
    MAX_PAYLOAD_BYTES,
    REPORT_KEY,
    START,
    Frame,
    Kind,
    Link,
    LinkError,
    decode,
    encode,
)
from harness.link.device import PROTOCOL, Device
from harness.machines.checked import SANITIZERS
from harness.project import HarnessError
from harness.project.manifest import schemes
from harness.targets import TARGETS
from harness.targets.host import Host

# Parsing is cheap, so it gets many more examples than the arithmetic does.
plenty = settings(max_examples=25 * settings().max_examples)

octets = st.integers(0, 255)
noise = st.lists(st.sampled_from([START, END, ESCAPE]) | st.binary(max_size=9)).map(b"".join)


@st.composite
def mangled(draw, originals, insertions=noise):
    """With up to three stretches replaced."""
    data = draw(originals)
    for _ in range(draw(st.integers(0, 3))):
        start = draw(st.integers(0, len(data)))
        stop = start + draw(st.sampled_from([0, 1, 2, 64, len(data)]))
        data = data[:start] + draw(insertions) + data[stop:]
    return data


def filler(sizes):
    return st.builds(lambda size, seed: Random(seed).randbytes(size), sizes, octets)


def frames(kinds, payloads):
    return st.builds(Frame, octets, kinds, payloads).map(encode)


# The firmware


class SanitizedHost(Host):
    bin = "build/host-sanitized/bin"

    @property
    def make_variables(self):
        own = {"EXTRA_FLAGS": " ".join(SANITIZERS), "OPT": "-O1"}
        return super().make_variables | own | {"SETS": schemes()[0].name}


@st.composite
def calls(draw, operations):
    """Mostly well formed, so as to get past the first tests."""
    operation = draw(st.sampled_from(operations))
    header = [st.just(operation.index), st.integers(0, 3), st.integers(0, 1)]
    sizes = st.sampled_from([0, 0, 0, 1, -1]).map(
        lambda d: max(sum(operation.inputs.values()) + d, 0)
    )
    return bytes(draw(st.one_of(*[field] * 3, octets)) for field in header) + draw(filler(sizes))


def requests(operations):
    sizes = st.sampled_from(
        [0, 32, 2413, MAX_PAYLOAD_BYTES, MAX_PAYLOAD_BYTES + 1, 2 * MAX_PAYLOAD_BYTES]
    )
    whole = frames(st.just(Kind.CALL), calls(operations)) | frames(
        st.sampled_from(Kind) | octets, filler(sizes) | st.binary()
    )
    # The report key is no bad input, and the report takes long.
    return st.lists(whole | mangled(whole) | noise, max_size=4).map(
        lambda parts: b"".join(parts).replace(REPORT_KEY, b"")
    )


def replies(port, count):
    data = b""
    while data.count(END) < count:
        more = port.receive()
        assert more, "a frame went unanswered"
        data += more
    return [decode(wire + END) for wire in data.split(END)[:-1]]


@pytest.mark.thorough
@pytest.mark.parametrize("target", [SanitizedHost(), TARGETS["sim"]], ids=lambda t: t.name)
def test_firmware_answers_every_frame_and_carries_on(target, smallest):
    target.build([smallest])
    with target.open(smallest, "test", seed=0) as port:
        device = Device(port, smallest, "test")
        sample = device.operations["dpke_sample"]
        coins = {"coins": Random(0).randbytes(sample.inputs["coins"])}
        expected = device.call("dpke_sample", coins).outputs
        slow = target.is_cortex_m4

        @(settings() if slow else plenty)
        @given(requests([sample] if slow else list(device.operations.values())))
        def survives(wire):
            # A last END closes an open frame, and breaks off a call that waits for random bytes.
            for part in wire.split(END):
                port.send(part + END)
                (reply,) = replies(port, 1)
                assert reply.kind in (Kind.ERROR, Kind.IDENTITY, Kind.RESULT, Kind.NEED_RANDOM)
                assert reply.kind != Kind.ERROR or re.fullmatch(rb"[a-z ]{10,}", reply.payload)
            if reply.kind == Kind.NEED_RANDOM:
                with pytest.raises(LinkError, match="did not arrive"):
                    device.call("dpke_sample", coins)
            assert device.call("dpke_sample", coins).outputs == expected

        survives()


@pytest.mark.thorough
@pytest.mark.parametrize("target", ["host", "sim"])
def test_a_new_host_gets_past_the_errors_that_noise_has_caused(target, smallest):
    with TARGETS[target].open(smallest, "test", seed=0) as port:
        port.send((b"noise" + END) * 20)
        assert "dec" in Device(port, smallest, "test").operations


# The host's reader

IDENTITY = f"{PROTOCOL} ntruhps2048509 ref test 24000000 stamp\nenc out:ct:2 in:pk:1\n".encode()
RESULT = bytes(26) + b"ct"


class Firmware:
    """A port that answers properly, except where `script` holds something else to say."""

    def __init__(self):
        self.script, self._unread = deque(), deque()

    def send(self, data):
        tag, kind, _ = decode(data)
        proper = (Kind.IDENTITY, IDENTITY) if kind == Kind.HELLO else (Kind.RESULT, RESULT)
        reply = self.script.popleft() if self.script else proper
        self._unread.append(reply if isinstance(reply, bytes) else encode(Frame(tag, *reply)))

    def receive(self):
        return self._unread.popleft() if self._unread else b""


def few_bytes(size):
    assert size <= MAX_PAYLOAD_BYTES, "more random bytes than a frame holds"
    return bytes(size)


def call(device):
    return device.call("enc", {"pk": b"k"}, few_bytes).outputs


words = st.sampled_from([b" ", b"\n", b":", b"-", b"0", b"x", b"in:x:1 ", b"\xff", b"\x1b[2J", b""])
answers = st.one_of(
    st.tuples(st.just(Kind.IDENTITY), mangled(st.just(IDENTITY), words)),
    st.tuples(st.just(Kind.RESULT), mangled(st.just(RESULT))),
    st.tuples(st.sampled_from(Kind) | octets, st.binary(max_size=6)),
    mangled(frames(st.sampled_from(Kind), st.binary())),
    noise,
)


@contextmanager
def works_or_explains():
    try:
        yield
    except HarnessError as error:
        assert str(error).replace("\n", "").isprintable()


@plenty
@given(script=st.lists(answers, max_size=4))
@example(script=[(Kind.IDENTITY, IDENTITY.replace(b"enc", b"end"))])
@example(script=[(Kind.IDENTITY, IDENTITY.replace(b"pk", b"sk"))])
@example(script=[(Kind.IDENTITY, IDENTITY.replace(b"\nenc", b"\nx" * 256 + b"\nenc"))])
@example(script=[(Kind.IDENTITY, IDENTITY.replace(b"test", b"\x1b[2J"))])
def test_host_survives_any_handshake(script, smallest):
    port = Firmware()
    port.script.extend(script)
    with works_or_explains():
        call(Device(port, smallest, "test"))
    port.script.clear()
    assert call(Device(port, smallest, "test")) == {"ct": b"ct"}


@plenty
@given(script=st.lists(answers, max_size=4))
@example(script=[(Kind.NEED_RANDOM, b"\xff" * 4)])
@example(script=[(Kind.ERROR, b"\x1b[2J")])
@example(script=[b"x" * 70000])
@example(script=[END * 3])
@example(script=[b"FAULT pc=0\r\n"])
def test_host_survives_any_reply_to_a_call(script, smallest):
    port = Firmware()
    device = Device(port, smallest, "test")
    port.script.extend(script)
    with works_or_explains():
        call(device)
    port.script.clear()
    assert call(device) == {"ct": b"ct"}


def test_host_gives_up_on_endless_replies_to_others():
    stale = iter([encode(Frame(99, Kind.IDENTITY, b""))] * 10000)
    with pytest.raises(LinkError, match="other requests"):
        Link(SimpleNamespace(send=len, receive=stale.__next__)).exchange(Kind.HELLO)


def test_host_gives_up_on_endless_requests_for_randomness(smallest):
    port = Firmware()
    device = Device(port, smallest, "test")
    port.script.extend([(Kind.NEED_RANDOM, struct.pack("<I", 1))] * 10000)
    with pytest.raises(LinkError, match="without end"):
        call(device)


# The reader of response files

SCHEME = schemes()[0]
ENTRIES = [
    {name: Random(n).randbytes(size) for name, size in kat.sizes(SCHEME).items()} for n in (0, 1)
]
RESPONSES = kat.response_file(SCHEME, ENTRIES)

tokens = st.sampled_from(
    ["count", *kat.FIELDS, " = ", "=", "\n", "\r", "#", "//", "0", "AB", "9" * 5000, "\ufeff", "\0"]
)
scraps = st.lists(tokens | st.text(max_size=3), max_size=5).map("".join)
shuffled = st.lists(st.sampled_from(RESPONSES.splitlines()), max_size=20).map("\n".join)
texts = mangled(st.just(RESPONSES) | shuffled, scraps)
encoded = st.builds(str.encode, texts, st.sampled_from(["utf-8", "utf-16", "utf-32"]))


@pytest.mark.thorough
@plenty
@given(data=encoded | mangled(encoded) | st.binary())
def test_response_file_is_read_whole_or_refused_at_a_line(data, tmp_path):
    path = tmp_path / "fuzzed.rsp"
    path.write_bytes(data)
    try:
        file = rsp.read(path, schemes())
    except HarnessError as error:
        line = re.fullmatch(rf"{re.escape(str(path))}, line (\d+): .{{10,200}}", str(error))
        assert line and str(error).isprintable()
        assert 1 <= int(line[1]) <= 1 + data.count(b"\n") + data.count(b"\r")
    else:
        assert file.entries
        for entry in file.entries:
            assert {n: len(v.data) for n, v in entry.values.items()} == kat.sizes(file.scheme)
    path.write_text(RESPONSES)
    entries = rsp.read(path, schemes()).entries
    assert [{n: v.data for n, v in entry.values.items()} for entry in entries] == ENTRIES
