"""The calls, made with the simulator's shadow state on, that several checks then judge."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

import numpy as np

from harness.audit import Finding
from harness.audit.subject import Subject, Values, shared
from harness.families.functions import Function
from harness.sim import Call, Kernels, Label, Shadow, SimError, Violation

_MOST_REPORTED = 12


@dataclass(frozen=True)
class Run:
    function: Function
    inputs: Values
    addresses: dict[str, int]
    call: Call
    violations: list[tuple[Violation, str]]
    secret_registers: dict[str, int | None]
    secret_depths: list[int]  # of the secret bytes left below the caller's sp
    unwritten: list[str]  # the outputs that were not written in full


def _offset(walk: int, position: int) -> int:
    """All aligned at first. Then each buffer takes 1, 2 and 3, out of step with its neighbours."""
    return walk and 1 + (walk + position) % 3


def _run(kernels: Kernels, shadow: Shadow, function: Function, values: Values, walk: int) -> Run:
    inputs, addresses, labels = dict(values), {}, {}
    for position, buffer in enumerate(function.arguments):
        offset = 4 * (walk % 2) if buffer.aligned else _offset(walk, position)
        address = kernels.alloc(inputs.get(buffer.name, bytes(buffer.size)), offset)
        addresses[buffer.name], labels[buffer.name] = address, shadow.labels(address, buffer.size)
    for buffer in function.outputs:
        labels[buffer.name][:] = Label.WRITABLE
    for buffer in function.inputs:
        labels[buffer.name][:] = Label.READABLE | (Label.SECRET if buffer.secret else 0)
        labels[buffer.name][: buffer.header] = Label.READABLE

    try:
        call = kernels.call(function.symbol, *function.words(addresses, kernels.address))
    except SimError as error:
        raise Finding(f"{function.name}: {error}") from error

    values |= {b.name: kernels.read(addresses[b.name], b.size) for b in function.outputs}
    unwritten = [name for name, each in labels.items() if not np.all(each & Label.READABLE.value)]
    for each in labels.values():
        each[:] = 0  # out of bounds for later calls
    stacked = 8 * (max(len(function.parameters) - 3, 0) // 2)  # the arguments that lie above sp
    depths = np.flatnonzero(shadow.stack[::-1][stacked:] & Label.SECRET.value) + 1
    return Run(
        function=function,
        inputs=inputs,
        addresses=addresses,
        call=call,
        violations=shadow.violations(),
        secret_registers=shadow.secret_registers(),
        secret_depths=depths.tolist(),
        unwritten=unwritten,
    )


@dataclass(frozen=True)
class Survey:
    """Four walks through the functions, each with other values and other alignments."""

    kernels: Kernels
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
    kernels = subject.link("-g")
    kernels.randombytes = Random(f"randombytes {seed}").randbytes
    shadow = kernels.shadow()
    walks = [
        [_run(kernels, shadow, *step, walk) for step in subject.walk(4 * seed + walk)]
        for walk in range(4)
    ]
    return Survey(kernels, walks)


def raise_any(complaints: Iterable[str]) -> None:
    if distinct := list(dict.fromkeys(complaints)):
        more = len(distinct) - _MOST_REPORTED
        raise Finding("\n".join(distinct[:_MOST_REPORTED] + [f"and {more} more"] * (more > 0)))
