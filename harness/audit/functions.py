"""The public functions of a family, as the audit calls them, and what each may reveal."""

from collections.abc import Callable
from dataclasses import dataclass

from gen_table.header import ntru_sizes
from harness.manifest import Implementation


@dataclass(frozen=True)
class Buffer:
    name: str
    size: int
    secret: bool
    aligned: bool = False  # whether the library may demand a word boundary


@dataclass(frozen=True)
class Function:
    """Its arguments are the outputs, then the inputs."""

    name: str
    symbol: str
    outputs: tuple[Buffer, ...]
    inputs: tuple[Buffer, ...]
    draws: int = 0  # calls of randombytes, whose bytes are secret
    wipes: bool = True
    reveals_result: bool = False  # whether the value that it returns may depend on a secret
    overlap: tuple[str, str] | None = None  # an output that may be an input

    @property
    def arguments(self) -> tuple[Buffer, ...]:
        return self.outputs + self.inputs

    @property
    def stack(self) -> str:
        """Which of the header's three bounds covers it."""
        if "keypair" in self.name:
            return "KEYPAIR"
        return "ENC" if "enc" in self.name or "sample" in self.name else "DEC"


def _ntru(impl: Implementation) -> list[Function]:
    """This is the one place that says what is public: pk, ct, and dpke_dec's verdict. They count as
    public only between calls; within a call, nothing that follows from a secret is declassified."""
    size = ntru_sizes(impl.scheme.params)
    pk = Buffer("pk", size["PUBLICKEYBYTES"], secret=False)
    ct = Buffer("ct", size["CIPHERTEXTBYTES"], secret=False)
    sk = Buffer("sk", size["SECRETKEYBYTES"], secret=True)
    ss = Buffer("ss", size["BYTES"], secret=True)
    rm = Buffer("rm", size["DPKE_MESSAGEBYTES"], secret=True)
    dpke_sk = Buffer("sk", size["DPKE_SECRETKEYBYTES"], secret=True)
    coins = Buffer("coins", size["SAMPLEBYTES"], secret=True)
    key_coins = Buffer("key_coins", size["KEYPAIRCOINBYTES"], secret=True)
    r, a, b = (Buffer(name, 2 * size["PADDED_N"], secret=True, aligned=True) for name in "rab")
    t = Buffer("t", size["PADDED_N"], secret=True, aligned=True)

    def symbol(name: str) -> tuple[str, str]:
        return name, f"{impl.prefix}_{name}"

    return [
        Function(*symbol("dpke_keypair"), (pk, dpke_sk), (coins,)),
        Function(*symbol("keypair_derand"), (pk, sk), (key_coins,)),
        Function(*symbol("keypair"), (pk, sk), (), draws=2),
        Function(*symbol("enc_derand"), (ct, ss), (pk, coins), overlap=("ct", "pk")),
        Function(*symbol("enc"), (ct, ss), (pk,), draws=1, overlap=("ct", "pk")),
        Function(*symbol("dec"), (ss,), (ct, sk), overlap=("ss", "ct")),
        Function(*symbol("dpke_sample"), (rm,), (coins,)),
        Function(*symbol("dpke_enc"), (ct,), (rm, pk)),
        Function(*symbol("dpke_dec"), (rm,), (ct, dpke_sk), reveals_result=True),
        Function(*symbol("poly_mul"), (r,), (a, b), wipes=False),
        Function(*symbol("poly_mul_ternary"), (r,), (a, t), wipes=False),
    ]


_BY_FAMILY: dict[str, Callable[[Implementation], list[Function]]] = {"ntru": _ntru}


def functions(impl: Implementation) -> list[Function]:
    """In an order in which each can take its inputs from the outputs of those before it."""
    return _BY_FAMILY[impl.scheme.family](impl)
