# SPDX-License-Identifier: MIT
"""LAC on AVX2: the products of a secret with two signed digits, mod one prime."""

from gen_table.common.avx2 import BLOCK, BLOCK_LAYERS, Prime
from gen_table.common.bounds import PlanError, require
from gen_table.common.emit import defines, include, table
from gen_table.common.modular import R

Q = 251
DIGIT = 8
PRIME_OF = {512: 7681, 1024: 12289}  # the least with a root of 1 of that order
SIXTEENTHS = round((16 << 15) / Q)


def _check_quotient(largest: int) -> None:
    """That mul.c's estimate of (16 high + low) / 251 leaves less than 251."""
    most = largest + largest // 16 + 1
    rests = (16 * y - Q * (y * SIXTEENTHS + (1 << 14) >> 15) for y in range(-most, most + 1))
    require(all(-Q <= rest < Q - 15 for rest in rests), "the quotient is too coarse")


def _ring(n: int) -> tuple[Prime, int]:
    """The prime, and the layers that split the ring into blocks."""
    return Prime(PRIME_OF[n]), (n // BLOCK).bit_length() - 1


def plan(n: int, weight: int, twiddles_path: str) -> list[str]:
    prime, outer = _ring(n)
    _check_quotient(weight * DIGIT)
    for way in prime.round_trips(DIGIT, outer):
        if weight * DIGIT + prime.scaled(way[-1].size) < prime.p:  # the residue is the integer
            names = (f"{step}_SCHEDULE" for step in ("SPLIT", "FORWARD", "INVERSE", "FINISH"))
            constants = {"OUTER_LAYERS": outer, "SIXTEENTHS": SIXTEENTHS}
            return [
                include(twiddles_path),
                *defines("", constants | dict(zip(names, way, strict=True))),
            ]
    raise PlanError("the prime is too small")


def twiddles(n: int) -> list[str]:
    prime, outer = _ring(n)
    tree, ends = prime.tree(-1, outer)
    scale, (forward, inverse) = R >> BLOCK_LAYERS + outer, prime.blocks(ends)
    return [
        table("static const ntt_prime prime", str(prime)),
        table("static const ntt_factor scale", prime.factor(scale)),
        table("static const ntt_factor split_tree[]", prime.factors(tree)),
        table("static const ntt_factor finish_tree[]", prime.finishing_tree(tree, scale)),
        table("static const ntt_block_twiddles forward_twiddles[]", forward),
        table("static const ntt_block_twiddles inverse_twiddles[]", inverse),
    ]
