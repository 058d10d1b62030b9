# SPDX-License-Identifier: MIT
"""LAC's tables, and the first draft of a set's ntt.S."""

from collections.abc import Iterator

from gen_table.common.bounds import require
from gen_table.common.emit import File, draft, generated, shared
from gen_table.lac import avx2, bch, ntt
from harness.project import ROOT
from harness.project.manifest import Implementation


def check(params: dict[str, int]) -> None:
    code = bch.Code(params["LAC_FIELD_MODULUS"], params["LAC_ERRORS"], params["LAC_MESSAGE_BYTES"])
    require(code.field_bits in (8, 9), "the field's modulus must have degree 8 or 9")
    bits, size = code.parity_bits, 2**code.field_bits - 1
    require(8 * code.message_bytes + bits <= size, f"a codeword must have at most {size} bits")
    least, most = -(-bits // 8), -(-bits // 32) * 4
    rule = f"LAC_PARITY_BYTES must be from {least} to {most}, for the code's {bits} parity bits"
    require(least <= params["LAC_PARITY_BYTES"] <= most, rule)


def files(impl: Implementation) -> Iterator[File]:
    params, own = impl.scheme.params, f"crypto_kem/{impl}"
    n, weight = params["LAC_N"], 2 * params["LAC_W"]
    yield generated(f"crypto_kem/{impl.scheme.name}/bch_tables.h", bch.tables, params)
    if impl.base == "avx2":
        table = f"families/lac/avx2/tables/ntt_{n}.h"
        yield generated(table, avx2.twiddles, n)
        yield generated(f"{own}/ntt_plan.h", avx2.plan, n, weight, table)
    folders = [f"crypto_kem/{impl.scheme.name}/m4f"] * (impl.base == "m4f")
    for folder in dict.fromkeys(folders + [own] * (ROOT / own / "ntt.S").exists()):
        yield draft(f"{folder}/ntt.S", ntt.first_draft, n)
        plan = ntt.chosen(f"{folder}/ntt.S", n, weight)
        passes = "x".join(map(str, plan.shape.middles))
        table = f"families/lac/m4f/tables/ntt_{n}_by_{passes}_mod_{plan.prime}.inc"
        yield from shared(f"{folder}/ntt_twiddles.inc", table, ntt.tables, plan)
