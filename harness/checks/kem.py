"""Checks that hold for any KEM."""

from collections.abc import Callable
from pathlib import Path

from harness.checks import Check, rsp
from harness.families import family_of, kat
from harness.families.bench import Bench, require
from harness.families.drbg import Drbg
from harness.link.device import RandomSource
from harness.project import FatalError, files
from harness.project.manifest import Scheme

_EXCHANGES_PER_KEY = 3

Generator = Callable[[bytes], RandomSource]  # from a seed


def usual_checks(scheme: Scheme) -> dict[str, Check]:
    """In order: the later ones use the key pair that the earlier ones leave on the bench."""
    return {
        "known answers": known_answers,
        "round trips": round_trips,
        "RNG failure": generator_failure,
        **family_of(scheme).checks(scheme),
    }


def known_answers(bench: Bench) -> list[dict[str, bytes]]:
    published = kat.published_digests(bench.scheme)
    entries = []
    for count, seed in enumerate(kat.seeds(bench.entries), start=1):
        bench.step = f"known answer {count}/{bench.entries}"
        entries.append(_answer(bench, seed))
        if count in published:
            digest = kat.digest(entries)
            require(digest == published[count], f"the digest is {digest}, not {published[count]}")
    return entries


def write_responses(bench: Bench, path: Path) -> None:
    """Only answers that have the published digests are written."""
    files.save(path, kat.response_file(bench.scheme, known_answers(bench)))


def responses(bench: Bench, file: rsp.Responses) -> None:
    """Each entry follows from its own seed, which need not be NIST's."""
    generator = _generator_of(bench, file.entries[0])
    for place, entry in enumerate(file.entries, start=1):
        bench.step = f"entry {place}/{len(file.entries)}"
        for name, ours in _answer(bench, entry.values["seed"].data, generator).items():
            theirs = entry.values[name]
            failure = (
                f"line {theirs.line}: {name} of count {entry.count} is not what its seed gives"
            )
            if ours != theirs.data and place == 1 and not file.is_named:
                known_answers(bench)  # if these fail, the fault is ours after all
                raise FatalError(
                    f"{file.path}, {failure}. The file is for another scheme with the sizes of"
                    f" {file.scheme.name}, or damaged: no header names that set, and our code"
                    " gives its published answer."
                )
            require(ours == theirs.data, failure)


def round_trips(bench: Bench) -> None:
    """On the target's own generator."""
    for count in range(1, bench.rounds + 1):
        bench.step = f"round trip {count}/{bench.rounds}"
        keys = bench.call("keypair", {})
        require(keys["pk"] != bench.exchange["pk"], "keypair gave the same key twice")
        for _ in range(_EXCHANGES_PER_KEY):
            previous = bench.exchange["ss"]
            _exchange(bench, keys)
            require(bench.exchange["ss"] != previous, "enc gave the same secret twice")


def generator_failure(bench: Bench) -> None:
    """When randombytes fails, so does its caller, and no output is left."""
    for name in ("keypair", "enc"):
        result = bench.attempt(name, bench.exchange, random=lambda size: b"")
        require(result.returned != 0, f"{name} returned 0")
        require(not any(b"".join(result.outputs.values())), f"{name} did not zero its outputs")


def _generator_of(bench: Bench, entry: rsp.Entry) -> Generator:
    """NIST's, unless the family has another convention and that gives this entry's public key."""
    if convention := family_of(bench.scheme).other_convention:

        def other(seed: bytes) -> RandomSource:
            return convention(bench.scheme, Drbg(seed))

        keys = bench.call("keypair", {}, other(entry.values["seed"].data))
        if keys["pk"] == entry.values["pk"].data:
            return other
    return Drbg


def _answer(bench: Bench, seed: bytes, generator: Generator = Drbg) -> dict[str, bytes]:
    random = generator(seed)
    _exchange(bench, bench.call("keypair", {}, random), random)
    bench.answer = {"seed": seed, **bench.exchange}
    return bench.answer


def _exchange(bench: Bench, keys: dict[str, bytes], random: RandomSource | None = None) -> None:
    bench.exchange = keys | bench.call("enc", keys, random)
    secret = bench.call("dec", bench.exchange)["ss"]
    require(secret == bench.exchange["ss"], "enc and dec give different secrets")
