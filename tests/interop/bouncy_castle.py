# SPDX-License-Identifier: MIT
"""The Cortex-M4 code, on the simulator, against Bouncy Castle. Run it with `make test-interop`.

It needs Java, so its name keeps it out of pytest's own search.
"""

from pathlib import Path
from random import Random
from subprocess import PIPE, Popen

import pytest
from library import TUNED, Kem

from harness.families.models import model_of
from harness.families.rejection import flip

# By the start of a set's name, that of the names of Bouncy Castle's classes.
STEMS = {"ntruh": "ntru.NTRU", "sntrup": "ntruprime.SNTRUPrime", "ntrulpr": "ntruprime.NTRULPRime"}
STEMS |= dict.fromkeys(("lightsaber", "saber", "firesaber"), "saber.SABER")


def stem_of(scheme):
    return next((stem for start, stem in STEMS.items() if scheme.name.startswith(start)), None)


def name_of(scheme):
    """Bouncy Castle has each Saber set with several lengths of secret."""
    return scheme.name + "kem256r3" * (scheme.family == "saber")


def parts_of(sk, scheme):
    """Bouncy Castle takes NTRU Prime's secret keys field by field."""
    if scheme.family != "ntruprime":
        return [sk]
    model = model_of(scheme)
    (private, *rest), size = model.fields(sk), model.small_bytes
    return [private[at : at + size] for at in range(0, len(private), size)] + rest


class BouncyCastle:
    def __init__(self, java, scheme, rng):
        self._java, self._scheme, self._rng = java, scheme, rng

    def keypair(self):
        return self._call("keypair", self._rng.randbytes(32))

    def enc(self, pk):
        return self._call("enc", pk, self._rng.randbytes(32))

    def dec(self, ct, sk):
        return self._call("dec", ct, *parts_of(sk, self._scheme))[0]

    def _call(self, operation, *inputs):
        words = [stem_of(self._scheme), name_of(self._scheme), operation, *map(bytes.hex, inputs)]
        print(*words, file=self._java.stdin, flush=True)
        answer = self._java.stdout.readline()
        assert answer, "Java has ended: see its messages"
        return [bytes.fromhex(word) for word in answer.split()]


class CortexM4:
    def __init__(self, impl, rng):
        self._kem, self._rng = Kem.quickest(impl), rng

    def keypair(self):
        return self._call("keypair")

    def enc(self, pk):
        return self._call("enc", pk=pk)

    def dec(self, ct, sk):
        return self._call("dec", ct=ct, sk=sk)[0]

    def _call(self, operation, **inputs):
        value, outputs = self._kem(operation, inputs, randombytes=self._rng.randbytes)
        assert value == 0
        return list(outputs.values())


@pytest.fixture(scope="module")
def java():
    command = ["java", Path(__file__).with_name("Peer.java")]
    with Popen(command, stdin=PIPE, stdout=PIPE, text=True) as process:
        yield process


def forgeries(ct, rng):
    """By name. The last byte holds NTRU's last data bit and its pad bits."""
    yield "first bit", flip(ct, 0)
    yield "middle bit", flip(ct, 4 * len(ct))
    yield "lowest bit of the last byte", flip(ct, 8 * len(ct) - 8)
    yield "highest bit of the last byte", flip(ct, 8 * len(ct) - 1)
    yield "noise", rng.randbytes(len(ct))
    yield "zeros", bytes(len(ct))  # which HRSS accepts


@pytest.mark.parametrize("keys_from", ["cortex-m4", "bouncy-castle"])
@pytest.mark.parametrize("impl", [impl for impl in TUNED if stem_of(impl.scheme)], ids=str)
def test_agreement(java, impl, keys_from):
    rng = Random(f"{impl} {keys_from}")
    ours, theirs = CortexM4(impl, rng), BouncyCastle(java, impl.scheme, rng)
    pk, sk = (ours if keys_from == "cortex-m4" else theirs).keypair()

    # Both sides decapsulate everything, so one of them always holds the other's secret key.
    for sender in (ours, theirs):
        ct, ss = sender.enc(pk)
        assert ours.dec(ct, sk) == theirs.dec(ct, sk) == ss

    if impl.scheme.family == "saber":
        return  # its Saber does not follow the specification on forgeries: see docs/sets.md

    for name, forged in forgeries(ct, rng):
        expected = model_of(impl.scheme).dec(forged, sk)
        assert ours.dec(forged, sk) == theirs.dec(forged, sk) == expected != ss, name
