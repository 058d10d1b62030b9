# SPDX-License-Identifier: MIT
"""LAC, version v3a."""

from dataclasses import replace
from functools import reduce
from hashlib import sha256

from harness.families.bench import Bench, require
from harness.families.family import Family
from harness.families.functions import Function, kem_functions
from harness.families.rejection import damaged, flip, require_rejection
from harness.families.schoolbook import product, unpack
from harness.project.manifest import Implementation

# From the designers' reference code and from ntt-polymul's, which agree.
_DIGESTS = {
    "lac128": (
        "d7b753fe599d9b25c78079878a389f8d3283b61a0f0b4cacb07ad783d0784fca",
        "9e056fcaec05d2d9eb0034983535d9d3ef36c22399827e563f80af6e08549dca",
    ),
    "lac192": (
        "ccfa5fdd3e5baae092c761a6ca426460fcc5cf00112e776ac05d0b58cec6fcc4",
        "0d6b293a8bb2e773d72ac19de30bd11ed511a1e1b41b65d34fd17f3418c4e110",
    ),
    "lac256": (
        "9042501d6bba1abcaddd37e9228f40bf70626511ed1989eb7649f1436ce61b93",
        "ca50a513b07ec633b6cd512b8a0317d49458886c4f315e6f618445d5ef1808e5",
    ),
}
_Q = 251
_SEED_BYTES = 32
_VERDICT_BYTES = 4


def rejection(bench: Bench) -> None:
    """A bad ciphertext is hashed with the hash of the positions that begin the secret key."""
    params, ct, sk = bench.scheme.params, bench.exchange["ct"], bench.exchange["sk"]

    def digest(data: bytes) -> bytes:
        return sha256(data).digest()[: params["LAC_MESSAGE_BYTES"]]

    key, tops = digest(sk[: 4 * params["LAC_W"]]), 8 * params["LAC_N"]
    bits = (0, bench.rng.randrange(tops), tops, 8 * len(ct) - 1)
    require_rejection(bench, damaged(bench, bits), lambda bad: digest(key + bad))


def kernels(bench: Bench) -> None:
    operands = bench.draw(FAMILY.operand)
    operands |= bench.call("draw_small", operands)
    n, bits = bench.scheme.params["LAC_N"], unpack(operands["s"], 1, signed=False)
    s = [nonzero - 2 * minus for nonzero, minus in zip(bits[:n], bits[n:], strict=True)]
    weights = [s.count(1), s.count(-1), s.count(-2)]
    require(weights == [bench.scheme.params["LAC_W"]] * 2 + [0], "draw_small is wrong")

    expected = bytes(product(list(operands["a"]), s, _Q, {0: -1}))
    require(bench.call("mul_small", operands)["r"] == expected, "mul_small is wrong")


def error_correction(bench: Bench) -> None:
    """Honest ciphertexts carry next to no errors, so the other checks hardly try the decoder."""
    params = bench.scheme.params
    message = bench.rng.randbytes(params["LAC_MESSAGE_BYTES"])
    codeword = bench.call("bch_encode", {"message": message})["codeword"]
    for count in (0, 1, params["LAC_ERRORS"]):
        received = reduce(flip, bench.rng.sample(range(8 * len(codeword)), count), codeword)
        corrected = bench.call("bch_decode", {"codeword": received})["corrected"]
        require(corrected == message, f"bch_decode is wrong with {count} of the bits flipped")


def functions(impl: Implementation) -> list[Function]:
    """The seed in the public key is public, and so is whether a shuffle needs another pass."""
    kem = kem_functions(impl, keypair_draws=1)
    return [replace(function, declassifies=(_SEED_BYTES, _VERDICT_BYTES)) for function in kem]


FAMILY = Family(
    title="LAC",
    digests=_DIGESTS,
    samples=["lac128"],
    checks=lambda _: {"rejection": rejection, "kernels": kernels, "BCH code": error_correction},
    tables={
        "LAC product": ("mul_small",),
        "What constant time costs LAC": ("draw_small", "bch_encode", "bch_decode"),
    },
    functions=functions,
    featured=["lac128"],
)
