# SPDX-License-Identifier: MIT
"""LAC's tables, and the first draft of a set's ntt.S."""

from collections.abc import Iterator

from gen_table.common.emit import File, draft, generated, shared
from gen_table.lac import avx2, bch, ntt
from harness.project import ROOT
from harness.project.manifest import Implementation


def files(impl: Implementation) -> Iterator[File]:
    params, own = impl.scheme.params, f"crypto_kem/{impl}"
    n, weight = params["LAC_N"], 2 * params["LAC_W"]
    yield generated(f"crypto_kem/{impl.scheme.name}/bch_tables.h", bch.tables, params)
    if impl.name == "avx2":
        table = f"families/lac/avx2/tables/ntt_{n}.h"
        yield generated(table, avx2.twiddles, n)
        yield generated(f"{own}/ntt_plan.h", avx2.plan, n, weight, table)
    if impl.name == "m4f" or (ROOT / own / "ntt.S").exists():
        yield draft(f"{own}/ntt.S", ntt.first_draft, n)
        plan = ntt.chosen(f"{own}/ntt.S", n, weight)
        passes = "x".join(map(str, plan.shape.middles))
        table = f"families/lac/m4f/tables/ntt_{n}_by_{passes}_mod_{plan.prime}.inc"
        yield from shared(f"{own}/ntt_twiddles.inc", table, ntt.tables, plan)
