# SPDX-License-Identifier: MIT
"""The subfield, addition chain and bases of NTRU's inversions mod 2 and 3."""

from collections.abc import Iterable, Iterator
from itertools import count, pairwise

import numpy as np

from gen_table.common.emit import commas, defines, include, long_define, rows
from gen_table.common.modular import inverse
from harness.families.models import Array
from harness.families.models.ntru import cyclic

MOST_KEPT = 4
"""The inversion keeps at most this many of the chain's first members, and adds only those."""

LARGEST_DEGREE = 31
"""The subfield's modulus must fit a word."""


def shortest_chain(target: int) -> list[int]:
    """Each step doubles the last member, or adds one of as few first members as will do."""

    def extend(chain: list[int], steps: int, kept: int) -> list[int] | None:
        last = chain[-1]
        if last == target:
            return chain
        if last > target or last << steps < target:
            return None
        for addend in sorted({last, *chain[:kept]}, reverse=True):
            if found := extend([*chain, last + addend], steps - 1, kept):
                return found
        return None

    chains = (extend([1], steps, kept + 1) for steps in count() for kept in range(MOST_KEPT))
    return next(filter(None, chains))


def subfield_degree(n: int) -> int:
    """That with the shortest chain, and then with the smallest tables."""
    m = (n - 1) // 2
    degrees = [d for d in range(2, min(LARGEST_DEGREE, m // 3) + 1) if m % d == 0]
    return min(degrees, key=lambda d: len(shortest_chain(m // d - 1)))


def coset(n: int, degree: int, number: int) -> list[int]:
    """The exponents in one period."""
    return sorted(pow(2, i, n) for i in range(number, n - 1, degree))


def windows(n: int, degree: int) -> dict[int, list[int | None]]:
    """Few windows that show every period, and the periods of their exponents. The first window
    shows the constant term."""
    period_of = {k: j for j in range(degree) for k in coset(n, degree, j)}
    each = [[period_of.get((4 * w + i) % n) for i in range(-1, 3)] for w in range(min(n // 8, 256))]
    chosen = {0: each[0]}
    while missing := set(range(degree)).difference(*chosen.values()):
        best = max(each, key=lambda window: len(missing.intersection(window)))
        chosen[each.index(best)] = best
    return chosen


def bases(n: int, degree: int, p: int) -> list[Array]:
    """The first period's minimal polynomial, each period in powers of the first, and each power in
    periods. Powers run from the highest down."""
    places = [pow(2, j, n) for j in range(degree)]
    period = np.isin(np.arange(n), coset(n, degree, 0)).astype(np.int64)
    powers = [np.eye(1, n, dtype=np.int64)[0]]
    for _ in range(degree):
        powers.append(cyclic(powers[-1], period) % p)
    highest, *lower = ((power[places] - power[0]) % p for power in reversed(powers))
    to_powers = np.array(inverse(np.array(lower).tolist(), p))
    return [np.append(1, -highest @ to_powers % p), *to_powers, *lower]


def phi_in_y(n: int) -> list[int]:
    """The words of Phi mod 2 as a polynomial in y = x + 1/x, with its leading term at the top."""
    m = (n - 1) // 2
    before, phi = 1, 1
    for _ in range(m):
        before, phi = phi, phi << 1 ^ before
    return [phi << 31 - m % 32 >> 32 * i & 0xFFFFFFFF for i in range(m // 32 + 1)]


def _list(name: str, items: Iterable[object], width: int) -> str:
    return long_define(name, (f"{some}," for some in rows(list(items), width)))


def _plane(name: str, vectors: Iterable[Array]) -> str:
    words = (sum(1 << int(i) for i in np.flatnonzero(vector)) for vector in vectors)
    return _list(name, (f"{word:#010x}" for word in words), 8)


def plan(n: int) -> Iterator[str]:
    degree = subfield_degree(n)
    chain = shortest_chain((n - 1) // 2 // degree - 1)
    addends = [(member - last, last) for last, member in pairwise(chain)]
    kept = max((chain.index(j) for j, last in addends if j != last), default=0) + 1
    yield include("families/ntru/sizes.h")
    yield f"\n#if NTRU_N != {n}"
    yield '#error "params.h has changed: run `python -m gen_table write`"\n#endif\n'
    yield from defines("", {"SUBFIELD_DEGREE": degree, "KEPT_POWERS": kept})
    yield f"#define SUBFIELD_GENERATOR {pow(2, degree, n)} /* s takes x to this power */"

    yield "\n/* A step multiplies by B(j). It gives the power for s^j, and where B(j) is kept. */"
    steps = (
        f"STEP({commas([pow(2, degree * j, n), 'DOUBLING' if j == last else chain.index(j)])})"
        f" /* B({last + j}) */"
        for j, last in addends
    )
    yield long_define("CHAIN_STEPS", steps)

    yield "\n/* Window w shows coefficients 4w - 1 to 4w + 2. A period's place is among those. */"
    shown = windows(n, degree)
    periods = [period for window in shown.values() for period in window]
    yield from (_list("WINDOWS", shown, 16), f"#define LAST_WINDOW {max(shown)}")
    yield _list("PERIOD_PLACES", map(periods.index, range(degree)), 16)

    yield "\n/* The modulus and both changes of basis, a bit for each coefficient. */"
    mod2, mod3 = (bases(n, degree, p) for p in (2, 3))
    yield _plane("BASES_MOD2", mod2)
    yield _plane("BASES_MOD3_NONZERO", mod3)
    yield _plane("BASES_MOD3_NEGATIVE", (vector >> 1 for vector in mod3))

    yield "\n/* Phi mod 2 as a polynomial in x + 1/x, shifted up to fill its last word. */"
    yield _list("PHI_IN_Y", (f"{word:#010x}" for word in phi_in_y(n)), 8)
