"""Find a shape and a prime for a ring."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations_with_replacement
from math import isqrt

from gen_table.ntt.bounds import worst_cases
from gen_table.ntt.plan import Plan, PlanError, Shape

DEGREES = range(2, 16)
LARGEST_PRIME = 1 << 28


def is_prime(number: int) -> bool:
    return number > 1 and all(number % d for d in range(2, isqrt(number) + 1))


def _shapes() -> Iterator[Shape]:
    for passes in range(1, 5):
        for middles in combinations_with_replacement((4, 8), passes):
            yield from (Shape(edge, middles, degree) for edge in (6, 8) for degree in DEGREES)


def best_shape(n: int, length: int | None = None) -> Shape:
    """The most promising one that holds a whole product, of the given length or of any."""
    shapes = [shape for shape in _shapes() if n < shape.half < 2 * n]
    fitting = [shape for shape in shapes if length in (None, shape.length)]
    if not fitting:
        lengths = ", ".join(map(str, sorted({shape.length for shape in shapes}))) or "none"
        raise PlanError(f"no transform of that length suits n = {n}; these do: {lengths}")
    # Whoever asks for a length with a factor 3 wants that factor transformed, by Good and Thomas.
    return min(fitting, key=lambda shape: (length is not None and shape.edge != 6, shape.estimate))


def with_prime(n: int, q: int, shape: Shape, prime: int) -> Plan:
    """The exact plan that reduces least often. If there is none, the last one's error is raised."""
    if not is_prime(prime) or prime % (2 * shape.blocks) != 1:
        raise PlanError(f"{prime} is not a prime of the form {2 * shape.blocks} k + 1")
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
