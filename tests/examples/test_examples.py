# SPDX-License-Identifier: MIT
"""The examples: on the simulator, and on a board behind a pseudo-terminal."""

import os
import subprocess
from contextlib import closing

import pytest
from desk import Desk

from examples import run
from harness.project import ROOT, HarnessError
from harness.project.build import BUILD, make
from harness.targets.sim import SimPort

pytestmark = pytest.mark.thorough

OUT = BUILD / "examples" / "24-38400"
EXCHANGE = [str(OUT / "device.bin"), str(OUT / "host"), "--timeout", "600"]
AGREED = "host: both sides hold the same key"
PK_BYTES = CT_BYTES = 930
PROOF_BYTES = 32


@pytest.fixture(scope="module", autouse=True)
def built():
    make("-C", "examples")


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    with closing(Desk(tmp_path, [OUT / "minimal.elf", OUT / "device.elf"])) as desk:
        yield desk


class Wire:
    """One direction of the simulator's line. It records all, and can damage one byte."""

    def __init__(self):
        self.carried = b""
        self.damaged_at = None

    def __call__(self, data):
        places = enumerate(data, len(self.carried))
        self.carried += data
        return bytes(byte ^ (place == self.damaged_at) for place, byte in places)


@pytest.fixture
def wires(monkeypatch):
    wires = {"to device": Wire(), "to host": Wire()}
    send, receive = SimPort.send, SimPort.receive
    monkeypatch.setattr(SimPort, "send", lambda port, data: send(port, wires["to device"](data)))
    monkeypatch.setattr(SimPort, "receive", lambda port: wires["to host"](receive(port)))
    return wires


@pytest.mark.parametrize(("goal", "success"), [("minimal", "device: agreed"), ("exchange", AGREED)])
@pytest.mark.parametrize("target", ["sim", "board"])
def test_one_command(desk, goal, success, target, capfd):
    desk.on_start = lambda: desk.say(b"\x00\xff")  # the glitches of a reset
    settings = [f"TARGET={target}", f"ARGS=--port {desk.port} --timeout 600"]
    subprocess.run(["make", "-C", ROOT / "examples", goal, *settings], check=True)
    assert success in "".join(capfd.readouterr())
    assert len(desk.flashes) == (target == "board")


def test_only_the_protocols_messages_cross(wires):
    assert run.main(EXCHANGE) == 0
    to_device, to_host = wires["to device"].carried, wires["to host"].carried
    assert len(to_device) == 1 + CT_BYTES + PROOF_BYTES
    assert len(to_host) == 1 + PK_BYTES + 1 + PROOF_BYTES
    assert to_device[-PROOF_BYTES:] != to_host[-PROOF_BYTES:], "an echo would pass for a proof"


@pytest.mark.parametrize(
    ("wire", "place", "complaint"),
    [
        pytest.param("to device", 1, "the device refused our proof", id="ciphertext"),
        pytest.param("to device", CT_BYTES + PROOF_BYTES, "refused our proof", id="host's proof"),
        pytest.param("to host", 1, "the device refused our proof", id="public key"),
        pytest.param("to host", PK_BYTES + 2, "the device's proof is wrong", id="device's proof"),
    ],
)
def test_damage_fails_the_confirmation(wires, wire, place, complaint, capfd):
    wires[wire].damaged_at = place
    assert run.main(EXCHANGE) == 1
    said = capfd.readouterr().err
    assert complaint in said and AGREED not in said


def test_silent_board(desk):
    desk.to_chip = lambda data: b""
    with pytest.raises(HarnessError, match=r"(?s)silent.*PA2"):
        run.main([*EXCHANGE, "--target", "board", "--port", desk.port, "--timeout", "1"])
