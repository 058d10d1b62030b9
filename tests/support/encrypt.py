# SPDX-License-Identifier: MIT
"""NTRUEncrypt's functions on any machine, by position and for any set, even an invented one."""

from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from harness import machines
from harness.families.ntruencrypt import PREFIX, SETS, Set
from harness.sim.routines import Block
from harness.targets import TARGETS

PUBLIC = [PREFIX + name for name in ("keypair", "encrypt", "decrypt", "find_set", "set_of_key")]


@dataclass(frozen=True)
class Out:
    """A buffer that the function may write, and what it holds at first."""

    data: bytes

    @staticmethod
    def of(size):
        return Out(machines.UNWRITTEN * size)


class Library:
    """`misalign` puts every buffer that many bytes past an aligned address."""

    def __init__(self, machine):
        self.machine, self.size_bytes, self.misalign = machine, machine.word_bytes, 0

    def call(self, symbol, *arguments, random=None):
        def term(at, each):
            if isinstance(each, bytes | Out):
                data, is_output = getattr(each, "data", each), isinstance(each, Out)
                return Block(f"argument {at}", data, True, is_output, misalign=self.misalign)
            return self.machine.address(each.symbol) if isinstance(each, Set) else each

        done = machines.call(self.machine, symbol, [term(*p) for p in enumerate(arguments)], random)
        outputs = [*done.outputs.values()]
        return SimpleNamespace(
            status=done.returned, outputs=outputs, cycles=done.cycles, call=done.call
        )

    def keypair(self, params, random=None):
        keys = Out.of(params.public_key_bytes), Out.of(params.secret_key_bytes)
        return self.call(PREFIX + "keypair", params, *keys, random=random)

    def encrypt(self, params, message, pk, random=None):
        arguments = Out.of(params.ciphertext_bytes), message, len(message), pk, len(pk)
        return self.call(PREFIX + "encrypt", params, *arguments, random=random)

    def decrypt(self, params, ct, sk):
        """The one output is the message."""
        outputs = Out.of(params.max_message_bytes), Out.of(self.size_bytes)
        arguments = params, *outputs, ct, len(ct), sk, len(sk)
        result = self.call(PREFIX + "decrypt", *arguments, random=lambda _: pytest.fail("it drew"))
        message, length = result.outputs[0], int.from_bytes(result.outputs[1], "little")
        assert length <= len(message) and not any(message[length:])
        result.outputs = [message[:length]]
        return result

    def find_set(self, name):
        return self._set(self.call(PREFIX + "find_set", name.encode() + b"\0"))

    def set_of_key(self, key):
        return self._set(self.call(PREFIX + "set_of_key", key, len(key)))

    def _set(self, result):
        known = {self.machine.address(params.symbol): params for params in SETS.values()}
        return (known | {0: None})[result.call.value]


def archive(target, impl="ref"):
    return TARGETS[target].archive(impl)


def load(target, impl="ref", roots=(), inputs=(), flags=()):
    """The public functions, and `roots`, on avr, sim or host. `inputs` come before the archive."""
    roots = [*PUBLIC, *(params.symbol for params in SETS.values()), *roots]
    return Library(TARGETS[target].machine([*inputs, archive(target, impl)], roots, flags))
