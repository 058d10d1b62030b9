# SPDX-License-Identifier: MIT
"""NTRU, round 3."""

from hashlib import sha3_256
from random import Random

from harness.families.bench import Bench, require
from harness.families.family import Family
from harness.families.functions import Buffer, Function, kem_functions, named
from harness.families.rejection import damaged, flip, require_rejection
from harness.families.schoolbook import pack, product, reduced, unpack
from harness.project.manifest import Implementation, Scheme

# `nistkat-sha256` of PQClean, and `all` of liboqs.
_DIGESTS = {
    "ntruhps2048509": (
        "fc314366fbe795e2db6d29abb9f5b2ff43f0f608d0bd66161f9450364f0d271b",
        "d204a151fd8d10e0f6fe484d55362d779fbcb468ac5ae2cd18409b1fd76b4641",
    ),
    "ntruhps2048677": (
        "33e2cad6c2a2f17991517050d7a1b745908c84b8283a4e0f07dbe6f62d166507",
        "3489450d349454bf4914f7947a33ebc6bc5e16d15d19da6820a8168e125a1084",
    ),
    "ntruhps4096821": (
        "1a8382ae0c801a43cf461c98d22743f5b2d8a1ffed1b1df0dd767de2c2874597",
        "143f43534b9705f6485b4a3f1cefda3283f12550e88e294c743b72a9f7d3fcba",
    ),
    "ntruhps40961229": (
        "89fee43b0809f927ab78db68c46d34e9c2f71ad76903767c42c0bdd3b9f5c262",
        "b0125f779fb1e9bf8343237a304a40bec47f97fa37d68d4aed92e79f515e71ee",
    ),
    "ntruhrss701": (
        "501e000c3eb374ffbfb81b0f16673a6282116465936608d7d164b05635e769e8",
        "684d7e77641399b136fbb4b9261bdca6e83887453a0565e2aef3540821138ada",
    ),
    "ntruhrss1373": (
        "1e40d89aa9181f0aa7ceca3f4b22f0993cfbfadeb702b4241b2f0d4caeab127e",
        "eda157973defa4a7b9648d6b442c386cbc3423f9cfb145599a72f1f250cde5f3",
    ),
}
_REJECTION_KEY_BYTES = 32


def operand(scheme: Scheme, name: str, size: int, rng: Random) -> bytes:
    """a and b are polynomials mod q, t is a ternary one, and all else is bytes."""
    params = scheme.params
    if name not in ("a", "b", "t"):
        return rng.randbytes(size)
    width, values = (8, range(-1, 2)) if name == "t" else (16, range(1 << params["NTRU_LOG_Q"]))
    return pack(rng.choices(values, k=params["NTRU_N"]), width, size)


def rejection(bench: Bench) -> None:
    """A bad ciphertext gives SHA3-256(s || ct), where s ends the secret key."""
    params, size = bench.scheme.params, len(bench.exchange["ct"])
    data_bits = params["NTRU_LOG_Q"] * (params["NTRU_N"] - 1)
    # In HRSS, a low bit of one of the last coefficients can lead to another valid ciphertext.
    bits = (0, bench.rng.randrange(data_bits // 2), *range(data_bits - 1, 8 * size))
    ciphertexts = list(damaged(bench, bits))
    if not params["NTRU_HRSS"]:  # where it is the honest encryption of r = m = 0
        ciphertexts.append(("of zeros", bytes(size)))
    key = bench.exchange["sk"][-_REJECTION_KEY_BYTES:]
    require_rejection(bench, ciphertexts, lambda ct: sha3_256(key + ct).digest())


def dpke(bench: Bench) -> None:
    operands = bench.draw(operand)
    keys = bench.call("dpke_keypair", operands)
    message = bench.call("dpke_sample", bench.draw(operand))
    ct = bench.call("dpke_enc", keys | message)["ct"]
    require(bench.call("dpke_dec", keys | {"ct": ct}) == message, "the message did not come back")
    refusal = bench.attempt("dpke_dec", keys | {"ct": flip(ct, 0)})
    require(refusal.returned != 0, "dpke_dec accepted a bad ciphertext")
    require(not any(refusal.outputs["rm"]), "dpke_dec refused a ciphertext but left a message")


def products(bench: Bench) -> None:
    n, q = bench.scheme.params["NTRU_N"], 1 << bench.scheme.params["NTRU_LOG_Q"]
    operands = bench.draw(operand)
    for name, factor, width in (("poly_mul", "b", 16), ("poly_mul_ternary", "t", 8)):
        expected = product(
            unpack(operands["a"], 16, n), unpack(operands[factor], width, n), q, {0: 1}
        )
        found = unpack(bench.call(name, operands)["r"], 16, n)
        require(reduced(found, q) == expected, f"{name} is wrong")


def functions(impl: Implementation) -> list[Function]:
    """Beyond what every KEM reveals, dpke_dec's verdict is public."""
    size = impl.scheme.sizes
    pk = Buffer("pk", size["PUBLICKEYBYTES"], secret=False)
    ct = Buffer("ct", size["CIPHERTEXTBYTES"], secret=False)
    rm = Buffer("rm", size["DPKE_MESSAGEBYTES"], secret=True)
    sk = Buffer("sk", size["DPKE_SECRETKEYBYTES"], secret=True)
    coins = Buffer("coins", size["SAMPLEBYTES"], secret=True)
    r, a, b = (Buffer(name, 2 * size["PADDED_N"], secret=True, aligned=True) for name in "rab")
    t = Buffer("t", size["PADDED_N"], secret=True, aligned=True)
    return [
        Function(*named(impl, "dpke_keypair"), (pk, sk), (coins,), is_void=True),
        *kem_functions(impl, keypair_draws=2),
        Function(*named(impl, "dpke_sample"), (rm,), (coins,), is_void=True),
        Function(*named(impl, "dpke_enc"), (ct,), (rm, pk)),
        Function(*named(impl, "dpke_dec"), (rm,), (ct, sk), reveals_result=True),
        Function(*named(impl, "poly_mul"), (r,), (a, b), is_void=True),
        Function(*named(impl, "poly_mul_ternary"), (r,), (a, t), is_void=True),
    ]


FAMILY = Family(
    title="NTRU",
    digests=_DIGESTS,
    samples=["ntruhps2048509"],
    checks=lambda _: {"rejection": rejection, "DPKE": dpke, "products": products},
    tables={
        "DPKE": ("dpke_keypair", "dpke_sample", "dpke_enc", "dpke_dec"),
        "Ring products": ("poly_mul", "poly_mul_ternary"),
    },
    operand=operand,
    functions=functions,
    unused={"*": ("*_public.c",)},
)
