# SPDX-License-Identifier: MIT
"""Known answers, and the checks that hold for any KEM."""

from collections.abc import Callable
from pathlib import Path

from harness.checks import rsp
from harness.families import family_of, kat
from harness.families.bench import Bench, Check, require
from harness.families.drbg import Drbg
from harness.families.functions import Source, Values
from harness.families.models import model_of
from harness.project import FatalError, files
from harness.project.manifest import Scheme

_EXCHANGES_PER_KEY = 3

Generator = Callable[[bytes], Source]  # from a seed


def answers_title(scheme: Scheme) -> str:
    modelled = "answers of the Python model (no published digests)"
    return modelled if kat.is_modelled(scheme) else "known answers"


def known_answers(bench: Bench) -> list[Values]:
    is_modelled, bare = kat.is_modelled(bench.scheme), family_of(bench.scheme).bare
    published = {} if is_modelled else kat.published_digests(bench.scheme)
    entries = []
    for count, seed in enumerate(kat.seeds(bench.entries), start=1):
        bench.step = f"known answer {count}/{bench.entries}"
        entry = bare.answer(bench, count - 1, seed, Drbg(seed)) if bare else _answer(bench, seed)
        entries.append(entry)
        if is_modelled:
            _require_as_modelled(bench.scheme, entry)
        elif count in published:
            digest = kat.digest(entries, list(entry))
            require(digest == published[count], f"the digest is {digest}, not {published[count]}")
    return entries


def write_responses(bench: Bench, path: Path) -> None:
    """Only answers that have the published digests, or else the model's, are written."""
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
        result = bench.attempt(name, bench.exchange, random=lambda size: None)
        require(result.returned != 0, f"{name} returned 0")
        require(not any(b"".join(result.outputs.values())), f"{name} did not zero its outputs")


def _require_as_modelled(scheme: Scheme, entry: Values) -> None:
    model, draw = model_of(scheme), Drbg(entry["seed"])
    pk, sk = model.keypair(draw)
    ct, ss = model.enc(pk, draw)
    for name, value in {"pk": pk, "sk": sk, "ct": ct, "ss": ss}.items():
        require(entry[name] == value, f"{name} is not the model's")


def _generator_of(bench: Bench, entry: rsp.Entry) -> Generator:
    """NIST's, unless the family has another convention and that gives this entry's public key."""
    if convention := family_of(bench.scheme).other_convention:

        def other(seed: bytes) -> Source:
            return convention(bench.scheme, Drbg(seed))

        keys = bench.call("keypair", {}, other(entry.values["seed"].data))
        if keys["pk"] == entry.values["pk"].data:
            return other
    return Drbg


def _answer(bench: Bench, seed: bytes, generator: Generator = Drbg) -> dict[str, bytes]:
    random = generator(seed)
    _exchange(bench, bench.call("keypair", {}, random), random)
    bench.answer, bench.generator = {"seed": seed, **bench.exchange}, generator
    return bench.answer


def _exchange(bench: Bench, keys: dict[str, bytes], random: Source | None = None) -> None:
    bench.exchange = keys | bench.call("enc", keys, random)
    secret = bench.call("dec", bench.exchange)["ss"]
    require(secret == bench.exchange["ss"], "enc and dec give different secrets")


CHECKS: dict[str, Check] = {"round trips": round_trips, "RNG failure": generator_failure}
