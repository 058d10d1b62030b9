# SPDX-License-Identifier: MIT
"""Write each implementation as a flat folder that drops into pqm4."""

import argparse
import sys
from collections import Counter
from collections.abc import Collection
from fnmatch import fnmatch
from itertools import count
from pathlib import Path

from harness.commands.flatten import destination_of, flattened, follow_includes
from harness.families import family_of
from harness.project import ROOT, HarnessError, manifest
from harness.project.manifest import Implementation
from harness.project.selection import select

GLUE = ROOT / "pqm4"
FROM_PQM4 = {"api.h", "hal.h", "keccakf1600.h", "randombytes.h"}
# pqm4's other headers, whose names ours must not take.
RESERVED = {"aes.h", "aes-publicinputs.h", "compat.h", "crypto_declassify.h", "fips202.h", "sha2.h"}
RESERVED |= {"crypto_hashblocks_sha512.h", "nistseedexpander.h", "sendfn.h", "sp800-185.h"}
REPLACED = "replaced-by-ntru-m4"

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
    """ref; m4f for the fastest; m4stack for small; and m4ftmvp and so on for the others."""
    if impl.portable:
        return impl.name
    if impl.name == "small":
        return "m4stack"
    fastest = next(other for other in manifest.implementations() if other.scheme == impl.scheme)
    return "m4f" if impl == fastest else "m4f" + impl.name.replace("_", "")


def _sources(impl: Implementation) -> list[Path]:
    by_sets = family_of(impl.scheme).unused.items()
    unused = [p for sets, paths in by_sets if fnmatch(impl.scheme.name, sets) for p in paths]
    unused += ["self_test.c", "shake256.c"]  # pqm4/other_sources.h leaves out the seeds.
    if not any(source.stem == "sha3_256" for source in impl.shared_sources):
        unused.append("keccak.*")
    return [GLUE / "api.c"] + [
        GLUE / "keccak_pqm4.c" if source.stem == "keccak" else source
        for source in impl.sources + impl.shared_sources
        if not any(map(source.match, unused))
    ]


def flat_names(paths: Collection[Path]) -> dict[Path, str]:
    """Where a name would clash, that of the file's folder goes before it."""
    uses = Counter([*FROM_PQM4, *RESERVED, *(path.name for path in paths)])
    names = {p: p.name if uses[p.name] == 1 else f"{p.parent.name}_{p.name}" for p in paths}
    for name, files_so_named in Counter(names.values()).items():
        if files_so_named > 1:
            raise HarnessError(f"two files would be named {name}")
    return names


def files(impl: Implementation) -> dict[str, str]:
    """The text of each file of the folder: the sources, and all that they include."""
    impl.require_all_used()
    includes = follow_includes(_sources(impl), impl.includes, first=[GLUE], supplied=FROM_PQM4)
    names = flat_names(includes)
    texts = {name: flattened(path, includes, names) for path, name in names.items()}
    if impl.variant:  # pqm4 passes no flags of ours.
        texts["names.h"] = f"#define NTRU_M4_VARIANT {impl.name}\n{texts['names.h']}"
    api = _API.format(name=impl.scheme.name, **impl.scheme.sizes)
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
    try:
        destination = destination_of(options.destination)
        for impl in select(options.names):
            print(f"{impl} is {export(impl, destination)}")
    except (HarnessError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
