# SPDX-License-Identifier: MIT
"""Single routines, linked without firmware and called from Python."""

import struct
import tempfile
from collections.abc import Sequence
from pathlib import Path

from harness.project import ROOT
from harness.project.settings import CYCLE_LIMIT

from . import image
from .error import SimError, cross_tool, run_compiler
from .machine import RAM_FILL, Machine
from .native import APSR, EXIT_ADDRESS, HERE, LR, S0, SP, Stop
from .routines import DECLASSIFY, Call, Routines
from .self_test import check_unicorn
from .shadow import Shadow

# Buffers lie where the chip has external RAM, so that a test need never free them.
_BUFFERS = range(0x60000000, 0x61000000)

_CALLEE_SAVED = {n: f"r{n}" for n in range(4, 12)} | {S0 + n: f"s{n}" for n in range(16, 32)}
# What each call finds in the registers: distinct, and the same every time.
_INITIAL = {n: 0x5EED0000 + 0x101 * n for n in (*range(SP), *range(S0, S0 + 32))} | {APSR: 0}
_WORD = 0xFFFFFFFF


def link(inputs: Sequence[Path], roots: Sequence[str], flags: Sequence[str]) -> image.Image:
    with tempfile.TemporaryDirectory() as folder:
        elf = Path(folder) / "kernels.elf"
        run_compiler(
            "build the routines",
            cross_tool("gcc"),
            *("-mcpu=cortex-m4", "-mthumb", "-mfloat-abi=hard", "-mfpu=fpv4-sp-d16"),
            *("-O2", "-ffunction-sections", "-fdata-sections", *flags, f"-I{ROOT}"),
            *(HERE / "randombytes.S", *inputs),
            *("-nostartfiles", "-T", ROOT / "ldscripts" / "stm32f407.ld"),
            "-Wl,--gc-sections,--entry=randombytes",
            *(f"-Wl,--require-defined={root}" for root in roots),
            *("-o", elf),
        )
        return image.load(elf)


def pass_arguments(machine: Machine, args: Sequence[int], sp: int) -> int:
    """Four go in registers and the rest on the stack. Sets lr, and returns the new sp."""
    words = [arg & _WORD for arg in args]
    stacked = struct.pack(f"<{len(words[4:])}I", *words[4:])
    sp = (sp - len(stacked)) // 8 * 8
    machine.write(sp, stacked)
    for register, value in (dict(enumerate(words[:4])) | {SP: sp, LR: EXIT_ADDRESS | 1}).items():
        machine.set(register, value)
    return sp


class Kernels(Routines):
    """What `roots` reach of some archives, objects and sources, in the firmware's memory layout,
    or else an image that is already linked. Every call is held to the calling convention.

    `flags` go to the compiler. Unless it is `timed`, it is far faster but gives results alone.
    """

    def __init__(
        self,
        inputs: Sequence[Path] | image.Image,
        roots: Sequence[str] = (),
        flags: Sequence[str] = (),
        timed: bool = True,
        buffers: range = _BUFFERS,
    ) -> None:
        check_unicorn()
        super().__init__(buffers)
        self.cycle_limit = CYCLE_LIMIT  # for one call()
        self.image = inputs if isinstance(inputs, image.Image) else link(inputs, roots, flags)
        self._machine = machine = Machine(self.image)
        machine.map_ram(buffers.start, len(buffers))
        self._shadow: Shadow | None = None
        self._start_up()
        if not timed:
            machine.stop_counting()

    def address(self, name: str) -> int:
        return self.image.address(name)

    def read(self, address: int, size: int) -> bytes:
        return self._machine.read(address, size)

    def write(self, address: int, data: bytes) -> None:
        self._machine.write(address, data)

    def _start_up(self) -> None:
        """Initialises the variables, and sets a breakpoint on each function that `_serve` plays."""
        data, bss = self.address("data_start"), self.address("bss_start")
        self.write(data, self.read(self.address("data_image"), self.address("data_end") - data))
        self.write(bss, bytes(self.address("bss_end") - bss))
        self._generator = self.address("randombytes")
        self._machine.set_breakpoint(self._generator)
        self._machine.set_breakpoint(self.image.symbols.get(DECLASSIFY, self._generator))

    def _serve(self, address: int) -> None:
        machine = self._machine
        if address == self._generator:
            machine.set(0, self._draw(machine.get(0), machine.get(1)) & _WORD)
        else:
            self._declassify(machine.get(0), machine.get(1))

    def shadow(self) -> Shadow:
        """Switches on the shadow state for all later calls, with randombytes as a secret source."""
        if self._shadow is None:
            stack = range(self.address("stack_bottom"), self.address("stack_top"))
            self._shadow = Shadow(self._machine, stack, self._buffers)
        return self._shadow

    def _execute(self, name: str, args: Sequence[int]) -> Call:
        machine, state = self._machine, self._machine.state
        bottom = self.address("stack_bottom")
        sp = self._pass_arguments(args)
        self.write(bottom, bytes([RAM_FILL]) * (sp - bottom))
        state.cycles = state.waits = state.instructions = 0
        state.trace = state.path = state.below_sp = 0
        state.lowest_sp, state.stack_bottom = sp, bottom
        snapshot = machine.cycles_by_address()

        machine.jump(self.address(name))
        while (stop := machine.run(self.cycle_limit)) is Stop.BREAKPOINT:
            self._serve(state.next_pc)
        if stop is not Stop.EXITED:
            raise machine.fault(stop)
        self._check_registers(name, sp)

        written = self.read(bottom, sp - bottom).lstrip(bytes([RAM_FILL]))
        stack = max(sp - state.lowest_sp, len(written))
        if stack > sp - bottom:
            raise SimError(f"stack overflow in {name}: sp fell to {state.lowest_sp:#010x}")
        profile, profile_168 = machine.profiles_since(snapshot)
        return Call(
            value=machine.get(0),
            cycles=state.cycles,
            cycles_168=state.cycles + state.waits,
            instructions=state.instructions,
            stack=stack,
            below_sp=state.below_sp,
            trace=state.trace,
            path=state.path,
            dead_stack=self.read(sp - stack, stack),
            profile=profile,
            profile_168=profile_168,
        )

    def _pass_arguments(self, args: Sequence[int]) -> int:
        for register, value in _INITIAL.items():
            self._machine.set(register, value)
        sp = pass_arguments(self._machine, args, self.address("stack_top"))
        if self._shadow:
            self._shadow.begin_call(self.address("stack_top") - sp)
        return sp

    def _classify(self, address: int, size: int) -> None:
        if self._shadow:
            self._shadow.receive_secret(address, size)

    def _declassify(self, address: int, size: int) -> None:
        if self._shadow:
            self._shadow.declassify(address, size)
        super()._declassify(address, size)

    def _check_registers(self, name: str, sp: int) -> None:
        get = self._machine.get
        changed = [label for n, label in _CALLEE_SAVED.items() if get(n) != _INITIAL[n]]
        if get(SP) != sp:
            changed.append("sp")
        if changed:
            raise SimError(f"{name} does not preserve {', '.join(changed)}")
