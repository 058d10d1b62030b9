# SPDX-License-Identifier: MIT
"""The sets, their sizes and their implementations. The compiler reads the sizes from sizes.h."""

import re
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from types import ModuleType

from gen_table.common.bounds import require
from gen_table.common.emit import defines, long_define
from harness.project import ROOT, manifest

KEM_SIZES = {
    "PUBLICKEYBYTES": "KEM_PUBLIC_BYTES",
    "SECRETKEYBYTES": "KEM_SECRET_BYTES",
    "CIPHERTEXTBYTES": "KEM_CIPHERTEXT_BYTES",
    "BYTES": "KEM_SHARED_BYTES",
    "KEYPAIRCOINBYTES": "KEM_KEYPAIR_COIN_BYTES",
    "ENCCOINBYTES": "KEM_ENC_COIN_BYTES",
}


def evaluated(scheme: manifest.Scheme, macros: Mapping[str, str]) -> dict[str, str]:
    """Nothing is run, so a cross compiler serves too. The numbers stand in its assembly."""
    compiler = next(filter(shutil.which, ("cc", "arm-none-eabi-gcc", "clang")), "")
    require(compiler, "the sizes need a C compiler")
    asks = (rf'__asm__(".ascii \"{name}=%c0\"" : : "i"({x}));' for name, x in macros.items())
    source = f'#include "families/{scheme.family}/sizes.h"\nvoid ask(void) {{ {" ".join(asks)} }}'
    folders = (
        f"-I{(ROOT / scheme.path).parent}",
        f"-Ifamilies/{scheme.family}/ref",
        "-I.",
        "-Iinclude",
    )
    command = [compiler, *folders, "-S", "-o-", "-xc", "-"]
    answer = subprocess.run(command, cwd=ROOT, input=source, text=True, capture_output=True)
    broken = re.findall(r'error: (?:#error )?"(.*)"', answer.stderr)
    require(not answer.returncode, "; ".join(broken) or answer.stderr)
    return dict(re.findall(r'"(\w+)=(\d+)"', answer.stdout))


def header(packages: Mapping[str, ModuleType | None]) -> Iterator[str]:
    """A family's package may add PUBLIC_SIZES, and name other DECLARATIONS."""
    yield "/* The schemes, their sizes and their implementations. Include ntru_m4.h instead. */"
    for scheme in manifest.schemes():
        of_set, of_impl = getattr(packages[scheme.family], "DECLARATIONS", ("KEM_SET", "KEM"))
        sizes = evaluated(scheme, KEM_SIZES | getattr(packages[scheme.family], "PUBLIC_SIZES", {}))
        numbers = " ".join(f"{name}={value}" for name, value in scheme.params.items())
        yield f"\n/* {scheme.path}: {numbers} */"  # mk/written.awk reads this.
        yield from defines(f"{scheme.name.upper()}_", sizes)
        yield f"NTRU_M4_DECLARE_{of_set}({scheme.name})"
        impls = (impl for impl in manifest.all_implementations() if impl.scheme == scheme)
        yield from (f"NTRU_M4_DECLARE_{of_impl}({impl.prefix})" for impl in impls)
    yield "\n" + long_define(
        "NTRU_M4_FOR_EACH_SET(X)", (f"X({s.name})" for s in manifest.schemes())
    )
