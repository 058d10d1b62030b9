# SPDX-License-Identifier: MIT
"""Flags that the assembly cannot honour, and a parent project's settings."""

import re

import pytest
from library import archive
from tools import CLANG, COMPILERS, GCC, HARD, attempt, configure, dry_run, run

from harness.project import ROOT, build, manifest

pytestmark = pytest.mark.thorough

SET = "ntruhps2048509"
NOTICE = "cannot honour"


def cases(compiler, flags, impl="ref"):
    """The compiler, each flag, and the fastest implementation that honours it."""
    return [(compiler, flag, impl) for flag in flags.split()]


SHOWN = cases("gcc", "-mbig-endian -mno-unaligned-access -fPIC -fpie -mfdpic")
SHOWN += cases("clang", "-mbig-endian -fropi -frwpi")
HIDDEN = cases("gcc", "-ffixed-r9 -ffixed-sl -msingle-pic-base -mpure-code")
HIDDEN += cases("gcc", "-mgeneral-regs-only -ffixed-s16", "small")
HIDDEN += cases("clang", "-mexecute-only -mno-unaligned-access")
UNREMARKABLE = [
    ("gcc", "-mfloat-abi=soft", "small"),
    ("gcc", "-mcpu=cortex-m4+nofp", "small"),
    ("gcc", "-mcpu=cortex-m3", "ref"),
    ("gcc", "-mcpu=cortex-r5 -marm", "ref"),
    ("gcc", "-mlong-calls -mslow-flash-data -fno-short-enums -fsigned-char -fno-pic", "kron"),
    ("clang", "-mcpu=cortex-m4+nodsp", "ref"),
    ("clang", "-fomit-frame-pointer", "kron"),
]


@pytest.fixture(scope="module", autouse=True)
def tools():
    build.make("packaging-packages", "qemu-packages", "qemu-user-packages")


def plan(folder, *variables):
    return dry_run(folder, f"SETS={SET}", *variables)


@pytest.mark.parametrize("variable", ["EXTRA_FLAGS", "OPT"])
@pytest.mark.parametrize(("compiler", "flag", "impl"), SHOWN + HIDDEN + UNREMARKABLE)
def test_make_chooses_code_that_honours_a_flag(tmp_path, variable, compiler, flag, impl):
    done = plan(tmp_path, f"TARGET_CC={COMPILERS[compiler][0]}", f"{variable}={flag}")
    assert set(re.findall(r"(\w+)/common/kem/plain_names.c.o", done.stdout)) == {impl}
    notices = [line for line in done.stderr.splitlines() if NOTICE in line]
    if (compiler, flag, impl) in UNREMARKABLE:
        assert not notices
    else:
        assert [flag in line for line in notices] == [True]


def test_make_reads_a_response_file(tmp_path):
    (tmp_path / "options").write_text("-O2\n-ffixed-r9\n")
    assert f"{NOTICE} -ffixed-r9" in plan(tmp_path, f"EXTRA_FLAGS=@{tmp_path}/options").stderr


def test_the_avr_keeps_a_reserved_register(avr_tools, tmp_path):
    done = plan(tmp_path, "CPU=atmega1281", "SETS=", "EXTRA_FLAGS=-ffixed-r2")
    assert "-ffixed-r2" in done.stderr
    assert "families/ntruencrypt/ref/" in done.stdout
    assert ".S " not in done.stdout


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        (["CPU=cortex-M4"], "cortex-M4"),
        (["CPU=cortex-m4 "], "cortex-m4 "),
        (["CPU=cortexm4"], "cortexm4"),
        (["EXTRA_FLAGS=-fPIC", "IMPLEMENTATIONS=tmvp"], "-fPIC"),
        (["FLOAT_ABI=soft", "IMPLEMENTATIONS=tmvp"], "nothing for tmvp"),
        (["EXTRA_FLAGS=-fpack-struct"], "built with -fpack-struct"),
    ],
)
def test_make_stops_and_says_why(tmp_path, variables, named):
    done = attempt("make", "lib", f"SETS={SET}", f"BUILD={tmp_path}", *variables)
    assert done.returncode
    assert named in done.stderr


@pytest.mark.parametrize(("compiler", "flag"), [row[:2] for row in SHOWN])
def test_the_assembly_refuses_a_flag_in_any_build(tmp_path, compiler, flag):
    command = [*COMPILERS[compiler], *HARD.split(), "-I.", "-c", "-o", tmp_path / "sort.o"]
    command += ["common/arith/thumb/sort_compact.S"]
    run(*command)
    done = attempt(*command, flag)
    assert done.returncode
    assert re.search(f"{NOTICE} .*{flag}", done.stderr)


def transcript(folder, library, flags, *, on_board=False):
    image = folder / "transcript.elf"
    link = ["-nostdlib", "-Wl,-e,start", "tests/mk/transcript.c", library, "-o", image]
    if on_board:
        link += ["-DON_BOARD", "-Wl,--section-start=.vectors=0"]
        machine = ["-machine", "mps2-an386", "-nodefaults", "-display", "none", "-semihosting"]
        qemu = ["qemu-system-arm", *machine, "-kernel"]
    else:
        qemu = ["qemu-armeb" if "-mbig-endian" in flags else "qemu-arm"]
    compiler = ["arm-none-eabi-gcc", *HARD.split(), *flags.split(), "-ffreestanding", "-Iinclude"]
    run(*compiler, *link)
    done = attempt(*qemu, image)
    return done.returncode, dict(re.findall(r"^(\w+) (\w{8})$", done.stderr, re.MULTILINE))


@pytest.mark.parametrize(
    ("flags", "on_board"),
    [("-mbig-endian -fsigned-char -fno-short-enums", False), ("-mno-unaligned-access", True)],
)
def test_the_portable_code_gives_the_tuned_codes_answers(tmp_path, flags, on_board):
    status, expected = transcript(tmp_path, archive(), "")
    assert status == 0
    assert {scheme.name for scheme in manifest.schemes()} < set(expected)
    build.make("lib", f"EXTRA_FLAGS={flags} -Werror", f"BUILD={tmp_path}")
    library = tmp_path / "libntru-m4.a"
    assert transcript(tmp_path, library, flags, on_board=on_board) == (0, expected)


def test_the_trap_catches_the_tuned_code(tmp_path):
    assert transcript(tmp_path, archive(), "", on_board=True) == (1, {})


def members(library):
    return run("arm-none-eabi-ar", "t", library).lower().split()


def test_every_member_has_a_name_of_its_own():
    names = members(archive())
    assert len(set(names)) == len(names) > 0


def parent(folder, before, after="", compiler=GCC, flags=""):
    """Builds the library once inside a project. Returns what that printed, and the archive."""
    (folder / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.20)
        project(parent C)
        set(NTRU_M4_SETS {SET})
        set(NTRU_M4_IMPLEMENTATIONS small ref)
        {before}
        add_subdirectory("{ROOT}" ntru-m4)
        {after}
    """)
    configure(folder, folder / "out", *compiler, f"-DCMAKE_C_FLAGS={HARD} {flags}")
    done = attempt("cmake", "--build", folder / "out")
    assert done.returncode == 0, done.stderr
    return done.stderr, folder / "out" / "ntru-m4" / "libntru-m4.a"


def implementations(library):
    return set(re.findall(r" T (\w+)_(\w+)_enc_derand", run("arm-none-eabi-nm", library)))


INHERITED = {
    "before": "add_library(board INTERFACE)\n"
    "target_compile_options(board INTERFACE $<$<COMPILE_LANGUAGE:C>:-ffixed-r9>)",
    "after": "target_link_libraries(ntru-m4 PRIVATE board)",
}


@pytest.mark.parametrize(
    ("flag", "settings"),
    [
        ("-fPIC", {"before": "set(CMAKE_POSITION_INDEPENDENT_CODE ON)"}),
        ("-mpure-code", {"before": "", "flags": "-mpure-code"}),
        ("-ffixed-r9", INHERITED),
    ],
)
def test_cmake_chooses_code_that_honours_a_flag(tmp_path, flag, settings):
    printed, library = parent(tmp_path, **settings)
    assert f"{NOTICE} {flag}" in printed
    assert implementations(library) == {(SET, "ref")}


STRICT = (
    "-Werror -Wall -Wextra -Wpedantic -Wundef -Wmissing-prototypes -Wstrict-prototypes -Werror=vla "
    "-Wcast-align -Wcast-qual -Wunused-macros -Wdeclaration-after-statement -Wconversion"
)


@pytest.mark.parametrize(
    ("compiler", "flags"), [(GCC, "-Wstack-usage=64"), (CLANG, "-fshort-enums")], ids=COMPILERS
)
def test_a_parents_settings_stay_out_of_the_library(tmp_path, compiler, flags):
    (tmp_path / "common" / "base").mkdir(parents=True)
    for header in ("params.h", "sizes.h", "impl.h", "common/base/mask.h", "common/base/thumb.inc"):
        (tmp_path / header).write_text("#error the parent's header\n")
    (tmp_path / "user.c").write_text("#include <ntru_m4.h>\n")
    before = f"""
        set(CMAKE_C_STANDARD 11)
        include_directories(BEFORE .)
        add_compile_definitions(N=1 Q=2 NTRU_N=3 HALF=4)
        add_compile_options({STRICT} {flags})
    """
    after = "add_library(user STATIC user.c)\ntarget_link_libraries(user ntru-m4::ntru-m4)"
    printed, library = parent(tmp_path, before, after, compiler)
    assert not printed
    assert implementations(library) == {(SET, "small"), (SET, "ref")}
    assert len(set(members(library))) == len(members(library))

    linker = ["arm-none-eabi-ld", "--fatal-warnings", "-r", "--whole-archive", library]
    run(*linker, "-o", tmp_path / "whole.o")
    sections = run("arm-none-eabi-readelf", "-SW", tmp_path / "whole.o")
    assert not re.search(r"GNU-stack.* X ", sections)


def test_make_prefers_its_own_headers(tmp_path):
    commands = plan(tmp_path, "EXTRA_FLAGS=-Iparent").stdout
    assert "-Iparent" in commands
    assert not re.search(r"-Iparent.* -I(?!parent)", commands)
