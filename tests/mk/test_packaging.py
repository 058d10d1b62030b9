# SPDX-License-Identifier: MIT
"""A user's program, built outside the checkout in each way that docs/building.md describes."""

import re
import shlex
import shutil

import pytest
from encrypt import Library, Out, archive
from tools import (
    CLANG,
    CROSS,
    GCC,
    HARD,
    CommandError,
    cmake,
    configure,
    copy_of_checkout,
    dry_run,
    run,
)

from harness.audit.library import runtime
from harness.machines.avr import Avr
from harness.machines.host import Host
from harness.project import ROOT, build, manifest, processor
from harness.sim import Kernels

pytestmark = [pytest.mark.thorough, pytest.mark.usefixtures("packaging_tools")]

CONSUMER = ROOT / "tests" / "mk" / "consumer"
VERSION = re.search(r'NTRU_M4_VERSION "(.*)"', (ROOT / "include" / "ntru_m4.h").read_text())[1]
SETS = "ntruhps2048509 ntrulpr653"  # those that the consumer uses
TWO_SETS = f"-DNTRU_M4_SETS={SETS}"
SOFT = "-mcpu=cortex-m4 -mthumb -mfloat-abi=soft"
M0 = "-mcpu=cortex-m0 -mthumb -mfloat-abi=soft"
AVR = [*CROSS, "-DCMAKE_C_COMPILER=avr-gcc", "-DCMAKE_C_FLAGS=-mmcu=atmega1281"]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a commit, so that uncommitted changes are tested too."""
    folder = copy_of_checkout(tmp_path_factory.mktemp("repository"))
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@invalid", "-c", "commit.gpgsign=0"]
    for step in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Snapshot"]):
        run(*git, *step, cwd=folder)
    return folder


def dist(checkout):
    return checkout / run("make", "-s", "dist", cwd=checkout)


@pytest.fixture(scope="module")
def unpacked(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unpacked")
    run("tar", "xf", dist(repository), cwd=folder)
    return folder / f"ntru-m4-{VERSION}"


def consumer(folder, *options):
    """Builds a copy of the user's project, and returns its build folder."""
    source = shutil.copytree(CONSUMER, folder / "app", dirs_exist_ok=True)
    cmake(source, folder / "out", *options)
    return folder / "out"


def on_simulator(archives, flags):
    """The names of the implementations with which the program agreed on keys."""
    inputs = [*archives, *runtime(flags.split())]
    image = Kernels(inputs, ["agree"], [*flags.split(), "-Wl,-z,noexecstack"])
    names = []
    for index, _ in enumerate(SETS.split()):
        name = image.call("agree", index).value
        assert name, "the secrets differ"
        names.append(image.read(name, 16).partition(b"\0")[0].decode())
    return " ".join(names)


def test_the_tarball_is_reproducible(repository, tmp_path):
    run("git", "clone", repository, tmp_path)
    run("git", "config", "tar.umask", "077", cwd=tmp_path)
    (tmp_path / "stray").touch()
    assert dist(tmp_path).read_bytes() == dist(repository).read_bytes()


def test_fetch_content_from_a_git_url(repository, tmp_path):
    out = consumer(tmp_path, f"-DFROM_GIT={repository.as_uri()}", TWO_SETS)
    assert run(out / "app") == f"{VERSION} ref ref"
    if processor.architecture() == "x86_64":
        build.make("qemu-user-packages")
        assert "ntruhps2048509_avx2_dec" in run("nm", out / "app")
        assert run("qemu-x86_64", "-cpu", "Nehalem", out / "app") == f"{VERSION} ref ref"


@pytest.mark.parametrize(
    ("compiler", "flags", "given_by", "chosen", "expected"),
    [
        (GCC, HARD, "CMAKE_C_FLAGS", "", "kron m4f"),
        (GCC, SOFT, "CPU_OPTIONS", "", "small ref"),
        (GCC, M0, "CPU_OPTIONS", "small;ref", "ref ref"),
        (CLANG, HARD + " -fshort-enums", "CPU_OPTIONS", "ntt;small;m4f", "ntt m4f"),
    ],
    ids=["hard", "soft", "m0", "clang"],
)
def test_add_subdirectory_follows_the_users_flags(
    unpacked, tmp_path, compiler, flags, given_by, chosen, expected
):
    options = [f"-D{given_by}={flags} -Os", f"-DNTRU_M4_IMPLEMENTATIONS={chosen}", TWO_SETS]
    out = consumer(tmp_path, f"-DFROM_FOLDER={unpacked}", *compiler, *options)
    archives = [out / "libagree.a", out / "ntru-m4" / "libntru-m4.a"]
    assert on_simulator(archives, flags) == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-DNTRU_M4_SETS=ntru1"], "nothing for ntru1"),
        (
            [*GCC, f"-DCMAKE_C_FLAGS={SOFT}", TWO_SETS, "-DNTRU_M4_IMPLEMENTATIONS=m4f;small"],
            "no chosen implementation of ntrulpr653",
        ),
    ],
)
def test_cmake_refuses_an_impossible_choice(unpacked, tmp_path, options, message):
    with pytest.raises(CommandError, match=message):
        cmake(unpacked, tmp_path, *options)


def test_cmake_builds_every_set_by_default(unpacked, tmp_path):
    configure(unpacked, tmp_path, *GCC)
    guards = {p.name: p.read_text() for p in (tmp_path / "guards").iterdir()}
    for impl in manifest.implementations():
        own = "".join(
            text for name, text in guards.items() if name.startswith(f"{impl}-".replace("/", "-"))
        )
        assert all(f'/{source.relative_to(ROOT)}"' in own for source in impl.sources), impl


@pytest.mark.parametrize("variable", ["FLOAT_ABI=soft", "CPU=cortex-m3"])
def test_make_falls_back_to_what_the_cpu_can_run(tmp_path, variable):
    commands = dry_run(tmp_path, variable).stdout
    chosen = dict(re.findall(r"(\w+)/(\w+)/common/kem/plain_names.c.o", commands))
    small = {i.scheme.name for i in manifest.implementations() if i.name == "small"}
    assert chosen == {
        scheme.name: "small" if scheme.name in small and "soft" in variable else "ref"
        for scheme in manifest.schemes()
    }


@pytest.mark.parametrize("installer", ["make", "cmake"])
def test_an_installation_serves_find_package_and_pkg_config(unpacked, tmp_path, installer):
    stage, folder = tmp_path / "stage", tmp_path / "build"
    if installer == "make":
        variables = ["CPU=host", "OPT=-O0", f"SETS={SETS}", f"BUILD={folder}", "PREFIX=/opt/x"]
        run("make", "install", *variables, f"DESTDIR={stage}", cwd=unpacked)
    else:
        cmake(unpacked, folder, TWO_SETS, "-DCMAKE_C_FLAGS=-O0", "-DCMAKE_INSTALL_PREFIX=/opt/x")
        run("cmake", "--install", folder, DESTDIR=stage)
    prefix = stage / "opt" / "x"

    out = consumer(tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}", f"-DWANTED={VERSION}")
    assert run(out / "app") == f"{VERSION} ref ref"
    for other in ("0.0.1", "99"):
        with pytest.raises(CommandError, match="compatible"):
            consumer(tmp_path, f"-DWANTED={other}")

    def pkg_config(*options):
        return run("pkg-config", *options, "ntru-m4", PKG_CONFIG_PATH=prefix / "lib" / "pkgconfig")

    assert pkg_config("--modversion") == VERSION
    flags = [*shlex.split(pkg_config("--cflags", "--libs")), "-Wl,--gc-sections"]
    run("cc", "main.c", "agree.c", *flags, cwd=tmp_path / "app")
    assert run(tmp_path / "app" / "a.out") == f"{VERSION} ref ref"


def test_zephyr_module_against_stand_ins_for_zephyrs_commands(unpacked, tmp_path):
    options = [f"-DFROM_MODULE={unpacked}/zephyr", f"-DCPU_OPTIONS={HARD} -Os"]
    kconfig = ["NTRU_M4=y", f"NTRU_M4_SETS={SETS}", "NTRU_M4_IMPLEMENTATIONS=small m4f"]
    out = consumer(tmp_path, *GCC, *options, *(f"-DCONFIG_{line}" for line in kconfig))
    archives = [out / "libagree.a", out / "ntru-m4" / "libntru-m4.a"]
    assert on_simulator(archives, HARD) == "small m4f"


def ntruencrypt_example(folder):
    page = (ROOT / "docs" / "ntruencrypt.md").read_text(encoding="utf-8")
    (folder / "example.c").write_text(re.search(r"```c\n(.*?)```", page, re.DOTALL)[1])
    return folder / "example.c"


@pytest.mark.parametrize(
    ("machine", "options", "kernel"),
    [
        (Host, ["-DNTRU_M4_SETS=ees587ep1", "-DCMAKE_POSITION_INDEPENDENT_CODE=ON"], "portable"),
        (Kernels, [*GCC, f"-DCMAKE_C_FLAGS={HARD}", "-DNTRU_M4_SETS=ees443ep1"], "portable"),
        (Avr, AVR, "avr"),
        (Avr, [*AVR, "-DNTRU_M4_IMPLEMENTATIONS=ref"], "portable"),
    ],
    ids=["host", "cortex-m4", "avr", "avr-ref"],
)
def test_cmake_builds_ntruencrypt_for_the_example_of_its_page(
    avr_tools, tmp_path, machine, options, kernel
):
    cmake(ROOT, tmp_path, *options, f"-DCMAKE_INSTALL_PREFIX={tmp_path / 'prefix'}")
    run("cmake", "--install", tmp_path)
    inputs = [ntruencrypt_example(tmp_path), tmp_path / "prefix" / "lib" / "libntru-m4.a"]
    flags = [f"-I{tmp_path / 'prefix' / 'include'}", "-Wall", "-Wextra", "-Wconversion", "-Werror"]
    library = Library(machine(inputs, ["round_trip"], flags))
    result = library.call("round_trip", Out.of(49), b"hello", 5)
    assert (result.status, result.outputs) == (5, [b"hello".ljust(49, b"\0")])
    assert library.machine.address(f"ntru_m4_sha256_{kernel}")


def test_the_avr_has_no_kem_and_no_firmware(avr_tools, tmp_path):
    avr = Avr([archive("avr", "avr")], ["ntru_m4_kems"])
    assert avr.read(avr.address("ntru_m4_kems"), 2) == bytes(2)
    with pytest.raises(CommandError, match="nothing for saber"):
        configure(ROOT, tmp_path, *AVR, "-DNTRU_M4_SETS=saber")
    with pytest.raises(CommandError, match="no firmware for the AVR"):
        run("make", "CPU=atmega1281")


def test_cmake_narrows_ntruencrypt_away(tmp_path):
    configure(ROOT, tmp_path, TWO_SETS)
    assert list(tmp_path.glob("guards/ntrulpr653-*")) and not list(
        tmp_path.glob("guards/*encrypt*")
    )
    with pytest.raises(CommandError, match="nothing for avr"):
        configure(ROOT, tmp_path, "-DNTRU_M4_SETS=", "-DNTRU_M4_IMPLEMENTATIONS=avr")
