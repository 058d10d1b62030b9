# SPDX-License-Identifier: MIT
"""NTRU Prime's tables. Streamlined NTRU Prime and NTRU LPRime share those of a ring."""

from collections.abc import Iterator

from gen_table.common.emit import File, shared
from gen_table.ntruprime import cosets, rules
from harness.project.manifest import Implementation

check = rules.check


def files(impl: Implementation) -> Iterator[File]:
    p, q = impl.scheme.params["PRIME_P"], impl.scheme.params["PRIME_Q"]
    if impl.base in ("m4f", "small"):
        table = f"families/ntruprime/thumb/tables/cosets_{p}_mod_{q}.h"
        path = f"crypto_kem/{impl.scheme.name}/thumb/cosets.c"
        yield from shared(path, table, cosets.tables, p, q)
