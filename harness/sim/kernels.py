"""Single routines, linked without firmware and called from Python."""

import random
import struct
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from . import image
from .error import SimError, cross_tool, run_compiler
from .machine import CYCLE_LIMIT, RAM_FILL, Machine
from .native import APSR, EXIT_ADDRESS, HERE, LR, ROOT, S0, SP, Stop
from .self_test import check_unicorn
from .shadow import Shadow

# Buffers lie where the chip has external RAM, so that a test need never free them.
_BUFFERS_BASE, _BUFFERS_SIZE = 0x60000000, 16 * 1024 * 1024
_BUFFER_GAP = 64

_CALLEE_SAVED = {n: f"r{n}" for n in range(4, 12)} | {S0 + n: f"s{n}" for n in range(16, 32)}
# What each call finds in the registers: distinct, and the same every time.
_INITIAL = {n: 0x5EED0000 + 0x101 * n for n in (*range(SP), *range(S0, S0 + 32))} | {APSR: 0}
_WORD = 0xFFFFFFFF
_DECLASSIFY = "ntru_m4_declassify"  # of common/base/secret.h


@dataclass(frozen=True)
class Call:
    value: int  # r0, unsigned
    cycles: int  # up to and including the return instruction, without the refill after it
    instructions: int
    stack: int  # bytes
    below_sp: int  # instructions that accessed the stack below sp, where an interrupt may write
    trace: int  # a digest of all fetch and data addresses
    path: int  # a digest of the fetch addresses alone
    dead_stack: bytes = field(repr=False)  # the `stack` bytes that were left below sp
    profile: Counter[str] = field(repr=False)  # cycles by function
    declassified: list[bytes] = field(repr=False)  # by each call of ntru_m4_declassify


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


class Kernels:
    """What `roots` reach of some archives, objects and sources, in the firmware's memory layout.

    `flags` go to the compiler. Set `randombytes` to a function from a length to that many bytes,
    or to None for a failure; by default it is a seeded sequence.
    """

    def __init__(
        self, inputs: Sequence[Path], roots: Sequence[str], flags: Sequence[str] = ()
    ) -> None:
        check_unicorn()
        self.randombytes: Callable[[int], bytes | None] = random.Random(0).randbytes
        self.cycle_limit = CYCLE_LIMIT  # for one call()
        self._machine = machine = Machine(link(inputs, roots, flags))
        self.address, self.read, self.write = machine.image.address, machine.read, machine.write
        machine.map_ram(_BUFFERS_BASE, _BUFFERS_SIZE)
        self._free = _BUFFERS_BASE
        self._shadow: Shadow | None = None

        self._initialise_statics()
        machine.set_breakpoint(self.address("randombytes"))
        self._declassify = machine.image.symbols.get(_DECLASSIFY)
        if self._declassify:
            machine.set_breakpoint(self._declassify)

    def _initialise_statics(self) -> None:
        data, bss = self.address("data_start"), self.address("bss_start")
        self.write(data, self.read(self.address("data_image"), self.address("data_end") - data))
        self.write(bss, bytes(self.address("bss_end") - bss))

    def alloc(self, data: bytes, misalign: int = 0) -> int:
        """Copies `data` into RAM, `misalign` bytes past a multiple of 8. Returns its address."""
        address = (self._free + _BUFFER_GAP) // 8 * 8 + misalign
        self.write(address, data)
        self._free = address + len(data)
        return address

    def free_all(self) -> None:
        self._free = _BUFFERS_BASE

    def shadow(self) -> Shadow:
        """Switches on the shadow state for all later calls, with randombytes as a secret source."""
        if self._shadow is None:
            stack = range(self.address("stack_bottom"), self.address("stack_top"))
            buffers = range(_BUFFERS_BASE, _BUFFERS_BASE + _BUFFERS_SIZE)
            self._shadow = Shadow(self._machine, stack, buffers)
        return self._shadow

    def call(self, name: str, *args: int, declassified: Sequence[bytes] = ()) -> Call:
        """Calls a function whose arguments are words, and checks the calling convention.

        Give it the `declassified` of an earlier call, and those bytes replace what this call makes
        public. Constant-time code then leaves the same trace, whatever its secrets are.
        """
        machine, state = self._machine, self._machine.state
        bottom = self.address("stack_bottom")
        sp = self._pass_arguments(args)
        self.write(bottom, bytes([RAM_FILL]) * (sp - bottom))
        state.cycles = state.instructions = state.trace = state.path = state.below_sp = 0
        state.lowest_sp, state.stack_bottom = sp, bottom
        snapshot = machine.cycles_by_address()

        public: list[bytes] = []
        substitutes = iter(declassified)
        machine.jump(self.address(name))
        while (stop := machine.run(self.cycle_limit)) is Stop.BREAKPOINT:
            if state.next_pc == self._declassify:
                public.append(self._serve_declassify(next(substitutes, b"")))
            else:
                self._serve_randombytes()
        if stop is not Stop.EXITED:
            raise machine.fault(stop)
        self._check_registers(name, sp)

        written = self.read(bottom, sp - bottom).lstrip(bytes([RAM_FILL]))
        stack = max(sp - state.lowest_sp, len(written))
        if stack > sp - bottom:
            raise SimError(f"stack overflow in {name}: sp fell to {state.lowest_sp:#010x}")
        return Call(
            value=machine.get(0),
            cycles=state.cycles,
            instructions=state.instructions,
            stack=stack,
            below_sp=state.below_sp,
            trace=state.trace,
            path=state.path,
            dead_stack=self.read(sp - stack, stack),
            profile=machine.profile_since(snapshot),
            declassified=public,
        )

    def _pass_arguments(self, args: Sequence[int]) -> int:
        for register, value in _INITIAL.items():
            self._machine.set(register, value)
        sp = pass_arguments(self._machine, args, self.address("stack_top"))
        if self._shadow:
            self._shadow.begin_call(self.address("stack_top") - sp)
        return sp

    def _serve_randombytes(self) -> None:
        address, size = self._machine.get(0), self._machine.get(1)
        data = self.randombytes(size)
        if data is not None:
            if len(data) != size:
                raise SimError(f"randombytes gave {len(data)} bytes instead of {size}")
            if self._shadow:
                self._shadow.receive_secret(address, size)
            self.write(address, data)
        self._machine.set(0, _WORD if data is None else 0)

    def _serve_declassify(self, substitute: bytes) -> bytes:
        address, size = self._machine.get(0), self._machine.get(1)
        if self._shadow:
            self._shadow.declassify(address, size)
        self.write(address, substitute[:size])
        return self.read(address, size)

    def _check_registers(self, name: str, sp: int) -> None:
        get = self._machine.get
        changed = [label for n, label in _CALLEE_SAVED.items() if get(n) != _INITIAL[n]]
        if get(SP) != sp:
            changed.append("sp")
        if changed:
            raise SimError(f"{name} does not preserve {', '.join(changed)}")
