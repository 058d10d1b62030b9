"""SHA-256 and SHA-512 with both cores, on the simulated Cortex-M4.

Every call of Kernels also checks that the callee-saved registers survive.
"""

import functools
import hashlib
import random
from pathlib import Path

import pytest

from harness.sim import Call, Kernels, Label

HASH = Path(__file__).resolve().parent.parent / "common" / "hash"
CORES = ["portable", "thumb"]
GUARD = b"\xee" * 8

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
CYCLES_A_BLOCK = {"sha256": 1760, "sha512": 6930}
LENGTHS_IN_USE = [(0, 16), (32, 32), (1, 191), (33, 32), (33, 1039), (1, 1158)]


@functools.cache
def link(name: str, level: str) -> Kernels:
    sources = [HASH / f"{name}{end}" for end in (".c", "_portable.c", "_thumb.S")]
    roots = [f"ntru_m4_{name}{end}" for end in ("", "_portable", "_thumb")]
    return Kernels(sources, roots, [level])


class Sha:
    def __init__(self, name: str, core: str, kernels: Kernels) -> None:
        self.name, self.core, self.kernels = name, f"ntru_m4_{name}_{core}", kernels
        self.block, self.size = hashlib.new(name).block_size, hashlib.new(name).digest_size

    def call(self, digest: int, head: int, head_len: int, tail: int, tail_len: int) -> Call:
        core = self.kernels.address(self.core) | 1
        arguments = (core, digest, head, head_len, tail, tail_len)
        return self.kernels.call(f"ntru_m4_{self.name}", *arguments)

    def digest(self, head: bytes, tail: bytes, misalign: tuple[int, int] = (0, 0)) -> bytes:
        alloc = self.kernels.alloc
        out = alloc(GUARD + bytes(self.size) + GUARD, sum(misalign) % 4)
        parts = alloc(head, misalign[0]), len(head), alloc(tail, misalign[1]), len(tail)
        self.call(out + len(GUARD), *parts)
        result = self.kernels.read(out, self.size + 2 * len(GUARD))
        assert result.startswith(GUARD) and result.endswith(GUARD)
        return result[len(GUARD) : -len(GUARD)]

    def check(self, head_len: int, tail_len: int, misalign: tuple[int, int]) -> None:
        message = random.Random(tail_len << 8 | head_len).randbytes(head_len + tail_len)
        digest = self.digest(message[:head_len], message[head_len:], misalign)
        assert digest == hashlib.new(self.name, message).digest(), (head_len, tail_len, misalign)


@pytest.fixture(params=EXAMPLES)
def name(request: pytest.FixtureRequest) -> str:
    return str(request.param)


@pytest.fixture(params=CORES)
def sha(request: pytest.FixtureRequest, name: str) -> Sha:
    return Sha(name, request.param, link(name, "-O2"))


def test_examples_of_the_standard(sha: Sha) -> None:
    for message, digest in EXAMPLES[sha.name].items():
        assert sha.digest(b"", message).hex() == digest
        assert sha.digest(message, b"").hex() == digest


def test_every_length_of_two_blocks(sha: Sha) -> None:
    for length in range(2 * sha.block + 2):
        sha.check(0, length, (0, length // 4 % 4))


def test_every_length_of_the_head(name: str) -> None:
    """The totals lie around those at which the padding, and then the message, fills a block."""
    sha = Sha(name, "thumb", link(name, "-O2"))
    room = sha.block * 7 // 8
    for head_len in range(sha.block):
        for total in head_len, room - 1, room, sha.block - 1, sha.block, 2 * sha.block + room:
            sha.check(head_len, max(total - head_len, 0), (head_len // 4 % 4, total % 4))


@pytest.mark.parametrize("head_misalign", range(4))
def test_every_alignment(sha: Sha, head_misalign: int) -> None:
    for tail_misalign in range(4):
        for lengths in LENGTHS_IN_USE:
            sha.check(*lengths, (head_misalign, tail_misalign))


def test_the_digest_may_overlap_the_message(sha: Sha) -> None:
    message = random.Random(0).randbytes(3 * sha.block)
    for offset in 0, 1, 33, len(message) - sha.size:
        at = sha.kernels.alloc(message)
        sha.call(at + offset, at, 33, at + 33, len(message) - 33)
        assert sha.kernels.read(at + offset, sha.size) == hashlib.new(sha.name, message).digest()


def test_cores_agree_on_extreme_words(name: str) -> None:
    """Such words make the longest carries, and the largest that UMAAL has to hold."""
    kernels, rng = link(name, "-O2"), random.Random(0)
    size = hashlib.new(name).digest_size
    words = [bytes(4), b"\xff" * 4, b"\x80\0\0\0", b"\0\0\0\x80", b"\1\0\0\0", b"\0\0\0\1"]
    for choice in [[word] for word in words] + [words[:2], words] * 20:
        state, blocks = (b"".join(rng.choices(choice, k=k)) for k in (size // 4, size))
        results = []
        for core in CORES:
            at = kernels.alloc(state + GUARD)
            kernels.call(f"ntru_m4_{name}_{core}", at, kernels.alloc(blocks), 2)
            results.append(kernels.read(at, size + len(GUARD)))
        assert results[0] == results[1] and results[0].endswith(GUARD)


@pytest.mark.parametrize("level", ["-O0", "-Os", "-O2", "-O3"])
@pytest.mark.parametrize("core", CORES)
def test_no_leak_and_no_stray_access(name: str, core: str, level: str) -> None:
    sha = Sha(name, core, link.__wrapped__(name, level))  # its own, since the shadow stays on
    kernels, shadow = sha.kernels, sha.kernels.shadow()
    for lengths in (0, 0), (3, sha.block - 4), (33, 2 * sha.block + 2):
        parts = [random.Random(length).randbytes(length) for length in lengths]
        out, head, tail = (kernels.alloc(data, 1) for data in (bytes(sha.size), *parts))
        shadow.labels(out, sha.size)[:] = Label.WRITABLE
        shadow.labels(head, lengths[0])[:] = Label.READABLE | Label.SECRET
        shadow.labels(tail, lengths[1])[:] = Label.READABLE | Label.SECRET
        call = sha.call(out, head, lengths[0], tail, lengths[1])
        assert shadow.violations() == []
        assert call.below_sp == 0
        assert kernels.read(out, sha.size) == hashlib.new(name, b"".join(parts)).digest()


def test_modelled_cycles_of_the_thumb_core(name: str) -> None:
    kernels = link(name, "-O2")
    state, blocks = kernels.alloc(bytes(64)), kernels.alloc(bytes(256))
    one, two = (kernels.call(f"ntru_m4_{name}_thumb", state, blocks, n).cycles for n in (1, 2))
    assert two - one <= CYCLES_A_BLOCK[name]
