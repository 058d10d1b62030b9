# SPDX-License-Identifier: MIT
"""Routines linked for this machine, and called in this process. It sees no declassifying."""

import ctypes
import sys
import tempfile
import time
from collections.abc import Sequence
from ctypes import c_int, c_size_t, c_void_p
from pathlib import Path

from harness.project import ROOT
from harness.project.processor import compiler
from harness.sim.error import run_compiler
from harness.sim.routines import Call, Routines

_Generator = ctypes.CFUNCTYPE(c_int, c_void_p, c_size_t)
_BUFFER_BYTES = 1 << 18

# macOS binds a library's calls to its own functions unasked, and its C names have a prefix.
_BIND_LOCALLY, _SYMBOL_PREFIX = ([], "_") if sys.platform == "darwin" else (["-Wl,-Bsymbolic"], "")


class Host(Routines):
    """What `roots` reach of some archives, objects and sources. `flags` go to the compiler."""

    word_bytes = ctypes.sizeof(c_size_t)
    _alignment = 32

    def __init__(
        self, inputs: Sequence[str | Path], roots: Sequence[str], flags: Sequence[str] = ()
    ) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "routines.so"
            run_compiler(
                "build the routines",
                *(*compiler(), "-O2", "-shared", "-fPIC", *_BIND_LOCALLY, *flags),
                *(f"-Wl,-u,{_SYMBOL_PREFIX}{root}" for root in roots),
                *(Path(__file__).with_name("host_randombytes.c"), *inputs),
                *(f"-I{ROOT / 'include'}", f"-I{ROOT}", "-o", path),
            )
            self.code = ctypes.CDLL(str(path))
        self._memory = ctypes.create_string_buffer(_BUFFER_BYTES)
        start = ctypes.addressof(self._memory)
        super().__init__(range(start, start + _BUFFER_BYTES))
        self._generator = _Generator(self._serve_randombytes)
        pointer = c_void_p.in_dll(self.code, "generator")
        pointer.value = ctypes.cast(self._generator, c_void_p).value

    def address(self, name: str) -> int:
        return ctypes.addressof(ctypes.c_char.in_dll(self.code, name))

    def read(self, address: int, size: int) -> bytes:
        return ctypes.string_at(address, size)

    def write(self, address: int, data: bytes) -> None:
        ctypes.memmove(address, data, len(data))

    def _execute(self, name: str, args: Sequence[int]) -> Call:
        function = ctypes.CFUNCTYPE(c_size_t, *[c_size_t] * len(args))(self.address(name))
        self._waited, self._raised = 0, list[BaseException]()
        start = time.perf_counter_ns()
        value = function(*args)
        elapsed = time.perf_counter_ns() - start
        if self._raised:
            raise self._raised[0]
        return Call(value, elapsed - self._waited)

    def _serve_randombytes(self, address: int, size: int) -> int:
        start = time.perf_counter_ns()
        try:
            return self._draw(address, size)
        except BaseException as error:  # ctypes would only print it
            self._raised.append(error)
            return -1
        finally:
            self._waited += time.perf_counter_ns() - start
