"""NTTRU, by Lyubashevsky and Seiler."""

from dataclasses import replace
from hashlib import sha512
from random import Random

import numpy as np
from numpy.typing import NDArray

from harness.families.bench import Bench, require
from harness.families.family import Family
from harness.families.functions import Function, kem_functions
from harness.families.rejection import damaged, require_rejection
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

Polynomial = NDArray[np.int64]


def operand(_scheme: Scheme, name: str, size: int, rng: Random) -> bytes:
    if end := _LARGEST.get(name):
        return np.array(rng.choices(range(-end, end + 1), k=_N), "<i2").tobytes()
    return rng.randbytes(size)


def rejection(bench: Bench) -> None:
    end = 8 * len(bench.exchange["ct"])
    ciphertexts, sk = damaged(bench, (0, bench.rng.randrange(end), end - 1)), bench.exchange["sk"]
    require_rejection(bench, ciphertexts, lambda ct: sha512(sk + ct).digest()[:32], result=-1)


def kernels(bench: Bench) -> None:
    """Transformed values are an implementation's own, so they are judged after the way back."""

    def product(a: bytes, b: bytes) -> Polynomial:
        r = bench.call("mul_transformed", {"a": a, "b": b})["r"]
        return _read(bench.call("inverse_ntt", {"a": r})["r"])

    s, t = (operand(bench.scheme, "t", 2 * _N, bench.rng) for _ in range(2))
    a, b = (bench.call("ntt", {"t": plain})["r"] for plain in (s, t))
    right = np.array_equal(product(a, b), _product(_read(s), _read(t)))
    require(right, "ntt, mul_transformed or inverse_ntt is wrong")

    inversion, zero = (bench.call("invert_transformed", {"a": x}) for x in (a, bytes(len(a))))
    require(all(zero["singular"]), "invert_transformed finds an inverse of 0")
    right = np.array_equal(product(a, inversion["r"]), np.pad([_R**2 % _Q], (0, _N - 1)))
    require(right and not any(inversion["singular"]), "invert_transformed is wrong")


def _read(data: bytes) -> Polynomial:
    return np.frombuffer(data, "<i2").astype(np.int64) % _Q


def _product(a: Polynomial, b: Polynomial) -> Polynomial:
    """With y = x^384, y^2 is y - 1 and y^3 is -1."""
    y0, y1, y2, y3 = np.split(np.append(np.convolve(a, b), 0), 4)
    folded: Polynomial = np.append(y0 - y2 - y3, y1 + y2) % _Q
    return folded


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
)
