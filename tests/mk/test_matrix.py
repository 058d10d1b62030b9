"""Other compilers, options and CPUs: no warning, the known answer, one path and a clean stack."""

import re
import subprocess
from itertools import product

import pytest
from library import ALL, Routine, Set
from test_export import CALLS, known_answer

from harness.audit.library import Library
from harness.families import FAMILIES, kat
from harness.project import ROOT, build

COMPILERS = {"gcc": "arm-none-eabi-gcc", "clang": "clang"}
SMALLEST, HRSS = "ntruhps2048509", "ntruhrss701"
SAMPLES = [name for family in FAMILIES.values() for name in family.samples]
TUNED = ("tmvp", "ntt", "small")
EXTERNAL = re.compile(r"randombytes|mem(cpy|move|set)|__aeabi_(mem\w+)|__gnu_thumb1\w+")
FPU_INSTRUCTION = re.compile(r"^ *\w+:\tv\w+", re.MULTILINE)

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module", autouse=True)
def tools():
    build.make("packaging-packages", "toolchain")


def output(*command):
    done = subprocess.run(command, cwd=ROOT, text=True, capture_output=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


class Build:
    """The archive of one set in one configuration."""

    def __init__(self, folder, compiler, opt, scheme, names, *variables, lto=False):
        self.impls = [impl for impl in ALL if impl.scheme.name == scheme and impl.name in names]
        settings = {"TARGET_CC": COMPILERS[compiler], "OPT": opt, "LTO": "1" * lto}
        settings |= {"IMPLEMENTATIONS": " ".join(names), "EXTRA_FLAGS": "-Werror"}
        library = Library(settings | dict(v.split("=") for v in variables), [scheme], folder)
        self.folder, self.archive, self.inputs = folder, library.archive, library.inputs
        self.flags = [*library.flags, "-Wall", "-Wextra", "-Werror", "-Wl,--fatal-warnings"]

    def check(self, impl, prefix=None):
        """The three functions share one image, as they would in firmware."""
        symbols = {name: f"{prefix or impl.prefix}_{name}" for name in CALLS}
        kept = [f"-Wl,--require-defined={symbol}" for symbol in symbols.values()]
        routine = Routine(symbols["keypair"], self.inputs, self.flags + kept)
        calls = {name: [] for name in CALLS}

        def call(name, drbg, buffers):
            routine.symbol, routine.calls = symbols[name], calls[name]
            routine.kernels.randombytes = drbg
            if name == "dec":
                ss, ct, sk = buffers
                routine(ss, bytes([ct[0] ^ 1]) + ct[1:], sk)
            return routine(*buffers)

        digests = [known_answer(Set(impl), call, seed) for seed in kat.seeds(2)]
        assert digests[0] == kat.DIGESTS[impl.scheme.name][1]
        for name in CALLS:
            routine.calls = calls[name]
            assert routine.constant_time, f"{impl} {name}"
            assert routine.wipes, f"{impl} {name}"

    def undefined(self):
        symbols = [line.split() for line in output("arm-none-eabi-nm", self.archive).splitlines()]
        defined = {symbol[2] for symbol in symbols if len(symbol) == 3}
        other_sets = {f"{impl.scheme.name}_kem" for impl in ALL}  # which the table names
        return {symbol[1] for symbol in symbols if len(symbol) == 2} - defined - other_sets

    def fpu_instructions(self, impl):
        objects = [*(self.folder / str(impl)).rglob("*.o")]
        objects += [
            self.folder / "shared" / f"{source.relative_to(ROOT)}.o"
            for source in impl.shared_sources
        ]
        listing = output("arm-none-eabi-objdump", "-d", "--no-show-raw-insn", *objects)
        return FPU_INSTRUCTION.findall(listing)


@pytest.mark.parametrize(
    ("compiler", "opt", "lto", "scheme"),
    [
        ("gcc", "-Os", False, SMALLEST),
        ("clang", "-O0", False, SMALLEST),
        *product(COMPILERS, ["-O3"], [True], [HRSS]),
    ],
)
def test_hard_float(tmp_path, compiler, opt, lto, scheme):
    """A sample: test.py --audit --matrix has every level, for every family."""
    built = Build(tmp_path, compiler, opt, scheme, TUNED, lto=lto)
    for impl in built.impls:
        built.check(impl)
    if not lto:
        assert built.fpu_instructions(built.impls[0])


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("opt", ["-O0", "-Os", "-O3"])
def test_small_leaves_the_fpu_alone(tmp_path, compiler, opt):
    built = Build(tmp_path, compiler, opt, SMALLEST, ["small"])
    assert not built.fpu_instructions(*built.impls)


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("abi", ["soft", "softfp"])
def test_without_an_fpu_the_default_is_small(tmp_path, compiler, abi):
    variables = (f"FLOAT_ABI={abi}", "FPU=none")
    built = Build(tmp_path, compiler, "-Os", SMALLEST, ["small", "ref"], *variables)
    small, _ = built.impls
    built.check(small, prefix=SMALLEST)
    assert (tmp_path / str(small) / "crypto_kem" / "fastest.c.o").exists()
    assert not built.fpu_instructions(small)


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("cpu", ["cortex-m0", "cortex-m3"])
@pytest.mark.parametrize(
    ("opt", "scheme"), [("-O0", HRSS), ("-O3", HRSS), *(("-Os", name) for name in SAMPLES)]
)
def test_smaller_cores_need_no_division(tmp_path, compiler, cpu, opt, scheme):
    built = Build(tmp_path, compiler, opt, scheme, [], f"CPU={cpu}")
    assert [path.name for path in (tmp_path / scheme).iterdir()] == ["ref"]
    assert "randombytes" in built.undefined()
    assert not [name for name in built.undefined() if not EXTERNAL.fullmatch(name)]


@pytest.mark.parametrize(("compiler", "cpu"), [("gcc", "cortex-m0"), ("clang", "cortex-m3")])
def test_ref_survives_lto(tmp_path, compiler, cpu):
    built = Build(tmp_path, compiler, "-O3", SMALLEST, ["ref"], f"CPU={cpu}", lto=True)
    built.check(*built.impls, prefix=SMALLEST)
