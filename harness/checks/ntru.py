"""Checks that need to know NTRU."""

from collections.abc import Iterator
from hashlib import sha3_256

import numpy as np

from harness.checks.bench import Bench, require
from harness.operands import draw

_REJECTION_KEY_BYTES = 32


def rejection(bench: Bench) -> None:
    """A bad ciphertext gives SHA3-256(s || ct), where s ends the secret key."""
    sk = bench.exchange["sk"]
    for flaw, ct in _bad_ciphertexts(bench):
        secret = bench.call("dec", {"ct": ct, "sk": sk})["ss"]
        expected = sha3_256(sk[-_REJECTION_KEY_BYTES:] + ct).digest()
        require(secret == expected, f"a ciphertext {flaw} did not give the rejection secret")


def dpke(bench: Bench) -> None:
    operands = draw(bench.device, bench.rng)
    keys = bench.call("dpke_keypair", operands)
    message = bench.call("dpke_sample", draw(bench.device, bench.rng))
    ct = bench.call("dpke_enc", keys | message)["ct"]
    require(bench.call("dpke_dec", keys | {"ct": ct}) == message, "the message did not come back")
    refusal = bench.attempt("dpke_dec", keys | {"ct": _flip(ct, 0)})
    require(refusal.returned != 0, "dpke_dec accepted a bad ciphertext")
    require(not any(refusal.outputs["rm"]), "dpke_dec refused a ciphertext but left a message")


def products(bench: Bench) -> None:
    n, q = bench.scheme.params["NTRU_N"], 1 << bench.scheme.params["NTRU_LOG_Q"]
    operands = draw(bench.device, bench.rng)
    a = np.frombuffer(operands["a"], "<u2", n).astype(np.int64)
    for name, factor, dtype in (("poly_mul", "b", "<u2"), ("poly_mul_ternary", "t", "i1")):
        linear = np.convolve(a, np.frombuffer(operands[factor], dtype, n))
        cyclic = linear[:n] + np.append(linear[n:], 0)
        product = np.frombuffer(bench.call(name, operands)["r"], "<u2", n)
        require(np.array_equal(product % q, cyclic % q), f"{name} is wrong")


def _bad_ciphertexts(bench: Bench) -> Iterator[tuple[str, bytes]]:
    params, ct = bench.scheme.params, bench.exchange["ct"]
    data_bits = params["NTRU_LOG_Q"] * (params["NTRU_N"] - 1)
    # In HRSS, a low bit of one of the last coefficients can lead to another valid ciphertext.
    for bit in (0, bench.rng.randrange(data_bits // 2), data_bits - 1):
        yield f"with bit {bit} flipped", _flip(ct, bit)
    for bit in range(data_bits, 8 * len(ct)):
        yield f"with pad bit {bit} set", _flip(ct, bit)
    yield "of random bytes", bench.rng.randbytes(len(ct))
    yield "of ones", b"\xff" * len(ct)
    if not params["NTRU_HRSS"]:  # where it is the honest encryption of r = m = 0
        yield "of zeros", bytes(len(ct))


def _flip(data: bytes, bit: int) -> bytes:
    return (int.from_bytes(data, "little") ^ 1 << bit).to_bytes(len(data), "little")
