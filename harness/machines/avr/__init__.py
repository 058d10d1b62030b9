# SPDX-License-Identifier: MIT
"""Routines linked for the ATmega1281, and called from Python. The cycles are exact."""

import ctypes
import functools
import tempfile
import weakref
from collections import Counter
from collections.abc import Callable, Sequence
from ctypes import POINTER, c_bool, c_char_p, c_uint8, c_uint32, c_uint64, c_void_p
from pathlib import Path

import numpy as np

from harness.project import ROOT
from harness.sim import image
from harness.sim.error import SimError, run_compiler
from harness.sim.native import shared_library
from harness.sim.routines import DECLASSIFY, Call, Routines

MCU = "atmega1281"
COMPILER = "avr-gcc"
RAM = range(0x200, 0x2200)

_HERE = Path(__file__).resolve().parent
_FLASH_WORDS = 1 << 16
_DATA_SPACE = 0x800000  # where the linker puts RAM
_SP, _SREG = 0x5D, 0x5F
_FILL = 0xA5
_CYCLE_LIMIT = 10**9  # the keypair of ees743ep1/ref takes two thirds of that
_KEPT = (*range(1, 18), 28, 29)


class _State(ctypes.Structure):
    _fields_ = (
        ("cycles", c_uint64),
        ("cycle_limit", c_uint64),
        ("trace", c_uint64),
        ("pc", c_uint32),
        ("lowest_sp", c_uint32),
        ("stack_bottom", c_uint32),
        ("scribbles", c_bool),
        ("breakpoints", c_bool * _FLASH_WORDS),
        ("profile", c_uint64 * _FLASH_WORDS),
    )


@functools.cache
def _core() -> ctypes.CDLL:
    core = shared_library([_HERE / "core.c"], ["-lsimavr"])
    core.chip_open.restype, core.chip_open.argtypes = c_void_p, (c_char_p, c_uint32)
    core.chip_close.restype, core.chip_close.argtypes = None, (c_void_p,)
    core.chip_data.restype, core.chip_data.argtypes = POINTER(c_uint8), (c_void_p,)
    core.chip_run.restype, core.chip_run.argtypes = c_bool, (c_void_p, POINTER(_State))
    return core


def link(inputs: Sequence[Path], roots: Sequence[str], flags: Sequence[str] = ()) -> image.Image:
    with tempfile.TemporaryDirectory() as folder:
        elf = Path(folder) / "routines.elf"
        run_compiler(
            "build the routines",
            *(COMPILER, f"-mmcu={MCU}", "-std=c99", "-Os", "-ffunction-sections"),
            *("-fdata-sections", *flags, f"-I{ROOT}"),
            _HERE / "stubs.S",
            *inputs,
            "-Wl,--gc-sections",
            *(f"-Wl,--require-defined={root}" for root in ("randombytes", *roots)),
            *("-o", elf),
        )
        return image.load(elf, image.AVR)


class Avr(Routines):
    """What `roots` reach of some archives, objects and sources, in the chip's own 8 KiB of RAM.

    `flags` go to the compiler. A function takes up to nine arguments of one or two bytes. Set
    `interrupted`, and all that is below sp is overwritten whenever an interrupt could come.
    """

    word_bytes, guard_bytes = 2, 16
    _alignment, _gap = 1, 0

    def __init__(
        self, inputs: Sequence[Path], roots: Sequence[str], flags: Sequence[str] = ()
    ) -> None:
        self.interrupted = False
        self.cycle_limit = _CYCLE_LIMIT  # for one call()
        self.image = link(inputs, roots, flags)
        self._chip = _core().chip_open(self.image.flash, len(self.image.flash))
        if not self._chip:
            raise SimError(f"simavr has no {MCU}")
        weakref.finalize(self, _core().chip_close, self._chip)
        self._data = np.ctypeslib.as_array(_core().chip_data(self._chip), (RAM.stop,))
        self._state = _State(cycle_limit=_CYCLE_LIMIT)
        self._exit = self.address("idle")
        self._state.breakpoints[self._exit // 2] = True
        self._actions: dict[int, Callable[[], None]] = {}
        self._run()  # avr-libc's start-up code, which copies constants to RAM
        self.static_bytes = self.address("_end") - RAM.start
        super().__init__(RAM[self.static_bytes :])
        self._watch(self.address("randombytes"), self._serve_randombytes)
        if DECLASSIFY in self.image.symbols:
            self._watch(self.address(DECLASSIFY), lambda: self._declassify(*self._arguments()))

    def address(self, name: str) -> int:
        """In bytes, even of a function."""
        return self.image.address(name) % _DATA_SPACE

    def read(self, address: int, size: int) -> bytes:
        return self._data[address : address + size].tobytes()

    def write(self, address: int, data: bytes) -> None:
        self._data[address : address + len(data)] = np.frombuffer(data, np.uint8)

    def _execute(self, name: str, args: Sequence[int]) -> Call:
        state, top = self._state, RAM.stop - 1
        registers = bytearray(0x40 + number for number in range(32))
        registers[1] = 0
        for position, arg in enumerate(args):
            registers[24 - 2 * position : 26 - 2 * position] = _word(arg)
        self.write(0, bytes(registers))
        self.write(self._free, bytes([_FILL]) * (RAM.stop - self._free))
        self.write(top - 1, (self._exit // 2).to_bytes(2, "big"))
        self.write(_SP, _word(top - 2))
        state.pc, state.lowest_sp, state.scribbles = self.address(name), top - 2, self.interrupted
        state.stack_bottom, state.cycle_limit = self._free, self.cycle_limit
        state.cycles = state.trace = 0
        cycles = np.ctypeslib.as_array(state.profile)
        cycles[:] = 0

        self._run()
        if state.lowest_sp < self._free:
            raise SimError(f"stack overflow in {name}: sp fell to {state.lowest_sp:#06x}")
        self._require_kept(name, bytes(registers), top)

        profile: Counter[str] = Counter()
        for word in np.flatnonzero(cycles).tolist():
            profile[self.image.function_at(2 * word)] += int(cycles[word])
        stack = top - state.lowest_sp
        places = {f"r{number}": number for number in range(32)} | {"the flags": _SREG}
        return Call(
            value=self._word_at(24),
            cycles=state.cycles,
            stack=stack,
            trace=state.trace,
            registers={register: self.read(at, 1) for register, at in places.items()},
            dead_stack=self.read(RAM.stop - stack, stack),
            profile=profile,
        )

    def _watch(self, address: int, action: Callable[[], None]) -> None:
        self._actions[address] = action
        self._state.breakpoints[address // 2] = True

    def _run(self) -> None:
        while _core().chip_run(self._chip, self._state):
            if self._state.pc == self._exit:
                return
            self._actions[self._state.pc]()
        place = self.image.function_at(self._state.pc)
        raise SimError(f"the AVR crashed, hung or left interrupts disabled in {place}")

    def _require_kept(self, name: str, registers: bytes, sp: int) -> None:
        changed = [f"r{n}" for n in _KEPT if self._data[n] != registers[n]]
        if changed := changed + ["sp"] * (self._word_at(_SP) != sp):
            raise SimError(f"{name} does not preserve {', '.join(changed)}")

    def _word_at(self, address: int) -> int:
        return int.from_bytes(self.read(address, 2), "little")

    def _arguments(self) -> tuple[int, int]:
        return self._word_at(24), self._word_at(22)

    def _serve_randombytes(self) -> None:
        self.write(24, _word(self._draw(*self._arguments())))


class StrictAvr(Avr):
    """It also holds the first call of each of the library's global functions, within every call,
    to the convention."""

    def _execute(self, name: str, args: Sequence[int]) -> Call:
        for address, function in self.image.functions:
            if function.startswith("ntru_m4_") and "." not in function and function != DECLASSIFY:
                self._watch(address, self._enter)
        return super()._execute(name, args)

    def _enter(self) -> None:
        state, sp = self._state, self._word_at(_SP)
        callee, registers = self.image.function_at(state.pc), self.read(0, 32)
        back = 2 * int.from_bytes(self.read(sp + 1, 2), "big")
        state.breakpoints[state.pc // 2] = False

        def leave() -> None:
            state.breakpoints[back // 2] = False
            self._require_kept(callee, registers, sp + 2)

        if not state.breakpoints[back // 2]:  # or this is a tail call
            self._watch(back, leave)


def _word(value: int) -> bytes:
    return (value & 0xFFFF).to_bytes(2, "little")
