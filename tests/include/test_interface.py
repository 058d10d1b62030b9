# SPDX-License-Identifier: MIT
"""The promises of ntru_m4.h: languages, descriptors, sizes and what gets linked."""

import re

import pytest
from library import ALL, Routine, archive, global_symbols
from tools import CommandError, attempt, disassembly, includes, run, symbols, undefined

from harness.families import ntruencrypt as encrypt_sets
from harness.families.models import model_of
from harness.project import ROOT, manifest, processor
from harness.sim import image

SETS = [scheme.name for scheme in manifest.schemes()]

# In the order of a descriptor: each buffer, its public macro, and the family's own.
SIZES = {
    "pk": ("PUBLICKEYBYTES", "KEM_PUBLIC_BYTES"),
    "sk": ("SECRETKEYBYTES", "KEM_SECRET_BYTES"),
    "ct": ("CIPHERTEXTBYTES", "KEM_CIPHERTEXT_BYTES"),
    "ss": ("BYTES", "KEM_SHARED_BYTES"),
    "key_coins": ("KEYPAIRCOINBYTES", "KEM_KEYPAIR_COIN_BYTES"),
    "coins": ("ENCCOINBYTES", "KEM_ENC_COIN_BYTES"),
}
NTRU_SIZES = {
    "SAMPLEBYTES": "NTRU_SAMPLE_BYTES",
    "DPKE_SECRETKEYBYTES": "NTRU_DPKE_SECRET_BYTES",
    "DPKE_MESSAGEBYTES": "NTRU_MESSAGE_BYTES",
    "PADDED_N": "NTRU_PADDED_N",
}

# Valid as C and as C++.
PROGRAM = r"""
#include "ntru_m4.h"
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint8_t pk[8192], sk[8192], ct[8192], coins[8192], rm[2][8192], ss[2][32];

#ifdef __cplusplus
extern "C"
#endif
int randombytes(uint8_t *out, size_t len) {
    while (len--) out[len] = (uint8_t)rand();
    return 0;
}

static int rng(void *context, uint8_t *out, size_t len) {
    return context != coins || randombytes(out, len);
}

static void exchange(const ntru_m4_kem *kem) {
    assert(!kem->keypair(pk, sk) && !kem->enc(ct, ss[0], pk) && !kem->dec(ss[1], ct, sk));
    assert(!memcmp(ss[0], ss[1], kem->shared_secret_bytes));
    randombytes(coins, sizeof coins);
    assert(!kem->keypair_derand(pk, sk, coins) && !kem->enc_derand(ct, ss[0], pk, coins + 1));
    assert(!kem->dec(ss[1], ct, sk) && !memcmp(ss[0], ss[1], kem->shared_secret_bytes));
    assert(!kem->keypair_rng(pk, sk, rng, coins) && !kem->enc_seed(ct, ss[0], pk, coins));
    assert(!kem->dec(ss[1], ct, sk) && !memcmp(ss[0], ss[1], kem->shared_secret_bytes));
    assert(!kem->keypair_seed(pk, sk, coins) && !kem->enc_rng(ct, ss[0], pk, rng, coins));
    assert(!kem->dec(ss[1], ct, sk) && !memcmp(ss[0], ss[1], kem->shared_secret_bytes));
    assert(!kem->self_test());
}

int main(void) {
    static const ntru_m4_kem *const own[] = {&ntruhrss701_kem, NULL};
    assert(ntru_m4_find_kem(own, "ntruhrss701") == &ntruhrss701_kem);
    assert(!ntru_m4_find_kem(own, "ntruhps2048509") && !ntru_m4_find_kem(own, ""));
    assert(!ntru_m4_find_kem(own, "ntruhrss70") && !ntru_m4_find_kem(own, "ntruhrss7010"));

    randombytes(coins, sizeof coins);
    ntruhps2048509_dpke_keypair(pk, sk, coins);
    ntruhps2048509_dpke_sample(rm[0], coins + NTRUHPS2048509_SAMPLEBYTES);
    assert(!ntruhps2048509_dpke_enc(ct, rm[0], pk));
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


@pytest.mark.parametrize(
    ("compiler", "language", "standard"),
    [("cc", "c", "c99"), pytest.param("c++", "c++", "c++11", marks=pytest.mark.thorough)],
)
def test_a_strict_program_uses_every_set_by_its_descriptor(tmp_path, compiler, language, standard):
    program = tmp_path / "program"
    run(
        *(compiler, f"-std={standard}", "-pedantic", "-Wall", "-Wextra", "-Werror", "-Iinclude"),
        *(f"-x{language}", "-", "-xnone", archive("host"), "-o", program),
        text=PROGRAM,
    )
    (version, from_parts), *rows = map(str.split, run(program).splitlines())
    assert version == from_parts
    assert rows == [
        [s.name, "ref", *(str(model_of(s).sizes[name]) for name in SIZES)]
        for s in manifest.schemes()
    ]


@pytest.mark.parametrize("impl", ALL, ids=str)
def test_size_macros_agree_with_the_model_and_the_family(impl):
    for name, (public, _) in SIZES.items():
        assert impl.scheme.sizes[public] == model_of(impl.scheme).sizes[name]
    twins = dict(SIZES.values()) | (NTRU_SIZES if impl.scheme.family == "ntru" else {})
    source = '#include "ntru_m4.h"\n#include "sizes.h"\n' + "".join(
        f'_Static_assert({impl.scheme.name.upper()}_{public} == {private}, "");\n'
        for public, private in twins.items()
    )
    run("cc", "-fsyntax-only", "-xc", "-", *includes(impl), text=source)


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
    words = {word for _, function in linked.functions for word in function.split("_")}
    return words & set(SETS)


@pytest.mark.parametrize(
    "call",
    [
        *("ntruhps2048509_keypair(b, b)", "saber_m4f_enc(b, b, b)", "nttru_dec(b, b, b)"),
        *("lac128_enc_derand(b, b, b, b)", "sntrup761_kem.enc(b, b, b)"),
        *("nttru_self_test()", "saber_keypair_seed(b, b, b)", "lac128_kem.enc_rng(b, b, b, 0, 0)"),
        *("ntruhrss701_dpke_dec(b, b, b)", "ntru_m4_ees_keypair(0, b, b)"),
    ],
)
def test_ignoring_a_result_draws_a_warning(call):
    source = f'#include "ntru_m4.h"\nvoid f(uint8_t *b) {{ {call}; }}'
    done = attempt("cc", "-Iinclude", "-S", "-xc", "-", "-o-", text=source)
    assert not done.returncode and "-Wunused-result" in done.stderr


def test_an_image_pays_only_for_its_sets_and_shares_the_hashes(link):
    first, second = SETS[:2]
    alone = [link(f"{name}_kem") for name in (first, second)]
    both = link(f"{first}_kem", f"{second}_kem", "ntru_m4_find_kem", "ntru_m4_version")
    assert [sets_in(linked) for linked in (*alone, both)] == [{first}, {second}, {first, second}]
    assert sets_in(link("ntru_m4_kems")) == set(SETS)
    hashes = link("ntru_m4_sha3_256", "ntru_m4_sha3_256_either", "ntru_m4_keccak_thumb")
    assert len(both.flash) <= sum(len(linked.flash) for linked in alone) - len(hashes.flash)


def test_an_image_holds_only_the_primitives_that_its_sets_use(link):
    def primitives(name):
        functions = " ".join(function for _, function in link(f"{name}_kem").functions)
        return {word for word in ("sha3", "sha256", "sha512", "aes") if word in functions}

    assert primitives("ntruhrss701") == {"sha3"}
    assert primitives("lightsaber") == {"sha3"}
    assert primitives("sntrup761") == {"sha512"}
    assert primitives("ntrulpr761") == {"sha512", "aes"}
    assert primitives("nttru") == {"sha512", "aes"}
    assert primitives("lac128") == {"sha256", "aes"}


def test_what_is_not_called_is_not_linked(link):
    def functions(*names):
        return " ".join(name for _, name in link(*(f"sntrup653_{n}" for n in names)).functions)

    unseeded = functions("keypair", "enc", "dec", "keypair_rng", "enc_rng")
    assert not re.search("shake|keccak|seeded|self_test", unseeded)
    assert "shake" in functions("enc_seed")


def test_other_sources_need_no_randombytes(link):
    prefixes = [*SETS, *(impl.prefix for impl in ALL)]
    names = [f"{op}_{source}" for op in ("keypair", "enc") for source in ("derand", "rng", "seed")]
    roots = [f"{p}_{name}" for p in prefixes for name in (*names, "dec", "self_test")]
    assert sets_in(link(*roots, randombytes=False)) == set(SETS)
    with pytest.raises(CommandError, match="randombytes"):
        link(f"{SETS[0]}_enc", randombytes=False)


@pytest.mark.parametrize("cpu", ["cortex-m4", pytest.param("host", marks=pytest.mark.thorough)])
def test_the_archive_has_no_writable_data_and_needs_little(cpu):
    found, allowed = symbols(archive()), {"randombytes", "memcpy", "memmove", "memset"}
    if cpu == "host":
        if processor.architecture() != "x86_64":
            pytest.skip("only the run-time library of x86-64 is known here")
        found = symbols(archive(cpu), "nm")
        allowed |= {"__cpu_model", "__cpu_features2", "_GLOBAL_OFFSET_TABLE_", "__stack_chk_fail"}
    writable = re.compile(r"\.t?bss|\.t?data(?!\.rel\.ro)|\*COM\*")
    assert [name for name, section in found if writable.match(section)] == []
    assert {"randombytes"} <= undefined(found) <= allowed


def test_every_global_symbol_has_our_prefix():
    names = global_symbols()
    assert "ntru_m4_kems" in names
    prefixes = ("ntru_m4_", *(f"{name}_" for name in (*SETS, *encrypt_sets.SETS)))
    assert [name for name in names if not name.startswith(prefixes)] == []


def test_small_has_no_fpu_instruction(link, tmp_path):
    def fpu_instructions(name):
        prefixes = tuple(f"{impl.prefix}_" for impl in ALL if impl.name == name)
        link(*(symbol for symbol in global_symbols() if symbol.startswith(prefixes)))
        return re.findall(r":\tv.*", disassembly(tmp_path / "image.elf"))

    assert fpu_instructions("small") == []
    assert fpu_instructions("ntt_1536")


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
    body = f"function probe\n{code}\nbx lr\nend_function probe\n"
    source.write_text(f'#include "common/base/thumb.inc"\n{body}')
    probe = Routine("probe", [source])
    probe()
    assert probe.calls[0].below_sp == offences
