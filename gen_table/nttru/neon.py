# SPDX-License-Identifier: MIT
"""The tables of NTTRU's NEON kernels, and the worst case of each of their steps.

Node 1 of the tree is X^768 - X^384 + 1. Node k splits into nodes 2k and 2k + 1, and the nodes from
256 up are the cubics.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from gen_table.common.bounds import HALFWORD, fit, halfword_montgomery, require
from gen_table.common.emit import braces, defines, include, row, table
from gen_table.common.modular import centred, quotient
from gen_table.nttru.ref import ZETA, Q, exponents

EXPONENTS = exponents()
LAYERS, LANES = 8, 8
BLOCKS = range(16, 32)  # the nodes of 48 coefficients
SMALL = 4  # the size of 1 + 3s
UNPACKED = 8191

# The layers, from 0, that reduce the operand which they do not multiply. Bit i is layer i.
FORWARD_REDUCES = 0b11000000
INVERSE_REDUCES = 0b10101010


def root(k: int, power: int = 1) -> int:
    """The twiddle that splits node k, or a power of it."""
    return centred(pow(ZETA, power * EXPONENTS[2 * k], Q), Q)


# The inverse's last layer also undoes seven doublings and a product's factor 2^-16.
HALF_SCALE = centred(1 << 16 - LAYERS, Q)
LAST_TWIDDLE = centred(HALF_SCALE * pow(2 * root(1) - 1, -1, Q), Q)


def _barrett(size: int, w: int) -> int:
    error = abs((w << 15) - quotient(w, Q, 15) * Q)
    return (fit(size, HALFWORD, "a factor") * error + (Q << 14)) >> 15


@cache
def _reduced(size: int) -> int:
    fit(size, HALFWORD, "a sum")
    return max(abs(x - Q * ((x + 4096) >> 13)) for x in range(-size, size + 1))


def forward_bound(reduces: int = FORWARD_REDUCES) -> int:
    size = SMALL * (2 + abs(root(1)))
    for layer in range(1, LAYERS):
        product = max(_barrett(size, root(k)) for k in range(1 << layer, 2 << layer))
        size = (_reduced(size) if reduces >> layer & 1 else size) + product
    return fit(size, HALFWORD, "a transformed value")


def inverse_bound(size: int, reduces: int = INVERSE_REDUCES) -> int:
    for layer in range(LAYERS - 1, 0, -1):
        product = max(_barrett(2 * size, root(k, -1)) for k in range(1 << layer, 2 << layer))
        size = max(product, _reduced(2 * size) if reduces >> layer & 1 else 2 * size)
    half = _barrett(2 * size, LAST_TWIDDLE)
    return _reduced(half + max(half, _barrett(2 * size, HALF_SCALE)))


def worst_cases() -> dict[str, int]:
    """Raises PlanError if a lane could overflow."""
    size = max(forward_bound(), UNPACKED)
    twisted = max(_barrett(size, root(k)) for k in range(128, 256))
    factor = max(size, twisted)
    fit(3 * factor, HALFWORD, "a row's sum in Karatsuba's method")
    product = halfword_montgomery(3 * size * factor, Q)

    # A product of two values up to the determinant's size is no larger, and is below q.
    cofactor = halfword_montgomery(2 * size * factor, Q)
    determinant = halfword_montgomery(3 * cofactor * factor, Q)
    reciprocal = halfword_montgomery(determinant**2, Q)
    inverse = halfword_montgomery(cofactor * reciprocal, Q)
    coefficient = inverse_bound(size)
    is_small = reciprocal <= min(determinant, Q - 1) and max(product, inverse) <= size
    require(is_small and coefficient < Q, "a result is too large for the kernels that take it")
    return {"TRANSFORMED": size, "COEFFICIENT": coefficient}


def _twiddle(factors: list[int]) -> str:
    """Spreads the factors evenly over the lanes."""
    lanes = [w for w in factors for _ in range(LANES // len(factors))]
    return braces([row(lanes), row(quotient(w, Q, 15) for w in lanes)])


def _table(name: str, nodes: Iterable[list[int]]) -> str:
    return table(f"const twiddle PRIVATE({name})[TWIDDLES]", braces(map(_twiddle, nodes)))


def _tree(power: int) -> Iterator[list[int]]:
    """Nodes 2 to 15, and then for each block the nodes of its four layers."""
    yield from ([root(k, power)] for k in range(2, BLOCKS.start))
    for block in BLOCKS:
        for depth in range(4):
            yield [root(k, power) for k in range(block << depth, block + 1 << depth)]


def twiddles() -> list[str]:
    return [
        include("lanes.h"),
        _table("forward_twiddles", [[1], [root(1)], *_tree(1)]),
        _table("inverse_twiddles", [[HALF_SCALE], [LAST_TWIDDLE], *_tree(-1)]),
    ]


def plan() -> list[str]:
    return [
        "/* Bit i is set if layer i reduces the operand that it does not multiply. */",
        f"#define FORWARD_REDUCES {FORWARD_REDUCES:#x}",
        f"#define INVERSE_REDUCES {INVERSE_REDUCES:#x}",
        "\n/* The largest size that any input can give. */",
        *defines("MAX_", worst_cases()),
    ]
