"""The figures of one implementation."""

from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median_low

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from harness import HarnessError, operands
from harness.device import Device
from harness.jobs import Progress
from harness.manifest import Implementation
from harness.targets.target import Profiler

KEM = ("keypair", "enc", "dec")

# Figures by kind and then by operation, such as sheet["stack"]["enc"].
Sheet = dict[str, dict[str, int]]


@dataclass(frozen=True)
class Cost:
    """Of one operation."""

    time: int  # without random_time
    random_time: int
    stack: int
    profile: dict[str, int]  # the costliest function first; empty unless it was asked for


@dataclass(frozen=True)
class Figures:
    costs: dict[str, Cost]
    flash: int | None

    @property
    def sheet(self) -> Sheet:
        return {
            "cycles": {name: cost.time for name, cost in self.costs.items()},
            "random": {name: cost.random_time for name, cost in self.costs.items()},
            "stack": {name: cost.stack for name, cost in self.costs.items()},
            "flash": {} if self.flash is None else {"KEM": self.flash},
        }


Results = dict[Implementation, Figures]


def measure_costs(
    device: Device, runs: int, rng: Random, profiler: Profiler | None, progress: Progress
) -> dict[str, Cost]:
    """Runs each operation on the outputs of those before it, and on the target's own generator."""
    values = operands.BY_FAMILY[device.impl.scheme.family](device, rng)
    costs = {}
    for name in device.operations:
        progress(name)
        function = f"{device.impl.prefix}_{name}"
        if profiler:
            profiler.watch(function)
        results = [device.call(name, values) for _ in range(runs)]
        if any(result.returned for result in results):
            raise HarnessError(f"{name} failed, so its time would mean nothing")
        values |= results[-1].outputs
        costs[name] = Cost(
            time=median_low(result.cycles for result in results),
            random_time=median_low(result.random_cycles for result in results),
            stack=max(result.stack for result in results),
            profile=dict(profiler.profile(function).most_common()) if profiler else {},
        )
    return costs


def flash_bytes(elf: Path) -> int:
    with elf.open("rb") as file:
        return sum(
            int(section["sh_size"])
            for section in ELFFile(file).iter_sections()
            if section["sh_flags"] & SH_FLAGS.SHF_ALLOC and section["sh_type"] != "SHT_NOBITS"
        )
