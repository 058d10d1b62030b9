"""NTRUEncrypt's portable code on this machine, under Valgrind and under the sanitizers."""

import struct
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from harness.audit import Finding, host
from harness.audit.subject import Check, Subject, Values
from harness.encrypt.audit_functions import HEADER_BYTES, decrypt, encrypt, functions
from harness.families.functions import Buffer, Function
from harness.families.ntruencrypt import Set, Status
from harness.project.manifest import encrypt_implementations

_SIZE_T = struct.calcsize("N")


def code() -> Subject:
    """Without functions, which each check chooses. The driver has its own ntru_m4_declassify."""
    impl = next(impl for impl in encrypt_implementations() if impl.portable)
    sources, includes = impl.sources + impl.shared_sources, [f"-I{path}" for path in impl.includes]
    return Subject([], [path for path in sources if path.name != "declassify.c"], includes)


def _junk(buffer: Buffer, valid: bytes, fill: Callable[[int], bytes]) -> bytes:
    """It replaces the h of a secret key too."""
    return replace(buffer, header=min(buffer.header, HEADER_BYTES)).junk(valid, fill)


def _wrong_lengths(params: Set) -> Iterator[tuple[Function, Status]]:
    pk, sk, ct = params.public_key_bytes, params.secret_key_bytes, params.ciphertext_bytes
    for size in (params.max_message_bytes + 1, 256, 1 << 16):  # the last two are 0 if truncated
        yield encrypt(params, size, pk), Status.TOO_LONG
    for size in (0, 1, HEADER_BYTES, pk - 1, pk + 1):
        yield encrypt(params, 1, size), Status.BAD_KEY
    for size in (0, 1, pk, sk - 1, sk + 1):
        yield decrypt(params, _SIZE_T, ct, size), Status.BAD_KEY
    for size in (0, 1, ct - 1, ct + 1):
        yield decrypt(params, _SIZE_T, size, sk), Status.BAD_CIPHERTEXT


def _valgrind(sets: Sequence[Set], code: Subject, seed: int) -> None:
    every = [function for params in sets for function in functions(params, _SIZE_T)]
    longest = max(params.max_message_bytes for params in sets)
    subject = replace(code, functions=every, operand=lambda _, rng: rng.randbytes(longest))
    host.memcheck(subject, seed)


def _feed(program: host.Program, params: Set, rng: Random) -> None:
    values: Values = {"message": rng.randbytes(params.max_message_bytes)}
    for function in functions(params, _SIZE_T):
        inputs = {buffer.name: values[buffer.name] for buffer in function.inputs}
        status, outputs = program.call(function, inputs)
        if status != Status.OK:
            raise Finding(f"{function.name} returns {status} for valid inputs")
        values |= outputs
        for fill in (bytes, lambda size: b"\xff" * size, *[rng.randbytes] * 8):
            junk = {b.name: _junk(b, inputs[b.name], fill) for b in function.inputs}
            for hostile in (junk, *({name: data} for name, data in junk.items())):
                program.call(function, inputs | hostile)

    for function, expected in _wrong_lengths(params):
        inputs = {b.name: values[b.name][: b.size].ljust(b.size, b"\0") for b in function.inputs}
        status, outputs = program.call(function, inputs)
        if status != expected or any(map(any, outputs.values())):
            sizes = {name: len(data) for name, data in inputs.items()}
            raise Finding(f"{function.name} of {sizes} bytes must give {expected.name} and zeros")


def _sanitizers(sets: Sequence[Set], code: Subject, seed: int) -> None:
    every = [function for params in sets for function in functions(params, _SIZE_T)]
    every += [function for params in sets for function, _ in _wrong_lengths(params)]
    with host.started(replace(code, functions=every), host.SANITIZERS) as program:
        for params in sets:
            _feed(program, params, Random(seed))


def checks(sets: Sequence[Set]) -> dict[str, Check]:
    """One program serves all the sets."""
    return {
        "Valgrind": partial(_valgrind, sets),
        "sanitizers": partial(_sanitizers, sets),
    }
