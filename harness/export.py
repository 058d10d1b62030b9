"""Write each implementation as a flat folder that drops into pqm4."""

import argparse
import re
import sys
from itertools import count
from pathlib import Path

from gen_table.header import ntru_sizes
from harness import ROOT, HarnessError, manifest
from harness.manifest import Implementation
from harness.selection import select

GLUE = ROOT / "pqm4"
FROM_PQM4 = {"api.h", "hal.h", "keccakf1600.h", "randombytes.h"}
REPLACED = "replaced-by-ntru-m4"

_INCLUDE = re.compile(r'^#include "(?:\w+/)*([^"/]+)"', re.MULTILINE)

_API = """\
#ifndef API_H
#define API_H

#define CRYPTO_ALGNAME "{name}"
#define CRYPTO_PUBLICKEYBYTES {PUBLICKEYBYTES}
#define CRYPTO_SECRETKEYBYTES {SECRETKEYBYTES}
#define CRYPTO_CIPHERTEXTBYTES {CIPHERTEXTBYTES}
#define CRYPTO_BYTES {BYTES}

int crypto_kem_keypair(unsigned char *pk, unsigned char *sk);
int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk);
int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk);

#endif
"""


def pqm4_name(impl: Implementation) -> str:
    """ref; m4f for the fastest; m4stack for small; and m4fntt and so on for the others."""
    if impl.portable:
        return impl.name
    if impl.name == "small":
        return "m4stack"
    fastest = next(other for other in manifest.implementations() if other.scheme == impl.scheme)
    return "m4f" if impl == fastest else "m4f" + impl.name.replace("_", "")


def _wanted(source: Path) -> bool:
    """pqm4 brings its own Keccak, and would count functions that it never calls as our size."""
    return not (source.name.startswith("keccak_") or source.stem.endswith("_public"))


def files(impl: Implementation) -> dict[str, str]:
    """The text of each file of the folder: the sources, and all that they include."""
    sources = [*filter(_wanted, impl.sources + impl.shared_sources), *sorted(GLUE.glob("*.c"))]
    found: dict[str, Path] = {}
    while sources:
        path = sources.pop()
        if found.setdefault(path.name, path) != path:
            raise HarnessError(f"{impl} has two files named {path.name}")
        for match in _INCLUDE.finditer(path.read_text()):
            if match[1] not in FROM_PQM4:
                candidates = (
                    d / match[0].split('"')[1] for d in (GLUE, path.parent, *impl.includes)
                )
                header = next(candidate for candidate in candidates if candidate.exists())
                if found.get(header.name) != header:
                    sources.append(header)
    texts = {name: _INCLUDE.sub(r'#include "\1"', path.read_text()) for name, path in found.items()}
    api = _API.format(name=impl.scheme.name, **ntru_sizes(impl.scheme.params))
    return texts | {"api.h": api, "LICENSE": (ROOT / "LICENSE").read_text()}


def _holds(folder: Path, texts: dict[str, str]) -> bool:
    return {path.name for path in folder.iterdir()} == texts.keys() and all(
        (folder / name).is_file() and (folder / name).read_bytes() == text.encode()
        for name, text in texts.items()
    )


def _move_aside(folder: Path, destination: Path) -> None:
    """pqm4 compiles every file that it finds, so old and new must not mix. Nothing is deleted."""
    places = (destination / REPLACED / folder.parent.name / f"{folder.name}.{n}" for n in count(1))
    place = next(place for place in places if not place.exists() and not place.is_symlink())
    place.parent.mkdir(parents=True, exist_ok=True)
    folder.rename(place)
    print(f"moved what was in {folder} to {place}")


def export(impl: Implementation, destination: Path) -> Path:
    folder = destination / "crypto_kem" / impl.scheme.name / pqm4_name(impl)
    texts = files(impl)
    if folder.is_dir() and _holds(folder, texts):
        return folder
    if folder.exists() or folder.is_symlink():
        _move_aside(folder, destination)
    folder.mkdir(parents=True)
    for name, text in texts.items():
        (folder / name).write_bytes(text.encode())
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("destination", type=Path)
    parser.add_argument("names", nargs="*")
    options = parser.parse_args()
    destination = options.destination.expanduser()
    try:
        if destination.resolve() == ROOT:
            raise HarnessError("DEST is this checkout; name a copy of pqm4, or a new folder")
        for impl in select(options.names):
            print(f"{impl} is {export(impl, destination)}")
    except (HarnessError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
