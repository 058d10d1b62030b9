# SPDX-License-Identifier: MIT
"""Make, CMake and the export read one plan. They build a variant from its own files, or refuse."""

import os
from collections import Counter

import pytest
from tools import GCC, HARD, CommandError, cmake, configure, copy_of_checkout, run

from harness.project import ROOT, manifest

SET, VARIANT = "ntruhps2048509", "tmvp_other"
FOLDER = f"crypto_kem/{SET}/{VARIANT}"
CHAIN = (ROOT / "crypto_kem" / SET / "tmvp" / "chain.S").read_text()
WITHOUT_MAKE = "-DNTRU_M4_MAKE=no-such-program"


@pytest.fixture
def checkout(tmp_path, packaging_tools):
    copy = copy_of_checkout(tmp_path)
    path = copy / "mk" / "manifest.mk"
    path.write_text(path.read_text().replace(f"{SET}:ntru:", f"{SET}:ntru:{VARIANT}:"))
    (copy / FOLDER).mkdir()
    for header in copy.glob("include/*.h"):  # This is quicker than `python -m gen_table write`.
        text = header.read_text()
        for case in (str.lower, str.upper):
            text = text.replace(case(f"{SET}_tmvp"), case(f"{SET}_{VARIANT}"))
        header.write_text(text)
    return copy


def by_make(checkout):
    run("make", "lib", "BUILD=out", f"SETS={SET}", f"IMPLEMENTATIONS={VARIANT}", cwd=checkout)
    return (checkout / "out" / "libntru-m4.a").read_bytes()


def by_cmake(checkout):
    choice = f"-DNTRU_M4_SETS={SET}", f"-DNTRU_M4_IMPLEMENTATIONS={VARIANT}"
    cmake(checkout, checkout / "out", *GCC, f"-DCMAKE_C_FLAGS={HARD}", *choice)
    return (checkout / "out" / "libntru-m4.a").read_bytes()


def by_export(checkout):
    run("make", "export", "DEST=out", f"NAMES={SET}/{VARIANT}", cwd=checkout)
    return b"".join(path.read_bytes() for path in checkout.glob("out/crypto_kem/*/*/*"))


each_tool = pytest.mark.parametrize("tool", [by_make, by_cmake, by_export])


def add_old_file(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    os.utime(path, (1e9, 1e9))


@pytest.mark.thorough
@each_tool
def test_a_variant_is_built_from_its_own_files(tool, checkout):
    chain, product = checkout / FOLDER / "chain.S", checkout / FOLDER / "mul.c"
    add_old_file(chain, CHAIN + '.section .rodata\n.ascii "own chain"\n')
    assert b"own chain" in tool(checkout)

    original = (ROOT / "families" / "ntru" / "tmvp" / "mul.c").read_text()
    add_old_file(product, original + 'const char mark[] = "own product";\n')
    chain.unlink()
    output = tool(checkout)
    assert b"own product" in output and b"own chain" not in output

    original = (ROOT / "families" / "ntru" / "tmvp" / "impl.h").read_text()
    add_old_file(checkout / FOLDER / "impl.h", original + '#ident "own header"\n')
    assert b"own header" in tool(checkout)


@pytest.mark.thorough
@each_tool
def test_a_file_that_would_be_passed_over_is_refused(tool, checkout):
    with pytest.raises(CommandError, match=f"{FOLDER} has no code"):
        tool(checkout)

    strays = [f"{FOLDER}/{name}" for name in ("chain2.S", "keccak.S", "params.h", "tmvp.inc")]
    strays.append(f"families/ntru/{VARIANT}/mul.c")
    for name in (*strays, f"{FOLDER}/chain.S", f"{FOLDER}/notes.md"):
        add_old_file(checkout / name, CHAIN)
    with pytest.raises(CommandError) as refusal:
        tool(checkout)
    message = str(refusal.value)
    assert [name for name in strays if name not in message] == []
    assert "chain.S" not in message and "notes.md" not in message


@pytest.mark.thorough
def test_without_make_cmake_reads_the_committed_plan(checkout, tmp_path):
    """The copy's manifest has a variant that its committed plan lacks."""

    def guards(source, *options):
        folder = tmp_path / f"out{len(options)}"
        configure(source, folder, *GCC, *options)
        paths = folder.glob("guards/*")
        return {path.name: path.read_text().replace(str(source), "") for path in paths}

    assert guards(checkout, WITHOUT_MAKE) == guards(ROOT) != {}
    add_old_file(checkout / FOLDER / "chain.S", CHAIN)
    with pytest.raises(CommandError, match=f"plan.txt lacks {FOLDER}/chain.S"):
        guards(checkout, WITHOUT_MAKE)


def test_no_header_is_found_by_the_order_of_folders():
    for impl in (*manifest.all_implementations(), *manifest.encrypt_implementations()):
        paths = {path for folder in impl.includes for path in folder.glob("*.*")}
        names = Counter(path.name for path in paths if path.suffix in (".h", ".inc"))
        assert names["impl.h"] == names["params.h"] == max(names.values()) == 1, impl
