# SPDX-License-Identifier: MIT
"""Saber, round 3."""

from hashlib import sha3_256
from random import Random

from harness.families.bench import Bench, require
from harness.families.family import Family
from harness.families.functions import kem_functions
from harness.families.rejection import damaged, require_rejection
from harness.families.schoolbook import pack, product, reduced, unpack
from harness.project.manifest import Scheme

# `nistkat-sha256` of PQClean, and the digest of the designers' response file.
_DIGESTS = {
    "lightsaber": (
        "dc2233ae221cfabbb1db5ab1a76c93967d37de9f87a8092561f95ab28eff6061",
        "cada342810f6a9c3458946c1e9a597de2cd24d2917b1a9470134dfc69203bd3f",
    ),
    "saber": (
        "c9e2c16f41f162c607a1d5704107159e5e12713b9bb8c356b1d68b216e79096e",
        "fd4245143bb26dc0f5b5fa1dc291b1cd5db24f66d2001c28e6d1b35a5ae90067",
    ),
    "firesaber": (
        "937d9b2e139112e13d4093a6afe715deff476e4d578208b9e8e1809de43835cd",
        "6e4d64ff9e509606e893fef8ad3b23b79937b7fd1f6de475e6ae81325d440e92",
    ),
}
_N, _LOG_Q, _LOG_P, _SECRET_BITS = 256, 13, 10, 4
_REJECTION_KEY_BYTES = 32
# Each product's public operand, and the bits in a coefficient of it.
_PRODUCTS = {"matrix_vector": ("matrix", _LOG_Q), "inner_product": ("b", _LOG_P)}


def operand(scheme: Scheme, name: str, size: int, rng: Random) -> bytes:
    """s is a secret vector, and all else is bytes."""
    if name != "s":
        return rng.randbytes(size)
    end = scheme.params["SABER_MU"] // 2
    return pack(rng.choices(range(-end, end + 1), k=2 * size), _SECRET_BITS)


def rejection(bench: Bench) -> None:
    """A bad ciphertext gives SHA3-256(z || SHA3-256(ct)), where z ends the secret key."""
    key, end = bench.exchange["sk"][-_REJECTION_KEY_BYTES:], 8 * len(bench.exchange["ct"])
    second_part = bench.scheme.params["SABER_RANK"] * _N * _LOG_P
    bad = damaged(bench, (0, bench.rng.randrange(second_part), second_part, end - 1))
    require_rejection(bench, bad, lambda ct: sha3_256(key + sha3_256(ct).digest()).digest())


def products(bench: Bench) -> None:
    """Constant operands at the ends of their ranges give the largest sums that there are."""
    operands = bench.draw(FAMILY.operand)
    secret, end = unpack(operands["s"], _SECRET_BITS), bench.scheme.params["SABER_MU"] // 2
    for name, (factor, width) in _PRODUCTS.items():
        public = unpack(operands[factor], width)
        largest = [-(1 << width - 1)] * len(public), [end] * len(secret)
        for a, s in ((public, secret), largest):
            inputs = {factor: pack(a, width), "s": pack(s, _SECRET_BITS)}
            found = reduced(unpack(bench.call(name, inputs)["r"], 32), 1 << width)
            expected = [c for row in _split(a, len(s)) for c in _inner(row, s, 1 << width)]
            require(found == expected, f"{name} is wrong")


def _split(values: list[int], size: int) -> list[list[int]]:
    return [values[start : start + size] for start in range(0, len(values), size)]


def _inner(row: list[int], s: list[int], modulus: int) -> list[int]:
    pairs = zip(_split(row, _N), _split(s, _N), strict=True)
    terms = [product(a, b, modulus, {0: -1}) for a, b in pairs]
    return [sum(column) % modulus for column in zip(*terms, strict=True)]


FAMILY = Family(
    title="Saber",
    digests=_DIGESTS,
    samples=["lightsaber"],
    checks=lambda _: {"rejection": rejection, "products": products},
    tables={"Saber products": tuple(_PRODUCTS)},
    operand=operand,
    functions=lambda impl: kem_functions(impl, keypair_draws=3),
    featured=["saber"],
    unused={"*": ("products.c",)},
    spellings={"lightsaber": "LightSaber", "saber": "Saber", "firesaber": "FireSaber"},
)
