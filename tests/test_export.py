"""Every exported folder, built alone with pqm4's flags against stand-ins for its shared code."""

import ctypes
import subprocess

import pytest
from library import ALL, TUNED, Routine, Set

from harness import ROOT, kat
from harness.drbg import Drbg
from harness.export import REPLACED, pqm4_name

STAND_INS = ROOT / "tests" / "pqm4"
FLAGS = ["-O3", "-g3", "-std=gnu99", "-Wall", "-Wextra", "-Wshadow", "-fno-common", "-Werror"]
FLAGS += ["-DPQM4", "-DMUPQ", f"-I{STAND_INS}"]
CORTEX_M4 = ["-mcpu=cortex-m4", "-mthumb", "-mfloat-abi=hard", "-mfpu=fpv4-sp-d16"]
SHARED = [
    f"-I{ROOT / 'common' / 'hash'}",
    "-Dntru_m4_keccak_portable=stand_in_keccak",
    STAND_INS / "stand_in.c",
    ROOT / "common" / "hash" / "keccak_portable.c",
]
CALLS = {"keypair": ("pk", "sk"), "enc": ("ct", "ss", "pk"), "dec": ("ss", "ct", "sk")}


def make_export(destination, names=""):
    command = ["make", "--silent", "export", f"DEST={destination}", f"NAMES={names}"]
    return subprocess.run(command, cwd=ROOT, text=True, capture_output=True)


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    destination = tmp_path_factory.mktemp("with space")
    assert make_export(destination).returncode == 0
    return lambda impl: destination / "crypto_kem" / impl.scheme.name / pqm4_name(impl)


def compile_folder(compiler, folder, objects):
    """With no include path into the checkout."""
    sources = [path for path in folder.iterdir() if path.suffix in (".c", ".S")]
    subprocess.run([*compiler, *FLAGS, "-c", *sources], cwd=objects, check=True)
    subprocess.run([*compiler, *FLAGS, "-c", *SHARED], cwd=objects, check=True)
    return sorted(objects.glob("*.o"))


def known_answer(s, call, seed):
    """`call` takes a function's name, a generator and buffers, and returns the buffers."""
    names = {"pk": "PUBLICKEYBYTES", "sk": "SECRETKEYBYTES", "ct": "CIPHERTEXTBYTES", "ss": "BYTES"}
    values, drbg = {name: bytes(s.sizes[size]) for name, size in names.items()}, Drbg(seed)
    for name, arguments in CALLS.items():
        secret, values["ss"] = values["ss"], bytes(32)
        values |= zip(arguments, call(name, drbg, [values[a] for a in arguments]), strict=True)
    assert values["ss"] == secret
    return kat.digest([values | {"seed": seed}])


def outside_hashing(call):
    return sum(
        cycles
        for name, cycles in call.profile.items()
        if not any(word in name.lower() for word in ("keccak", "lanes", "permute"))
    )


@pytest.mark.parametrize("impl", TUNED, ids=str)
def test_tuned_folder_is_right_and_as_fast_as_the_library(exported, tmp_path, impl):
    s = Set(impl)
    objects = compile_folder(["arm-none-eabi-gcc", *CORTEX_M4], exported(impl), tmp_path)
    theirs = {name: Routine(f"crypto_kem_{name}", objects) for name in CALLS}
    ours = {name: s.public(name) for name in CALLS}

    def on(routines):
        def call(name, drbg, buffers):
            routines[name].kernels.randombytes = drbg
            return routines[name](*buffers)

        return call

    first, second = kat.seeds(2)
    assert known_answer(s, on(theirs), first) == kat.DIGESTS[impl.scheme.name][1]
    assert known_answer(s, on(theirs), second) == known_answer(s, on(ours), second)
    for name in CALLS:
        assert theirs[name].constant_time and theirs[name].wipes
        assert outside_hashing(theirs[name].calls[0]) < 1.03 * outside_hashing(ours[name].calls[0])


@pytest.mark.parametrize("impl", [impl for impl in ALL if impl.portable], ids=str)
def test_ref_folder_builds_for_the_chip_and_is_right_on_the_host(exported, tmp_path, impl):
    compile_folder(["arm-none-eabi-gcc", *CORTEX_M4], exported(impl), tmp_path)
    objects = compile_folder(["cc", "-fPIC"], exported(impl), tmp_path)
    hook = tmp_path / "hook.c"
    hook.write_text(
        "int (*hook)(void *, long); int randombytes(void *p, long n) { return hook(p, n); }"
    )
    subprocess.run(["cc", "-shared", "-fPIC", hook, *objects, "-o", tmp_path / "so"], check=True)
    library = ctypes.CDLL(str(tmp_path / "so"))

    def call(name, drbg, buffers):
        @ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_long)
        def randombytes(out, size):
            ctypes.memmove(out, drbg(size), size)
            return 0

        pointer = ctypes.cast(randombytes, ctypes.c_void_p)
        ctypes.c_void_p.in_dll(library, "hook").value = pointer.value
        arrays = [ctypes.create_string_buffer(buffer, len(buffer)) for buffer in buffers]
        assert library[f"crypto_kem_{name}"](*arrays) == 0
        return [array.raw for array in arrays]

    assert known_answer(Set(impl), call, *kat.seeds(1)) == kat.DIGESTS[impl.scheme.name][1]


def test_folders_are_flat_and_named_as_pqm4_expects(exported):
    for impl in ALL:
        assert all(p.is_file() and not p.is_symlink() for p in exported(impl).iterdir())
        assert {"api.h", "LICENSE"} <= {path.name for path in exported(impl).iterdir()}
        assert {"ref", "m4f"} <= {path.name for path in exported(impl).parent.iterdir()}


def test_a_folder_in_the_way_is_moved_aside_once(tmp_path):
    folder = tmp_path / "crypto_kem" / "ntruhrss701" / "m4f"
    folder.mkdir(parents=True)
    (folder / "theirs.c").write_text("theirs")
    for _ in range(2):
        assert make_export(tmp_path, "ntruhrss701/tmvp").returncode == 0
    assert not (folder / "theirs.c").exists() and (folder / "api.h").exists()
    kept = [path.read_text() for path in (tmp_path / REPLACED).rglob("*") if path.is_file()]
    assert kept == ["theirs"]


@pytest.mark.parametrize(
    ("destination", "cause"), [("", "DEST=DIR"), (".", "this checkout"), ("LICENSE", "directory")]
)
def test_a_bad_destination_gets_a_message(destination, cause):
    result = make_export(destination)
    assert result.returncode and cause in result.stderr and "Traceback" not in result.stderr
