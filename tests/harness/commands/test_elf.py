# SPDX-License-Identifier: MIT
"""test.py and speed.py on images that they did not build."""

import json
import random
import sys
from pathlib import Path

import pytest
from library import TUNED
from tools import HARD, run

from harness.commands import speed
from harness.commands import test as check
from harness.commands.export import pqm4_name
from harness.figures import Settings, measure
from harness.machines.elf import ElfKem
from harness.project import ROOT, HarnessError
from harness.sim import foreign_image
from harness.targets import TARGETS

pytestmark = pytest.mark.thorough

TOY = Path(__file__).with_name("toy_kem.c")
SOFT = ("-mcpu=cortex-m4", "-mthumb", "-mfloat-abi=soft")
F407 = ("-Wl,-Ttext=0x08000100,-Tdata=0x20000000",)
MAPS = {
    "apart": ("-Wl,-Ttext=0x100,-Tdata=0x20300000",),
    "one memory": ("-Wl,-N,-Ttext=0x100",),
    "external": ("-Wl,-Ttext=0x60000100,-Tdata=0x1fff0000",),
}
SIZES = {"pk": 20, "sk": 24, "ct": 32, "ss": 16}


@pytest.fixture
def build(tmp_path):
    def linked(*flags, cpu=None, layout=F407, sources=(TOY,)):
        elf, bare = tmp_path / "kem.elf", ("-O2", "-nostartfiles", "-Wl,--entry=0")
        run(
            "arm-none-eabi-gcc", *(cpu or HARD.split()), *bare, *layout, *flags, *sources, "-o", elf
        )
        return elf

    return linked


def verdicts(elf, *flags):
    output = elf.with_suffix(".txt")
    status = check.main(["--elf", str(elf), "--output", str(output), *flags])
    assert status == ("FAIL" in output.read_text())
    return output.read_text()


def figures(elf, *flags):
    files = "--output", str(elf.with_suffix(".txt")), "--reports", str(elf.parent)
    assert speed.main(["--elf", str(elf), *files, *flags]) == 0
    whole = json.loads((elf.parent / "benchmarks.json").read_text())
    return whole, whole["implementations"][0]["operations"]


def test_the_report_is_of_the_file(build, capsys):
    elf = build("-DFRAME=200000")
    whole, operations = figures(elf, "--profile")
    assert (whole["file"], whole["sizes"]) == (str(elf), SIZES)
    assert not {"compiler", "flags", "commit"} & whole.keys()
    assert 200_000 <= operations["keypair"]["stack_bytes"] < 200_100
    report = capsys.readouterr().out
    assert "modelled cycles" in report and "verify" in report and "Commit" not in report
    fast = figures(elf, "--clock", "168")[1]["dec"]["time"]
    assert fast == operations["dec"]["time_168"] > operations["dec"]["time"]


def test_the_memory_map_changes_no_figure(build):
    expected = figures(build())[1]
    for name, layout in MAPS.items():
        assert figures(build(layout=layout))[1] == expected, name


@pytest.mark.parametrize("length", ["size_t", "uint64_t"])
def test_a_sound_kem_passes_with_either_generator(build, length):
    elf = build(f"-DLENGTH={length}", cpu=SOFT, layout=MAPS["one memory"])
    assert verdicts(elf).count("\nok ") == 4


def test_a_generator_that_returns_an_int_succeeds(build):
    assert "FAIL" not in verdicts(build("-DRETURNS", "-DIN_ENC=return PQCLEAN_randombytes(pk, 0)"))


@pytest.mark.parametrize(
    ("flaw", "flags", "complaint"),
    [
        ("ss[3] ^= 1", (), "different secrets"),
        ("ct[32] = 0", ("--sizes", "20,24,32,16"), "wrote outside ct"),
        ("ct[40] = 0", (), "writes ct[40], but skips 8"),
        ("ct[-1] = 0", (), "wrote outside ct"),
        ("ss[16] = 0", (), "enc writes 17 bytes of ss, but dec 16"),
        ("pk[19] = 1", (), "changed its input pk"),
        ('__asm("vmov s17, r0")', (), "crypto_kem_enc does not preserve s17"),
        ('__asm("str r0, [sp, #-8]")', (), "below sp"),
        ("DEVICE = 0", (), "0x50060808 in crypto_kem_enc"),
        ("while (seven) {}", ("--cycle-limit", "9999"), "hang"),
        ("*(volatile char *)__builtin_alloca(seven * 600000) = 1", (), "stack overflow"),
    ],
)
def test_a_flaw_is_named(build, flaw, flags, complaint):
    assert complaint in verdicts(build(f"-DIN_ENC={flaw}"), *flags).partition("FAIL")[2]


def test_the_function_that_branches_is_named(build):
    assert "they part in verify (" in verdicts(build("-DLEAKS"))


def test_only_a_kem_that_works_is_measured(build):
    assert "s17" in figures(build('-DIN_ENC=__asm("vmov s17, r0")'))[0]["notes"][0]
    with pytest.raises(HarnessError, match="different secrets"):
        figures(build("-DIN_ENC=ss[3] ^= 1"))


def test_a_prefix_is_needed_only_to_choose(build):
    names = "-DNAME(n)=A_crypto_kem_##n"
    assert ElfKem(build(names), None, None, 0).stem == "A_crypto_kem_"
    elf = build(
        names,
        *(f"-Wl,--defsym=B_crypto_kem_{n}=A_crypto_kem_{n}" for n in ("keypair", "enc", "dec")),
    )
    assert ElfKem(elf, "B", None, 0).stem == "B_crypto_kem_"
    for prefix in (None, "C_"):
        with pytest.raises(HarnessError, match="one of: A_ B_"):
            ElfKem(elf, prefix, None, 0)


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("-c", "object file"),
        ("-s", "stripped"),
        ("-mcpu=cortex-a7", "another Arm"),
        ("-DNAME(n)=indcpa_##n", "has no crypto_kem_keypair"),
    ],
)
def test_another_kind_of_elf_is_refused(build, flag, cause):
    with pytest.raises(HarnessError, match=cause):
        figures(build(flag))


def test_another_kind_of_file_is_refused(tmp_path):
    (tmp_path / "a").write_bytes(b"!<arch>\n")
    causes = {tmp_path / "gone": "No such", tmp_path: "folder", tmp_path / "a": "archive"}
    for path, cause in (causes | {TOY: "not an ELF", sys.executable: "not the Cortex-M4"}).items():
        with pytest.raises(HarnessError, match=cause):
            speed.main(["--elf", str(path)])


def test_a_truncated_image_is_refused(build):
    whole = (elf := build()).read_bytes()
    for size in (4, 52, *random.Random(0).sample(range(len(whole)), 5)):
        elf.write_bytes(whole[:size])
        with pytest.raises(HarnessError, match="cannot load"):
            foreign_image.load(elf)


@pytest.mark.parametrize(
    "flags", ["--elf x --check", "--elf x ref", "--elf x --target host", "--prefix x"]
)
def test_options_that_would_be_ignored_are_refused(flags):
    with pytest.raises(HarnessError, match=r"go(es)? with"):
        speed.main(flags.split())


def test_our_export_passes_and_has_our_figures(build, tmp_path):
    impl = next(impl for impl in TUNED if str(impl) == "ntruhps2048509/tmvp")
    run("make", "--silent", "export", f"DEST={tmp_path}", f"NAMES={impl}")
    folder, stand_ins = (
        tmp_path / "crypto_kem" / impl.scheme.name / pqm4_name(impl),
        ROOT / "tests/pqm4",
    )
    shared = ("tests/pqm4/stand_in.c", "common/hash/portable/keccak.c", "harness/sim/randombytes.S")
    flags = "-DPQM4", f"-I{stand_ins}", f"-I{ROOT}", "-Dntru_m4_keccak_portable=stand_in_keccak"
    elf = build(*flags, sources=[*sorted(folder.glob("*.[cS]")), *shared])
    assert verdicts(elf).count("\nok ") == 4

    # The export hashes with a stand-in, so the library's own image is what must agree closely.
    # The firmware's figures include a little of its own work around each call and each draw.
    TARGETS["sim"].build([impl])
    ours = measure.measure(TARGETS["sim"], impl, Settings(both_clocks=True), lambda _: None).sheet
    elf.write_bytes(TARGETS["sim"].elf(impl, "speed").read_bytes())
    for name, theirs in figures(elf)[1].items():
        assert theirs["time"] == pytest.approx(ours["time"][name], abs=200)
        assert theirs["time_168"] == pytest.approx(ours["time_168"][name], rel=0.005)
        assert theirs["stack_bytes"] == pytest.approx(ours["stack"][name], abs=64)
