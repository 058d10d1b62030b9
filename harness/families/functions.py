"""Public functions as the audit calls them, and what each may reveal."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from harness.project.manifest import Implementation


@dataclass(frozen=True)
class Buffer:
    name: str
    size: int
    secret: bool
    aligned: bool = False  # whether the library may demand a word boundary
    header: int = 0  # leading bytes that are public, and that junk does not replace

    def junk(self, valid: bytes, fill: Callable[[int], bytes]) -> bytes:
        return valid[: self.header] + fill(self.size - self.header)


@dataclass(frozen=True)
class Function:
    """Its arguments are the outputs, then the inputs, unless `signature` says otherwise."""

    name: str
    symbol: str
    outputs: tuple[Buffer, ...]
    inputs: tuple[Buffer, ...]
    draws: int = 0  # calls of randombytes, whose bytes are secret
    redraws: bool = False  # whether it may discard what it drew, and so make more calls
    declassifies: tuple[int, ...] = ()  # the lengths that it may hand to ntru_m4_declassify
    reveals_result: bool = False  # whether the value that it returns may depend on a secret
    overlap: tuple[str, str] | None = None  # an output that may be an input
    signature: tuple[str | int, ...] = ()  # names of buffers, numbers, and "&" with a global's name

    @property
    def arguments(self) -> tuple[Buffer, ...]:
        return self.outputs + self.inputs

    @property
    def parameters(self) -> tuple[str | int, ...]:
        return self.signature or tuple(buffer.name for buffer in self.arguments)

    @property
    def roots(self) -> list[str]:
        """The symbols that a call needs."""
        return [self.symbol, *(str(each)[1:] for each in self.signature if str(each)[0] == "&")]

    def words(self, buffers: Mapping[str, int], address_of: Callable[[str], int]) -> list[int]:
        """What to pass, given the addresses of the buffers and of symbols."""
        places = {**buffers, **{f"&{name}": address_of(name) for name in self.roots[1:]}}
        return [each if isinstance(each, int) else places[each] for each in self.parameters]

    def may_draw(self, times: int) -> bool:
        return times == self.draws or (self.redraws and times > self.draws)

    @property
    def stack(self) -> str:
        """Which of the header's three bounds covers it."""
        if "keypair" in self.name:
            return "KEYPAIR"
        return "ENC" if "enc" in self.name or "sample" in self.name else "DEC"


def kem_functions(impl: Implementation, keypair_draws: int, enc_draws: int = 1) -> list[Function]:
    """Only pk and ct are public, and only between calls. Within a call, nothing that follows from
    a secret is public, but for the bytes that the library hands to ntru_m4_declassify."""
    size = impl.scheme.sizes
    pk = Buffer("pk", size["PUBLICKEYBYTES"], secret=False)
    ct = Buffer("ct", size["CIPHERTEXTBYTES"], secret=False)
    sk = Buffer("sk", size["SECRETKEYBYTES"], secret=True)
    ss = Buffer("ss", size["BYTES"], secret=True)
    coins = Buffer("coins", size["ENCCOINBYTES"], secret=True)
    key_coins = Buffer("key_coins", size["KEYPAIRCOINBYTES"], secret=True)
    return [
        Function(*named(impl, "keypair_derand"), (pk, sk), (key_coins,)),
        Function(*named(impl, "keypair"), (pk, sk), (), draws=keypair_draws),
        Function(*named(impl, "enc_derand"), (ct, ss), (pk, coins), overlap=("ct", "pk")),
        Function(*named(impl, "enc"), (ct, ss), (pk,), draws=enc_draws, overlap=("ct", "pk")),
        Function(*named(impl, "dec"), (ss,), (ct, sk), overlap=("ss", "ct")),
    ]


def named(impl: Implementation, name: str) -> tuple[str, str]:
    return name, f"{impl.prefix}_{name}"
