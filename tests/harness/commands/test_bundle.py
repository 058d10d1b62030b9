# SPDX-License-Identifier: MIT
"""The bundle, built outside the checkout as an IDE would: every file, one folder and no flag."""

import re
import sys
from pathlib import Path

import pytest
from encrypt import Library
from library import ALL, HostRoutine, Kem, Routine, loaded
from tools import COMPILERS, HARD, CommandError, attempt, disassembly, run, symbols

from harness.commands import bundle, sealed
from harness.families.ntruencrypt import SETS as ENCRYPT_SETS
from harness.project import HarnessError, manifest
from harness.sim import Kernels
from harness.sim.kernels import link

NTRU, SABER, ENCRYPT = "ntruhps2048509", "lightsaber", "ees443ep1"
SOFT, M0 = "-mcpu=cortex-m4 -mthumb -mfloat-abi=soft", "-mcpu=cortex-m0 -mthumb -mfloat-abi=soft"
WARNINGS = ["-Wall", "-Wextra", "-Wundef", "-Werror"]
CALLS = ("keypair", "enc", "dec")

# A program in C or C++, whose headers are named like ours.
APPLICATION = """\
#include <ntru_m4.h>
#include <params.h>
#include <poly.h>
#include <sha256.h>

#if OWN_params + OWN_poly + OWN_sha256 != 3
#error "a header of the library has hidden one of the application's"
#endif

#ifdef __cplusplus
extern "C" int count_kems(void);
#endif

int count_kems(void) {
    int count = 0;
    while (ntru_m4_kems[count]) {
        count++;
    }
    return count;
}
"""


def project(folder, sets, implementations=""):
    """An application with a bundle in it. The application's folder is searched first."""
    run(
        "make", "bundle", f"DEST={folder}/lib", f"SETS={sets}", f"IMPLEMENTATIONS={implementations}"
    )
    for name in ("params", "poly", "sha256"):
        (folder / f"{name}.h").write_text(f"#define OWN_{name} 1\n")
    (folder / "impl.h").write_text('#error "the library took a header of the application"\n')
    (folder / "sha256.c").write_text("int sha256(void) { return 0; }\n")
    (folder / "application.c").write_text(APPLICATION)
    return folder


def objects(folder, compiler, flags):
    """Each is named by its source's stem alone, in one folder."""
    sources = sorted(path.relative_to(folder) for path in folder.rglob("*.[cS]"))
    command = [*compiler, *flags.split(), *WARNINGS, "-I.", "-Ilib", "-c", *sources]
    done = attempt(*command, cwd=folder)
    speakers = set(re.findall(r"(?m)^(\S+?):\d+:", done.stderr))
    if done.returncode or speakers - {"lib/ntru_m4_checks.c"}:
        raise CommandError(done.stderr)
    made = sorted(folder.glob("*.o"))
    assert len(made) == len(sources)
    return made


def on_simulator(made, flags):
    """Nothing is discarded, so every symbol that any file names must be there, and only once."""
    quiet = "-Wl,--no-enum-size-warning,-z,noexecstack"  # Clang's objects meet GCC's libraries.
    # After the simulator's own flags, these would choose the wrong libraries.
    ask = [*COMPILERS["gcc"], *flags.split()]
    folders = [f"-L{Path(run(*ask, f'-print-file-name=lib{n}.a')).parent}" for n in ("c", "gcc")]
    roots = [f"{NTRU}_{call}" for call in CALLS]
    return link(made, roots, [*flags.split(), *folders, "-Wl,--gc-keep-exported", quiet])


def kem_of(name, find):
    impl = next(impl for impl in ALL if impl.scheme.name == name)
    return Kem(impl, lambda call: find(f"{name}_{call}"), CALLS)


def check_answers(sets, find):
    for name in sets:
        kem = kem_of(name, find)
        for call in CALLS:
            kem.replay(call, kem.model.examples[0])
    count = find("count_kems")
    count()
    assert count.value == len(sets)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("compiler", "flags", "fastest"),
    [
        ("gcc", f"{HARD} -O0", "kron"),
        ("clang", f"{SOFT} -O1", "small"),
        ("gcc", f"{M0} -O1", "ref"),
    ],
    ids=["hard", "soft", "m0"],
)
def test_two_sets_give_known_answers_on_the_chip(tmp_path, compiler, flags, fastest):
    made = objects(project(tmp_path, f"{NTRU} {SABER}"), COMPILERS[compiler], flags)
    machine = Kernels(on_simulator(made, flags), timed=False)
    check_answers([NTRU, SABER], lambda symbol: Routine(symbol, kernels=machine))
    plain = [path for path in made if f"{NTRU}_keypair" in dict(symbols(path))]
    assert len(plain) == 1 and f"{NTRU}_{fastest}_" in plain[0].name


@pytest.mark.thorough
def test_the_host_has_known_answers_ntruencrypt_and_a_caller_in_cpp(tmp_path):
    folder = project(tmp_path, f"{NTRU} {SABER} {ENCRYPT}", "small avr ref")
    made = objects(folder, ["cc"], "-fPIC")
    run("c++", "-fPIC", *WARNINGS, "-I.", "-Ilib", "-c", "-xc++", "application.c", cwd=folder)
    library = loaded(*made, "-Wl,--fatal-warnings")
    check_answers([NTRU, SABER], lambda symbol: HostRoutine(symbol, library))
    encrypt, params = Library(library.machine), ENCRYPT_SETS[ENCRYPT]
    pk, sk = encrypt.keypair(params).outputs
    (ct,) = encrypt.encrypt(params, b"a message", pk).outputs
    assert encrypt.decrypt(params, ct, sk).outputs == [b"a message"]


@pytest.mark.thorough
@pytest.mark.parametrize(("compiler", "opt"), [("gcc", "-O3 -flto"), ("clang", "-O2")])
def test_small_keeps_out_of_the_fpu_and_wipes(tmp_path, compiler, opt):
    made = objects(project(tmp_path, NTRU, "small"), COMPILERS[compiler], f"{HARD} {opt}")
    image = on_simulator(made, f"{HARD} {opt}")
    (tmp_path / "image.elf").write_bytes(image.elf)
    assert re.findall(r"(?m)^ *\w+:\s+v\w+.*", disassembly(tmp_path / "image.elf")) == []
    machine = Kernels(image)
    kem = kem_of(NTRU, lambda symbol: Routine(symbol, kernels=machine))
    for call in CALLS:
        for example in kem.model.examples:
            kem.replay(call, example)
        assert kem.routines[call].wipes and kem.routines[call].constant_time, call


@pytest.mark.thorough
@pytest.mark.parametrize("compiler", COMPILERS)
def test_the_pragmas_keep_even_floats_out_of_the_fpu(packaging_tools, compiler):
    """Integers stray into the FPU too seldom to show that the pragmas work."""
    code = "void twice(float *x) { *x *= *x; }\n"
    command = [*COMPILERS[compiler], *HARD.split(), "-xc", "-S", "-o-", "-"]
    assert "vmul" in run(*command, text=code)
    guarded = bundle.INTEGER_ONLY + code + bundle.END_INTEGER_ONLY
    done = attempt(*command, text=guarded)  # Clang calls a function, and GCC refuses.
    assert "__aeabi_fmul" in done.stdout or "not permitted" in done.stderr


@pytest.mark.thorough
def test_a_cpu_that_runs_none_of_the_choice_is_told_so(tmp_path):
    command = [*COMPILERS["gcc"], *SOFT.split(), "-fsyntax-only", "lib/ntru_m4_checks.c"]
    with pytest.raises(CommandError, match=f"cannot run {NTRU}/kron"):
        run(*command, cwd=project(tmp_path, NTRU, "kron"))


@pytest.mark.thorough
def test_a_cortex_m_that_gets_only_ref_is_told_so(tmp_path):
    folder = project(tmp_path, f"{NTRU} {SABER}")
    for flags, slow in ((HARD, []), (SOFT, [SABER]), (M0, [f"{NTRU} {SABER}"])):
        command = [*COMPILERS["gcc"], *flags.split(), "-fsyntax-only", "lib/ntru_m4_checks.c"]
        said = attempt(*command, cwd=folder).stderr
        assert re.findall(r"note: .*only the slow ref is built for (.*?) \(", said) == slow


@pytest.mark.thorough
def test_no_name_can_collide_in_a_bundle_of_everything():
    everything = {i.name for i in manifest.all_implementations() if not i.flags}
    texts = bundle.files(bundle.choose([], [*everything, "avr"]))
    assert all(name.startswith("ntru_m4") for name in texts)
    assert {Path(name).suffix for name in texts} == {".c", ".S", ".h", ".txt"}
    stems = [Path(name).stem.lower() for name in texts if name.endswith((".c", ".S"))]
    assert len(stems) == len(set(stems))
    included = set(re.findall(r'#\s*include "(.*)"', "".join(texts.values())))
    assert included == {name for name in texts if name.endswith(".h")}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def write(folder, name):
    sealed.update(folder, bundle.files(bundle.choose([name], ["ref"])), bundle.PREFIX)


def test_a_second_run_leaves_nothing_stale_and_keeps_the_users_files(tmp_path):
    used, fresh = tmp_path / "used", tmp_path / "fresh"
    write(used, NTRU)
    for path in used.glob(f"*{NTRU}*"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    theirs = {"main.c": b"1", "ntru_m4_glue.c": b"2", "ntru_m4.h.old": contents(used)["ntru_m4.h"]}
    for name, data in theirs.items():
        (used / name).write_bytes(data)
    write(used, SABER)
    write(fresh, SABER)
    assert contents(used) == contents(fresh) | theirs


@pytest.mark.parametrize("name", ["ntru_m4_a.c", "ntru_m4_b.c", "ntru_m4_c.c"])
def test_a_file_that_is_edited_or_in_the_way_stops_the_run(tmp_path, name):
    sealed.update(tmp_path, {"ntru_m4_a.c": "stale\n", "ntru_m4_b.c": "old\n"}, "ntru_m4")
    with (tmp_path / name).open("a") as file:
        file.write("theirs\n")
    before = contents(tmp_path)
    with pytest.raises(HarnessError, match=name):
        sealed.update(tmp_path, {"ntru_m4_b.c": "new\n", "ntru_m4_c.c": "new\n"}, "ntru_m4")
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("sets", "names", "cause"),
    [
        (["sntrup76"], [], "Did you mean sntrup761"),
        ([NTRU], ["smal"], "Did you mean small"),
        ([NTRU], ["avx2"], "needs flags"),
        ([NTRU, SABER], ["kron"], f"nothing for {SABER}"),
    ],
)
def test_a_bad_choice_gets_a_message(sets, names, cause):
    with pytest.raises(HarnessError, match=cause):
        bundle.choose(sets, names)


def test_the_bundle_needs_no_package(tmp_path):
    run(sys.executable, "-S", "-m", "harness.commands.bundle", tmp_path / "a b", "--sets", ENCRYPT)
    assert (tmp_path / "a b" / "ntru_m4.h").exists()
