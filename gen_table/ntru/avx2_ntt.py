# SPDX-License-Identifier: MIT
"""NTRU on AVX2: the shapes, tables and ranges for families/ntru/avx2/mul_ntt.c."""

from collections.abc import Iterator
from dataclasses import dataclass

from gen_table.common.avx2 import BLOCK, BLOCK_LAYERS, LANE, Prime, check_crt
from gen_table.common.bounds import PlanError, require
from gen_table.common.emit import File, braces, defines, generated, include, row, table
from gen_table.common.modular import R


@dataclass(frozen=True)
class Shape:
    branches: int
    layers: int  # that split a branch into blocks
    primes: tuple[int, int] = (7681, 10753)

    @property
    def length(self) -> int:
        return self.branches * BLOCK << self.layers


# The shortest first. Length 2048 needs a root of 1 of order 1024.
SHAPES = (Shape(2, 2), Shape(3, 2), Shape(2, 3, (12289, 13313)), Shape(3, 3))


def shape_for(n: int) -> Shape:
    for shape in SHAPES:
        if shape.length >= 2 * n:
            return shape
    raise PlanError(f"no transform is long enough for n = {n}")


def checked_plan(shape: Shape, prime: Prime, size: int) -> tuple[str, int]:
    """For operands up to `size`: the plan with the fewest reductions, and its result's size."""
    three = shape.branches == 3
    branch = 2 * size + prime.scaled(size) if three else size
    require(branch <= LANE, "a branch overflows")
    for split, forward, inverse, finish in prime.round_trips(branch, shape.layers):
        y = prime.scaled(finish.size)
        joined = 2 * y + max(y, prime.scaled(2 * y)) if three else 2 * y
        if joined <= LANE and (folded := joined + prime.reduced(joined)) <= LANE:
            fields = prime, split, finish, forward, inverse, f"&twiddles_mod_{prime.p}"
            return row(fields), prime.reduced(folded)
    raise PlanError("the fold overflows")


def _twiddles(shape: Shape, prime: Prime) -> list[str]:
    omega = next(x for x in range(2, prime.p) if pow(x, shape.branches, prime.p) == 1)
    trees = [prime.tree(omega**j, shape.layers) for j in range(shape.branches)]
    scale = (R >> BLOCK_LAYERS + shape.layers) * prime.inverse(shape.branches)
    fields = [
        prime.factor(omega),
        prime.factor(scale),
        braces(prime.factors(tree) for tree, _ in trees),
        braces(prime.finishing_tree(tree, scale) for tree, _ in trees),
        *prime.blocks([c for _, leaves in trees for c in leaves]),
    ]
    return [table(f"static const tables twiddles_mod_{prime.p}", braces(fields))]


def _header(shape: Shape, primes: int) -> list[str]:
    return defines("NTT_", {"BRANCHES": shape.branches, "LAYERS": shape.layers, "PRIMES": primes})


def _plans(n: int, half_q: int, tables: dict[Prime, str]) -> Iterator[str]:
    shape, (first, *others) = shape_for(n), tables
    yield from map(include, tables.values())
    plan, size = checked_plan(shape, first, half_q if others else 1)
    require(n + size < first.p, "one prime cannot hold a product of two ternaries")
    yield table("static const plan first_plan", plan)
    for second in others:
        plan, second_size = checked_plan(shape, second, half_q)
        check_crt(first, size, second, second_size, n * half_q)
        yield table("static const plan second_plan", plan)
        yield table(
            "static const ntt_factor over_first_prime", second.factor(second.inverse(first.p))
        )


def files(own: str, n: int, log_q: int) -> Iterator[File]:
    # Two primes rival the Toeplitz product only where q leaves it few bits for splits in three.
    shape, count = shape_for(n), 2 if log_q >= 14 else 1
    stem = f"families/ntru/avx2/tables/ntt_{shape.length}_mod"
    tables = {Prime(p): f"{stem}_{p}.h" for p in shape.primes[:count]}
    yield from (generated(path, _twiddles, shape, prime) for prime, path in tables.items())
    yield generated(f"{own}/ntt_plan.h", _header, shape, count)
    yield generated(f"{own}/ntt_tables.h", _plans, n, 1 << log_q - 1, tables)
