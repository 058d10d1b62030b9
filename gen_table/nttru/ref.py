# SPDX-License-Identifier: MIT
"""The roots of unity of NTTRU's transform, for families/nttru/ref/field.h."""

from collections.abc import Sequence

from gen_table.common.emit import braces, include, rows, table
from gen_table.common.modular import R, centred

Q, ZETA, ORDER = 7681, 20, 768
CUBICS = 256


def exponents() -> list[int]:
    """Node k of the tree, from 2 on, is x^m - zeta^e for the k-th of these."""
    tree = [0, 0, ORDER // 6, 5 * ORDER // 6]
    for node in range(2, CUBICS):
        tree += [tree[node] // 2, tree[node] // 2 + ORDER // 2]
    return tree


def _table(name: str, values: Sequence[int]) -> str:
    cells = [f"{centred(R * value, Q):5}" for value in values]
    return table(f"const int16_t {name}[{len(values)}]", braces(rows(cells, 8)))


def tables() -> list[str]:
    roots = [pow(ZETA, e, Q) for e in exponents()[::2]]
    z = roots[1]
    scale = R * pow(CUBICS // 2 * (2 * z - 1), -1, Q)
    return [
        include("field.h"),
        _table("roots", roots),
        _table("inverse_roots", [pow(root, -1, Q) for root in roots]),
        _table("last_factors", [(z - 1) * scale, z * scale, scale]),
    ]
