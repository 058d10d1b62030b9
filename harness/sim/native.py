# SPDX-License-Identifier: MIT
"""Builds the C core on demand and declares its interface, core/machine.h, to ctypes."""

import ctypes
import enum
import functools
import hashlib
import importlib.metadata
import tempfile
from collections.abc import Sequence
from ctypes import POINTER, c_bool, c_int, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any

from harness.project import ROOT
from harness.project.processor import compiler

from .error import SimError, run_compiler

HERE = Path(__file__).resolve().parent
EXIT_ADDRESS = 0x1FF00000
SP, LR, APSR, S0, XPSR = 13, 14, 15, 16, 48


class Stop(enum.Enum):
    PAUSED = 1
    BREAKPOINT = enum.auto()
    EXITED = enum.auto()
    SPINNING = enum.auto()
    ASLEEP = enum.auto()
    UNALIGNED = enum.auto()
    BAD_READ = enum.auto()
    BAD_WRITE = enum.auto()
    BAD_FETCH = enum.auto()
    UNDEFINED = enum.auto()
    NO_FPU = enum.auto()
    EXCEPTION = enum.auto()


class State(ctypes.Structure):
    _fields_ = (
        ("cycles", c_uint64),
        ("waits", c_uint64),
        ("real_waits", c_uint64),
        ("instructions", c_uint64),
        ("deadline", c_uint64),
        ("trace", c_uint64),
        ("path", c_uint64),
        ("pc", c_uint32),
        ("next_pc", c_uint32),
        ("lowest_sp", c_uint32),
        ("fault_address", c_uint32),
        ("working_sp", c_uint32),
        ("stack_bottom", c_uint32),
        ("below_sp", c_uint32),
        ("fpu_off", c_bool),
        ("branches", c_void_p),
        ("branch_words", c_uint32),
        ("branch_room", c_uint32),
    )

    @property
    def elapsed(self) -> int:
        """The cycles that the chip's own clock has made."""
        return int(self.cycles + self.real_waits)


class Flash(ctypes.Structure):
    _fields_ = (
        ("base", c_uint32),
        ("size", c_uint32),
        ("bytes", c_void_p),
        ("cycles", c_void_p),
        ("waits", c_void_p),
        ("breakpoints", c_void_p),
        ("ram_base", c_uint32),
        ("ram_size", c_uint32),
    )


DeviceAccess = ctypes.CFUNCTYPE(c_uint32, c_uint32, c_bool, c_uint32)

# The result, then the arguments.
_PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "machine_open": (c_void_p, POINTER(State), POINTER(Flash)),
    "machine_close": (None, c_void_p),
    "machine_map_ram": (c_bool, c_void_p, c_uint32, c_uint32, c_void_p),
    "machine_map_device": (c_bool, c_void_p, c_uint32, c_uint32, DeviceAccess),
    "machine_attach_shadow": (c_bool, c_void_p, c_void_p),
    "machine_stop_counting": (c_bool, c_void_p),
    "machine_configure_flash": (None, c_void_p, c_uint32),
    "machine_empty_caches": (None, c_void_p),
    "machine_get": (c_uint32, c_void_p, c_int),
    "machine_set": (None, c_void_p, c_int, c_uint32),
    "machine_jump": (None, c_void_p, c_uint32),
    "machine_run": (c_int, c_void_p),
}


def shared_library(files: Sequence[Path], flags: Sequence[str]) -> ctypes.CDLL:
    """The library is named after its sources, so it is never stale, and appears atomically."""
    command = [
        *compiler(),
        *("-std=c11", "-O2", "-Wall", "-Wextra", "-Wconversion", "-shared", "-fPIC"),
        *(str(file) for file in files if file.suffix == ".c"),
        *flags,
    ]
    digest = hashlib.sha256(b"".join([repr(command).encode(), *map(Path.read_bytes, files)]))
    library = ROOT / "build" / "sim" / f"core-{digest.hexdigest()[:16]}.so"
    if not library.exists():
        library.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=library.parent) as folder:
            draft = Path(folder) / library.name
            run_compiler("build the simulator", *command, "-o", draft)
            draft.replace(library)
    return _load(library)


def _load(library: Path) -> ctypes.CDLL:
    try:
        return ctypes.CDLL(str(library))
    except OSError as error:
        raise SimError(f"cannot load the simulator: {error}") from error


@functools.cache
def core() -> ctypes.CDLL:
    files, flags = sorted((HERE / "core").glob("*.[ch]")), []
    for name in ("unicorn", "capstone"):
        wheel = Path(str(importlib.metadata.distribution(name).locate_file(name)))
        (needed,) = (path for path in (wheel / "lib").iterdir() if path.suffix != ".a")
        _load(needed)  # Once it is loaded, no system searches for it, or finds another.
        files.append(wheel / "include" / name / f"{name}.h")
        flags += ["-isystem", str(wheel / "include"), str(needed)]
    library = shared_library(files, flags)
    for name, (result, *arguments) in _PROTOTYPES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


def unicorn_version() -> str:
    major, minor, patch, _ = core().uc_version(None, None).to_bytes(4, "big")
    return f"{major}.{minor}.{patch}"
