# SPDX-License-Identifier: MIT
"""How sizes grow. A size is the largest absolute value that any input can give."""

WORD, HALFWORD = 1 << 31, 1 << 15  # the least sizes that overflow


class PlanError(Exception):
    """The plan would not give exact results."""


def require(condition: object, failure: str) -> None:
    if not condition:
        raise PlanError(failure)


def fit(size: int, limit: int, what: str) -> int:
    require(size < limit, f"{what}: a value can reach {size:,}; the limit is {limit:,}")
    return size


def word_barrett(size: int, prime: int) -> int:
    """After a word's product with any twiddle."""
    return (prime * ((1 << 32) + size) >> 33) + 1


def word_montgomery(size: int, prime: int) -> int:
    """After the reduction of 64 bits to a word."""
    return (size >> 32) + prime // 2 + 2


def halfword_montgomery(size: int, prime: int) -> int:
    """After the reduction of a word to 16 bits."""
    return fit(size + (prime << 15), WORD, "a sum of products") >> 16
