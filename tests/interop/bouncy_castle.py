"""The Cortex-M4 code, on the simulator, against Bouncy Castle. Run it with `make test-interop`.

It needs Java, so its name keeps it out of pytest's own search.
"""

from hashlib import sha3_256
from pathlib import Path
from random import Random
from subprocess import PIPE, Popen

import pytest
from library import TUNED

from harness.device import Device
from harness.targets.sim import Sim

REJECTION_KEY_BYTES = 32


class BouncyCastle:
    def __init__(self, java, scheme, rng):
        self._java, self._scheme, self._rng = java, scheme, rng

    def keypair(self):
        return self._call("keypair", self._rng.randbytes(32))

    def enc(self, pk):
        return self._call("enc", pk, self._rng.randbytes(32))

    def dec(self, ct, sk):
        return self._call("dec", ct, sk)[0]

    def _call(self, operation, *inputs):
        words = [self._scheme.name, operation, *(data.hex() for data in inputs)]
        print(*words, file=self._java.stdin, flush=True)
        answer = self._java.stdout.readline()
        assert answer, "Java has ended: see its messages"
        return [bytes.fromhex(word) for word in answer.split()]


class CortexM4:
    def __init__(self, device):
        self._device = device

    def keypair(self):
        return self._call("keypair")

    def enc(self, pk):
        return self._call("enc", pk=pk)

    def dec(self, ct, sk):
        return self._call("dec", ct=ct, sk=sk)[0]

    def _call(self, operation, **inputs):
        result = self._device.call(operation, inputs)
        assert result.returned == 0
        return list(result.outputs.values())


@pytest.fixture(scope="module")
def java():
    command = ["java", Path(__file__).with_name("Peer.java")]
    with Popen(command, stdin=PIPE, stdout=PIPE, text=True) as process:
        yield process


@pytest.fixture(scope="module")
def sim():
    sim = Sim()
    sim.build(TUNED)
    return sim


def flipped(data, bit):
    return (int.from_bytes(data, "little") ^ 1 << bit).to_bytes(len(data), "little")


def forgeries(ct, scheme, rng):
    """Ciphertexts that must be rejected, by name."""
    params = scheme.params
    data_bits = (params["NTRU_N"] - 1) * params["NTRU_LOG_Q"]
    yield "first bit", flipped(ct, 0)
    yield "last bit", flipped(ct, data_bits - 1)
    yield "noise", rng.randbytes(len(ct))
    if data_bits % 8:
        yield "pad bit", flipped(ct, data_bits)


@pytest.mark.parametrize("keys_from", ["cortex-m4", "bouncy-castle"])
@pytest.mark.parametrize("impl", TUNED, ids=str)
def test_agreement(java, sim, impl, keys_from):
    rng = Random(f"{impl} {keys_from}")
    with sim.open(impl, "test", rng.getrandbits(31)) as port:
        ours = CortexM4(Device(port, impl, "test"))
        theirs = BouncyCastle(java, impl.scheme, rng)
        pk, sk = (ours if keys_from == "cortex-m4" else theirs).keypair()

        # Both sides decapsulate everything, so one of them always holds the other's secret key.
        for sender in (ours, theirs):
            ct, ss = sender.enc(pk)
            assert ours.dec(ct, sk) == theirs.dec(ct, sk) == ss

        for name, forged in forgeries(ct, impl.scheme, rng):
            rejection = sha3_256(sk[-REJECTION_KEY_BYTES:] + forged).digest()
            assert ours.dec(forged, sk) == theirs.dec(forged, sk) == rejection, name

        # HRSS accepts this one, and HPS rejects it.
        zeros = bytes(len(ct))
        assert ours.dec(zeros, sk) == theirs.dec(zeros, sk)
