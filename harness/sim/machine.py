# SPDX-License-Identifier: MIT
"""The C core as a Python object: a CPU with its memories, whose faults become exceptions."""

import contextlib
import ctypes
import signal
import threading
import weakref
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from . import native
from .error import Misuse, SimError
from .image import FLASH_SIZE, SRAM, Image
from .native import Stop

RAM_FILL = 0xB7  # RAM does not power up as zeros

_SLICE = 4_000_000  # cycles between chances for Ctrl-C

_FAULTS = {
    Stop.EXITED: f"jump to {native.EXIT_ADDRESS:#010x}, which holds no code,",
    Stop.SPINNING: "hang: an instruction branches to itself",
    Stop.ASLEEP: "hang: waiting for an interrupt that never comes",
    Stop.UNALIGNED: "unaligned multi-word access to {:#010x}",
    Stop.BAD_READ: "read of unmapped memory at {:#010x}",
    Stop.BAD_WRITE: "write to unmapped or read-only memory at {:#010x}",
    Stop.BAD_FETCH: "jump to {:#010x}, which holds no code,",
    Stop.UNDEFINED: "undefined instruction, or a jump without the Thumb bit,",
    Stop.NO_FPU: "use of the FPU before CPACR enables it",
    Stop.EXCEPTION: "unhandled exception",
}


class Device(Protocol):
    def read(self, address: int) -> int: ...
    def write(self, address: int, value: int) -> None: ...


@contextlib.contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """ctypes would swallow a KeyboardInterrupt that arrived in a device's callback."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed = []
    handler = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if pressed:
            signal.raise_signal(signal.SIGINT)


class Machine:
    def __init__(self, image: Image) -> None:
        self.image = image
        self.state = native.State()
        self._core = native.core()
        self._callbacks: list[object] = []  # kept alive for the C side
        self._device_error: Exception | None = None

        size, shared = max(FLASH_SIZE, len(image.flash)), image.ram_in_flash
        flash = np.full(size, 0xFF, np.uint8)
        self._memories = {image.base: flash}
        self.write(image.base, image.flash)
        self._cycles = np.zeros((2, size // 2), np.uint64)  # and, below them, the waits
        self._breakpoints = np.zeros(size // 2, np.bool_)
        arrays = (array.ctypes.data for array in (flash, *self._cycles, self._breakpoints))
        self._opened = self._core.machine_open(
            self.state, native.Flash(image.base, size, *arrays, shared.start, len(shared))
        )
        if not self._opened:
            raise SimError("Unicorn or Capstone failed to start")
        self.close = weakref.finalize(self, self._core.machine_close, self._opened)
        for span in image.ram:
            self.map_ram(span.start, len(span))

    @property
    def _handle(self) -> int:
        if not self.close.alive:
            raise SimError("the simulator has been closed")
        return int(self._opened)

    def map_ram(self, base: int, size: int) -> None:
        memory = np.full(size, RAM_FILL, np.uint8)
        if not self._core.machine_map_ram(self._handle, base, size, memory.ctypes.data):
            raise SimError(f"cannot map RAM at {base:#010x}")
        self._memories[base] = memory

    def map_device(self, base: int, size: int, device: Device) -> None:
        def access(address: int, write: bool, value: int) -> int:
            try:
                if not write:
                    return device.read(address)
                device.write(address, value)
            except Exception as error:  # it cannot pass through C, so run() raises it
                self._device_error = self._device_error or error
                self.pause()
            return 0

        self._callbacks.append(callback := native.DeviceAccess(access))
        if not self._core.machine_map_device(self._handle, base, size, callback):
            raise SimError(f"cannot map a device at {base:#010x}")

    def attach_shadow(self, state: ctypes.Structure) -> None:
        """`state` and its arrays must outlive the runs."""
        if not self._core.machine_attach_shadow(self._handle, ctypes.byref(state)):
            raise SimError("no memory for the shadow state")

    def stop_counting(self) -> None:
        """Before the first run, and after the last set_breakpoint()."""
        if not self._core.machine_stop_counting(self._handle):
            raise SimError("Unicorn failed to change its hooks")

    def configure_flash(self, acr: int) -> None:
        self._core.machine_configure_flash(self._handle, acr)

    def empty_caches(self) -> None:
        self._core.machine_empty_caches(self._handle)

    def _view(self, address: int, size: int) -> NDArray[np.uint8]:
        for base, memory in self._memories.items():
            if base <= address <= address + size <= base + len(memory):
                return memory[address - base : address - base + size]
        raise SimError(f"no memory holds {size} bytes at {address:#010x}")

    def read(self, address: int, size: int) -> bytes:
        return self._view(address, size).tobytes()

    def write(self, address: int, data: bytes) -> None:
        self._view(address, len(data))[:] = np.frombuffer(data, np.uint8)

    def get(self, register: int) -> int:
        return int(self._core.machine_get(self._handle, register))

    def set(self, register: int, value: int) -> None:
        self._core.machine_set(self._handle, register, value)

    def jump(self, address: int) -> None:
        if not 0 <= address - self.image.base < len(self._memories[self.image.base]):
            raise SimError(f"cannot start at {address:#010x}, which is not in flash")
        self._core.machine_jump(self._handle, address & ~1)

    def set_breakpoint(self, address: int) -> None:
        self._breakpoints[(address - self.image.base) // 2] = True

    def pause(self) -> None:
        """Lets a device end the run after the current instruction."""
        self.state.deadline = 0

    def run(self, limit: int) -> Stop:
        """Runs until something stops the CPU. Reaching cycle number `limit` is a hang."""
        while self.state.cycles < limit:
            self.state.deadline = min(limit, self.state.cycles + _SLICE)
            with _ctrl_c_deferred():
                stop = Stop(self._core.machine_run(self._handle))
            if error := self._device_error:
                raise self.error(str(error)) if isinstance(error, Misuse) else error
            if stop is not Stop.PAUSED or self.state.deadline == 0:
                return stop
        raise self.error("hang: still running at the cycle limit")

    def error(self, what: str) -> SimError:
        pc = self.state.pc
        return SimError(f"{what} in {self.image.function_at(pc)} (pc {pc:#010x})")

    def fault(self, stop: Stop) -> SimError:
        """The error for a stop that the caller of run() did not expect."""
        address = self.state.fault_address
        if stop in (Stop.BAD_READ, Stop.BAD_WRITE):
            largest_push = 128
            if (
                self.get(native.SP) - largest_push
                <= address
                < (self.state.stack_bottom or SRAM.start)
            ):
                return self.error(f"stack overflow to {address:#010x}")
        return self.error(_FAULTS[stop].format(address))

    def cycles_by_address(self) -> NDArray[np.uint64]:
        """A snapshot, for profiles_since()."""
        return self._cycles[:, : len(self.image.flash) // 2].copy()

    def profiles_since(self, snapshot: NDArray[np.uint64]) -> tuple[Counter[str], Counter[str]]:
        """Cycles by function, without and with the waits for flash."""
        bare, waiting = Counter[str](), Counter[str]()
        slots = self._function_slots
        totals = np.add.reduceat(self.cycles_by_address() - snapshot, slots, axis=1)
        ran = totals[0] > 0
        for slot, cycles, waits in zip(slots[ran].tolist(), *totals[:, ran].tolist(), strict=True):
            name = self.image.function_at(self.image.base + 2 * slot)
            bare[name] += cycles
            waiting[name] += cycles + waits
        return bare, waiting

    @cached_property
    def _function_slots(self) -> NDArray[np.int64]:
        """Where flash begins, and each function in it, in halfwords."""
        offsets = (address - self.image.base for address, _ in self.image.functions)
        return np.unique([0, *(at // 2 for at in offsets if 0 <= at < len(self.image.flash))])
