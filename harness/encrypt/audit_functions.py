"""NTRUEncrypt's functions as the checks of harness/audit call them, and what is secret in each."""

from dataclasses import replace

from harness.encrypt.library import PREFIX
from harness.families.functions import Buffer, Function
from harness.families.ntruencrypt import Set

HEADER_BYTES = 5  # of a key
_VERDICT = (1,)  # `reveal` in verdict.h declassifies one byte


def _function(params: Set, name: str, outputs: list[Buffer], inputs: list[Buffer]) -> Function:
    """A length follows each input."""
    signature: list[str | int] = [f"&{params.symbol}", *(buffer.name for buffer in outputs)]
    for buffer in inputs:
        signature += [buffer.name if buffer.size else 0, buffer.size]
    return Function(
        name,
        PREFIX + name,
        tuple(outputs),
        tuple(buffer for buffer in inputs if buffer.size),
        declassifies=_VERDICT,
        signature=tuple(signature),
    )


def _pk(size: int) -> Buffer:
    return Buffer("pk", size, secret=False, header=min(size, HEADER_BYTES))


def _sk(params: Set, size: int) -> Buffer:
    """It begins with all that the public key holds."""
    return Buffer("sk", size, secret=True, header=min(size, params.public_key_bytes))


def keypair(params: Set) -> Function:
    keys = [_pk(params.public_key_bytes), _sk(params, params.secret_key_bytes)]
    return replace(_function(params, "keypair", keys, []), draws=2, redraws=True)


def encrypt(params: Set, message_bytes: int, pk_bytes: int) -> Function:
    ct = Buffer("ct", params.ciphertext_bytes, secret=False)
    inputs = [Buffer("message", message_bytes, secret=True), _pk(pk_bytes)]
    return replace(_function(params, "encrypt", [ct], inputs), draws=1, redraws=True)


def decrypt(params: Set, size_t: int, ct_bytes: int, sk_bytes: int) -> Function:
    outputs = [
        Buffer("plaintext", params.max_message_bytes, secret=True),
        Buffer("length", size_t, secret=True, aligned=True),
    ]
    inputs = [Buffer("ct", ct_bytes, secret=False), _sk(params, sk_bytes)]
    return replace(_function(params, "decrypt", outputs, inputs), reveals_result=True)


def functions(params: Set, size_t: int) -> list[Function]:
    """With the longest message and the empty one. `size_t` is the bytes of that type."""
    return [
        keypair(params),
        encrypt(params, 0, params.public_key_bytes),
        encrypt(params, params.max_message_bytes, params.public_key_bytes),
        decrypt(params, size_t, params.ciphertext_bytes, params.secret_key_bytes),
    ]
