"""Checks that hold for any KEM."""

from harness import kat
from harness.checks.bench import Bench, require
from harness.device import RandomSource
from harness.drbg import Drbg

_EXCHANGES_PER_KEY = 3


def known_answers(bench: Bench) -> None:
    require(bench.scheme.name in kat.DIGESTS, "harness/kat.py has no digest for this scheme")
    published = kat.DIGESTS[bench.scheme.name]
    entries = []
    for count, seed in enumerate(kat.seeds(bench.entries), start=1):
        bench.progress(f"known answer {count}/{bench.entries}")
        generator = Drbg(seed)
        _exchange(bench, bench.call("keypair", {}, generator), generator)
        entries.append({"seed": seed, **bench.exchange})
        if count in published:
            digest = kat.digest(entries)
            require(digest == published[count], f"the digest is {digest}, not {published[count]}")


def round_trips(bench: Bench) -> None:
    """On the target's own generator."""
    for count in range(1, bench.rounds + 1):
        bench.progress(f"round trip {count}/{bench.rounds}")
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


def _exchange(bench: Bench, keys: dict[str, bytes], random: RandomSource | None = None) -> None:
    bench.exchange = keys | bench.call("enc", keys, random)
    secret = bench.call("dec", bench.exchange)["ss"]
    require(secret == bench.exchange["ss"], "enc and dec give different secrets")
