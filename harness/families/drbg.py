# SPDX-License-Identifier: MIT
"""NIST's generator for known answers: CTR_DRBG on AES-256, with no derivation or reseeding."""

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

SEED_BYTES = 48
_KEY_BYTES = 32
_BLOCK_BYTES = 16


class Drbg:
    """A source of random bytes. What it gives depends on how the requests are divided."""

    def __init__(self, seed: bytes) -> None:
        self._state = bytes(SEED_BYTES)  # the key, then the counter
        self._state = bytes(a ^ b for a, b in zip(self._keystream(SEED_BYTES), seed, strict=True))

    def __call__(self, size: int) -> bytes:
        # The blocks that follow the output become the next state.
        stream = self._keystream(size + -size % _BLOCK_BYTES + SEED_BYTES)
        self._state = stream[-SEED_BYTES:]
        return stream[:size]

    def _keystream(self, size: int) -> bytes:
        key, counter = self._state[:_KEY_BYTES], self._state[_KEY_BYTES:]
        cipher = Cipher(algorithms.AES(key), modes.CTR(counter)).encryptor()
        # NIST steps the counter before each block, so the first block is not used.
        return cipher.update(bytes(_BLOCK_BYTES + size))[_BLOCK_BYTES:]
