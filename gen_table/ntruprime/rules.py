# SPDX-License-Identifier: MIT
"""The rules of NTRU Prime's parameters that families/ntruprime/sizes.h cannot test."""

import numpy as np

from gen_table.common.bounds import require
from gen_table.common.modular import is_prime
from harness.families.models.ntruprime import centre, encode, product


def is_irreducible(p: int, q: int) -> bool:
    """Of x^p - x - 1 mod q, for primes: Rabin's test. It has no root, and x^(q^p) is x."""
    if any((pow(root, p, q) - root - 1) % q == 0 for root in range(q)):
        return False
    one, x = np.eye(2, p, dtype=np.int64)
    x_to_q = one
    for bit in f"{q:b}":
        x_to_q = product(product(x_to_q, x_to_q, q), x if bit == "1" else one, q)
    powers = [one]
    while len(powers) < p:
        powers.append(product(powers[-1], x_to_q, q))
    frobenius, image = np.array(powers).T.copy(), x
    for _ in range(p):
        image = frobenius @ image % q
    return np.array_equal(image, x)


def _check_tops(params: dict[str, int]) -> None:
    q, w, tau = params["PRIME_Q"], params["PRIME_W"], [params[f"PRIME_TAU{i}"] for i in range(4)]
    every = centre(np.arange(q), q)
    tops = (tau[1] * (every + tau[0]) + 2**14) // 2**15
    require(tops.min() >= 0 and tops.max() < 16, "tau0 and tau1 must give a Top from 0 to 15")
    delta = int(((tau[3] * tops - tau[2] - every) % q).max())
    rule = "decryption needs q >= 16w + 2 delta + 3"
    require(q >= 16 * w + 2 * delta + 3, f"{rule}, and these tau give delta = {delta}")


def check(params: dict[str, int]) -> None:
    p, q = params["PRIME_P"], params["PRIME_Q"]
    for name, value in (("p", p), ("q", q)):
        require(is_prime(value), f"{name} must be prime, and {value} is not")
    if params["PRIME_LPR"]:
        _check_tops(params)
    require(is_irreducible(p, q), f"x^p - x - 1 must be irreducible mod q, but is not mod {q}")
    for name, radix in (("PRIME_FULL_BYTES", q), ("PRIME_ROUNDED_BYTES", (q + 2) // 3)):
        size = len(encode([0] * p, [radix] * p))
        require(params.get(name) == size, f"{name} must be {size}, the length of that code")
