"""NIST's known-answer entries, and the published digests of their text."""

import re
from collections.abc import Mapping, Sequence
from hashlib import sha256

from harness import ROOT, HarnessError
from harness.drbg import SEED_BYTES, Drbg
from harness.manifest import Scheme

ALL_ENTRIES = 100
FIELDS = ("seed", "pk", "sk", "ct", "ss")
_SIZE_MACROS = {"pk": "PUBLICKEY", "sk": "SECRETKEY", "ct": "CIPHERTEXT", "ss": ""}

# SHA-256 by the number of entries: `nistkat-sha256` of PQClean for one, `all` of liboqs for 100.
DIGESTS = {
    "ntruhps2048509": {
        1: "fc314366fbe795e2db6d29abb9f5b2ff43f0f608d0bd66161f9450364f0d271b",
        ALL_ENTRIES: "d204a151fd8d10e0f6fe484d55362d779fbcb468ac5ae2cd18409b1fd76b4641",
    },
    "ntruhps2048677": {
        1: "33e2cad6c2a2f17991517050d7a1b745908c84b8283a4e0f07dbe6f62d166507",
        ALL_ENTRIES: "3489450d349454bf4914f7947a33ebc6bc5e16d15d19da6820a8168e125a1084",
    },
    "ntruhps4096821": {
        1: "1a8382ae0c801a43cf461c98d22743f5b2d8a1ffed1b1df0dd767de2c2874597",
        ALL_ENTRIES: "143f43534b9705f6485b4a3f1cefda3283f12550e88e294c743b72a9f7d3fcba",
    },
    "ntruhrss701": {
        1: "501e000c3eb374ffbfb81b0f16673a6282116465936608d7d164b05635e769e8",
        ALL_ENTRIES: "684d7e77641399b136fbb4b9261bdca6e83887453a0565e2aef3540821138ada",
    },
    "ntruhps40961229": {
        1: "89fee43b0809f927ab78db68c46d34e9c2f71ad76903767c42c0bdd3b9f5c262",
        ALL_ENTRIES: "b0125f779fb1e9bf8343237a304a40bec47f97fa37d68d4aed92e79f515e71ee",
    },
    "ntruhrss1373": {
        1: "1e40d89aa9181f0aa7ceca3f4b22f0993cfbfadeb702b4241b2f0d4caeab127e",
        ALL_ENTRIES: "eda157973defa4a7b9648d6b442c386cbc3423f9cfb145599a72f1f250cde5f3",
    },
}


def published_digests(scheme: Scheme) -> dict[int, str]:
    if scheme.name not in DIGESTS:
        raise HarnessError(f"no digests of {scheme.name} are pinned; add them to harness/kat.py")
    return DIGESTS[scheme.name]


def sizes(scheme: Scheme) -> dict[str, int]:
    """The bytes in each field of an entry, as the public header gives them."""
    header = (ROOT / "include" / "ntru_m4_sets.h").read_text()
    macros = dict(re.findall(rf"#define {scheme.name.upper()}_(\w*)BYTES (\d+)", header))
    return {"seed": SEED_BYTES} | {name: int(macros[key]) for name, key in _SIZE_MACROS.items()}


def seeds(count: int) -> list[bytes]:
    """The seeds of the first entries, which are the same for every scheme."""
    generator = Drbg(bytes(range(SEED_BYTES)))
    return [generator(SEED_BYTES) for _ in range(count)]


def digest(entries: Sequence[Mapping[str, bytes]]) -> str:
    return sha256(_text(entries).encode()).hexdigest()


def response_file(scheme: Scheme, entries: Sequence[Mapping[str, bytes]]) -> str:
    return f"# {scheme.name}\n\n{_text(entries)}\n"


def _text(entries: Sequence[Mapping[str, bytes]]) -> str:
    return "\n".join(
        f"count = {count}\n" + "".join(f"{n} = {values[n].hex().upper()}\n" for n in FIELDS)
        for count, values in enumerate(entries)
    )
