"""Routines linked for this machine, and called as those on the simulators are."""

import ctypes
import os
import random
import shlex
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from ctypes import c_int, c_size_t, c_void_p
from dataclasses import dataclass, field
from pathlib import Path

from harness.project import ROOT
from harness.sim.error import run_compiler

_Generator = ctypes.CFUNCTYPE(c_int, c_void_p, c_size_t)


@dataclass(frozen=True)
class Call:
    value: int  # the whole register, unsigned
    cycles: int  # in fact nanoseconds, less those of randombytes
    stack: int = 0  # not measured
    profile: Counter[str] = field(default_factory=Counter, repr=False)  # likewise


class Host:
    """What `roots` reach of some archives, objects and sources. `flags` go to the compiler."""

    def __init__(
        self, inputs: Sequence[Path], roots: Sequence[str], flags: Sequence[str] = ()
    ) -> None:
        self.randombytes: Callable[[int], bytes | None] = random.Random(0).randbytes
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "routines.so"
            run_compiler(
                "build the routines",
                *shlex.split(os.environ.get("CC", "cc")),
                *("-O2", "-shared", "-fPIC", "-Wl,-Bsymbolic", *flags),
                *(f"-I{ROOT / name}" for name in ("include", ".")),
                *(f"-Wl,-u,{root}" for root in roots),
                *(Path(__file__).with_name("host_randombytes.c"), *inputs),
                *("-o", path),
            )
            self._code = ctypes.CDLL(str(path))
        self._generator = _Generator(self._serve_randombytes)
        pointer = c_void_p.in_dll(self._code, "generator")
        pointer.value = ctypes.cast(self._generator, c_void_p).value
        self._buffers: list[ctypes.Array[ctypes.c_uint64]] = []
        self._waited = 0
        self._raised: BaseException | None = None

    def address(self, name: str) -> int:
        return ctypes.addressof(ctypes.c_char.in_dll(self._code, name))

    def read(self, address: int, size: int) -> bytes:
        return ctypes.string_at(address, size)

    def write(self, address: int, data: bytes) -> None:
        ctypes.memmove(address, data, len(data))

    def alloc(self, data: bytes) -> int:
        """Copies `data` to a multiple of 8, and returns that address."""
        self._buffers.append((ctypes.c_uint64 * (len(data) // 8 + 1))())
        address = ctypes.addressof(self._buffers[-1])
        self.write(address, data)
        return address

    def free_all(self) -> None:
        self._buffers.clear()

    def call(self, name: str, *args: int) -> Call:
        function = ctypes.CFUNCTYPE(c_size_t, *[c_size_t] * len(args))(self.address(name))
        self._waited, self._raised = 0, None
        start = time.perf_counter_ns()
        value = function(*args)
        elapsed = time.perf_counter_ns() - start
        if self._raised:
            raise self._raised
        return Call(value, elapsed - self._waited)

    def _serve_randombytes(self, address: int, size: int) -> int:
        start = time.perf_counter_ns()
        try:
            data = self.randombytes(size)
        except BaseException as error:  # ctypes would only print it
            data, self._raised = None, error
        self.write(address, data or b"")
        self._waited += time.perf_counter_ns() - start
        return -(data is None)
