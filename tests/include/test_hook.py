# SPDX-License-Identifier: MIT
"""randombytes, in our form and in those of NaCl, libsodium and NIST."""

import re

import pytest
from tools import GCC, HARD, cmake, run, symbols, undefined

from harness.project import ROOT
from harness.sim import Kernels

FORMS = {
    "ours": "int randombytes(uint8_t *out, size_t len)",
    "NIST": "int randombytes(unsigned char *out, unsigned long long len)",
    "NaCl": "void randombytes(unsigned char *out, unsigned long long len)",
}
SET = "ntruhps2048509"


@pytest.mark.parametrize("language", ["c", "c++"])
@pytest.mark.parametrize("form", FORMS)
def test_their_header_and_ours_go_together(form, language):
    linkage = 'extern "C"' if language == "c++" else ""
    theirs = f"#include <stddef.h>\n#include <stdint.h>\n{linkage} {FORMS[form]};\n"
    ours = '#include "ntru_m4.h"\n'
    options = ["-Iinclude", "-fsyntax-only", f"-x{language}"]
    for text in (ours + theirs, theirs + ours):
        run("arm-none-eabi-gcc", "-Wall", "-Werror", *options, "-", text=text)


@pytest.mark.thorough
@pytest.mark.parametrize("form", FORMS)
def test_each_form_gets_the_length_under_any_name(tmp_path, form):
    """`probe` starts with rubbish in r1 to r3, and the hook keeps the length that it sees."""
    hook, caller = tmp_path / "hook.c", tmp_path / "caller.c"
    ending = "return 7;" if form != "NaCl" else ""
    hook.write_text(
        "#include <stddef.h>\n#include <stdint.h>\n"
        f"{FORMS[form].replace('randombytes', 'mine')} {{ *(uint64_t *)out = len; {ending} }}"
    )
    caller.write_text(
        """#include "common/base/random_hook.h"
        int probe(size_t len) {
            uint64_t seen;
            const int result = call_random_hook((uint8_t *)&seen, len);
            return seen == len ? result : 99;
        }"""
    )
    flags = [f"-I{ROOT / 'include'}", "-DNTRU_M4_RANDOMBYTES=mine"]
    flags += ["-DNTRU_M4_RANDOMBYTES_IS_VOID"] * (form == "NaCl")
    image = Kernels([hook, caller], ["probe"], flags)
    assert image.call("probe", 2413, -1, -1, -1).value == (0 if form == "NaCl" else 7)


def test_the_library_calls_it_in_no_other_way():
    folders = ("common/base", "common/kem", "families", "crypto_kem")
    sources = (path for folder in folders for path in (ROOT / folder).rglob("*.[chS]"))
    direct = re.compile(r"randombytes\(|= *randombytes|bl +randombytes")
    assert [path for path in sources if direct.search(path.read_text())] == []


@pytest.mark.thorough
@pytest.mark.parametrize("tool", ["make", "cmake"])
def test_one_macro_renames_it_in_a_build(tmp_path, tool, packaging_tools):
    rename, sets = "-DNTRU_M4_RANDOMBYTES=mine", f"SETS={SET} ees443ep1"
    if tool == "make":
        choice = (sets, "IMPLEMENTATIONS=ref", f"BUILD={tmp_path}")
        run("make", "lib", *choice, f"EXTRA_FLAGS={rename}")
    else:
        choice = (f"-DNTRU_M4_{sets}", "-DNTRU_M4_IMPLEMENTATIONS=ref")
        cmake(ROOT, tmp_path, *GCC, f"-DCMAKE_C_FLAGS={HARD} {rename}", *choice)
    needs = undefined(symbols(tmp_path / "libntru-m4.a"))
    assert "mine" in needs and "randombytes" not in needs
