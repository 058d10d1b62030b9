# SPDX-License-Identifier: MIT
"""Every exported folder, built alone with pqm4's flags against stand-ins for its shared code."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from library import ALL, FIRST_REFS, PORTABLE, TUNED, HostRoutine, Kem, Routine, loaded

from harness.commands.export import REPLACED, RESERVED, flat_names, pqm4_name
from harness.families.models import model_of
from harness.project import ROOT, HarnessError
from harness.sim import Kernels

pytestmark = pytest.mark.thorough

STAND_INS = ROOT / "tests" / "pqm4"
# pqm4's flags, but for -g3, which changes no code and takes long.
FLAGS = ["-O3", "-std=gnu99", "-Wall", "-Wextra", "-Wshadow", "-fno-common", "-Werror"]
FLAGS += ["-DPQM4", "-DMUPQ", f"-I{STAND_INS}"]
CORTEX_M4 = ["-mcpu=cortex-m4", "-mthumb", "-mfloat-abi=hard", "-mfpu=fpv4-sp-d16"]
CHIP, HOST = ("arm-none-eabi-gcc", *FLAGS, *CORTEX_M4), ("cc", *FLAGS, "-fPIC")
SHARED = [STAND_INS / "stand_in.c", ROOT / "common" / "hash" / "portable" / "keccak.c"]
SHARED_FLAGS = (f"-I{ROOT}", "-Dntru_m4_keccak_portable=stand_in_keccak")
CALLS = {"keypair": ("pk", "sk"), "enc": ("ct", "ss", "pk"), "dec": ("ss", "ct", "sk")}


def make_export(destination, names=""):
    command = ["make", "--silent", "export", f"DEST={destination}", f"NAMES={names}"]
    return subprocess.run(command, cwd=ROOT, text=True, capture_output=True)


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    destination = tmp_path_factory.mktemp("with space")
    assert make_export(destination).returncode == 0
    return lambda impl: destination / "crypto_kem" / impl.scheme.name / pqm4_name(impl)


def with_headers(path, seen):
    """The texts of a file, and of all that it includes from its own folder."""
    seen.add(path)
    text = path.read_text()
    headers = [path.parent / name for name in re.findall(r'#include "(.*)"', text)]
    return text + "".join(with_headers(h, seen) for h in headers if h.exists() and h not in seen)


@pytest.fixture(scope="module")
def objects_of(exported, tmp_path_factory):
    """Compiles a folder with no include path into the checkout, and never the same text twice."""
    place, known = tmp_path_factory.mktemp("objects"), {}

    def compiled(command, source):
        key = command, with_headers(source, set())
        if key not in known:
            output = place / f"{len(known)}-{source.name}.o"
            subprocess.run([*command, "-c", source, "-o", output], check=True)
            known[key] = output
        return known[key]

    def objects(impl, command):
        own = sorted(path for path in exported(impl).iterdir() if path.suffix in (".c", ".S"))
        shared = [compiled(command + SHARED_FLAGS, source) for source in SHARED]
        return [compiled(command, source) for source in own] + shared

    return objects


def outside_hashing(call):
    return sum(
        cycles
        for name, cycles in call.profile.items()
        if not any(word in name.lower() for word in ("keccak", "lanes", "permute"))
    )


@pytest.mark.parametrize("impl", TUNED, ids=str)
def test_tuned_folder_is_right_and_as_fast_as_the_library(objects_of, impl):
    # Even a function that is never called must find all that it names.
    image = Kernels(objects_of(impl, CHIP), [], ["-Wl,--gc-keep-exported"])
    theirs = Kem(impl, lambda name: Routine(f"crypto_kem_{name}", kernels=image), CALLS)
    ours = Kem.on_simulator(impl)
    first, second = ours.model.examples
    for name in CALLS:
        for kem, example in ((theirs, first), (theirs, second), (ours, first)):
            kem.replay(name, example)
        theirs.vary_the_secret_key(name)
        routine, own = theirs.routines[name], ours.routines[name]
        assert routine.constant_time and routine.wipes, name
        assert outside_hashing(routine.calls[0]) < 1.03 * outside_hashing(own.calls[0]), name


@pytest.mark.parametrize("impl", PORTABLE, ids=str)
def test_ref_folder_builds_for_the_chip_and_is_right_on_the_host(objects_of, impl):
    objects_of(impl, CHIP)
    # The chip's build has met every set at -O3, and vectorising for this machine takes long.
    library = loaded(*objects_of(impl, HOST if impl in FIRST_REFS else (*HOST, "-O0")))
    kem = Kem(impl, lambda name: HostRoutine(f"crypto_kem_{name}", library), CALLS)
    for name in CALLS:
        kem.replay(name, kem.model.examples[0])


def test_folders_are_flat_and_named_as_pqm4_expects(exported):
    for impl in ALL:
        assert all(p.is_file() and not p.is_symlink() for p in exported(impl).iterdir())
        assert {"api.h", "LICENSE"} <= {path.name for path in exported(impl).iterdir()}
        tuned = {"m4f" for other in TUNED if other.scheme == impl.scheme}
        assert {"ref", *tuned} <= {path.name for path in exported(impl).parent.iterdir()}
        assert not RESERVED & {path.name for path in exported(impl).iterdir()}


def test_api_h_has_the_sizes(exported):
    for impl in ALL:
        sizes = re.findall(r"#define CRYPTO_\w*BYTES (\d+)", (exported(impl) / "api.h").read_text())
        assert sizes == [str(model_of(impl.scheme).sizes[n]) for n in ("pk", "sk", "ct", "ss")]


def test_a_folder_holds_only_the_primitives_that_its_set_uses(exported):
    expected = {"ntruhrss701": {"keccak"}, "sntrup761": {"sha512"}}
    expected["lightsaber"] = {"keccak"}
    expected["ntrulpr761"] = {"sha512", "aes256"}
    expected["nttru"] = {"sha512", "aes256"}
    expected["lac128"] = {"sha256", "aes256"}
    for impl in (impl for impl in ALL if impl.scheme.name in expected):
        words = {path.stem.partition("_")[0] for path in exported(impl).iterdir()}
        assert words & {"keccak", "sha256", "sha512", "aes256"} == expected[impl.scheme.name]


def test_names_that_clash_take_their_folders_name():
    paths = [*map(Path, ("ref/mul.c", "m4f/mul.c", "m4f/mul.S", "hash/sha2.h"))]
    assert [*flat_names(paths).values()] == ["ref_mul.c", "m4f_mul.c", "mul.S", "hash_sha2.h"]
    with pytest.raises(HarnessError, match="ref_mul"):
        flat_names([*paths, Path("ref_mul.c")])


def test_a_folder_in_the_way_is_moved_aside_once(tmp_path):
    folder = tmp_path / "crypto_kem" / "ntruhrss701" / "m4f"
    folder.mkdir(parents=True)
    (folder / "theirs.c").write_text("theirs")
    for _ in range(2):
        assert make_export(tmp_path, "ntruhrss701/kron").returncode == 0
    assert not (folder / "theirs.c").exists() and (folder / "api.h").exists()
    kept = [path.read_text() for path in (tmp_path / REPLACED).rglob("*") if path.is_file()]
    assert kept == ["theirs"]


@pytest.mark.parametrize(
    ("destination", "cause"), [("", "DEST=DIR"), (".", "this checkout"), ("LICENSE", "directory")]
)
def test_a_bad_destination_gets_a_message(destination, cause):
    result = make_export(destination)
    assert result.returncode and cause in result.stderr and "Traceback" not in result.stderr


def test_the_export_needs_no_package(tmp_path):
    command = [sys.executable, "-S", "-m", "harness.commands.export", tmp_path, "sntrup761/ref"]
    assert subprocess.run(command, cwd=ROOT).returncode == 0
