"""The public functions: the specification's results, one path, a clean stack, a failing source."""

import io
import subprocess

import numpy as np
import pytest
from library import ALL, TUNED, Routine, Set, archive

from harness import ROOT

# ref is the same code for every set, and slow.
CHECKED = [*TUNED, next(impl for impl in ALL if impl.portable)]
each_implementation = pytest.mark.parametrize("impl", CHECKED, ids=str)


def blank(s, *names):
    return [b"\xc3" * s.sizes[name] for name in names]


def key_pair(s, keypair=None):
    return (keypair or s.public("keypair"))(*blank(s, "PUBLICKEYBYTES", "SECRETKEYBYTES"))


def hostile_ciphertexts(s, ct):
    yield bytes(len(ct))
    yield b"\xff" * len(ct)
    yield bytes([ct[0] ^ 1]) + ct[1:]
    for bit in range(8):
        yield ct[:-1] + bytes([ct[-1] ^ 1 << bit])


@each_implementation
def test_kem_follows_the_model_and_leaves_no_trace(impl):
    s = Set(impl)
    keypair, enc, dec = map(s.public, ("keypair", "enc", "dec"))
    for _ in range(2):
        pk, sk = key_pair(s, keypair)
        ct, ss, _ = enc(*blank(s, "CIPHERTEXTBYTES", "BYTES"), pk)
        assert s.model.decrypt(ct, sk)
        assert dec(bytes(32), ct, sk)[0] == s.model.decapsulate(ct, sk) == ss
    for bad in hostile_ciphertexts(s, ct):
        assert dec(bytes(32), bad, sk)[0] == s.model.decapsulate(bad, sk)
    for key in (bytes(len(sk)), b"\xff" * len(sk), s.rng.bytes(len(sk))):
        assert dec(bytes(32), ct, key)[0] == s.model.decapsulate(ct, key)
    for routine in (keypair, enc, dec):
        assert {call.value for call in routine.calls} == {0}
        assert routine.constant_time
        assert routine.wipes


@each_implementation
def test_callers_coins_give_what_randombytes_would(impl):
    s = Set(impl)
    size = s.sizes["SAMPLEBYTES"]
    routines = [s.public(name) for name in ("keypair", "keypair_derand", "enc", "enc_derand")]
    keypair, keypair_derand, enc, enc_derand = routines
    for _ in range(2):
        coins = s.rng.bytes(size + 32)
        keypair.kernels.randombytes = io.BytesIO(coins).read
        enc.kernels.randombytes = io.BytesIO(coins[32:]).read
        pk, sk = key_pair(s, keypair)
        assert keypair_derand(bytes(len(pk)), bytes(len(sk)), coins, misalign={2: 1})[:2] == [
            pk,
            sk,
        ]
        outputs = blank(s, "CIPHERTEXTBYTES", "BYTES")
        assert enc_derand(*outputs, pk, coins[32:], misalign={3: 1})[:2] == enc(*outputs, pk)[:2]
    assert all(r.value == 0 and r.constant_time and r.wipes for r in routines)


@each_implementation
def test_dpke_follows_the_model_and_leaves_no_trace(impl):
    s = Set(impl)
    routines = [s.public(f"dpke_{name}") for name in ("keypair", "sample", "enc", "dec")]
    keypair, sample, enc, dec = routines
    size = s.model.pack3_bytes
    for _ in range(2):
        coins = [s.rng.bytes(s.sizes["SAMPLEBYTES"]) for _ in range(2)]
        pk, sk, _ = keypair(*blank(s, "PUBLICKEYBYTES", "DPKE_SECRETKEYBYTES"), coins[0])
        rm, _ = sample(*blank(s, "DPKE_MESSAGEBYTES"), coins[1])
        ct = enc(*blank(s, "CIPHERTEXTBYTES"), rm, pk)[0]
        assert ct == s.model.encrypt(pk, s.model.unpack3(rm[:size]), s.model.unpack3(rm[size:]))
        assert (dec(bytes(len(rm)), ct, sk)[0], dec.value) == (rm, 0)
    assert dec(rm, bytes([ct[0] ^ 1]) + ct[1:], sk)[0] == bytes(len(rm))
    assert dec.value
    assert all(routine.constant_time and routine.wipes for routine in routines)


@pytest.mark.parametrize("impl", [i for i in TUNED if not Set(i).model.hrss], ids=str)
def test_hps_rejects_unequal_counts_of_the_right_weight(impl):
    s = Set(impl)
    pk, sk = key_pair(s)
    half = s.model.weight // 2
    m = np.array([1] * (half + 1) + [-1] * (half - 1) + [0] * (s.n - 2 * half))
    ct = s.model.encrypt(pk, s.ternaries()[-1], m)
    assert s.model.decrypt(ct, sk) is None
    assert s.public("dec")(bytes(32), ct, sk)[0] == s.model.decapsulate(ct, sk)


@each_implementation
@pytest.mark.parametrize(("name", "failing_call"), [("keypair", 0), ("keypair", 1), ("enc", 0)])
def test_failing_randomness_gives_an_error_and_zeros(impl, name, failing_call):
    s = Set(impl)
    routine = s.public(name)
    draws = iter(range(2))
    routine.kernels.randombytes = lambda n: None if next(draws) == failing_call else s.rng.bytes(n)
    if name == "keypair":
        outputs = key_pair(s, routine)
    else:
        outputs = routine(*blank(s, "CIPHERTEXTBYTES", "BYTES", "PUBLICKEYBYTES"))[:2]
    assert routine.value
    assert not any(b"".join(outputs))


def test_the_checks_catch_a_leaky_routine(tmp_path):
    source = tmp_path / "leaky.c"
    source.write_text("int leaky(char *s) { volatile char t[256]; return t[*s & 127] = *s; }")
    leaky = Routine("leaky", [source])
    leaky(b"\1")
    leaky(b"\2")
    assert not leaky.constant_time
    assert not leaky.wipes


def test_archive_needs_only_randombytes_and_has_no_static_ram():
    listing = subprocess.check_output(["arm-none-eabi-nm", archive()], text=True)
    symbols = [line.split()[-2:] for line in listing.splitlines() if " " in line]
    defined = {name for kind, name in symbols if kind in "TR"}
    missing = {name for kind, name in symbols if kind == "U"} - defined
    assert missing <= {"randombytes", "memcpy", "memmove", "memset"}
    assert not [name for kind, name in symbols if kind in "bBdDC"]
    assert all(name.startswith("ntru") for name in defined)


@pytest.mark.parametrize("impl", ALL, ids=str)
def test_header_agrees_with_the_family(impl):
    name = impl.scheme.name.upper()
    twins = {
        "PUBLICKEYBYTES": "KEM_PUBLIC_BYTES",
        "SECRETKEYBYTES": "KEM_SECRET_BYTES",
        "CIPHERTEXTBYTES": "KEM_CIPHERTEXT_BYTES",
        "SAMPLEBYTES": "NTRU_SAMPLE_BYTES",
        "DPKE_SECRETKEYBYTES": "NTRU_DPKE_SECRET_BYTES",
        "DPKE_MESSAGEBYTES": "NTRU_MESSAGE_BYTES",
        "PADDED_N": "NTRU_PADDED_N",
    }
    source = '#include "ntru_m4.h"\n#include "sizes.h"\n' + "".join(
        f'_Static_assert({name}_{public} == {private}, "");\n' for public, private in twins.items()
    )
    command = ["cc", "-fsyntax-only", "-xc", "-", *(f"-I{path}" for path in impl.includes)]
    subprocess.run(command, input=source, text=True, check=True, cwd=ROOT)
