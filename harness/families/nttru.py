# SPDX-License-Identifier: MIT
"""NTTRU, by Lyubashevsky and Seiler."""

from dataclasses import replace
from hashlib import sha512
from random import Random

from harness.families.bench import Bench, require
from harness.families.family import Family
from harness.families.functions import Buffer, Function, kem_functions
from harness.families.rejection import damaged, require_rejection
from harness.families.schoolbook import pack, product, reduced, unpack
from harness.project.manifest import Implementation, Scheme

# From the authors' reference code. There is no official response file.
_DIGESTS = {
    "nttru": (
        "bf62c282fccd4f0b9da2e17ea64633ecffd201c736f70ac3845428d9e47b0f25",
        "bfcc8773c23d52fb9020f16284bb7288b90292e6e0e8ff7973bb0b9350949091",
    ),
}
_N, _Q, _R = 768, 7681, 1 << 16
_VERDICT_BYTES = 4
_LARGEST = {"t": 4, "a": _Q // 2, "b": _Q // 2}  # t is plain, and the others are transformed


def operand(_scheme: Scheme, name: str, size: int, rng: Random) -> bytes:
    if end := _LARGEST.get(name):
        return pack(rng.choices(range(-end, end + 1), k=_N), 16)
    return rng.randbytes(size)


def rejection(bench: Bench) -> None:
    end = 8 * len(bench.exchange["ct"])
    ciphertexts, sk = damaged(bench, (0, bench.rng.randrange(end), end - 1)), bench.exchange["sk"]
    require_rejection(bench, ciphertexts, lambda ct: sha512(sk + ct).digest()[:32], result=-1)


def kernels(bench: Bench) -> None:
    """Transformed values are an implementation's own, so they are judged after the way back."""

    def multiply(a: bytes, b: bytes) -> list[int]:
        r = bench.call("mul_transformed", {"a": a, "b": b})["r"]
        return reduced(unpack(bench.call("inverse_ntt", {"a": r})["r"], 16), _Q)

    s, t = (operand(bench.scheme, "t", 2 * _N, bench.rng) for _ in range(2))
    a, b = (bench.call("ntt", {"t": plain})["r"] for plain in (s, t))
    right = multiply(a, b) == product(unpack(s, 16), unpack(t, 16), _Q, {0: -1, _N // 2: 1})
    require(right, "ntt, mul_transformed or inverse_ntt is wrong")

    inversion, zero = (bench.call("invert_transformed", {"a": x}) for x in (a, bytes(len(a))))
    require(all(zero["singular"]), "invert_transformed finds an inverse of 0")
    right = multiply(a, inversion["r"]) == [_R**2 % _Q] + [0] * (_N - 1)
    require(right and not any(inversion["singular"]), "invert_transformed is wrong")


def internals(impl: Implementation) -> list[Function]:
    """The kernels of ring.h, whose instructions are counted on AArch64."""
    r, a, b = (Buffer(name, 2 * _N, secret=True, aligned=True) for name in "rab")
    shapes = {
        "ntt": (r,),
        "inverse_ntt": (r,),
        "mul_transformed": (a, b),
        "invert_transformed": (a,),
    }
    return [
        Function(name, f"ntru_m4_{impl.prefix}_{name}", (r,), inputs, is_void=True)
        for name, inputs in shapes.items()
    ]


def functions(impl: Implementation) -> list[Function]:
    """The specification makes public whether f was discarded, and whether ct was rejected."""
    derand, keypair, *encs, dec = kem_functions(impl, keypair_draws=1)
    return [
        replace(derand, declassifies=(_VERDICT_BYTES,)),
        replace(keypair, declassifies=(_VERDICT_BYTES,), redraws=True),
        *encs,
        replace(dec, declassifies=(_VERDICT_BYTES,), reveals_result=True),
    ]


FAMILY = Family(
    title="NTTRU",
    digests=_DIGESTS,
    samples=["nttru"],
    checks=lambda _: {"rejection": rejection, "kernels": kernels},
    tables={"NTTRU kernels": ("ntt", "inverse_ntt", "mul_transformed", "invert_transformed")},
    operand=operand,
    functions=functions,
    internals=internals,
)
