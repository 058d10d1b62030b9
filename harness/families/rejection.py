# SPDX-License-Identifier: MIT
"""What a bad ciphertext must give: the secret that its family specifies."""

from collections.abc import Callable, Iterable, Iterator

from harness.families.bench import Bench, require

Flawed = tuple[str, bytes]  # what is wrong with a ciphertext, and the ciphertext


def require_rejection(
    bench: Bench, ciphertexts: Iterable[Flawed], expected: Callable[[bytes], bytes], result: int = 0
) -> None:
    """`result` is what dec must return: -1, in a family that rejects explicitly."""
    for flaw, ct in ciphertexts:
        call = bench.attempt("dec", bench.exchange | {"ct": ct})
        require(call.returned == result, f"a ciphertext {flaw} made dec return {call.returned}")
        right = call.outputs["ss"] == expected(ct)
        require(right, f"a ciphertext {flaw} did not give the rejection secret")


def damaged(bench: Bench, bits: Iterable[int]) -> Iterator[Flawed]:
    """The bench's ciphertext with each of these bits flipped, and two that owe nothing to it."""
    ct = bench.exchange["ct"]
    for bit in bits:
        yield f"with bit {bit} flipped", flip(ct, bit)
    yield "of random bytes", bench.rng.randbytes(len(ct))
    yield "of ones", b"\xff" * len(ct)


def flip(data: bytes, bit: int) -> bytes:
    return (int.from_bytes(data, "little") ^ 1 << bit).to_bytes(len(data), "little")
