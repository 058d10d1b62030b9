"""NTRU on AVX2: the shapes, tables and ranges for families/ntru/avx2/mul_ntt.c."""

from dataclasses import dataclass

from gen_table.avx2 import (
    BLOCK,
    BLOCK_LAYERS,
    LANE,
    Prime,
    R,
    Schedule,
    braces,
    check_crt,
    generated,
    require,
    table,
)
from gen_table.ntt.plan import PlanError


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


@dataclass(frozen=True)
class Plan:
    """A cyclic product mod one prime."""

    shape: Shape
    prime: Prime
    split: Schedule
    forward: Schedule
    inverse: Schedule
    finish: Schedule
    size: int  # of its result

    def tables(self) -> str:
        shape, prime, p = self.shape, self.prime, self.prime.p
        omega = next(x for x in range(2, p) if pow(x, shape.branches, p) == 1)
        trees = [prime.tree(omega**j, shape.layers) for j in range(shape.branches)]
        ends = [c for _, leaves in trees for c in leaves]
        scale = (R >> BLOCK_LAYERS + shape.layers) * prime.inverse(shape.branches)
        return braces(
            [
                prime.factor(omega),
                prime.factor(scale),
                braces(prime.factors(tree) for tree, _ in trees),
                braces(prime.finishing_tree(tree, scale) for tree, _ in trees),
                braces(prime.block(c) for c in ends),
                braces(prime.block(c, inverse=True) for c in ends),
            ]
        )

    def source(self, name: str) -> list[str]:
        fields = (self.prime, self.split, self.finish, self.forward, self.inverse)
        initialiser = braces([*map(str, fields), f"&{name}_tables"])
        return [
            table(f"static const tables {name}_tables", self.tables()),
            table(f"static const plan {name}_plan", initialiser),
        ]


def checked_plan(shape: Shape, prime: Prime, size: int) -> Plan:
    """For operands up to `size`, with the fewest reductions."""
    three = shape.branches == 3
    branch = 2 * size + prime.scaled(size) if three else size
    require(branch <= LANE, "a branch overflows")
    split = prime.layers(branch, shape.layers, inverse=False)
    forward = prime.block_layers(split.size, inverse=False)
    product = prime.products(forward.size, prime.reduced(forward.size))

    plans = []
    for limit in (LANE, LANE // 2, LANE // 3):
        inverse = prime.block_layers(product, inverse=True, limit=limit)
        finish = prime.layers(inverse.size, shape.layers, inverse=True)
        y = prime.scaled(finish.size)
        joined = 2 * y + max(y, prime.scaled(2 * y)) if three else 2 * y
        if joined <= LANE and (folded := joined + prime.reduced(joined)) <= LANE:
            plans.append(Plan(shape, prime, split, forward, inverse, finish, prime.reduced(folded)))
    require(bool(plans), "the fold overflows")
    return min(plans, key=lambda p: (p.inverse.cost << shape.layers) + 8 * p.finish.cost)


def prime_count(params: dict[str, int]) -> int:
    """Two rival the Toeplitz product only where q leaves it few bits for splits in three."""
    return 2 if params["NTRU_LOG_Q"] >= 14 else 1


def header(params: dict[str, int]) -> str:
    shape = shape_for(params["NTRU_N"])
    constants = {"BRANCHES": shape.branches, "LAYERS": shape.layers, "PRIMES": prime_count(params)}
    return generated(__name__, "".join(f"#define NTT_{k} {v}\n" for k, v in constants.items()))


def tables(params: dict[str, int]) -> str:
    n, half_q = params["NTRU_N"], 1 << params["NTRU_LOG_Q"] - 1
    shape, primes = shape_for(n), prime_count(params)
    first = checked_plan(shape, Prime(shape.primes[0]), half_q if primes == 2 else 1)
    require(n + first.size < first.prime.p, "one prime cannot hold a product of two ternaries")
    parts = first.source("first")
    if primes == 2:
        second = checked_plan(shape, Prime(shape.primes[1]), half_q)
        check_crt(first.prime, first.size, second.prime, second.size, n * half_q)
        over_first = second.prime.factor(second.prime.inverse(first.prime.p))
        parts += second.source("second")
        parts.append(table("static const ntt_factor over_first_prime", over_first))
    return generated(__name__, *parts)
