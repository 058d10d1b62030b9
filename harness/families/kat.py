# SPDX-License-Identifier: MIT
"""NIST's known-answer entries, and the published digests of their text."""

from collections.abc import Mapping, Sequence
from hashlib import sha256

from harness.families import FAMILIES, family_of
from harness.families.drbg import SEED_BYTES, Drbg
from harness.project import HarnessError
from harness.project.manifest import Scheme
from harness.project.settings import ALL_ENTRIES

FIELDS = ("seed", "pk", "sk", "ct", "ss")
_MACROS = {"pk": "PUBLICKEY", "sk": "SECRETKEY", "ct": "CIPHERTEXT", "ss": ""}

# SHA-256 by set, and then by the number of entries.
DIGESTS = {
    name: {1: first, ALL_ENTRIES: whole}
    for family in FAMILIES.values()
    for name, (first, whole) in family.digests.items()
}


def is_modelled(scheme: Scheme) -> bool:
    """Whether the model's answers must stand in for published ones. Only a KEM has such a model."""
    return scheme.name not in DIGESTS and not family_of(scheme).bare


def published_digests(scheme: Scheme) -> dict[int, str]:
    if scheme.name not in DIGESTS:
        place = f"harness/families/{scheme.family}.py"
        raise HarnessError(f"no digests of {scheme.name} are pinned; add them to {place}")
    return DIGESTS[scheme.name]


def sizes(scheme: Scheme) -> dict[str, int]:
    """The bytes in each field of an entry, as the public header gives them."""
    public = scheme.sizes  # A set that the header lacks fits no file.
    return {"seed": SEED_BYTES} | {n: public.get(f"{key}BYTES", 0) for n, key in _MACROS.items()}


def seeds(count: int) -> list[bytes]:
    """The seeds of the first entries, which are the same for every scheme."""
    generator = Drbg(bytes(range(SEED_BYTES)))
    return [generator(SEED_BYTES) for _ in range(count)]


def digest(entries: Sequence[Mapping[str, bytes]], fields: Sequence[str] = FIELDS) -> str:
    return sha256(_text(entries, fields).encode()).hexdigest()


def response_file(scheme: Scheme, entries: Sequence[Mapping[str, bytes]]) -> str:
    family = family_of(scheme)
    header = family.response_header.format(family.spellings.get(scheme.name, scheme.name))
    return f"{header}\n\n{_text(entries)}\n"


def _text(entries: Sequence[Mapping[str, bytes]], fields: Sequence[str] = FIELDS) -> str:
    return "\n".join(
        f"count = {count}\n" + "".join(f"{n} = {values[n].hex().upper()}\n" for n in fields)
        for count, values in enumerate(entries)
    )
