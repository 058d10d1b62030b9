# SPDX-License-Identifier: MIT
"""Cycles by function for single calls, found by breakpoints at their entries and returns."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from .error import SimError
from .machine import Machine
from .native import LR, SP


class Profiler:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._entries: dict[str, int] = {}
        self._cold: set[str] = set()
        # For each call in progress: the pc and sp that end it, and the counts at its start.
        self._running: dict[str, tuple[tuple[int, int], NDArray[np.uint64]]] = {}
        self._finished: dict[str, Counter[str]] = {}

    def watch(self, name: str, cold: bool) -> None:
        self._entries[name] = self._machine.image.address(name)
        self._machine.set_breakpoint(self._entries[name])
        if cold:
            self._cold.add(name)

    def on_breakpoint(self) -> None:
        machine = self._machine
        pc, sp = machine.state.next_pc, machine.get(SP)
        for name, (end, snapshot) in list(self._running.items()):
            if end == (pc, sp):
                bare, waiting = machine.profiles_since(snapshot)
                self._finished[name] = waiting if machine.state.real_waits else bare
                del self._running[name]
        for name, entry in self._entries.items():
            if entry == pc and name not in self._running:
                return_address = machine.get(LR) & ~1
                machine.set_breakpoint(return_address)
                self._running[name] = (return_address, sp), machine.cycles_by_address()
                if name in self._cold:
                    machine.empty_caches()

    def last_call(self, name: str) -> Counter[str]:
        if name not in self._finished:
            raise SimError(f"no watched call of {name} has finished")
        return self._finished[name]
