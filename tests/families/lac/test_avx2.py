"""LAC's shuffle, steps and symmetric cores on AVX2, against a table and their portable twins."""

import ctypes
import itertools
import random

import pytest
from library import HostRoutine, loaded
from test_lac_shuffle import (
    PASS_BYTES,
    SCRIPTED_AES,
    among_rejects,
    halves,
    lists_of_draws,
    params,
    shuffled,
    small,
)

from harness.project import ROOT, manifest, processor

IMPLS = [i for i in manifest.host_implementations("x86_64") if i.scheme.family == "lac"]
pytestmark = pytest.mark.skipif(not all(map(processor.runs, IMPLS)), reason="needs AVX2")
each_set = pytest.mark.parametrize("impl", IMPLS, ids=str)


def agree(impl, name, *arguments, **options):
    ours, twin = (HostRoutine(f"ntru_m4_{impl.scheme.name}_{x}_{name}") for x in ("avx2", "ref"))
    assert ours(*arguments, **options) == twin(*arguments)


def crafted_passes(n, w, length, rng):
    yield from ([numbers] for numbers in ([0xFFFF] * length, [p % n for p in range(length)]))
    for draws in lists_of_draws(n, w, rng):
        yield [among_rejects(n, draws, rng.sample(range(1, length), 2 * w - 1), length, rng)]
    draws, rejected = [rng.randrange(p, n) for p in range(2 * w)], [0] * length
    for places in (range(2 * w), range(length - 2 * w + 1, length)):
        yield [among_rejects(n, draws, places, length, rng)]
    one_short = among_rejects(n, draws, range(2 * w - 1), length, rng)
    yield [one_short, [*rejected[1:], n - 1]]
    yield [rejected, rejected, [rng.randrange(1 << 16) for _ in range(length)]]


@each_set
def test_shuffle_on_crafted_streams(impl, tmp_path):
    (n, w, length), seed = params(impl), bytes(range(32))
    (tmp_path / "aes.c").write_text(SCRIPTED_AES.replace("thumb", "x86_64"))
    sources = ROOT / "families/lac/avx2/shuffle.c", ROOT / "common/base/declassify.c"
    includes = (f"-I{folder}" for folder in impl.includes)
    library = loaded("-O1", *impl.flags, *includes, *sources, tmp_path / "aes.c")
    draw = HostRoutine(f"ntru_m4_{impl.prefix}_draw_positions", library)
    count = ctypes.c_uint32.in_dll(library, "passes")

    for passes in crafted_passes(n, w, length, random.Random(n + w)):
        positions, used = shuffled(n, w, passes)
        streams = [halves(numbers).ljust(PASS_BYTES, b"\xff") for numbers in passes]
        ctypes.memmove(library.streams, b"".join(streams), PASS_BYTES * len(streams))
        count.value = 0
        assert draw(b"\xc3" * 4 * w, seed) == [halves(positions), seed]
        assert count.value == used
        keys = b"".join([seed, *(stream[:32] for stream in streams[: used - 1])])
        assert ctypes.string_at(library.keys, len(keys)) == keys


@each_set
def test_small_polynomials(impl):
    (n, w, _), rng = params(impl), random.Random(1)
    for offset in range(4):
        agree(impl, "draw_small", b"\xc3" * (n // 4), rng.randbytes(32), misalign={1: offset})
    for positions in (rng.randbytes(4 * w), bytes(4 * w), b"\xff" * 4 * w):
        agree(impl, "small_from_positions", b"\xc3" * (n // 4), positions, misalign={1: 1})


@each_set
def test_steps_on_every_coefficient(impl):
    (n, w, _), rng = params(impl), random.Random(2)
    code = impl.scheme.params["LAC_MESSAGE_BYTES"] + impl.scheme.params["LAC_PARITY_BYTES"]
    ones, zeros = b"\xff" * (n // 8), bytes(n // 8)
    errors = zeros + zeros, ones + zeros, ones + ones, small(n, w, rng.sample(range(n), 2 * w))
    codewords = bytes(code), b"\xff" * code, rng.randbytes(code)
    counting = bytes(i % 251 for i in range(n))
    for e, codeword in itertools.product(errors, codewords):
        agree(impl, "add_small", counting, e)
        agree(impl, "hide_codeword", b"\xc3" * 8 * code, counting, e, codeword)
    for _ in range(200):
        shared = bytes(rng.choices(range(251), k=n))
        agree(impl, "reveal_codeword", b"\xc3" * code, shared, rng.randbytes(8 * code))


@pytest.mark.parametrize(("blocks", "first"), [(2, 0), (2, 254), (104, 0), (256, 0)])
def test_aes(blocks, first):
    ours, twin = (HostRoutine(f"ntru_m4_aes256_ctr_{name}") for name in ("x86_64", "portable"))
    rng = random.Random(blocks)
    for key in (bytes(32), b"\xff" * 32, rng.randbytes(32)):
        arguments = bytes(16 * blocks), blocks, key, rng.randbytes(15) + bytes([first])
        assert ours(*arguments, misalign={2: 1, 3: 3}) == twin(*arguments)


@pytest.mark.parametrize("count", [1, 2, 17])
def test_sha256(count):
    ours, twin = (HostRoutine(f"ntru_m4_sha256_{name}") for name in ("x86_64", "portable"))
    rng = random.Random(count)
    for blocks in (bytes(64 * count), b"\xff" * 64 * count, rng.randbytes(64 * count)):
        arguments = rng.randbytes(32), blocks, count
        assert ours(*arguments, misalign={1: 1}) == twin(*arguments)
