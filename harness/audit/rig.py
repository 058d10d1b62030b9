"""Calls that a check can stop, inspect and disturb."""

import struct
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random

from harness.audit.subject import Values
from harness.families.functions import Function
from harness.sim import Kernels, SimError
from harness.sim.image import FLASH_BASE, FLASH_SIZE
from harness.sim.kernels import pass_arguments
from harness.sim.machine import CYCLE_LIMIT
from harness.sim.native import EXIT_ADDRESS, LR, S0, XPSR, Stop

_RAM_SIZE = 512 * 1024  # enough for two calls at once
_DIRT = b"\xa5"  # in outputs before a call

# Unicorn's interface cannot write the GE flags, so this does: msr APSR_nzcvqg, r0; bx lr
_WRITE_FLAGS = struct.pack("<3H", 0xF380, 0x8C00, 0x4770)
_WRITE_FLAGS_AT = FLASH_BASE + FLASH_SIZE - 16

REGISTERS = (*range(LR + 1), *range(S0, S0 + 32))
Action = Callable[[], None]


@dataclass(frozen=True)
class Case:
    """All that decides the outcome of a call."""

    function: Function
    inputs: Values
    seed: int  # of the generator
    failing_draw: int = 0  # counted from 1
    error: int = 0  # which that draw returns
    remark: str = ""

    def __str__(self) -> str:
        return f"{self.function.name} {self.remark}".strip()


@dataclass(frozen=True)
class Outcome:
    outputs: Values
    failed: bool
    draws: int
    cycles: int = field(compare=False)
    stack: int = field(compare=False)
    working_stack: int = field(compare=False)  # without the wipe


class Rig:
    """Has RAM of its own: buffers at the bottom, and the stack `stack_gap` bytes from the top."""

    def __init__(self, kernels: Kernels, ram: int = 0x70000000, stack_gap: int = 0) -> None:
        self.machine = machine = kernels._machine
        self.state = machine.state
        self._free, self._stack_top = ram, ram + _RAM_SIZE - stack_gap
        self.state.stack_bottom = ram + _RAM_SIZE // 2
        self._actions: dict[int, list[Action]] = {}
        self._generator = machine.image.address("randombytes")
        machine.map_ram(ram, _RAM_SIZE)
        machine.write(_WRITE_FLAGS_AT, _WRITE_FLAGS)

    def watch(self, address: int, action: Action) -> None:
        """Acts before each execution of an instruction, unless it is inside an IT block."""
        actions = self._actions.setdefault(address, [])
        if action not in actions:
            actions.append(action)
        self.machine.set_breakpoint(address)

    def unwatch(self, address: int) -> None:
        del self._actions[address]
        self.machine._breakpoints[(address - FLASH_BASE) // 2] = address == self._generator

    def registers(self, numbers: Iterable[int]) -> dict[int, int]:
        return {number: self.machine.get(number) for number in numbers}

    def set_registers(self, values: Mapping[int, int]) -> None:
        for number, value in values.items():
            self.machine.set(number, value)

    @property
    def flags(self) -> int:
        return self.machine.get(XPSR)

    def set_flags(self, flags: int) -> None:
        saved, pc = self.registers((0, LR)), self.state.next_pc
        self.set_registers({0: flags & 0xFFFFFFFF, LR: EXIT_ADDRESS | 1})
        self.machine.jump(_WRITE_FLAGS_AT)
        self.machine.run(self.state.cycles + CYCLE_LIMIT)
        self.set_registers(saved)
        self.machine.jump(pc)

    def call(
        self,
        case: Case,
        *,
        sp: int | None = None,
        overlap: bool = False,
        timers: Mapping[int, Action] | None = None,
    ) -> Outcome:
        """`timers` act after so many cycles of the call's own. An action may make another call."""
        machine, state, function = self.machine, self.state, case.function
        sp, free = sp or self._stack_top, self._free
        addresses = self._place(case, overlap)
        rng = Random(case.seed)
        self.set_registers({n: rng.getrandbits(32) for n in REGISTERS})
        sp = pass_arguments(machine, function.words(addresses, machine.image.address), sp)
        machine.jump(machine.image.address(function.symbol))
        state.cycles, state.lowest_sp, state.working_sp = 0, sp, sp

        draws, served = 0, -1
        due = sorted((timers or {}).items(), reverse=True)
        while (stop := self._run(due[-1][0] if due else None)) is not Stop.EXITED:
            cycles, pc = state.cycles, state.next_pc
            if stop is Stop.PAUSED:
                due.pop()[1]()
            elif served != cycles:  # after a detour, the same breakpoint stops us again
                served = cycles
                for action in self._actions.get(pc, ()):
                    action()
                if pc == self._generator:
                    draws += 1
                    self._draw(rng, case.error if draws == case.failing_draw else 0)
            state.cycles = cycles

        self._free = free
        return Outcome(
            outputs={b.name: machine.read(addresses[b.name], b.size) for b in function.outputs},
            # The others return nothing, or nothing of interest.
            failed=bool((function.draws or function.reveals_result) and machine.get(0)),
            draws=draws,
            cycles=state.cycles,
            stack=sp - state.lowest_sp,
            working_stack=sp - state.working_sp,
        )

    def _place(self, case: Case, overlap: bool) -> dict[str, int]:
        function, addresses = case.function, {}
        room = (max(buffer.size for buffer in function.arguments) // 8 + 8) * 8
        for buffer in function.arguments:
            addresses[buffer.name] = self._free
            self.machine.write(self._free, case.inputs.get(buffer.name, b"").ljust(room, _DIRT))
            self._free += room
        if overlap and function.overlap:
            output, source = function.overlap
            addresses[output] = addresses[source]
        return addresses

    def _run(self, timer: int | None) -> Stop:
        try:
            stop = self.machine.run(CYCLE_LIMIT if timer is None else timer)
        except SimError:
            # The machine takes the limit for a hang, but can go on from there.
            if timer is None or self.state.cycles < timer:
                raise
            return Stop.PAUSED
        if stop not in (Stop.BREAKPOINT, Stop.EXITED):
            raise self.machine.fault(stop)
        return stop

    def _draw(self, rng: Random, error: int) -> None:
        """A generator that fails has already written half of its bytes."""
        address, size = self.machine.get(0), self.machine.get(1)
        self.machine.write(address, rng.randbytes((size + 1) // 2 if error else size))
        self.machine.set(0, error)
