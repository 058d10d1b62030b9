# SPDX-License-Identifier: MIT
"""Calls that a check can stop, inspect and disturb."""

import struct
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from harness.families.functions import Function, Values
from harness.machines import invoke
from harness.project.settings import CYCLE_LIMIT
from harness.sim import Call, Kernels, SimError
from harness.sim.image import FLASH_BASE, FLASH_SIZE, Image
from harness.sim.kernels import pass_arguments
from harness.sim.native import EXIT_ADDRESS, LR, S0, XPSR, Stop

_RAM_SIZE = 512 * 1024  # enough for two calls at once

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


class Rig(Kernels):
    """Has RAM of its own: buffers at the bottom, and the stack `stack_gap` bytes from the top."""

    def __init__(self, image: Image, ram: int = 0x70000000, stack_gap: int = 0) -> None:
        super().__init__(image)
        self.machine = machine = self._machine
        self.state = machine.state
        self._buffers, self._free = range(ram, ram + _RAM_SIZE // 2), ram
        self._stack_top = ram + _RAM_SIZE - stack_gap
        self.state.stack_bottom = ram + _RAM_SIZE // 2
        self._actions: dict[int, list[Action]] = {}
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

    def run(
        self,
        case: Case,
        *,
        sp: int | None = None,
        overlap: bool = False,
        timers: Mapping[int, Action] | None = None,
    ) -> Outcome:
        """`timers` act after so many cycles of the call's own. An action may run another case."""
        function, rng, draws = case.function, Random(case.seed), 0

        def random(size: int) -> bytes | None:
            """A generator that fails has already written half of its bytes."""
            nonlocal draws
            if (draws := draws + 1) != case.failing_draw:
                return rng.randbytes(size)
            self.write(self.machine.get(0), rng.randbytes((size + 1) // 2))
            return None

        self.set_registers({n: rng.getrandbits(32) for n in REGISTERS})
        self._next = sp or self._stack_top, sorted((timers or {}).items(), reverse=True), case.error
        result = invoke(self, function, case.inputs, random, overlap=overlap)
        return Outcome(
            outputs=result.outputs,
            # The others return nothing, or nothing of interest.
            failed=bool((function.draws or function.reveals_result) and result.returned),
            draws=draws,
            cycles=result.cycles,
            stack=result.stack,
            working_stack=result.stack + self.state.lowest_sp - self.state.working_sp,
        )

    def _execute(self, name: str, args: Sequence[int]) -> Call:
        machine, state, (sp, due, error) = self.machine, self.state, self._next
        sp = pass_arguments(machine, args, sp)
        machine.jump(self.address(name))
        state.cycles, state.lowest_sp, state.working_sp, served = 0, sp, sp, -1
        while (stop := self._run(due[-1][0] if due else None)) is not Stop.EXITED:
            cycles, pc = state.cycles, state.next_pc
            if stop is Stop.PAUSED:
                due.pop()[1]()
            elif served != cycles:  # after a detour, the same breakpoint stops us again
                served = cycles
                for action in self._actions.get(pc, ()):
                    action()
                if pc == self._generator:
                    machine.set(0, error if self._draw(machine.get(0), machine.get(1)) else 0)
            state.cycles = cycles
        return Call(machine.get(0), state.cycles, stack=sp - state.lowest_sp)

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
