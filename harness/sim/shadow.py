# SPDX-License-Identifier: MIT
"""The shadow state of core/shadow.h: which values are secret, and which bytes may be accessed."""

import ctypes
import enum
from ctypes import c_uint32, c_uint64, c_void_p

import numpy as np
from numpy.typing import NDArray

from .error import SimError
from .image import FLASH_BASE, FLASH_SIZE
from .machine import Machine

_REGISTERS = (*(f"r{n}" for n in range(13)), "sp", "lr", "pc", *(f"s{n}" for n in range(32)))
_FLAGS = ("NZ", "C", "V", "Q", "GE")


class Label(enum.IntFlag):
    """Of a byte. A writable one becomes readable when it is written."""

    SECRET = 1
    READABLE = 2
    WRITABLE = 4


class Violation(enum.IntFlag):
    SECRET_BRANCH = enum.auto()
    SECRET_ADDRESS = enum.auto()
    SECRET_CONDITION = enum.auto()
    SECRET_DIVISION = enum.auto()
    STRAY_READ = enum.auto()
    STRAY_WRITE = enum.auto()
    UNINITIALISED_READ = enum.auto()
    UNKNOWN_INSTRUCTION = enum.auto()


class _Region(ctypes.Structure):
    _fields_ = (("base", c_uint32), ("size", c_uint32), ("labels", c_void_p))


class _State(ctypes.Structure):
    _fields_ = (
        ("secret", c_uint64),
        ("stack", _Region),
        ("buffers", _Region),
        ("flash", _Region),
        ("violations", c_void_p),
    )


class Shadow:
    """Describes the last call. Label the buffers before each; they start out of bounds."""

    def __init__(self, machine: Machine, stack: range, buffers: range) -> None:
        self._machine = machine
        flash = range(FLASH_BASE, FLASH_BASE + FLASH_SIZE)
        self._labels = {span: np.zeros(len(span), np.uint8) for span in (stack, buffers, flash)}
        self._labels[flash][: len(machine.image.flash)] = Label.READABLE
        self.stack = self._labels[stack]
        self._violations = np.zeros(FLASH_SIZE // 2, np.uint8)
        regions = (_Region(s.start, len(s), array.ctypes.data) for s, array in self._labels.items())
        self._state = _State(0, *regions, self._violations.ctypes.data)
        machine.attach_shadow(self._state)

    def labels(self, address: int, size: int) -> NDArray[np.uint8]:
        """A view, which may be written."""
        for span, labels in self._labels.items():
            if span.start <= address <= address + size <= span.stop:
                return labels[address - span.start :][:size]
        raise SimError(f"neither the stack nor a buffer holds {size} bytes at {address:#010x}")

    def begin_call(self, stacked_arguments: int) -> None:
        """The arguments take this many bytes at the top of the stack."""
        self._state.secret = 0
        self._violations[:] = 0
        self.stack[:] = Label.WRITABLE
        self.stack[len(self.stack) - stacked_arguments :] = Label.READABLE | Label.WRITABLE

    def receive_secret(self, address: int, size: int) -> None:
        """For bytes that come from outside the program."""
        labels = self.labels(address, size)
        if not np.all(labels & Label.WRITABLE.value):
            raise SimError(f"the {size} bytes at {address:#010x} are not all writable")
        labels[:] = Label.SECRET | Label.READABLE | Label.WRITABLE

    def declassify(self, address: int, size: int) -> None:
        """Only these bytes become public: their copies stay secret."""
        if {"r0", "r1"} & self.secret_registers().keys():
            raise SimError("a secret chooses which bytes are declassified")
        self.labels(address, size)[:] &= Label.READABLE.value | Label.WRITABLE.value

    def secret_registers(self) -> dict[str, int | None]:
        """With their values; a flag has none."""
        return {
            name: self._machine.get(bit) if bit < len(_REGISTERS) else None
            for bit, name in enumerate(_REGISTERS + _FLAGS)
            if self._state.secret >> bit & 1
        }

    def violations(self) -> list[tuple[Violation, str]]:
        """Each with its function and source line."""
        slots = np.flatnonzero(self._violations).tolist()
        places = self._machine.image.locate([FLASH_BASE + 2 * slot for slot in slots])
        return [
            (violation, place)
            for slot, place in zip(slots, places, strict=True)
            for violation in Violation(int(self._violations[slot]))
        ]
