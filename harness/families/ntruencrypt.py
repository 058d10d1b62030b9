# SPDX-License-Identifier: MIT
"""NTRUEncrypt, EESS #1 v3.1. Its sets and error codes are read from the library's sources."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from random import Random
from typing import Any

from harness.families.bench import Bench, Groups, require
from harness.families.family import Bare, Family
from harness.families.functions import WORD, Buffer, Function, Result, Source, Values
from harness.families.rejection import flip
from harness.families.schoolbook import pack, reduced, unpack
from harness.project import ROOT, HarnessError
from harness.project.manifest import Implementation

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
PREFIX = "ntru_m4_ees_"

_HEADER_BYTES = 5  # of a key
_LOG_Q, _PAD = 11, 7  # The second counts the coefficients that follow a polynomial in memory.
_AGAIN = b"\1"  # the verdict that repeats a step
_LENGTH_TRITS = (170, 171)  # They carry the top bits of a message's length.
_SPARE_BATCHES = 40  # The draws for g fill this many more or fewer, at ten standard deviations.
_HEADER = (ROOT / "include" / "ntru_m4_encrypt.h").read_text()
_SOURCE = (ROOT / "families" / "ntruencrypt" / "sets.c").read_text()


def _error(name: str) -> int:
    return int(re.findall(rf"NTRU_M4_EES_{name} = (-\d+)", _HEADER)[0])


class Status(IntEnum):
    OK = 0
    NO_RANDOMNESS = _error("NO_RANDOMNESS")
    NO_SET = _error("NO_SET")
    BAD_KEY = _error("BAD_KEY")
    TOO_LONG = _error("TOO_LONG")
    BAD_CIPHERTEXT = _error("BAD_CIPHERTEXT")


@dataclass(frozen=True, repr=False)
class Set:
    """An ntru_m4_ees_set."""

    name: str
    public_key_bytes: int
    secret_key_bytes: int
    ciphertext_bytes: int
    max_message_bytes: int
    n: int
    oid: tuple[int, ...]
    weights: tuple[int, ...]
    g_weight: int
    least_weight: int
    draw_bits: int
    index_bits: int
    strength_bytes: int
    index_draws: int
    mask_draws: int

    def __repr__(self) -> str:
        return self.name

    @property
    def symbol(self) -> str:
        return f"{self.name}_set"

    @property
    def index_count(self) -> int:
        """Of a polynomial in product form."""
        return 2 * sum(self.weights)


def _value(text: str) -> Any:
    if text.startswith("{"):
        return tuple(int(word, 0) for word in text.strip("{}").split(","))
    if text.startswith('"'):
        return text.strip('"')
    return int(text if text.isdecimal() else re.findall(rf"#define {text} (\d+)", _HEADER)[0])


SETS = {
    name: Set(**{field: _value(text) for field, text in re.findall(r"\.(\w+) = (.+),", body)})
    for name, body in re.findall(r"const ees_set (\w+)_set = \{(.*?)\n\};", _SOURCE, re.DOTALL)
}


def functions(impl: Implementation) -> list[Function]:
    """Each may declassify one byte, as `reveal` in verdict.h does."""
    params = SETS[impl.scheme.name]
    pk = Buffer("pk", params.public_key_bytes, secret=False, header=_HEADER_BYTES)
    sk = Buffer("sk", params.secret_key_bytes, secret=True, header=_HEADER_BYTES, public=pk.size)
    ct = Buffer("ct", params.ciphertext_bytes, secret=False)
    message, plaintext = (Buffer(n, params.max_message_bytes, True) for n in ("msg", "plaintext"))
    length = Buffer("length", WORD, secret=True, aligned=True)

    def public(name: str, outputs: tuple[Buffer, ...], *inputs: Buffer | None) -> Function:
        """A length follows each input. None stands for NULL."""
        terms: list[str | int] = [f"&{params.symbol}", *(buffer.name for buffer in outputs)]
        for buffer in inputs:
            terms += [buffer.name, f"len({buffer.name})"] if buffer else [0, 0]
        symbol, given = PREFIX + name.split()[0], tuple(filter(None, inputs))
        return Function(name, symbol, outputs, given, declassifies=(1,), signature=tuple(terms))

    return [
        replace(public("keypair", (pk, sk)), draws=2, redraws=True),
        replace(public("encrypt of nothing", (ct,), None, pk), draws=1, redraws=True),
        replace(public("encrypt", (ct,), message, pk), draws=1, redraws=True),
        replace(public("decrypt", (plaintext, length), ct, sk), reveals_result=True),
    ]


def internals(impl: Implementation) -> list[Function]:
    """The two ways to a set, a whole product, and its convolutions, of which the last adds."""
    params = SETS[impl.scheme.name]
    r, a = (Buffer(name, 2 * (params.n + _PAD), secret=True, aligned=True) for name in "ra")
    text, places = Buffer("text", 0, secret=False), Buffer("places", 0, secret=True, aligned=True)

    def internal(name: str, outputs: Any, inputs: Any, *terms: str | int, **rest: Any) -> Function:
        return Function(name, PREFIX + name.split()[0], outputs, inputs, signature=terms, **rest)

    whole = f"&{params.symbol}", "r", "a", "text", "places"
    return [
        internal("find_set", (), (text,), finds=params.symbol),
        internal("set_of_key", (), (text,), "text", "len(text)", finds=params.symbol),
        internal("multiply", (r, a), (text, places), *whole, is_void=True),
        *(
            internal(
                f"convolve {i}", (r, a), (r, a, places), "r", "a", "places", w, params.n, i == 2
            )
            for i, w in enumerate(params.weights)
        ),
    ]


# What test.py demands. The later checks use the keys that the earlier ones leave on the bench.


def answer(bench: Bench, count: int, seed: bytes, random: Source) -> Values:
    """The longest message comes first, and then the lengths from 0 up."""
    longest = SETS[bench.scheme.name].max_message_bytes
    bench.exchange = bench.call("keypair", {}, random)
    _send(bench, (seed * longest)[: (count - 1) % (longest + 1)], random)
    return {name: bench.exchange.get(name, seed) for name in FIELDS}


def round_trips(bench: Bench) -> None:
    for count in range(1, bench.rounds + 1):
        bench.step = f"round trip {count}/{bench.rounds}"
        bench.exchange = bench.call("keypair", {}, bench.rng.randbytes)
        for length in (0, 1, SETS[bench.scheme.name].max_message_bytes):
            _send(bench, bench.rng.randbytes(length), bench.rng.randbytes)


def choice_of_set(bench: Bench) -> None:
    def finds(function: str, text: bytes) -> int:
        return bench.attempt(function, {"text": text}).returned

    name = bench.scheme.name
    require(finds("find_set", f"{name}\0".encode()) == 1, "find_set misses the set's name")
    for other in (name[:-1], name + "0"):
        require(not finds("find_set", f"{other}\0".encode()), f"find_set accepts {other}")
    for key in (bench.exchange["pk"], bench.exchange["sk"]):
        require(finds("set_of_key", key) == 1, "set_of_key misses the set of a key")
        for flaw, bad in _malformed(SETS[name], key):
            require(not finds("set_of_key", bad), f"set_of_key accepts a key {flaw}")


def long_message(bench: Bench) -> None:
    """The later lengths would pass for 0, if they were cut to one byte or two."""
    is_wide = bench.device.operations["decrypt"].outputs["length"] > 2
    for length in (SETS[bench.scheme.name].max_message_bytes + 1, 256, *[1 << 16] * is_wide):
        result = bench.attempt("encrypt", bench.exchange | {"msg": bytes(length)}, lambda _: None)
        _expect(Status.TOO_LONG, f"a message of {length} bytes", result)


def bad_keys(bench: Bench) -> None:
    params, pk, sk = SETS[bench.scheme.name], bench.exchange["pk"], bench.exchange["sk"]
    for flaw, key in [*_malformed(params, pk), *_blank(pk), ("that is the secret one", sk)]:
        result = bench.attempt("encrypt", {"msg": b"", "pk": key}, bench.rng.randbytes)
        _expect(Status.BAD_KEY, f"a public key {flaw}", result)
    flawed = [*_malformed(params, sk), *_blank(sk), *_bad_indices(pk, sk)]
    for flaw, key in [*flawed, ("that is the public one", pk), ("that is cut", sk[: len(pk)])]:
        _expect(Status.BAD_KEY, f"a secret key {flaw}", _decrypt(bench, bench.exchange["ct"], key))


def bad_ciphertexts(bench: Bench) -> None:
    ct = bench.exchange["ct"]
    flipped = "with a bit flipped", flip(ct, bench.rng.randrange(8 * len(ct) - 8))
    for flaw, bad in (*_resized(ct), flipped, *_unlike(ct, bench.rng)):
        result = _decrypt(bench, bad, bench.exchange["sk"])
        _expect(Status.BAD_CIPHERTEXT, f"a ciphertext {flaw}", result)


def generator_failure(bench: Bench) -> None:
    """Only one draw fails, so a caller that carries on is found out."""
    for name, draw in (("keypair", 1), ("keypair", 2), ("encrypt", 1)):
        result = bench.attempt(name, bench.exchange, bench.failing_at(draw))
        _expect(Status.NO_RANDOMNESS, f"a failure in {name}'s draw {draw}", result)


def _expect(status: Status, what: str, result: Result) -> Result:
    require(result.returned == status, f"{what} gave {result.returned}, not {status.name}")
    is_clean = status == Status.OK or not any(b"".join(result.outputs.values()))
    require(is_clean, f"{what} left an output that is not zero")
    return result


def _decrypt(bench: Bench, ct: bytes, sk: bytes) -> Result:
    """Its one output is the message. The length must be in range, and zeros must follow."""

    def no_randomness(size: int) -> bytes:
        raise HarnessError(f"decrypt asked for {size} random bytes")

    result = bench.attempt("decrypt", {"ct": ct, "sk": sk}, no_randomness)
    text, length = result.outputs["plaintext"], int.from_bytes(result.outputs["length"], "little")
    is_padded = length <= len(text) and not any(text[length:])
    require(is_padded, f"decrypt gave a length of {length}, and no zeros after that")
    return replace(result, outputs={"msg": text[:length]})


def _send(bench: Bench, message: bytes, random: Source) -> Result:
    """Returns the decryption."""
    bench.exchange["msg"] = message
    bench.exchange |= bench.call("encrypt", bench.exchange, random)
    received = _decrypt(bench, bench.exchange["ct"], bench.exchange["sk"])
    is_same = _expect(Status.OK, "decrypt", received).outputs["msg"] == message
    require(is_same, f"a message of {len(message)} bytes came back changed")
    return received


def _resized(data: bytes) -> Iterator[tuple[str, bytes]]:
    yield "that is a byte short", data[:-1]
    yield "that is a byte long", data + b"\0"
    yield from ((f"of {size} bytes", data[:size]) for size in (0, 1, _HEADER_BYTES))


def _malformed(params: Set, key: bytes) -> Iterator[tuple[str, bytes]]:
    yield from _resized(key)
    for place in range(_HEADER_BYTES):
        yield f"with byte {place} changed", flip(key, 8 * place + 7)
    other = next(other for other in SETS.values() if other != params)
    yield f"with the OID of {other}", key.replace(bytes(params.oid), bytes(other.oid), 1)


def _blank(key: bytes) -> Iterator[tuple[str, bytes]]:
    for fill in (b"\0", b"\xff"):
        yield f"of {fill.hex()} bytes", fill * len(key)
        yield f"of {fill.hex()} bytes after its header", key[:_HEADER_BYTES].ljust(len(key), fill)


def _bad_indices(pk: bytes, sk: bytes) -> Iterator[tuple[str, bytes]]:
    yield "with indices out of range", sk[: len(pk)].ljust(len(sk), b"\xff")
    yield "with repeated indices", sk[: len(pk)].ljust(len(sk), b"\0")


def _unlike(ct: bytes, rng: Random) -> Iterator[tuple[str, bytes]]:
    yield "with a spare bit set", flip(ct, 8 * len(ct) - 8)
    yield "of random bytes", rng.randbytes(len(ct) - 1) + b"\0"
    yield "of zeros", bytes(len(ct))  # whose trits are unbalanced
    yield "of ones", b"\xff" * len(ct)


# What speed.py measures.


def workload(bench: Bench) -> dict[str, Result]:
    """The longest message, with a salt that is kept: a second, though rare, doubles the time."""
    message = bench.rng.randbytes(SETS[bench.scheme.name].max_message_bytes)
    keys = _expect(Status.OK, "keypair", bench.attempt("keypair", {}, bench.rng.randbytes))
    inputs, failed = keys.outputs | {"msg": message}, Status.NO_RANDOMNESS
    while (sent := bench.attempt("encrypt", inputs, bench.failing_at(2))).returned == failed:
        pass
    received = _decrypt(bench, _expect(Status.OK, "encrypt", sent).outputs["ct"], inputs["sk"])
    require(received.outputs == {"msg": message}, "the message came back changed")
    return {"keypair": keys, "encrypt": sent, "decrypt": received}


def product_times(bench: Bench) -> dict[str, int]:
    """The three convolutions, and the function that makes them. Their products must agree."""
    params, q = SETS[bench.scheme.name], 1 << _LOG_Q
    dense = [bench.rng.randrange(q) for _ in range(params.n)]
    places = [pack(bench.rng.sample(range(params.n), 2 * w), 16) for w in params.weights]
    a = pack(dense + [0] * _PAD, 16)
    first = bench.attempt("convolve 0", {"r": a, "a": a, "places": places[0]})
    second = bench.attempt("convolve 1", {"r": a, "a": first.outputs["r"], "places": places[1]})
    third = bench.attempt("convolve 2", {"r": second.outputs["r"], "a": a, "places": places[2]})

    bits = "".join(f"{value:0{_LOG_Q}b}" for value in dense).ljust(8 * params.ciphertext_bytes, "0")
    packed = int(bits, 2).to_bytes(params.ciphertext_bytes, "big")
    whole = bench.attempt("multiply", {"text": packed, "places": b"".join(places)})
    parts, product = (reduced(unpack(r.outputs["r"], 16, params.n), q) for r in (third, whole))
    require(parts == product, "the three convolutions do not give the library's product")
    return {"product": first.cycles + second.cycles + third.cycles, "with unpacking": whole.cycles}


# What the audit compares.


def extremes(bench: Bench) -> Groups:
    """More draws than g needs change nothing, so every key can take the same, longer path."""
    first = bench.attempt("keypair", {}, bench.rng.randbytes)
    *before, last = first.call.declassified
    longer = [*before, *[_AGAIN] * _SPARE_BATCHES, last]
    runs = {f"key {n}": bench.attempt("keypair", {}, bench.rng.randbytes, longer) for n in (1, 2)}
    keys = [_expect(Status.OK, "keypair", run).outputs for run in (first, *runs.values())]
    return {"keypair": runs, **_encryptions(bench, keys), "decrypt": _decryptions(bench, keys)}


def _encryptions(bench: Bench, keys: Sequence[Values]) -> Groups:
    random, longest = bench.rng.randbytes, SETS[bench.scheme.name].max_message_bytes
    *before, last = usual = bench.attempt("encrypt of nothing", keys[0], random).call.declassified
    groups = Groups()
    for title, size, verdicts in (
        ("encrypt", 0, usual),
        (f"encrypt of {longest} bytes", longest, usual),
        ("encrypt with a second salt", 1, [*before, _AGAIN, *before, last]),
    ):
        messages = {"zeros": bytes(size), "ones": b"\xff" * size, "noise": random(size)}
        for (name, message), key in zip(messages.items(), keys, strict=True):
            result = bench.attempt("encrypt", key | {"msg": message}, random, verdicts)
            groups.setdefault(title, {})[name] = _expect(Status.OK, title, result)
    return groups


def _decryptions(bench: Bench, keys: Sequence[Values]) -> dict[str, Result]:
    """No verdict is forced: the path must be the same as it is."""
    params, rng, runs = SETS[bench.scheme.name], bench.rng, dict[str, Result]()
    longest = params.max_message_bytes
    for size, key in zip((longest, 0, rng.randrange(1, longest)), keys, strict=True):
        bench.exchange = dict(key)
        runs[f"a message of {size} bytes"] = _send(bench, rng.randbytes(size), rng.randbytes)
    pk, sk, ct = (bench.exchange[name] for name in ("pk", "sk", "ct"))

    def refuse(name: str, status: Status, ct: bytes, sk: bytes) -> None:
        runs[name] = _expect(status, f"decrypt of {name}", _decrypt(bench, ct, sk))

    for flaw, bad in (*_unlike(ct, rng), *_nudged(ct, params.n)):
        refuse(f"a ciphertext {flaw}", Status.BAD_CIPHERTEXT, bad, sk)
    refuse("another key's ciphertext", Status.BAD_CIPHERTEXT, ct, keys[0]["sk"])
    for flaw, bad in _bad_indices(pk, sk):
        refuse(f"a key {flaw}", Status.BAD_KEY, ct, bad)
    return runs


def _nudged(ct: bytes, n: int) -> Iterator[tuple[str, bytes]]:
    """Unless a trit wraps around, the mask stays, and one trit of the padded message changes: in
    the salt, the length, the padding, or the one that has no pair."""
    value = int.from_bytes(ct, "big")
    for index in (0, *_LENGTH_TRITS, n - 2, n - 1):
        old = value >> (shift := 8 * len(ct) - _LOG_Q * (index + 1))
        for change in (1, -1):
            new = value ^ (old ^ old + change) % (1 << _LOG_Q) << shift
            yield f"with {change:+} at coefficient {index}", new.to_bytes(len(ct), "big")


def convolutions(bench: Bench) -> Groups:
    params, groups = SETS[bench.scheme.name], Groups()
    n, size = params.n, 2 * (params.n + _PAD)
    dense = {"zeros": bytes(size), "ones": b"\xff" * size, "noise": bench.rng.randbytes(size)}
    for number, count in enumerate(2 * weight for weight in params.weights):
        lists: dict[str, Sequence[int]] = {
            "first": [0] * count,
            "last": [n - 1] * count,
            "lowest": range(count),
            "highest": range(n - count, n),
            "random": bench.rng.sample(range(n), count),
        }
        name = f"convolve {number}"
        groups[name] = {
            f"{fill} at the {which} places": bench.attempt(
                name, {"r": data, "a": data, "places": pack(places, 16)}
            )
            for fill, data in dense.items()
            for which, places in lists.items()
        }
    return groups


_WITHOUT_KEYPAIR = [PREFIX + name for name in ("sets", "encrypt", "decrypt")]
FAMILY = Family(
    title="NTRUEncrypt",
    digests=DIGESTS,
    samples=["ees443ep1"],
    checks=lambda _: {
        "round trips": round_trips,
        "choice of set": choice_of_set,
        "long message": long_message,
        "bad keys": bad_keys,
        "bad ciphertexts": bad_ciphertexts,
        "RNG failure": generator_failure,
    },
    functions=functions,
    internals=internals,
    bare=Bare(
        answer=answer,
        workload=workload,
        kernel_times=product_times,
        footprints={"no keypair": _WITHOUT_KEYPAIR, "all": [*_WITHOUT_KEYPAIR, PREFIX + "keypair"]},
        extremes=extremes,
        kernel_extremes=convolutions,
    ),
)
