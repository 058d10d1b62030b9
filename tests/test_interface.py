"""The promises of ntru_m4.h: languages, descriptors, what gets linked, overlap and the stack."""

import re
import subprocess
from functools import cache

import pytest
from library import ALL, TUNED, Routine, archive

from gen_table import stack
from gen_table.header import ntru_sizes
from harness import ROOT, build, manifest
from harness.sim import Kernels, image

SETS = [scheme.name for scheme in manifest.schemes()]
SMALLEST = [impl for impl in ALL if impl.scheme.name == SETS[0]]
INCLUDE = ROOT / "include"

# Each function, the bound that covers it, and its arguments. Later ones use earlier ones' results.
FUNCTIONS = {
    "dpke_keypair": ("KEYPAIR", "pk sk coins"),
    "keypair_derand": ("KEYPAIR", "pk sk coins"),
    "keypair": ("KEYPAIR", "pk sk"),
    "enc_derand": ("ENC", "ct ss pk coins"),
    "enc": ("ENC", "ct ss pk"),
    "dec": ("DEC", "ss ct sk"),
    "dpke_sample": ("ENC", "rm coins"),
    "dpke_enc": ("ENC", "ct rm pk"),
    "dpke_dec": ("DEC", "rm ct sk"),
    "poly_mul": ("DEC", "product zero zero"),
    "poly_mul_ternary": ("DEC", "product zero zero"),
}

# Valid as C and as C++.
PROGRAM = r"""
#include "ntru_m4.h"
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint8_t pk[8192], sk[8192], ct[8192], coins[8192], rm[2][8192], ss[2][32];

int randombytes(uint8_t *out, size_t len) {
    while (len--) out[len] = (uint8_t)rand();
    return 0;
}

static void exchange(const ntru_m4_kem *kem) {
    assert(!kem->keypair(pk, sk) && !kem->enc(ct, ss[0], pk) && !kem->dec(ss[1], ct, sk));
    assert(!memcmp(ss[0], ss[1], 32));
    randombytes(coins, sizeof coins);
    assert(!kem->keypair_derand(pk, sk, coins) && !kem->enc_derand(ct, ss[0], pk, coins + 1));
    assert(!kem->dec(ss[1], ct, sk) && !memcmp(ss[0], ss[1], 32));
}

int main(void) {
    static const ntru_m4_kem *const own[] = {&ntruhrss701_kem, NULL};
    assert(ntru_m4_find_kem(own, "ntruhrss701") == &ntruhrss701_kem);
    assert(!ntru_m4_find_kem(own, "ntruhps2048509") && !ntru_m4_find_kem(own, ""));
    assert(!ntru_m4_find_kem(own, "ntruhrss70") && !ntru_m4_find_kem(own, "ntruhrss7010"));

    randombytes(coins, sizeof coins);
    ntruhps2048509_dpke_keypair(pk, sk, coins);
    ntruhps2048509_dpke_sample(rm[0], coins + NTRUHPS2048509_SAMPLEBYTES);
    ntruhps2048509_dpke_enc(ct, rm[0], pk);
    assert(!ntruhps2048509_dpke_dec(rm[1], ct, sk) && !memcmp(rm[0], rm[1], sizeof rm[0]));

    assert(!strcmp(ntru_m4_version(), NTRU_M4_VERSION));
    printf("%s %d.%d.%d\n", NTRU_M4_VERSION, NTRU_M4_VERSION_MAJOR, NTRU_M4_VERSION_MINOR,
           NTRU_M4_VERSION_PATCH);
    for (size_t i = 0; ntru_m4_kems[i]; i++) {
        const ntru_m4_kem *k = ntru_m4_kems[i];
        assert(ntru_m4_find_kem(ntru_m4_kems, k->name) == k);
        exchange(k);
        printf("%s %s %zu %zu %zu %zu %zu %zu\n", k->name, k->implementation, k->public_key_bytes,
               k->secret_key_bytes, k->ciphertext_bytes, k->shared_secret_bytes,
               k->keypair_coin_bytes, k->enc_coin_bytes);
    }
    return 0;
}
"""


def run(*command):
    return subprocess.check_output(command, text=True)


@pytest.mark.parametrize(
    ("compiler", "language", "standard"), [("cc", "c", "c99"), ("c++", "c++", "c++11")]
)
def test_a_strict_program_uses_every_set_by_its_descriptor(tmp_path, compiler, language, standard):
    build.make("lib", "CPU=host")
    source, program = tmp_path / "program.txt", tmp_path / "program"
    source.write_text(PROGRAM)
    run(
        *(compiler, f"-std={standard}", "-pedantic", "-Wall", "-Wextra", "-Werror", f"-I{INCLUDE}"),
        *(f"-x{language}", source, "-xnone", build.BUILD / "host" / "libntru-m4.a", "-o", program),
    )
    (version, from_parts), *rows = map(str.split, run(program).splitlines())
    assert version == from_parts
    fields = ("PUBLICKEY", "SECRETKEY", "CIPHERTEXT", "", "KEYPAIRCOIN", "ENCCOIN")
    assert rows == [
        [s.name, "ref", *(str(ntru_sizes(s.params)[f"{field}BYTES"]) for field in fields)]
        for s in manifest.schemes()
    ]


@pytest.fixture
def link(tmp_path):
    """Links what some symbols reach, and nothing else. randombytes is absent unless asked for."""

    def linked(*roots, randombytes=True):
        elf = tmp_path / "image.elf"
        run(
            *("arm-none-eabi-gcc", "-mcpu=cortex-m4", "-mfloat-abi=hard", "-nostartfiles"),
            *(f"-Wl,--require-defined={root}" for root in roots),
            *(["-Wl,--defsym=randombytes=0x08000001"] if randombytes else []),
            *("-T", ROOT / "ldscripts" / "stm32f407.ld", f"-Wl,--gc-sections,--entry={roots[0]}"),
            *(archive(), "-o", elf),
        )
        return image.load(elf)

    return linked


def sets_in(linked):
    return {name for name in SETS if any(name in function for _, function in linked.functions)}


def test_an_image_pays_only_for_its_sets_and_shares_the_hashes(link):
    first, second = SETS[:2]
    alone = [link(f"{name}_kem") for name in (first, second)]
    both = link(f"{first}_kem", f"{second}_kem", "ntru_m4_find_kem", "ntru_m4_version")
    assert [sets_in(linked) for linked in (*alone, both)] == [{first}, {second}, {first, second}]
    assert sets_in(link("ntru_m4_kems")) == set(SETS)
    hashes = link("ntru_m4_sha3_256", "ntru_m4_sha3_256_either", "ntru_m4_keccak_thumb")
    assert len(both.flash) <= sum(len(linked.flash) for linked in alone) - len(hashes.flash)


def test_callers_coins_need_no_randombytes(link):
    prefixes = [*SETS, *(impl.prefix for impl in ALL)]
    roots = [f"{p}_{name}" for p in prefixes for name in ("keypair_derand", "enc_derand", "dec")]
    assert sets_in(link(*roots, randombytes=False)) == set(SETS)
    with pytest.raises(subprocess.CalledProcessError):
        link(f"{SETS[0]}_enc", randombytes=False)


def test_every_global_symbol_has_our_prefix():
    names = run("arm-none-eabi-nm", "--extern-only", "--defined-only", "-j", archive()).split()
    assert "ntru_m4_kems" in names
    prefixes = ("ntru_m4_", *(f"{name}_" for name in SETS))
    assert [name for name in names if not name.startswith(prefixes)] == []


def test_small_has_no_fpu_instruction(link, tmp_path):
    def fpu_instructions(name):
        link(*(f"{i.prefix}_{function}" for i in ALL if i.name == name for function in FUNCTIONS))
        listing = run("arm-none-eabi-objdump", "-d", "--no-show-raw-insn", tmp_path / "image.elf")
        return re.findall(r":\tv.*", listing)

    assert fpu_instructions("small") == []
    assert fpu_instructions("tmvp")


class Session:
    """All the functions of an implementation, over named buffers."""

    def __init__(self, impl):
        self.prefix = impl.prefix
        self.kernels = Kernels([archive()], [f"{impl.prefix}_{name}" for name in FUNCTIONS])
        names = sorted({name for _, arguments in FUNCTIONS.values() for name in arguments.split()})
        self.buffers = {name: self.kernels.alloc(bytes(8192)) for name in names}
        self.kernels.write(self.buffers["coins"], self.kernels.randombytes(8192))

    def call(self, function, arguments=None):
        names = (arguments or FUNCTIONS[function][1]).split()
        return self.kernels.call(f"{self.prefix}_{function}", *map(self.buffers.get, names))

    def read(self, name, size):
        return self.kernels.read(self.buffers[name], size)


@pytest.mark.parametrize("impl", SMALLEST, ids=str)
def test_the_promised_overlaps_work(impl):
    session, size = Session(impl), ntru_sizes(impl.scheme.params)["CIPHERTEXTBYTES"]
    session.call("keypair")
    pk = session.read("pk", size)
    for enc, coins in (("enc", ""), ("enc_derand", "coins")):
        session.kernels.write(session.buffers["ct"], pk)
        session.call(enc, f"ct ss ct {coins}")
        session.call("dec", "ct ct sk")
        assert session.read("ct", 32) == session.read("ss", 32)

    session.kernels.write(session.buffers["ct"], pk)  # a ciphertext that is rejected
    session.call("dec")
    session.call("dec", "ct ct sk")
    assert session.read("ct", 32) == session.read("ss", 32)


@cache
def stack_bounds():
    macros = run("cc", "-E", "-dM", INCLUDE / "ntru_m4.h")
    return {name: int(value) for name, value in re.findall(r"(\w+)_STACKBYTES (\d+)", macros)}


# ref is the same code for every set, and slow.
@pytest.mark.parametrize("impl", dict.fromkeys(TUNED + SMALLEST), ids=str)
def test_calls_stay_within_tight_bounds_and_above_sp(impl):
    session = Session(impl)
    for function, (operation, _) in FUNCTIONS.items():
        call = session.call(function)
        assert not call.below_sp, function
        if not stack.compiler_is_the_stated_one():
            continue
        spare = stack_bounds()[f"{impl.prefix.upper()}_{operation}"] - call.stack
        assert spare >= 0, function
        if function in stack.OPERATIONS:
            assert spare < stack.HEADROOM + stack.GRANULE, function


@pytest.mark.parametrize(
    ("code", "offences"),
    [
        ("push {r4, r5}; str r0, [sp, #-4]!; ldr r0, [sp], #4; pop {r4, r5}", 0),
        ("str r0, [sp, #-4]", 1),
        ("push {r0}; pop {r0}; ldrb r0, [sp, #-1]", 1),
        ("mov r1, sp; stmdb r1, {r2, r3}; sub sp, #8; add sp, #8", 1),
    ],
)
def test_the_check_catches_accesses_below_sp(tmp_path, code, offences):
    source = tmp_path / "probe.S"
    source.write_text(f'#include "thumb.inc"\nfunction probe\n{code}\nbx lr\nend_function probe\n')
    probe = Routine("probe", [source])
    probe()
    assert probe.calls[0].below_sp == offences
