"""What test.py demands of NTRUEncrypt."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from harness.checks import run_checks
from harness.encrypt.library import Library, Result, Source
from harness.families import kat
from harness.families.bench import require
from harness.families.drbg import Drbg
from harness.families.ntruencrypt import SETS, Set, Status
from harness.families.rejection import flip
from harness.project.jobs import Progress

# SHA-256 of the first known answer and of all, from libntruencrypt 1.1.0 on NIST's generator.
DIGESTS = {
    "ees443ep1": (
        "fd7fb46710a193870b133c41e9f8735b11f0be0a23687f52560ad9fda5989e99",
        "c7e627f9553defb5712c269c6b05f140f958bbd4c9a70ce9f3a2be5d5417c17f",
    ),
    "ees587ep1": (
        "c637bae81b607a99327c485989587aba2818dccfe43e47654c0b04c3dfd36669",
        "9764711a1746cfb0e9221918b2cad37ee4eb0937b4f24928c8f45ce38f27f51b",
    ),
    "ees743ep1": (
        "313938236c4ca6e23d6df81a75a6d4a6450da78eb7755b06fc410ceb37fa909e",
        "69665192e78c44650bea9c72a798c2e24d9810d9c711de30dc6deb3d0597883a",
    ),
}
FIELDS = ("seed", "pk", "sk", "ct", "msg")
_HEADER_BYTES = 5  # of a key
_KEYPAIR_DRAWS = 2


@dataclass
class Bench:
    library: Library
    params: Set
    rng: Random
    entries: int
    rounds: int
    progress: Progress
    step: str = ""  # what the progress line shows
    # The last key pair, and the last ciphertext for it.
    pk: bytes = b""
    sk: bytes = b""
    ct: bytes = b""

    def keypair(self, random: Source) -> Result:
        return self._before("keypair").keypair(self.params, random)

    def encrypt(self, message: bytes, pk: bytes, random: Source) -> Result:
        return self._before("encrypt").encrypt(self.params, message, pk, random)

    def decrypt(self, ct: bytes, sk: bytes) -> Result:
        return self._before("decrypt").decrypt(self.params, ct, sk)

    def _before(self, name: str) -> Library:
        self.progress(f"{self.step}, {name}")
        self.library.misalign = self.rng.randrange(4)
        return self.library


def run(bench: Bench) -> list[str]:
    """In order: the later checks use the keys that the earlier ones leave on the bench."""
    checks: dict[str, Callable[[Bench], object]] = {
        "known answers": known_answers,
        "round trips": round_trips,
        "choice of set": choice_of_set,
        "long message": long_message,
        "bad keys": bad_keys,
        "bad ciphertexts": bad_ciphertexts,
        "RNG failure": generator_failure,
    }
    return run_checks(bench, checks)


def known_answers(bench: Bench) -> None:
    pinned = dict(zip((1, kat.ALL_ENTRIES), DIGESTS[bench.params.name], strict=True))
    longest, entries = bench.params.max_message_bytes, []
    for count, seed in enumerate(kat.seeds(bench.entries), start=1):
        bench.step = f"known answer {count}/{bench.entries}"
        # The longest message comes first, and then the lengths from 0 up.
        message, random = (seed * longest)[: (count - 2) % (longest + 1)], Drbg(seed)
        bench.pk, bench.sk = outputs_of(bench.keypair(random), "keypair")
        _send(bench, message, random)
        values = seed, bench.pk, bench.sk, bench.ct, message
        entries.append(dict(zip(FIELDS, values, strict=True)))
        if count in pinned:
            digest = kat.digest(entries, FIELDS)
            require(digest == pinned[count], f"the digest is {digest}, not {pinned[count]}")


def round_trips(bench: Bench) -> None:
    for count in range(1, bench.rounds + 1):
        bench.step = f"round trip {count}/{bench.rounds}"
        bench.pk, bench.sk = outputs_of(bench.keypair(bench.rng.randbytes), "keypair")
        for length in (0, 1, bench.params.max_message_bytes):
            _send(bench, bench.rng.randbytes(length), bench.rng.randbytes)


def choice_of_set(bench: Bench) -> None:
    library, params = bench.library, bench.params
    require(library.find_set(params.name) == params, "find_set misses the set's name")
    for name in (params.name[:-1], params.name + "0"):
        require(library.find_set(name) is None, f"find_set accepts {name}")
    for key in (bench.pk, bench.sk):
        require(library.set_of_key(key) == params, "set_of_key misses the set of a key")
        for flaw, bad in _malformed(params, key):
            require(library.set_of_key(bad) is None, f"set_of_key accepts a key {flaw}")


def long_message(bench: Bench) -> None:
    """256 bytes would pass for none, if the length were cut to a byte."""
    for length in (bench.params.max_message_bytes + 1, 256):
        result = bench.encrypt(bytes(length), bench.pk, _failing_after(0, bench.rng))
        _require_error(result, Status.TOO_LONG, f"a message of {length} bytes")


def bad_keys(bench: Bench) -> None:
    params, pk, sk = bench.params, bench.pk, bench.sk
    for flaw, key in [*_malformed(params, pk), *_blank(pk), ("that is the secret one", sk)]:
        result = bench.encrypt(b"", key, bench.rng.randbytes)
        _require_error(result, Status.BAD_KEY, f"a public key {flaw}")
    for flaw, key in [
        *_malformed(params, sk),
        *_blank(sk),
        ("that is the public one", pk),
        ("with indices out of range", sk[: len(pk)].ljust(len(sk), b"\xff")),
        ("with repeated indices", sk[: len(pk)].ljust(len(sk), b"\0")),
    ]:
        _require_error(bench.decrypt(bench.ct, key), Status.BAD_KEY, f"a secret key {flaw}")


def bad_ciphertexts(bench: Bench) -> None:
    ct = bench.ct
    for flaw, bad in (
        ("that is a byte short", ct[:-1]),
        ("that is a byte long", ct + b"\0"),
        ("with a bit flipped", flip(ct, bench.rng.randrange(8 * len(ct) - 8))),
        ("with a spare bit set", flip(ct, 8 * len(ct) - 8)),
        ("of random bytes", bench.rng.randbytes(len(ct) - 1) + b"\0"),
        ("of zeros", bytes(len(ct))),
    ):
        _require_error(bench.decrypt(bad, bench.sk), Status.BAD_CIPHERTEXT, f"a ciphertext {flaw}")


def generator_failure(bench: Bench) -> None:
    for draws in range(_KEYPAIR_DRAWS):
        result = bench.keypair(_failing_after(draws, bench.rng))
        _require_error(result, Status.NO_RANDOMNESS, f"a failure in keypair's draw {draws + 1}")
    result = bench.encrypt(b"message", bench.pk, _failing_after(0, bench.rng))
    _require_error(result, Status.NO_RANDOMNESS, "a failure in encrypt's draw")


def outputs_of(result: Result, name: str) -> list[bytes]:
    """Of a call that must succeed."""
    require(result.status == Status.OK, f"{name} returned {result.status}")
    return result.outputs


def _send(bench: Bench, message: bytes, random: Source) -> None:
    [bench.ct] = outputs_of(bench.encrypt(message, bench.pk, random), "encrypt")
    [received] = outputs_of(bench.decrypt(bench.ct, bench.sk), "decrypt")
    require(received == message, f"a message of {len(message)} bytes came back changed")


def _malformed(params: Set, key: bytes) -> Iterator[tuple[str, bytes]]:
    yield "that is a byte short", key[:-1]
    yield "that is a byte long", key + b"\0"
    for place in range(_HEADER_BYTES):
        yield f"with byte {place} changed", flip(key, 8 * place + 7)
    other = next(other for other in SETS.values() if other != params)
    yield f"with the OID of {other}", key.replace(bytes(params.oid), bytes(other.oid), 1)


def _blank(key: bytes) -> Iterator[tuple[str, bytes]]:
    for fill in (b"\0", b"\xff"):
        yield f"of {fill.hex()} bytes", fill * len(key)
        yield f"of {fill.hex()} bytes after its header", key[:_HEADER_BYTES].ljust(len(key), fill)


def _failing_after(draws: int, rng: Random) -> Source:
    """Only one draw fails, so a caller that carries on is found out."""
    calls = iter(range(draws, -1, -1))
    return lambda size: None if next(calls, None) == 0 else rng.randbytes(size)


def _require_error(result: Result, error: Status, what: str) -> None:
    require(result.status == error, f"{what} gave {result.status}, not {error.name}")
    require(not any(b"".join(result.outputs)), f"{what} left an output that is not zero")
