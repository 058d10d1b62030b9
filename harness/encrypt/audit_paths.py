"""Calls that differ in their secrets alone, and so must leave the same trace."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol

from harness.audit import Finding
from harness.audit.shadowed import raise_any
from harness.encrypt.checks import Bench, known_answers
from harness.encrypt.library import Library, Result
from harness.families.ntruencrypt import Set, Status

Groups = dict[str, dict[str, Result]]
"""By function, and then by what sets each call apart."""

_Q_BITS = 11
_AGAIN = b"\1"  # the verdict that repeats a step
_LENGTH_TRITS = (170, 171)  # they carry the top bits of a message's length

# The draws for g fill about this many batches more or less, to ten standard deviations.
_SPARE_BATCHES = 40


class Verdicts(Protocol):
    forced: Sequence[bytes]  # these replace what later calls declassify
    revealed: Sequence[bytes]  # by the last call


@dataclass(frozen=True)
class Probe:
    """`verdicts` is the library's machine, whose calls give a `trace`.

    On the Cortex-M4 that covers instructions and addresses, and on the AVR instructions alone."""

    library: Library
    verdicts: Verdicts
    params: Set


def known_answer(library: Library, params: Set, seed: int) -> None:
    """The other checks compare a build with itself. This one ties it to the specification."""
    known_answers(Bench(library, params, Random(seed), 1, 0, lambda _: None))


def _nudged(ct: bytes, index: int, change: int) -> bytes:
    """Unless that trit wraps around, the mask stays, and one trit of the padded message changes."""
    value, shift = int.from_bytes(ct, "big"), 8 * len(ct) - _Q_BITS * (index + 1)
    old = value >> shift
    value ^= (old ^ old + change) % (1 << _Q_BITS) << shift
    return value.to_bytes(len(ct), "big")


def _bad_ciphertexts(params: Set, ct: bytes, rng: Random) -> Iterator[tuple[str, bytes]]:
    yield "a spare bit", ct[:-1] + bytes([ct[-1] | 1])
    yield "all zeros", bytes(len(ct))  # whose trits are unbalanced
    yield "all ones", b"\xff" * len(ct)
    yield "random bytes", rng.randbytes(len(ct))
    # In the salt, the length, the padding, and the trit that has no pair.
    for index in (0, *_LENGTH_TRITS, params.n - 2, params.n - 1):
        for change in (1, -1):
            yield f"{change:+} at coefficient {index}", _nudged(ct, index, change)


def expect(status: Status, name: str, result: Result) -> Result:
    if result.status != status:
        raise Finding(f"{name} gives {result.status}, not {status.name}")
    return result


def _keypairs(probe: Probe, rng: Random) -> tuple[list[list[bytes]], Groups]:
    """More draws than g needs change nothing, so every key can take the same, longer path."""
    first = probe.library.keypair(probe.params, rng.randbytes)
    *before, last = probe.verdicts.revealed
    probe.verdicts.forced = [*before, *[_AGAIN] * _SPARE_BATCHES, last]
    runs = {f"key {n}": probe.library.keypair(probe.params, rng.randbytes) for n in (1, 2)}
    probe.verdicts.forced = ()
    keys = [expect(Status.OK, "keypair", run).outputs for run in (first, *runs.values())]
    return keys, {"keypair": runs}


def _encryptions(probe: Probe, keys: Sequence[Sequence[bytes]], rng: Random) -> Groups:
    library, params, groups = probe.library, probe.params, Groups()
    library.encrypt(params, b"", keys[0][0], rng.randbytes)
    *before, last = usual = probe.verdicts.revealed
    longest = params.max_message_bytes
    for title, size, probe.verdicts.forced in (
        ("encrypt", 0, usual),
        (f"encrypt of {longest} bytes", longest, usual),
        ("encrypt with a second salt", 1, [*before, _AGAIN, *before, last]),
    ):
        messages = {"zeros": bytes(size), "ones": b"\xff" * size, "noise": rng.randbytes(size)}
        groups[title] = {
            name: expect(Status.OK, title, library.encrypt(params, message, pk, rng.randbytes))
            for (name, message), (pk, _) in zip(messages.items(), keys, strict=True)
        }
    probe.verdicts.forced = ()
    return groups


def _decryptions(probe: Probe, keys: Sequence[Sequence[bytes]], rng: Random) -> Groups:
    """No verdict is forced: the path must be the same as it is."""
    library, params, runs = probe.library, probe.params, dict[str, Result]()

    def decrypt(name: str, status: Status, ct: bytes, sk: bytes) -> None:
        runs[name] = expect(status, f"decrypt of {name}", library.decrypt(params, ct, sk))

    longest = params.max_message_bytes
    for size, (pk, sk) in zip((longest, 0, rng.randrange(1, longest)), keys, strict=True):
        (ct,) = library.encrypt(params, rng.randbytes(size), pk, rng.randbytes).outputs
        decrypt(f"a message of {size} bytes", Status.OK, ct, sk)
    for name, bad in _bad_ciphertexts(params, ct, rng):
        decrypt(f"a ciphertext with {name}", Status.BAD_CIPHERTEXT, bad, sk)
    decrypt("another key's ciphertext", Status.BAD_CIPHERTEXT, ct, keys[0][1])
    for name, fill in (("repeat", b"\0"), ("are too large", b"\xff")):
        decrypt(f"indices that {name}", Status.BAD_KEY, ct, sk[: len(pk)].ljust(len(sk), fill))
    return {"decrypt": runs}


def sample(probe: Probe, seed: int) -> Groups:
    rng = Random(seed)
    keys, groups = _keypairs(probe, rng)
    return groups | _encryptions(probe, keys, rng) | _decryptions(probe, keys, rng)


def check_traces(groups: Groups) -> None:
    def complaints(title: str, runs: dict[str, Result]) -> Iterator[str]:
        (first, expected), *others = runs.items()
        if not others:
            yield f"{title} ran only once, so no traces were compared"
        for name, run in others:
            if (run.call.trace, run.cycles) != (expected.call.trace, expected.cycles):
                yield (
                    f"{title} takes one path for {first} ({expected.cycles} cycles)"
                    f" and another for {name} ({run.cycles})"
                )

    if not groups:
        raise Finding("nothing ran, so no traces were compared")
    raise_any(text for title, runs in groups.items() for text in complaints(title, runs))
