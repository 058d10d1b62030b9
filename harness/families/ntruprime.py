# SPDX-License-Identifier: MIT
"""NTRU Prime, round 3: Streamlined NTRU Prime and NTRU LPRime."""

from dataclasses import replace
from hashlib import sha512
from random import Random

from harness.families.bench import Bench, Check, require
from harness.families.family import Family
from harness.families.functions import Function, Source, kem_functions
from harness.families.rejection import damaged, require_rejection
from harness.families.schoolbook import pack, product, unpack
from harness.project.manifest import Implementation, Scheme

# With one call of randombytes for each polynomial, as in PQClean and liboqs. The first of each pair
# is PQClean's `nistkat-sha256`. The second is liboqs's `all` for sntrup761; for the other sets it
# comes from the designers' code and from PQClean's, which agree.
_DIGESTS = {
    "sntrup653": (
        "0d8643f1c81a20f4de836542224c49f01a3d4498d612f98577d76710896ed7fc",
        "7b2c3debcbc76d47cdabaf55b51ca517304fdbba3aea90b50b84f56ca8d8a5a4",
    ),
    "sntrup761": (
        "afc42c3a5b10f4ef69654250097ebda9b9564570f4086744b24a6daf2bd1f89a",
        "36e1e53d4e6e295e8fb804449958ad9a3719aa350e91933c65791b9117382d57",
    ),
    "sntrup857": (
        "8e58185a923122f15522eba1626f7f01f5bd5aa4503c1245df88f0e31a22d967",
        "40fe677ac87f2f828582c2113fa32aaa6bbfb156eb191ecd8763796da727cb26",
    ),
    "ntrulpr653": (
        "1b24f14e46c7a2fe7d3b5b1d15f5d901311e1a94d64d35ee2e17a6deb7a75d61",
        "d3fe87933714ab0ee6debc2130e6241285836e9a281e24c77ca0d15d6f0fdeb4",
    ),
    "ntrulpr761": (
        "06aa733e296035f1f171c4f48d1700571979cb0ccb27a4c0479c3ca32684797f",
        "a692bb9abfb3697eb41ba3f1a1495820730529afe4353e9baff5b2cf86f9cd06",
    ),
    "ntrulpr857": (
        "b5816d6156b856a42b9152322b23aca53db17c67c8b30ba660e1ff6d389d2608",
        "8b7115108a27c4af8e1c60140dc8bbb5547663d98067a6a82b362e21c554eb42",
    ),
}
_HASH_BYTES = _SEED_BYTES = 32
_VERDICT_BYTES = 4
_CANDIDATES = 8  # for an invertible operand; at worst one in 27 is not
_REJECTED, _INPUT = 0, 3  # the first bytes of two hashes


def operand(scheme: Scheme, name: str, size: int, rng: Random) -> bytes:
    """a is a polynomial mod q, t and u are ternary ones, and all else is bytes. Coins for a key
    begin with a g that is discarded, since chance would leave that path untried."""
    if name == "key_coins" and not scheme.params["PRIME_LPR"]:
        start = _zero_candidate(scheme, rng)
        return start + rng.randbytes(size - len(start))
    if name not in ("a", "t", "u"):
        return rng.randbytes(size)
    width, bound = (16, scheme.params["PRIME_Q"] // 2) if name == "a" else (8, 1)
    return pack(rng.choices(range(-bound, bound + 1), k=scheme.params["PRIME_P"]), width, size)


def _zero_candidate(scheme: Scheme, rng: Random) -> bytes:
    """Words whose low 30 bits lie in the middle third of their range, and so give g = 0."""
    return b"".join(rng.randbytes(3) + b"\x20" for _ in range(scheme.params["PRIME_P"]))


def word_by_word(scheme: Scheme, generator: Source) -> Source:
    """The designers' code calls randombytes for each word of a polynomial."""
    p = scheme.params["PRIME_P"]
    return lambda size: b"".join(
        generator(n) or b"" for n in ([4] * p if size == 4 * p else [size])
    )


def checks(scheme: Scheme) -> dict[str, Check]:
    both: dict[str, Check] = {"rejection": rejection, "kernels": kernels}
    return both if scheme.params["PRIME_LPR"] else both | {"singular g": singular_g}


def singular_g(bench: Bench) -> None:
    """A candidate with no inverse is discarded, and leaves no mark on the key."""
    first = [_zero_candidate(bench.scheme, bench.rng)]
    generator = bench.generator(bench.answer["seed"])
    keys = bench.call("keypair", {}, lambda size: first.pop() if first else generator(size))
    require(keys.items() <= bench.answer.items(), "the key is not that of the next candidate")


def rejection(bench: Bench) -> None:
    """A bad ciphertext is hashed with rho, which lies before the hash that ends the secret key."""
    params, ct = bench.scheme.params, bench.exchange["ct"]
    before_hash = bench.exchange["sk"][:-_HASH_BYTES]
    if params["PRIME_LPR"]:
        key = before_hash[-_HASH_BYTES:]
    else:
        key = _hash(_INPUT, before_hash[-((params["PRIME_P"] + 3) // 4) :])
    confirmation = 8 * (len(ct) - _HASH_BYTES)
    bits = (0, bench.rng.randrange(confirmation), confirmation - 1, 8 * len(ct) - 1)
    require_rejection(bench, damaged(bench, bits), lambda bad: _hash(_REJECTED, key + bad))


def kernels(bench: Bench) -> None:
    p, q = bench.scheme.params["PRIME_P"], bench.scheme.params["PRIME_Q"]
    operands = bench.draw(FAMILY.operand)
    one = [1] + [0] * (p - 1)

    def read(data: bytes, modulus: int) -> list[int]:
        return unpack(data, 8 if modulus == 3 else 16, p)

    def result(name: str, modulus: int) -> list[int]:
        return read(bench.call(name, operands)["r"], modulus)

    def expect(name: str, factor: list[int], times_t: list[int], modulus: int) -> None:
        found = product(factor, read(operands["t"], 3), modulus, {0: 1, 1: 1})
        centred = [value - modulus if value > modulus // 2 else value for value in found]
        require(centred == times_t, f"{name} is wrong")

    expect("mul_small", read(operands["a"], q), result("mul_small", q), q)
    if not bench.scheme.params["PRIME_LPR"]:
        expect("invert_triple", [3 * value for value in result("invert_triple", q)], one, q)
        expect("mul_mod3", read(operands["u"], 3), result("mul_mod3", 3), 3)
        for _ in range(_CANDIDATES):
            inversion = bench.call("invert_mod3", operands)
            if not any(inversion["singular"]):
                break
            operands["t"] = operand(bench.scheme, "t", len(operands["t"]), bench.rng)
        require(not any(inversion["singular"]), "invert_mod3 finds no inverse of anything")
        expect("invert_mod3", read(inversion["r"], 3), one, 3)


def _hash(first: int, data: bytes) -> bytes:
    return sha512(bytes([first]) + data).digest()[:_HASH_BYTES]


def functions(impl: Implementation) -> list[Function]:
    """The specification makes public LPRime's seed, and whether a candidate for g was discarded."""
    kem = kem_functions(impl, keypair_draws=3)
    if impl.scheme.params["PRIME_LPR"]:
        return [replace(function, declassifies=(_SEED_BYTES,)) for function in kem]
    derand, keypair, *others = kem
    return [
        replace(derand, declassifies=(_VERDICT_BYTES,)),
        replace(keypair, declassifies=(_VERDICT_BYTES,), redraws=True),
        *others,
    ]


FAMILY = Family(
    title="NTRU Prime",
    digests=_DIGESTS,
    samples=["sntrup653", "ntrulpr653"],
    checks=checks,
    tables={"NTRU Prime kernels": ("mul_small", "invert_triple", "mul_mod3", "invert_mod3")},
    operand=operand,
    functions=functions,
    featured=["sntrup761", "ntrulpr761"],
    unused={
        "sntrup*": ("lprime.c", "aes256_*"),
        "ntrulpr*": ("streamlined.c", "invert_*", "*_mod3.*", "jump.S"),
    },
    response_header="# kem/{}",
    other_convention=word_by_word,
)
