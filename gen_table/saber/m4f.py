# SPDX-License-Identifier: MIT
"""The twiddles of Saber's transform, and the worst case of each of its layers.

Six layers split x^256 + 1 into 64 factors x^4 - root, mod the prime U^4 + 1. U is thus an eighth
root of 1, and the twiddles of the first two layers are its small powers.
"""

from collections.abc import Iterable, Iterator

from gen_table.common.bounds import WORD, fit, word_barrett, word_montgomery
from gen_table.common.emit import include, word_table
from gen_table.common.modular import centred, word_twiddles

U = 80  # the least multiple of 4 whose prime is large enough
PRIME = U**4 + 1
N, BLOCKS = 256, 64

# Of order 128, with U among its powers.
ZETA = next(
    root for base in range(2, 1000) if pow(root := pow(base, PRIME >> 7, PRIME), 16, PRIME) == U
)


def power(exponent: int) -> int:
    return pow(ZETA, exponent, PRIME)


def node(k: int) -> int:
    """The twiddle with which node k of the tree splits into nodes 2k and 2k + 1."""
    return power(int(f"{k:06b}"[::-1], 2))


def forward_table() -> Iterator[tuple[str, list[int]]]:
    yield "the prime", [PRIME]
    for nodes in ([1], [4, 5, *range(16, 24)], [6, 7, *range(24, 32)]):  # the root, and each half
        triples = (node(i) for k in nodes for i in (k, 2 * k, 2 * k + 1))
        yield f"nodes {nodes}, each with its children", word_twiddles(PRIME, *triples)


def base_table() -> Iterator[tuple[str, list[int]]]:
    yield "the prime, and minus its inverse", [PRIME, centred(-pow(PRIME, -1, 1 << 32), 1 << 32)]
    yield "roots", [centred(sign * node(k) << 32, PRIME) for k in range(32, 64) for sign in (1, -1)]


def inverse_table() -> Iterator[tuple[str, list[int]]]:
    """A cyclic transform by decimation in time, then a twist that also undoes all scaling."""
    yield "the prime, and the first pass", [PRIME, *word_twiddles(PRIME, power(-32))]
    for span in (4, 16):
        factors = (power(-32 // span * e) for j in range(span) for e in (2 * j, j, j + span))
        yield f"the pass of span {span}", word_twiddles(PRIME, *factors)
    scale = pow(BLOCKS, -1, PRIME) << 32
    yield "twists", word_twiddles(PRIME, *(scale * power(-m) for m in range(BLOCKS)))


def _layers(size: int, count: int) -> int:
    """Butterflies only add to a value, so the last layer's bound covers the earlier ones."""
    for _ in range(count):
        size += word_barrett(size, PRIME)
    return size


def worst_cases(rank: int, mu: int) -> dict[str, int]:
    """The largest size after each step, for any packed operand and any secret within mu / 2.
    Raises PlanError if a word could overflow, or a result be ambiguous."""
    unreduced = 1 + U + U**2 + U**3
    sizes = {
        "13-bit entry": _layers(4096 * (1 + U**2), 5),
        "10-bit entry": _layers(512 * unreduced, 4),
        "secret": _layers(mu // 2 * unreduced, 4),
    }
    entry, secret = max(sizes["13-bit entry"], sizes["10-bit entry"]), sizes["secret"]
    twisted = word_montgomery(secret * (PRIME // 2), PRIME)
    sizes["sum of products"] = total = rank * word_montgomery(
        4 * entry * max(secret, twisted), PRIME
    )
    sizes["inverse, before the twist"] = total = _layers(4 * max(total, PRIME), 4)
    for step, size in sizes.items():
        fit(size, WORD, step)

    # The result is the integer coefficient if no other of its residue class is as near to 0.
    step = "result plus the largest coefficient"
    return sizes | {
        step: fit(word_barrett(total, PRIME) + N * rank * (mu // 2) * 4096, PRIME, step)
    }


def tables(sets: Iterable[dict[str, int]]) -> Iterator[str]:
    """Takes the parameters of every set that is to use the tables."""
    bounds = [worst_cases(params["SABER_RANK"], params["SABER_MU"]) for params in sets]
    yield f"@ Saber's twiddles mod {PRIME}. These are the largest sizes for any set and input:"
    yield from (f"@   {step:<40}{max(each[step] for each in bounds):>14,}" for step in bounds[0])
    yield "\n" + include("common/base/thumb.inc")
    for name, parts in ("forward", forward_table), ("base", base_table), ("inverse", inverse_table):
        symbol = f"ntru_m4_saber_{name}_twiddles"
        yield from (*word_table(symbol, parts()), f"    .global {symbol}")
