# SPDX-License-Identifier: MIT
"""Saber on AVX2: one layer and two blocks, mod each of two primes."""

from collections.abc import Sequence

from gen_table.common.avx2 import BLOCK_LAYERS, LANE, Prime, check_crt
from gen_table.common.bounds import require
from gen_table.common.emit import braces, include, row, table
from gen_table.common.modular import R

PRIMES = Prime(7681), Prime(10753)
N = 256
ENTRY, NIBBLE = 1 << 12, 8  # the sizes of the operands
SCALE = R >> BLOCK_LAYERS + 1  # undoes ntt_narrow, and the doubling in each layer


def _plan(prime: Prime, rank: int) -> tuple[str, int]:
    """The schedules, and the size of the residues that they leave."""
    top = prime.layers(ENTRY, 1, inverse=False)
    forward = prime.block_layers(top.size, inverse=False)
    secret = prime.reduced(forward.size)
    whole = prime.products(forward.size, secret, rank)
    term = prime.products(forward.size, secret)
    running = prime.reduced(LANE)
    require(term + max(term, running) <= LANE, "multiply_add overflows")
    inverse = prime.block_layers(max(whole, term, running), inverse=True)
    finish = prime.layers(inverse.size, 1, inverse=True)
    return row([prime, top, finish, forward, inverse]), prime.scaled(finish.size)


def _twiddles(prime: Prime) -> str:
    top, ends = prime.tree(-1, 1)
    factors = *top, prime.inverse(*top) * SCALE, SCALE
    return braces([*map(prime.factor, factors), *prime.blocks(ends)])


def plans(sets: Sequence[dict[str, int]]) -> list[str]:
    rank = max(params["SABER_RANK"] for params in sets)
    texts, (a, b) = zip(*(_plan(prime, rank) for prime in PRIMES), strict=True)
    check_crt(PRIMES[0], a, PRIMES[1], b, rank * N * ENTRY * NIBBLE)
    return [table("static const prime_plan plans[PRIMES]", braces(texts))]


def twiddles() -> list[str]:
    first, second = PRIMES
    return [
        include("twiddles.h"),
        table("const prime_twiddles saber_twiddles[PRIMES]", braces(map(_twiddles, PRIMES))),
        table("const ntt_factor saber_over_first_prime", second.factor(second.inverse(first.p))),
    ]
