# SPDX-License-Identifier: MIT
"""The routines of a program that was linked elsewhere, with stand-ins for its hardware."""

import contextlib
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from . import foreign_image
from .error import SimError
from .kernels import Kernels, pass_arguments
from .machine import Machine
from .native import Stop
from .routines import Call

_GENERATORS = ("randombytes", "PQCLEAN_randombytes")
_SAME_ARGUMENTS = re.compile(
    r"(\.(lto_priv|isra|llvm)\.\d+)+$"
)  # suffixes of an optimiser's copies
_CLOCK = "hal_get_time"
_HAL = ("hal_setup", "hal_send_str", "hal_get_stack_size", "hal_spraystack", "hal_checkstack")
_RETURN = b"\x70\x47"  # bx lr

_MIB = 1024 * 1024
_STACK, _BUFFERS, _ARENA = 4 * _MIB, 16 * _MIB, 32 * _MIB
_MAX_DRAW = 4 * _MIB
_PROBE_CYCLES = 10_000
_BRANCH_WORDS = 64 * _MIB


@dataclass
class _Generator:
    length_register: int | None
    is_void: bool  # An optimised caller may then count on r0 to survive.


class Foreign(Kernels):
    """A breach of the calling convention is noted, so that such code can still be measured.
    No call's cycles include the generator."""

    guard_bytes = 1024

    def __init__(self, path: Path) -> None:
        image, self._variables = foreign_image.load(path)
        taken = [range(image.base, image.base + len(image.flash)), *image.ram]
        arenas = range(0x60000000, 0xE0000000, _ARENA)
        arena = next(a for a in arenas if all(s.stop <= a or a + _ARENA <= s.start for s in taken))
        # An overflow of the stack meets unmapped memory.
        self._stack = stack = range(arena + _ARENA - _STACK, arena + _ARENA)
        symbols = image.symbols | {"stack_bottom": stack.start, "stack_top": stack.stop}
        self.breaches: dict[str, None] = {}  # in order, and each once
        self.draws = 0
        image = replace(image, symbols=symbols, ram=[*image.ram, stack])
        super().__init__(image, buffers=range(arena, arena + _BUFFERS))

    def branches(self, calls: Callable[[], object]) -> NDArray[np.uint32]:
        """The source and target of each branch that the calls take, up to some tens of millions."""
        state, log = self._machine.state, np.zeros(_BRANCH_WORDS, np.uint32)
        state.branches, state.branch_words, state.branch_room = log.ctypes.data, 0, len(log)
        try:
            calls()
        finally:
            state.branch_room = 0
        return log[: state.branch_words].reshape(-1, 2)

    def _start_up(self) -> None:
        self._initialise(self._machine)
        symbols = self.image.symbols
        in_flash = {
            n: a for n, a in symbols.items() if 0 <= a - self.image.base < len(self.image.flash)
        }
        plain = {name: _SAME_ARGUMENTS.sub("", name) for name in in_flash}
        names = [name for name in in_flash if plain[name] in _GENERATORS]
        names = names or [name for name in in_flash if plain[name].endswith("_randombytes")]
        self._generators = {symbols[name]: self._probe(symbols[name]) for name in names}
        for name in in_flash.keys() & {*names, _CLOCK, *_HAL}:
            self.write(symbols[name], _RETURN)
            if name not in _HAL:
                self._machine.set_breakpoint(symbols[name])

    def _initialise(self, machine: Machine) -> None:
        for address, data in self._variables:
            machine.write(address, data)

    def _probe(self, generator: int) -> _Generator:
        """A size_t comes in r1, and a 64-bit length in r2 and r3. The generator's own code shows
        which it heeds, even if it then faults for want of its hardware."""

        def run(r1: int, r2: int) -> tuple[int, bool]:
            machine = Machine(self.image)
            self._initialise(machine)
            pass_arguments(machine, (self._stack.start, r1, r2, 0), self._stack.stop)
            machine.jump(generator)
            is_void = False
            with contextlib.suppress(SimError):
                returned = machine.run(_PROBE_CYCLES) is Stop.EXITED
                is_void = returned and machine.get(0) == self._stack.start
            machine.close()
            return machine.state.trace, is_void

        idle = run(0, 0)
        if run(16, 0) != idle:
            return _Generator(1, is_void=idle[1])
        if run(0, 16) != idle:
            return _Generator(2, is_void=idle[1])
        return _Generator(None, is_void=False)  # A mere placeholder tells nothing.

    def _serve(self, address: int) -> None:
        machine, get = self._machine, self._machine.get
        if address not in self._generators:
            high, low = divmod(machine.state.cycles, 1 << 32)
            machine.set(0, low)
            machine.set(1, high)
            return
        # Where the generator's code did not tell, the arguments of its first call must.
        is_wide = not 0 < get(1) <= _MAX_DRAW and 0 < get(2) <= _MAX_DRAW and get(3) == 0
        generator = self._generators[address]
        generator.length_register = generator.length_register or 1 + is_wide
        if (size := get(generator.length_register)) > _MAX_DRAW:
            raise machine.error(f"a request for {size:,} random bytes")
        self.draws += 1
        if size:
            self._draw(get(0), size)
        if not generator.is_void:
            machine.set(0, 0)

    def _execute(self, name: str, args: Sequence[int]) -> Call:
        try:
            call = super()._execute(name, args)
        except SimError as error:
            raise SimError(f"{name} did not return: {error}") from None
        if call.below_sp:
            self.breaches[f"{name} uses the stack below sp"] = None
        stand_ins = set(map(self.image.function_at, self._generators))
        bare, waiting = (
            Counter({function: n for function, n in profile.items() if function not in stand_ins})
            for profile in (call.profile, call.profile_168)
        )
        return replace(
            call, cycles=bare.total(), cycles_168=waiting.total(), profile=bare, profile_168=waiting
        )

    def _check_registers(self, name: str, sp: int) -> None:
        try:
            super()._check_registers(name, sp)
        except SimError as breach:
            self.breaches[str(breach)] = None
