# SPDX-License-Identifier: MIT
"""SHA-256 and SHA-512 with their cores, against hashlib and each other."""

import functools
import hashlib
import random
from itertools import product

import pytest
from library import HostRoutine, Routine
from twins import OUTPUT, SECRET_INPUT, for_this_host, labelled

from harness.project import ROOT
from harness.sim import Kernels

HASH = ROOT / "common" / "hash"
CORES = ["portable", "thumb"]

# The example messages of one block and of two that NIST publishes for FIPS 180-4.
EXAMPLES = {
    "sha256": {
        b"abc": "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
        b"".join(bytes(range(97 + i, 101 + i)) for i in range(14)): (
            "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1"
        ),
    },
    "sha512": {
        b"abc": (
            "ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a"
            "2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f"
        ),
        b"".join(bytes(range(97 + i, 105 + i)) for i in range(14)): (
            "8e959b75dae313da8cf4f72814fc143f8f7779c6eb9f7fa17299aeadb6889018"
            "501d289e4900f7e4331b99dec4b5433ac7d329eeb6dd26545e96e55b874be909"
        ),
    },
}
# With no wait states, and at 168 MHz.
CYCLES_A_BLOCK = {"sha256": (1780, 2060), "sha512": (6980, 7500)}
LENGTHS_IN_USE = [(0, 16), (32, 32), (1, 191), (33, 32), (33, 1039), (1, 1158)]


@functools.cache
def link(name, level):
    sources = [HASH / path for path in (f"{name}.c", f"portable/{name}.c", f"thumb/{name}.S")]
    roots = [f"ntru_m4_{name}{end}" for end in ("", "_portable", "_thumb")]
    return Kernels(sources, roots, [level])


class Sha:
    def __init__(self, name, core, kernels):
        self.name, self.kernels = name, kernels
        self.core = kernels.address(f"ntru_m4_{name}_{core}") | 1
        self.block, self.size = hashlib.new(name).block_size, hashlib.new(name).digest_size

    def call(self, *arguments):
        return self.kernels.call(f"ntru_m4_{self.name}", self.core, *arguments)

    def digest(self, head, tail, misalign=(0, 0)):
        parts = head, len(head), self.kernels.alloc(tail, misalign[1]), len(tail)
        routine = Routine(f"ntru_m4_{self.name}", kernels=self.kernels)
        offsets = {1: sum(misalign) % 4, 2: misalign[0]}
        return routine(self.core, bytes(self.size), *parts, misalign=offsets)[0]

    def check(self, head_len, tail_len, misalign):
        message = random.Random(tail_len << 8 | head_len).randbytes(head_len + tail_len)
        digest = self.digest(message[:head_len], message[head_len:], misalign)
        assert digest == hashlib.new(self.name, message).digest(), (head_len, tail_len, misalign)


@pytest.fixture(params=EXAMPLES)
def name(request):
    return request.param


@pytest.fixture(params=CORES)
def sha(request, name):
    return Sha(name, request.param, link(name, "-O2"))


def test_examples_of_the_standard(sha):
    for message, digest in EXAMPLES[sha.name].items():
        assert sha.digest(b"", message).hex() == digest
        assert sha.digest(message, b"").hex() == digest


def test_every_length_of_two_blocks(sha):
    for length in range(2 * sha.block + 2):
        sha.check(0, length, (0, length // 4 % 4))


def test_every_length_of_the_head(name):
    """The totals lie around those at which the padding, and then the message, fills a block."""
    sha = Sha(name, "thumb", link(name, "-O2"))
    room = sha.block * 7 // 8
    for head_len in range(sha.block):
        for total in head_len, room - 1, room, sha.block - 1, sha.block, 2 * sha.block + room:
            sha.check(head_len, max(total - head_len, 0), (head_len // 4 % 4, total % 4))


def test_every_alignment(sha):
    for lengths, *misalign in product(LENGTHS_IN_USE, range(4), range(4)):
        sha.check(*lengths, misalign)


def test_the_digest_may_overlap_the_message(sha):
    message = random.Random(0).randbytes(3 * sha.block)
    for offset in 0, 1, 33, len(message) - sha.size:
        at = sha.kernels.alloc(message)
        sha.call(at + offset, at, 33, at + 33, len(message) - 33)
        assert sha.kernels.read(at + offset, sha.size) == hashlib.new(sha.name, message).digest()


def check_cores(ours, twin, size, count=2, **options):
    """Such words make the longest carries, and the largest that UMAAL has to hold."""
    words = [bytes(4), b"\xff" * 4, b"\x80\0\0\0", b"\0\0\0\x80", b"\1\0\0\0", b"\0\0\0\1"]
    rng = random.Random(0)
    noise = [rng.randbytes(4) for _ in range(99)]
    for choice in [[word] for word in words] + [words[:2], words] * 20 + [noise]:
        state, blocks = (b"".join(rng.choices(choice, k=k)) for k in (size // 4, size * count // 2))
        assert ours(state, blocks, count, **options) == twin(state, blocks, count)


def test_the_thumb_core_on_extreme_words(name):
    cores = (Routine(f"ntru_m4_{name}_{core}", kernels=link(name, "-O2")) for core in CORES)
    check_cores(*cores, hashlib.new(name).digest_size)


@pytest.mark.parametrize("impl", for_this_host("lac")[:1], ids=str)
@pytest.mark.parametrize("count", [1, 2, 17])
def test_the_core_for_this_host_on_extreme_words(impl, count):
    cores = (HostRoutine(f"ntru_m4_sha256_{core}") for core in (impl.architecture, "portable"))
    check_cores(*cores, 32, count, misalign={1: 1})


@pytest.mark.thorough
@pytest.mark.parametrize("level", ["-O0", "-Os", "-O2", "-O3"])
@pytest.mark.parametrize("core", CORES)
def test_no_leak_and_no_stray_access(name, core, level):
    sha = Sha(name, core, link.__wrapped__(name, level))  # its own, since the shadow stays on
    kernels, shadow = sha.kernels, sha.kernels.shadow()
    for lengths in (0, 0), (3, sha.block - 4), (33, 2 * sha.block + 2):
        parts = [random.Random(length).randbytes(length) for length in lengths]
        out = labelled(kernels, (bytes(sha.size), OUTPUT), misalign=1)
        head, tail = (labelled(kernels, (part, SECRET_INPUT), misalign=1) for part in parts)
        call = sha.call(out, head, lengths[0], tail, lengths[1])
        assert shadow.violations() == []
        assert call.below_sp == 0
        assert kernels.read(out, sha.size) == hashlib.new(name, b"".join(parts)).digest()


def test_modelled_cycles_of_the_thumb_core(name):
    kernels = link(name, "-O2")
    state, blocks = kernels.alloc(bytes(64)), kernels.alloc(bytes(256))
    one, two = (kernels.call(f"ntru_m4_{name}_thumb", state, blocks, n) for n in (1, 2))
    cycles, cycles_168 = CYCLES_A_BLOCK[name]
    assert two.cycles - one.cycles <= cycles
    assert two.cycles_168 - one.cycles_168 <= cycles_168
