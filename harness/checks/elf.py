# SPDX-License-Identifier: MIT
"""What test.py demands of a KEM in an image that the user has built."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from harness.families.bench import require
from harness.families.functions import Values
from harness.machines.elf import ElfKem
from harness.project import HarnessError


def verdicts(kem: ElfKem, rounds: int) -> Iterator[str]:
    """A line for each check."""
    source = "as given" if kem.sizes else "as the calls write them"
    try:
        honest = _round_trips(kem, rounds)
    except HarnessError as error:
        yield f"FAIL round trips and guard bytes: {error}"
        yield "not run: calling convention, one path"
        return
    sizes = ", ".join(f"{name} {size}" for name, size in kem.sizes.items())
    yield "ok   round trips"
    if kem.gaps:
        yield f"FAIL guard bytes: {'; '.join(kem.gaps)}. If that is meant, give --sizes."
    else:
        yield f"ok   guard bytes, around {sizes} bytes, {source}"
    try:
        path = f"ok   one path: {_one_path(kem, honest)}"
    except HarnessError as error:
        path = f"FAIL one path: {error}"
    breaches = "; ".join(kem.machine.breaches)
    yield f"FAIL calling convention: {breaches}" if breaches else "ok   calling convention"
    yield path


def _round_trips(kem: ElfKem, rounds: int) -> Values:
    """The first may only find the sizes, so one more is made than `rounds`."""
    keys, secrets = set(), set()
    for count in range(1, rounds + 2):
        values, results = kem.exchange()
        again, _ = kem.exchange(values)
        for name, result in results.items():
            require(result.returned == 0, f"{name} returned {result.returned}")
        keys.add(values["pk"])
        secrets |= {values["ss"], again["ss"]}
        require(len(keys) == count, "keypair gave the same key twice")
        require(len(secrets) == 2 * count, "enc gave the same secret twice")
    return values


def _changed(kem: ElfKem, ct: bytes) -> Iterator[tuple[str, bytes]]:
    for at, bit in ((0, 0), (len(ct) // 2, 0), (len(ct) - 1, 0), (len(ct) - 1, 7)):
        yield f"bit {bit} of ct[{at}] flipped", ct[:at] + bytes([ct[at] ^ 1 << bit]) + ct[at + 1 :]
    yield "a ct of random bytes", kem.rng.randbytes(len(ct))
    yield "a ct of zeros", bytes(len(ct))
    yield "a ct of ones", b"\xff" * len(ct)


def _one_path(kem: ElfKem, honest: Values) -> str:
    accepted, rejections, other_addresses = kem.call("dec", honest, 0), 0, False
    for title, ct in _changed(kem, honest["ct"]):
        changed = honest | {"ct": ct}
        result = kem.call("dec", changed, 0)
        if result.returned == 0 and result.outputs == accepted.outputs:
            continue
        rejections += 1
        other_addresses |= result.call.trace != accepted.call.trace
        if result.call.path != accepted.call.path:
            raise HarnessError(
                f"dec takes one path for an accepted ciphertext ({accepted.cycles:,} modelled"
                f" cycles) and another with {title} ({result.cycles:,}); they part"
                f" {_fork(kem, honest, changed)}"
            )
    require(rejections > 0, "dec gives the same secret whatever the ciphertext")
    remark = ", though it accesses other addresses" * other_addresses
    return f"dec takes the same for an accepted ciphertext and {rejections} rejected ones{remark}"


def _fork(kem: ElfKem, *inputs: Values) -> str:
    first, second = (kem.machine.branches(partial(kem.call, "dec", each, 0)) for each in inputs)
    common = min(len(first), len(second))
    differing = np.flatnonzero((first[:common] != second[:common]).any(axis=1))
    function_at = kem.machine.image.function_at
    if len(differing):
        # Both ran straight on from one place, so the lower branch is the one that only one took.
        pc = int(min(first[differing[0], 0], second[differing[0], 0]))
        return f"in {function_at(pc)} (pc {pc:#010x})"
    last = function_at(int(first[common - 1, 1])) if common else f"{kem.stem}dec"
    return f"in {last}, or later"
