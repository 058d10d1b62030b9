# SPDX-License-Identifier: MIT
"""The public functions: the specification's results, one path, a clean stack, a failing source."""

from random import Random

import pytest
from library import ALL, FIRST_REFS, FOR_THIS_HOST, KEM, NTRU, TUNED, Kem, NtruSet, Routine, Set

from harness.families.rejection import flip


def simulated(impls):
    """Portable code is slow on the simulator."""
    refs = [pytest.param(i, marks=pytest.mark.thorough) for i in FIRST_REFS if i in impls]
    return [impl for impl in impls if not impl.portable] + refs


@pytest.mark.parametrize("impl", simulated(ALL), ids=str)
def test_kem_follows_the_model_and_leaves_no_trace(impl):
    kem = Kem.on_simulator(impl)
    model = kem.model
    for shift, name in enumerate(KEM):
        misalign = {at: (at + shift + 1) % 4 for at in range(4)}
        for example in model.examples:
            kem.replay(name, example, misalign=misalign)
        kem.vary_the_secret_key(name, misalign=misalign)

    ct, sk = example["ct"], example["sk"]
    keys = (bytes(len(sk)), b"\xff" * len(sk), Random(0).randbytes(len(sk)))
    flips = [flip(ct, bit) for bit in (0, *range(8 * len(ct) - 8, 8 * len(ct)))]
    cases = [(bad, sk) for bad in (bytes(len(ct)), b"\xff" * len(ct), *flips)]
    cases += [(ct, model.with_public_part(key, sk)) for key in keys]
    # test_hostile.py gives ref many more on this machine. Here only its path is in question.
    for ct, sk in cases[::3] if impl.portable else cases:
        values = {"ct": ct, "sk": sk, "ss": model.dec(ct, sk)}
        kem.expect("dec", values, misalign=misalign)

    for name, routine in kem.routines.items():
        calls = routine.calls
        for verdict in {call.value for call in calls}:  # An explicit rejection is public.
            routine.calls = [call for call in calls if call.value == verdict]
            assert routine.constant_time and routine.wipes, name
        routine.calls = calls
        Set(impl).check_stack(routine, name.removesuffix("_derand"))


@pytest.mark.parametrize("impl", ALL + FOR_THIS_HOST, ids=str)
def test_the_promised_overlaps_work_at_any_alignment(impl):
    kem = Kem.on_simulator(impl) if impl in TUNED else Kem.on_host(impl)
    honest = kem.model.examples[0]
    forged = honest | {"ct": flip(honest["ct"], 0)}
    forged["ss"] = kem.model.dec(forged["ct"], forged["sk"])
    for offset, enc in enumerate(("enc", "enc_derand") * 2):
        misalign = dict.fromkeys(range(4), offset)
        kem.replay(enc, honest, same={0: 2}, misalign=misalign)
        kem.replay("dec", forged if offset % 2 else honest, same={0: 1}, misalign=misalign)


@pytest.mark.parametrize("name", ["keypair", "enc"])
@pytest.mark.parametrize("impl", ALL + FOR_THIS_HOST, ids=str)
def test_failing_randomness_gives_an_error_and_zeros(impl, name):
    kem = Kem.quickest(impl)
    kem.fail_at_each_draw(name, kem.model.examples[0])


@pytest.mark.parametrize("impl", ALL + FOR_THIS_HOST, ids=str)
def test_a_blank_public_key_is_refused_and_no_other(impl):
    kem = Kem.quickest(impl)
    example = kem.model.examples[0]
    size = len(example["pk"])
    for fill in (b"\x00", b"\xff"):
        for name in ("enc", "enc_derand"):
            values = example | {"pk": fill * size}
            value, outputs = kem(name, values, randombytes=Random(0).randbytes)
            assert value and not any(b"".join(outputs.values()))
        for almost in (b"\x01" + fill * (size - 1), fill * (size - 1) + b"\x01"):
            assert kem("enc_derand", example | {"pk": almost})[0] == 0


def blank(s, *names):
    return [b"\xc3" * s.sizes[name] for name in names]


@pytest.mark.parametrize("impl", simulated(NTRU), ids=str)
def test_ntru_dpke_follows_the_model_and_leaves_no_trace(impl):
    s = NtruSet(impl)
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
    assert dec(rm, flip(ct, 0), sk)[0] == bytes(len(rm))
    assert dec.value
    assert all(routine.constant_time and routine.wipes for routine in routines)
    for routine, operation in zip(routines, ("keypair", "enc", "enc", "dec"), strict=True):
        s.check_stack(routine, operation)
    assert not any(enc(ct, rm, b"\xff" * len(pk))[0]) and enc.value


def test_the_checks_catch_a_leaky_routine(tmp_path):
    source = tmp_path / "leaky.c"
    source.write_text("int leaky(char *s) { volatile char t[256]; return t[*s & 127] = *s; }")
    leaky = Routine("leaky", [source])
    for _ in range(3):  # after no call, one call, and two calls that are alike
        for claim in ("constant_time", "wipes"):
            with pytest.raises(AssertionError, match="nothing was compared"):
                getattr(leaky, claim)
        leaky(b"\1")
    leaky(b"\2")
    assert not leaky.constant_time
    assert not leaky.wipes
