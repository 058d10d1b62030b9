# SPDX-License-Identifier: MIT
"""The calls, made with the simulator's shadow state on, that several checks then judge."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from harness.audit import Finding
from harness.audit.subject import Subject, shared
from harness.families.functions import Function, Values
from harness.machines import invoke
from harness.sim import Call, Kernels, Label, SimError, Violation
from harness.sim.routines import Block

_MOST_REPORTED = 12


@dataclass(frozen=True)
class Run:
    function: Function
    inputs: Values
    outputs: Values
    call: Call
    violations: list[tuple[Violation, str]]
    secret_registers: dict[str, int | None]
    secret_depths: list[int]  # of the secret bytes left below the caller's sp
    unwritten: list[str]  # the outputs that were not written in full


class Shadowed(Kernels):
    """Only the buffers of the present call are in bounds."""

    guard_bytes = 0

    def lend(self, address: int, block: Block) -> None:
        labels = self.shadow().labels(address, len(block.data))
        labels[:] = Label.READABLE if block.is_input else Label.WRITABLE
        if block.is_input:
            labels[len(labels) - block.secret_bytes :] = Label.READABLE | Label.SECRET

    def reclaim(self, address: int, block: Block) -> None:
        labels = self.shadow().labels(address, len(block.data))
        if not np.all(labels & Label.READABLE.value):
            self._unwritten.append(block.name)
        labels[:] = 0

    def run(
        self, function: Function, inputs: Values, walk: int, declassified: Sequence[bytes] = ()
    ) -> Run:
        """In walk 0 all is aligned. Then each buffer is 1, 2 and 3 bytes off, out of step with its
        neighbours."""
        misalign = {
            buffer.name: 4 * (walk % 2) if buffer.aligned else walk and 1 + (walk + position) % 3
            for position, buffer in enumerate(function.arguments)
        }
        shadow, self._unwritten = self.shadow(), list[str]()
        try:
            result = invoke(self, function, inputs, None, declassified, misalign)
        except SimError as error:
            raise Finding(f"{function.name}: {error}") from error
        stacked = 8 * (max(len(function.parameters) - 3, 0) // 2)  # the arguments that lie above sp
        depths = np.flatnonzero(shadow.stack[::-1][stacked:] & Label.SECRET.value) + 1
        return Run(
            function=function,
            inputs=dict(inputs),
            outputs=result.outputs,
            call=result.call,
            violations=shadow.violations(),
            secret_registers=shadow.secret_registers(),
            secret_depths=depths.tolist(),
            unwritten=self._unwritten,
        )


@dataclass(frozen=True)
class Survey:
    """Four walks through the functions, each with other values and other alignments."""

    machine: Shadowed
    walks: list[list[Run]]

    @property
    def runs(self) -> list[Run]:
        return [run for walk in self.walks for run in walk]

    def forbid(self, descriptions: dict[Violation, str]) -> list[str]:
        """Complaints of these violations, and of any instruction that could hide one."""
        descriptions = descriptions | {Violation.UNKNOWN_INSTRUCTION: "an unknown instruction"}
        return [
            f"{descriptions[violation]} in {place}"
            for run in self.runs
            for violation, place in run.violations
            if violation in descriptions
        ]


@shared
def survey(subject: Subject, seed: int) -> Survey:
    done = Survey(Shadowed(subject.image), [[], [], [], []])
    done.machine.randombytes = Random(f"randombytes {seed}").randbytes
    for walk, runs in enumerate(done.walks):
        for function, values in subject.walk(4 * seed + walk):
            runs.append(done.machine.run(function, values, walk))
            values |= runs[-1].outputs
    return done


def raise_any(complaints: Iterable[str]) -> None:
    if distinct := list(dict.fromkeys(complaints)):
        more = len(distinct) - _MOST_REPORTED
        raise Finding("\n".join(distinct[:_MOST_REPORTED] + [f"and {more} more"] * (more > 0)))
