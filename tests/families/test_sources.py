# SPDX-License-Identifier: MIT
"""keypair and enc on a seed or on the caller's generator, and the self-test."""

import ctypes
from hashlib import sha256, shake_256
from io import BytesIO

import pytest
from library import FOR_THIS_HOST, PORTABLE, TUNED, HostRoutine, Set, archive, host_library

from harness.families import is_sample
from harness.families.models import model_of
from harness.sim import Kernels

SEED = bytes(range(32))
RNG = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)
CONTEXT = 0x1234

# The first 8 bytes of SHA-256(pk || sk || ct || ss), with SEED for both. These may never change.
PINNED = {
    "ntruhps2048509": "bde480d3dcf3144b",
    "ntruhps2048677": "2b2c7edcb756ef04",
    "ntruhrss701": "2275d328a42edb2a",
    "ntruhps4096821": "085833620d57f8e4",
    "ntruhps40961229": "684c9fff07365543",
    "ntruhrss1373": "b050f50d43e202f9",
    "sntrup653": "6f36d4fc34adff38",
    "sntrup761": "9285eb02587962e3",
    "sntrup857": "14de1ec43b07ed75",
    "ntrulpr653": "02cb6552958f4a7b",
    "ntrulpr761": "abb9e1912ea36453",
    "ntrulpr857": "ef335961d8c1a289",
    "lac128": "b71921d8b49fb5ae",
    "lac192": "11d8a68177348f57",
    "lac256": "52f5affed6badbec",
    "lightsaber": "b4dc9bee401534fc",
    "saber": "1e8494f37b93bdda",
    "firesaber": "8f79d15383b2d022",
    "nttru": "2380ea84026da5bb",
}


def stream(seed, purpose, name):
    """The manual's rule, and nothing of the harness."""
    return BytesIO(shake_256(seed + bytes([purpose]) + name.encode()).digest(1 << 16))


def expected(scheme, seed):
    model = model_of(scheme)
    pk, sk = model.keypair(stream(seed, 1, scheme.name).read)
    return [pk, sk, *model.enc(pk, stream(seed, 2, scheme.name).read)]


def junk(impl, *names):
    return [b"\xc3" * model_of(impl.scheme).sizes[name] for name in names]


def on_host(impl, name):
    return HostRoutine(f"{impl.prefix}_{name}")


def exchange(impl, keypair, enc, seed, **options):
    pk, sk, _ = keypair(*junk(impl, "pk", "sk"), seed, **options)
    ct, ss, *_ = enc(*junk(impl, "ct", "ss"), pk, seed, **options)
    assert keypair.value == enc.value == 0
    return [pk, sk, ct, ss]


@pytest.mark.parametrize("impl", PORTABLE + FOR_THIS_HOST, ids=str)
def test_a_seed_stands_for_its_stream_for_ever(impl):
    keypair, enc = on_host(impl, "keypair_seed"), on_host(impl, "enc_seed")
    made = exchange(impl, keypair, enc, SEED, misalign={0: 1, 1: 2, 2: 3, 3: 1})
    assert made == expected(impl.scheme, SEED)
    if impl.scheme.name in PINNED:
        assert sha256(b"".join(made)).hexdigest()[:16] == PINNED[impl.scheme.name]
    pk, _, ct, ss = made
    assert enc(*junk(impl, "ct", "ss"), pk, SEED, same={0: 2})[:2] == [ct, ss]
    for fill in (b"\x00", b"\xff"):
        assert not any(b"".join(enc(ct, ss, fill * len(pk), SEED)[:2])) and enc.value


def test_further_candidates_come_from_the_stream():
    """nttru discards one too rarely for a search to find its seed."""
    name = "sntrup653"
    impl = next(impl for impl in PORTABLE if impl.scheme.name == name)
    keypair, derand = on_host(impl, "keypair_seed"), on_host(impl, "keypair_derand")
    for seed in (number.to_bytes(32, "little") for number in range(200)):
        coins = stream(seed, 1, name).read(impl.scheme.sizes["KEYPAIRCOINBYTES"])
        keys = keypair(*junk(impl, "pk", "sk"), seed)[:2]
        if keys != derand(*keys, coins)[:2]:  # They part ways after the first candidate.
            source = stream(seed, 1, name)
            assert keys == [*model_of(impl.scheme).keypair(source.read)]
            assert source.tell() > len(coins)
            return
    pytest.fail("no seed needed a second candidate")


def call_with_rng(impl, name, outputs, inputs, replies):
    """A reply of None is a failure, and no replies at all are a null generator."""
    asked = []

    def rng(context, out, size):
        asked.append((context, size))
        reply = replies[len(asked) - 1]
        ctypes.memmove(out, (reply or b"").ljust(size, b"x"), size)
        return 0 if reply else 0x100

    buffers = [ctypes.create_string_buffer(data, len(data)) for data in junk(impl, *outputs)]
    function = getattr(host_library(), f"{impl.scheme.name}_{name}_rng")
    value = function(*buffers, *inputs, RNG(rng) if replies else None, ctypes.c_void_p(CONTEXT))
    return value, [buffer.raw for buffer in buffers], asked


@pytest.mark.parametrize("impl", PORTABLE, ids=str)
def test_a_generator_is_called_as_randombytes_would_be(impl):
    example = model_of(impl.scheme).examples[0]
    pk = example["pk"]
    for name, outputs, inputs in (("keypair", ("pk", "sk"), []), ("enc", ("ct", "ss"), [pk])):
        draws = example[f"{name} draws"]
        right = 0, [example[key] for key in outputs], [(CONTEXT, len(draw)) for draw in draws]
        assert call_with_rng(impl, name, outputs, inputs, draws) == right
        for replies in ([], *([*draws[:good], None] for good in range(len(draws)))):
            value, left, asked = call_with_rng(impl, name, outputs, inputs, replies)
            assert value and not any(b"".join(left)) and len(asked) == len(replies)
    value, left, asked = call_with_rng(impl, "enc", outputs, [bytes(len(pk))], draws)
    assert value and not any(b"".join(left)) and not asked


@pytest.mark.parametrize("impl", PORTABLE + FOR_THIS_HOST, ids=str)
def test_the_self_test_passes_on_this_machine(impl):
    assert getattr(host_library(), f"{impl.prefix}_self_test")() == 0


@pytest.mark.thorough
@pytest.mark.parametrize("impl", [impl for impl in TUNED if is_sample(impl.scheme)], ids=str)
def test_on_the_chip_all_keep_to_their_stack(impl):
    s = Set(impl)
    keypair, enc, self_test = map(s.public, ("keypair_seed", "enc_seed", "self_test"))
    assert exchange(impl, keypair, enc, SEED) == expected(impl.scheme, SEED)
    self_test()
    assert self_test.value == 0
    for routine, bound in ((keypair, "keypair"), (enc, "enc"), (self_test, "self_test")):
        s.check_stack(routine, bound)


# The linker puts this in front of a function, and it spoils one of its calls.
FLAW = """
int __real_NAME(char *, char *, char *, char *);
int __wrap_NAME(char *a, char *b, char *c, char *d) {
    static int calls;
    int result = __real_NAME(a, b, c, d);
    if (++calls == WHICH) { DAMAGE; }
    return result;
}"""


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "which", "damage", "fails"),
    [
        ("dec", 3, "a[0] ^= 1", False),
        ("keypair_seed", 1, "a[698] ^= 0x80", True),  # a pad bit, which no exchange notices
        ("keypair_seed", 1, "result = 0x100", True),
        ("enc_seed", 1, "b[31] ^= 1", True),
        ("dec", 1, "a[0] ^= 1", True),
        ("dec", 2, "a[31] ^= 1", True),
        ("dec", 2, "result = -1", True),
    ],
)
def test_the_self_test_fails_if_anything_differs(tmp_path, name, which, damage, fails):
    prefix, source = "ntruhps2048509_small", tmp_path / "flaw.c"
    flaw = FLAW.replace("NAME", f"{prefix}_{name}").replace("WHICH", str(which))
    source.write_text(flaw.replace("DAMAGE", damage))
    root, wrap = f"{prefix}_self_test", f"-Wl,--wrap={prefix}_{name}"
    image = Kernels([source, archive()], [root], [wrap], timed=False)
    assert bool(image.call(root).value) == fails
