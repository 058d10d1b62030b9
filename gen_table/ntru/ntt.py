# SPDX-License-Identifier: MIT
"""NTRU's NTT on the Cortex-M4: advice on a shape and a prime, and the tables of a set's ntt.S."""

from contextlib import suppress
from itertools import combinations_with_replacement

from gen_table.common.bounds import PlanError, require
from gen_table.common.emit import include, text, word_table
from gen_table.common.modular import is_prime
from gen_table.common.ntt_bounds import worst_cases
from gen_table.common.ntt_plan import DEGREES, EDGES, PASSES, RADICES, Plan, Shape, read_plan
from gen_table.common.ntt_twiddles import Twiddles, preamble

LARGEST_PRIME = 1 << 28
MIDDLES = [some for count in PASSES for some in combinations_with_replacement(RADICES, count)]
SHAPES = [Shape(edge, middles, d) for middles in MIDDLES for edge in EDGES for d in DEGREES]


def best_shape(n: int, length: int | None = None) -> Shape:
    """The most promising one that holds a whole product, of the given length or of any."""
    shapes = [shape for shape in SHAPES if n < shape.half < 2 * n]
    fitting = [shape for shape in shapes if length in (None, shape.length)]
    if not fitting:
        lengths = ", ".join(map(str, sorted({shape.length for shape in shapes}))) or "none"
        raise PlanError(f"no transform of that length suits n = {n}; these do: {lengths}")
    # Whoever asks for a length with a factor 3 wants that factor transformed, by Good and Thomas.
    return min(fitting, key=lambda shape: (length is not None and shape.edge != 6, shape.estimate))


def with_prime(n: int, q: int, shape: Shape, prime: int) -> Plan:
    """The exact plan that reduces least often. If there is none, the last one's error is raised."""
    *lazier, strictest = sorted(range(1 << len(shape.middles)), key=int.bit_count)
    for reduce in lazier:
        with suppress(PlanError):
            return _checked(Plan(n, q, shape, prime, reduce))
    return _checked(Plan(n, q, shape, prime, strictest))


def _checked(plan: Plan) -> Plan:
    list(worst_cases(plan))
    return plan


def best_plan(n: int, q: int, length: int | None = None) -> Plan:
    """Tries primes from twice the largest coefficient up; a larger one may save a reduction."""
    shape = best_shape(n, length)
    order, least = 2 * shape.blocks, 2 * n * (q - 1)
    plans, error = [], PlanError("the coefficients are too large for a 32-bit prime")
    for start in range(least, min(2 * least, LARGEST_PRIME), least // 32 + 1):
        prime = next(filter(is_prime, range(start // order * order + order + 1, 1 << 32, order)))
        try:
            plans.append(with_prime(n, q, shape, prime))
        except PlanError as refusal:
            error = refusal
    if not plans:
        raise error
    return min(plans, key=lambda plan: plan.reduce.bit_count())


def source(plan: Plan, *twiddles: str) -> list[str]:
    headers = include("common/base/names.h"), include("common/arith/thumb/ntt.inc")
    options = f"edge={plan.shape.edge}, {plan.arguments}, reduce={plan.reduce}"
    return [*headers, *twiddles, "", f"    ntt_product PRIVATE(ntt), {options}"]


def first_draft(n: int, q: int, length: int | None) -> list[str]:
    plan = best_plan(n, q, length)
    reason = f"@ The NTT that `python -m gen_table ntt` advises: length {plan.shape}.\n"
    return [reason, *source(plan, include("ntt_twiddles.inc"))]


def chosen(path: str, n: int, q: int, length: int | None) -> Plan:
    """The plan in an ntt.S, once its bounds are checked."""
    plan = read_plan(path, n, q)
    require(n < plan.shape.half < 2 * n, f"length {plan.shape.length} does not suit n = {n}")
    require(length in (None, plan.shape.length), f"delete ntt.S to get one of length {length}")
    return _checked(plan)


def header(plan: Plan) -> list[str]:
    return [f"#define NTT_HALF {plan.shape.half}"]


def tables(plan: Plan) -> list[str]:
    twiddles = Twiddles(plan)
    return [
        *preamble(plan),
        *word_table("ntt_cyclic_twiddles", twiddles.half(0)),
        *word_table("ntt_negacyclic_twiddles", twiddles.half(plan.shape.blocks)),
    ]


def assembly(plan: Plan) -> str:
    """The source with its tables in it."""
    return text(source(plan, "", *tables(plan)))
