"""The time, RAM and code of one of NTRUEncrypt's sets, in one implementation."""

import struct
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import median_low

from harness.encrypt.checks import outputs_of
from harness.encrypt.library import PREFIX, Library, Out, Result, archive, load
from harness.families.bench import require
from harness.families.ntruencrypt import SETS, Set
from harness.machines import avr
from harness.project.jobs import Progress
from harness.project.manifest import Implementation
from harness.sim import kernels
from harness.targets import Target

Sheet = dict[str, dict[str, int]]
"""By kind (time, stack, ram or code), and then by what was measured."""

OPERATIONS = ("keypair", "encrypt", "decrypt")
_CONVOLVE, _MULTIPLY = PREFIX + "convolve", PREFIX + "multiply"
_PAD, _Q = 7, 2048  # of families/ntruencrypt/params.h
_LINKERS = {"avr": avr.link, "sim": kernels.link}


@dataclass(frozen=True)
class Figures:
    sheet: Sheet
    profiles: dict[str, Counter[str]]


def measure(
    target: Target, impl: Implementation, runs: int, seed: int, progress: Progress
) -> Figures:
    library = load(target.name, impl.name, [_CONVOLVE, _MULTIPLY])
    params, rng = SETS[impl.scheme.name], Random(seed)
    times = []
    for run in range(1, runs + 1):
        progress(f"run {run}/{runs}")
        results = _exchange(library, params, rng)
        times.append({name: result.cycles for name, result in results.items()})
    sheet = {"time": {name: median_low(time[name] for time in times) for name in OPERATIONS}}
    if target.name in _LINKERS:  # on the host, Python's calls would swamp the convolutions
        sheet["time"] = _products(library, params, rng) | sheet["time"]
        # On the Cortex-M4, constants stay in flash.
        static = library.machine.static_bytes if isinstance(library.machine, avr.Avr) else 0
        sheet["stack"] = {name: result.stack for name, result in results.items()}
        sheet["ram"] = {n: r.stack + static + r.buffer_bytes for n, r in results.items()}
        sheet["code"] = {
            "encrypt and decrypt": _code(target, impl, OPERATIONS[1:]),
            "with keypair": _code(target, impl, OPERATIONS),
        }
    return Figures(sheet, {name: result.call.profile for name, result in results.items()})


def _exchange(library: Library, params: Set, rng: Random) -> dict[str, Result]:
    message = rng.randbytes(params.max_message_bytes)
    keys = library.keypair(params, rng.randbytes)
    pk, sk = outputs_of(keys, "keypair")
    sent = _with_one_draw(lambda random: library.encrypt(params, message, pk, random), rng)
    [ct] = outputs_of(sent, "encrypt")
    received = library.decrypt(params, ct, sk)
    require(outputs_of(received, "decrypt") == [message], "the message came back changed")
    return dict(zip(OPERATIONS, (keys, sent, received), strict=True))


def _with_one_draw(call: Callable[[Callable[[int], bytes]], Result], rng: Random) -> Result:
    """A second salt, which is rare, would double the time."""
    draws: list[int] = []

    def random(size: int) -> bytes:
        draws.append(size)
        return rng.randbytes(size)

    while True:
        draws.clear()
        result = call(random)
        if len(draws) <= 1:
            return result


def _products(library: Library, params: Set, rng: Random) -> dict[str, int]:
    """The three convolutions, and the function that makes them. Their products must agree."""
    n, poly = params.n, Out.of(2 * (params.n + _PAD))
    dense = [rng.randrange(_Q) for _ in range(n)]
    p1, p2, p3 = (_words(rng.sample(range(n), 2 * weight)) for weight in params.weights)

    def convolve(result: Out, operand: bytes, indices: bytes, adds: bool) -> Result:
        return library.call(_CONVOLVE, result, Out(operand), indices, len(indices) // 4, n, adds)

    unpacked = _words(dense + [0] * _PAD)
    first = convolve(poly, unpacked, p1, False)
    second = convolve(poly, first.outputs[0], p2, False)
    third = convolve(Out(second.outputs[0]), unpacked, p3, True)

    bits = "".join(f"{value:011b}" for value in dense).ljust(8 * params.ciphertext_bytes, "0")
    packed = int(bits, 2).to_bytes(params.ciphertext_bytes, "big")
    whole = library.call(_MULTIPLY, params, poly, poly, packed, p1 + p2 + p3)
    parts, product = (
        [word % _Q for word in struct.unpack_from(f"={n}H", result.outputs[0])]
        for result in (third, whole)
    )
    require(parts == product, "the three convolutions do not give the library's product")
    return {
        "ring product": first.cycles + second.cycles + third.cycles,
        "ring product with its two unpackings": whole.cycles,
    }


def _words(values: Sequence[int]) -> bytes:
    return struct.pack(f"={len(values)}H", *values)


def _code(target: Target, impl: Implementation, functions: Sequence[str]) -> int:
    link, roots = _LINKERS[target.name], [PREFIX + name for name in (*functions, "sets")]
    image = link([archive(target.name, impl.name)], roots, ())
    return len(image.flash) - len(link([], [], ()).flash)
