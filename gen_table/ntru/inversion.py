# SPDX-License-Identifier: MIT
"""Addition chains for the inversion of families/ntru/invert_digits.c."""

from collections.abc import Iterator
from itertools import count, pairwise

KEPT_POWERS = 4
"""The inversion keeps this many of the chain's first members, so only those can be added."""


def shortest_chain(target: int) -> list[int]:
    """Each step doubles the last member, or adds a kept one to it."""

    def extend(chain: list[int], steps: int) -> list[int] | None:
        last = chain[-1]
        if last == target:
            return chain
        if last > target or last << steps < target:
            return None
        for addend in sorted({last, *chain[:KEPT_POWERS]}, reverse=True):
            if found := extend([*chain, last + addend], steps - 1):
                return found
        return None

    return next(chain for steps in count() if (chain := extend([1], steps)))


def steps(n: int) -> Iterator[str]:
    yield "/* A step multiplies by B(j). It gives 2^j mod n, and where B(j) is kept. */"
    chain = shortest_chain((n - 1) // 2 - 1)
    for last, member in pairwise(chain):
        addend = member - last
        other = "DOUBLING" if addend == last else chain.index(addend)
        yield f"STEP({pow(2, addend, n)}, {other}) /* B({member}) */"
