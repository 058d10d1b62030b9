# SPDX-License-Identifier: MIT
"""NTRU's tables, and the first drafts of a set's chain.S and ntt.S."""

from collections.abc import Iterator

from gen_table.common import chains
from gen_table.common.bounds import require
from gen_table.common.emit import File, draft, generated, include
from gen_table.common.modular import is_prime, order
from gen_table.ntru import avx2_ntt, avx2_tmvp, inversion, kronecker, ntt
from harness.project import ROOT
from harness.project.manifest import Implementation

# What the public header has of these sets, beyond any KEM's.
DECLARATIONS = "SET", "NTRU"
PUBLIC_SIZES = {
    "SAMPLEBYTES": "NTRU_SAMPLE_BYTES",
    "DPKE_SECRETKEYBYTES": "NTRU_DPKE_SECRET_BYTES",
    "DPKE_MESSAGEBYTES": "NTRU_MESSAGE_BYTES",
    **{name: f"NTRU_{name}" for name in ("N", "Q", "PADDED_N")},
}


def check(params: dict[str, int]) -> None:
    """Phi must be irreducible mod 2 and mod 3, or some keys would have no inverse."""
    n = params["NTRU_N"]
    require(is_prime(n), f"n must be prime, and {n} is not")
    require(n % 4 == 1, "n must be 1 mod 4")
    for base in (2, 3):
        found = order(base, n)
        require(found == n - 1, f"{base} must be primitive mod n, but has order {found} mod {n}")


def chain_source(chain: chains.Chain) -> list[str]:
    """A set's chain.S, after its heading."""
    return [
        include("families/ntru/sizes.h"),
        chain.assembly("PRIVATE(mul_q)", "NTRU_N", "NTRU_Q", "room=NTRU_PADDED_N"),
    ]


def _first_chain(n: int, log_q: int, room: int) -> list[str]:
    found = chains.ranked(n, log_q, room)
    require(found, "no TMVP chain is exact")
    return [
        f"@ The chain that `python -m gen_table chains {n} {1 << log_q}` advises.\n",
        *chain_source(found[0]),
    ]


def files(impl: Implementation) -> Iterator[File]:
    params, own = impl.scheme.params, f"crypto_kem/{impl}"
    n, log_q = params["NTRU_N"], params["NTRU_LOG_Q"]
    sources = {path.name: str(path.relative_to(ROOT)) for path in impl.sources}
    yield generated(f"crypto_kem/{impl.scheme.name}/inversion_plan.h", inversion.plan, n)
    if "chain.S" in sources:
        yield draft(sources["chain.S"], _first_chain, n, log_q, impl.scheme.sizes["PADDED_N"])
    if "ntt.S" in sources:
        length = int(impl.variant) if impl.variant.isdigit() else params.get("NTRU_NTT_LENGTH")
        yield draft(f"{own}/ntt.S", ntt.first_draft, n, 1 << log_q, length)
        plan = ntt.chosen(f"{own}/ntt.S", n, 1 << log_q, length)
        yield generated(f"{own}/ntt_plan.h", ntt.header, plan)
        yield generated(f"{own}/ntt_twiddles.inc", ntt.tables, plan)
    if impl.base == "kron":
        yield generated(f"{own}/kronecker_plan.inc", kronecker.tables, n, log_q)
    if impl.base == "avx2":
        yield generated(f"{own}/tmvp_plan.h", avx2_tmvp.header, n, log_q)
        yield from avx2_ntt.files(own, n, log_q)
