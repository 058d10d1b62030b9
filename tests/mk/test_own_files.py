"""Make, CMake and the export build a variant from its own files, or refuse them by name."""

import os
import shutil
import subprocess
import sys

import pytest

from harness.project import ROOT, build

SET, VARIANT = "ntruhps2048509", "tmvp_other"
FOLDER = f"crypto_kem/{SET}/{VARIANT}"
CHAIN = (ROOT / "crypto_kem" / SET / "tmvp" / "chain.S").read_text()
CHIP = "-mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16"


@pytest.fixture
def checkout(tmp_path):
    unwanted = shutil.ignore_patterns(".*", "build", "bin", "docs", "__pycache__")
    copy = shutil.copytree(ROOT, tmp_path / "checkout", ignore=unwanted)
    manifest = copy / "mk" / "manifest.mk"
    manifest.write_text(manifest.read_text().replace(f"{SET}:ntru:", f"{SET}:ntru:{VARIANT}:"))
    (copy / FOLDER).mkdir()
    return copy


def run(checkout, *command):
    subprocess.run(command, cwd=checkout, check=True, capture_output=True, text=True)


def make(checkout):
    run(checkout, "make", "lib", "BUILD=out", f"SETS={SET}", f"IMPLEMENTATIONS={VARIANT}")
    return (checkout / "out" / "libntru-m4.a").read_bytes()


def cmake(checkout):
    build.make("packaging-packages")
    settings = {
        "CMAKE_SYSTEM_NAME": "Generic",
        "CMAKE_C_COMPILER": "arm-none-eabi-gcc",
        "CMAKE_C_FLAGS": CHIP,
        "CMAKE_TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY",
        "NTRU_M4_SETS": SET,
        "NTRU_M4_IMPLEMENTATIONS": VARIANT,
    }
    run(checkout, "cmake", "-Bout", *(f"-D{name}={value}" for name, value in settings.items()))
    run(checkout, "cmake", "--build", "out")
    return (checkout / "out" / "libntru-m4.a").read_bytes()


def export(checkout):
    run(checkout, sys.executable, "-B", "-m", "harness.commands.export", "out", f"{SET}/{VARIANT}")
    return b"".join(path.read_bytes() for path in checkout.glob("out/crypto_kem/*/*/*"))


def refusal(tool, checkout):
    with pytest.raises(subprocess.CalledProcessError) as failure:
        tool(checkout)
    return " ".join(failure.value.stderr.split())


def add_old_file(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    os.utime(path, (1e9, 1e9))


@pytest.mark.parametrize("tool", [make, cmake, export])
def test_a_variant_is_built_from_its_own_files(tool, checkout):
    chain, product = checkout / FOLDER / "chain.S", checkout / FOLDER / "mul.c"
    add_old_file(chain, CHAIN + '.section .rodata\n.ascii "own chain"\n')
    assert b"own chain" in tool(checkout)

    original = (ROOT / "families" / "ntru" / "tmvp" / "mul.c").read_text()
    add_old_file(product, original + 'const char mark[] = "own product";\n')
    chain.unlink()
    output = tool(checkout)
    assert b"own product" in output and b"own chain" not in output

    original = (ROOT / "crypto_kem" / SET / "params.h").read_text()
    add_old_file(checkout / FOLDER / "params.h", original + '#ident "own header"\n')
    assert b"own header" in tool(checkout)


@pytest.mark.parametrize("tool", [make, cmake, export])
def test_a_file_that_would_be_passed_over_is_refused(tool, checkout):
    assert f"{FOLDER} has no code" in refusal(tool, checkout)

    strays = [f"{FOLDER}/{name}" for name in ("chain2.S", "keccak_thumb.S", "impl.h", "tmvp.inc")]
    strays.append(f"families/ntru/{VARIANT}/mul.c")
    for name in (*strays, f"{FOLDER}/chain.S", f"{FOLDER}/notes.md"):
        add_old_file(checkout / name, CHAIN)
    message = refusal(tool, checkout)
    assert [name for name in strays if name not in message] == []
    assert "chain.S" not in message and "notes.md" not in message
