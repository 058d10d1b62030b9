"""NTRUEncrypt's functions on any machine, called with guarded buffers."""

import ctypes
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from harness.families.ntruencrypt import SETS, Set
from harness.machines.avr import Avr
from harness.machines.host import Host
from harness.project import HarnessError, build
from harness.sim import Kernels
from harness.targets import TARGETS

PREFIX = "ntru_m4_ees_"
PUBLIC = [
    *(PREFIX + name for name in ("keypair", "encrypt", "decrypt", "find_set", "set_of_key")),
    *(params.symbol for params in SETS.values()),
]

Machine = Avr | Kernels | Host
Source = Callable[[int], bytes | None]
"""From a length to that many random bytes, or to None for a failure."""

MACHINES: dict[str, type[Machine]] = {"avr": Avr, "sim": Kernels, "host": Host}  # by target
_GUARD, _UNWRITTEN = b"\x5a", b"\xc3"
_GUARD_BYTES = 16
_MOST_AVR_CYCLES = 10**9  # of one call; the keypair of ees743ep1/ref takes two thirds of them


@dataclass(frozen=True)
class Out:
    """A buffer that the function may write, and what it holds at first."""

    data: bytes

    @staticmethod
    def of(size: int) -> "Out":
        return Out(_UNWRITTEN * size)


@dataclass(frozen=True)
class Result:
    status: int  # the value, read as an int
    outputs: list[bytes]  # of each Out
    cycles: int  # on the host, nanoseconds
    stack: int  # bytes; on the host, 0
    buffer_bytes: int  # of all the arguments
    call: Any  # the machine's own Call, with its value, profile and so on


class Library:
    """`misalign` puts every buffer that many bytes past an aligned address."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.misalign = 0
        if isinstance(machine, Avr):
            machine.cycle_limit = _MOST_AVR_CYCLES
        sizes = {Avr: 2, Kernels: 4, Host: ctypes.sizeof(ctypes.c_size_t)}
        self.size_bytes = next(n for kind, n in sizes.items() if isinstance(machine, kind))

    def keypair(self, params: Set, random: Source | None = None) -> Result:
        """The outputs are pk and sk."""
        keys = Out.of(params.public_key_bytes), Out.of(params.secret_key_bytes)
        return self.call(PREFIX + "keypair", params, *keys, random=random)

    def encrypt(
        self, params: Set, message: bytes, pk: bytes, random: Source | None = None
    ) -> Result:
        """The output is ct."""
        arguments = Out.of(params.ciphertext_bytes), message, len(message), pk, len(pk)
        return self.call(PREFIX + "encrypt", params, *arguments, random=random)

    def decrypt(self, params: Set, ct: bytes, sk: bytes) -> Result:
        """The output is the message. Its length must be in range, and zeros must follow it."""
        outputs = Out.of(params.max_message_bytes), Out.of(self.size_bytes)
        arguments = *outputs, ct, len(ct), sk, len(sk)
        result = self.call(PREFIX + "decrypt", params, *arguments, random=_no_randomness)
        message, length = result.outputs[0], int.from_bytes(result.outputs[1], "little")
        if length > len(message) or any(message[length:]):
            raise HarnessError(f"decrypt gave a length of {length}, and no zeros after that")
        return replace(result, outputs=[message[:length]])

    def find_set(self, name: str) -> Set | None:
        return self._set_from(self.call(PREFIX + "find_set", name.encode() + b"\0"))

    def set_of_key(self, key: bytes) -> Set | None:
        return self._set_from(self.call(PREFIX + "set_of_key", key, len(key)))

    def call(
        self, symbol: str, *arguments: int | bytes | Out | Set, random: Source | None = None
    ) -> Result:
        """Bytes are inputs, which must stay as they are. Integers are passed as they are."""
        machine, usual = self.machine, self.machine.randombytes
        machine.free_all()
        words = [self._word(argument) for argument in arguments]
        machine.randombytes = random or usual
        try:
            call = machine.call(symbol, *words)
        finally:
            machine.randombytes = usual

        outputs, buffer_bytes = [], 0
        for number, (argument, address) in enumerate(zip(arguments, words, strict=True), 1):
            if isinstance(argument, bytes | Out):
                size = len(argument.data if isinstance(argument, Out) else argument)
                around = machine.read(address - _GUARD_BYTES, size + 2 * _GUARD_BYTES)
                data = around[_GUARD_BYTES:-_GUARD_BYTES]
                if around != _guarded(data):
                    raise HarnessError(f"{symbol} wrote outside its argument {number}")
                if isinstance(argument, Out):
                    outputs.append(data)
                elif data != argument:
                    raise HarnessError(f"{symbol} changed its input, argument {number}")
                buffer_bytes += size
        status = (ctypes.c_int16 if isinstance(machine, Avr) else ctypes.c_int32)(call.value).value
        return Result(status, outputs, call.cycles, call.stack, buffer_bytes, call)

    def _word(self, argument: int | bytes | Out | Set) -> int:
        if isinstance(argument, int):
            return argument
        if isinstance(argument, Set):
            return self.machine.address(argument.symbol)
        data = argument.data if isinstance(argument, Out) else argument
        # The length that decrypt writes is a size_t, and must stay aligned.
        shift = 0 if argument == Out.of(self.size_bytes) else self.misalign
        return self.machine.alloc(bytes(shift) + _guarded(data)) + shift + _GUARD_BYTES

    def _set_from(self, result: Result) -> Set | None:
        known = {self.machine.address(params.symbol): params for params in SETS.values()}
        if result.call.value and result.call.value not in known:
            raise HarnessError(f"{result.call.value:#x} is not the address of a set")
        return known.get(result.call.value)


@cache
def archive(target: str, impl: str = "ref") -> Path:
    """Installs what the target needs, and builds a library that holds NTRUEncrypt alone."""
    build.make(TARGETS[target].packages)
    choice = {"SETS": " ".join(SETS), "IMPLEMENTATIONS": impl}
    return build.archive({"CPU": TARGETS[target].cpu, **choice})


def load(
    target: str,
    impl: str = "ref",
    roots: Sequence[str] = (),
    inputs: Sequence[Path] = (),
    flags: Sequence[str] = (),
) -> Library:
    """The public functions, and `roots`, on avr, sim or host. `inputs` come before the archive."""
    return Library(MACHINES[target]([*inputs, archive(target, impl)], [*PUBLIC, *roots], flags))


def _guarded(data: bytes) -> bytes:
    return _GUARD * _GUARD_BYTES + data + _GUARD * _GUARD_BYTES


def _no_randomness(size: int) -> bytes:
    raise HarnessError(f"decrypt asked for {size} random bytes")
