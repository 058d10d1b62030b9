"""The figures of one implementation."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from statistics import median_low

from harness.families import FAMILIES, family_of, functions_of
from harness.families.family import Family
from harness.figures import objects
from harness.link.device import Device
from harness.project import HarnessError
from harness.project.jobs import Progress
from harness.project.manifest import Implementation
from harness.targets.target import Profiler, Target

IMAGE = "speed"
KEM = ("keypair", "enc", "dec")

# Figures by kind and then by operation, such as sheet["stack"]["enc"].
Sheet = dict[str, dict[str, int]]


@dataclass(frozen=True)
class Cost:
    """Of one operation."""

    time: int  # without random_time
    random_time: int
    stack: int
    profile: dict[str, int]  # the costliest function first; empty unless the target profiles
    totals: tuple[int, ...] = ()  # the time of each run, with randombytes


@dataclass(frozen=True)
class Figures:
    costs: dict[str, Cost]
    flash: int | None
    size: objects.Size | None = None
    hashing: dict[str, float] = field(default_factory=dict)  # percent of modelled cycles
    modelled: dict[str, int] = field(default_factory=dict)  # beside a board's measured cycles

    @property
    def sheet(self) -> Sheet:
        return {
            "cycles": {name: cost.time for name, cost in self.costs.items()},
            "random": {name: cost.random_time for name, cost in self.costs.items()},
            "stack": {name: cost.stack for name, cost in self.costs.items()},
            "flash": {} if self.flash is None else {"KEM": self.flash},
        }


Results = dict[Implementation, Figures]


def by_family(results: Results) -> Iterator[tuple[Family, Results]]:
    for name, family in FAMILIES.items():
        if own := {impl: each for impl, each in results.items() if impl.scheme.family == name}:
            yield family, own


def measure(
    target: Target, impl: Implementation, runs: int, seed: int, progress: Progress
) -> Figures:
    figures = _figures(target, impl, runs, seed, progress)
    target.require_unchanged(impl)
    return figures


def _figures(
    target: Target, impl: Implementation, runs: int, seed: int, progress: Progress
) -> Figures:
    with target.open(impl, IMAGE, seed) as port:
        profiler = port if isinstance(port, Profiler) else None
        costs = _costs(Device(port, impl, IMAGE), runs, Random(seed), profiler, progress)
    if not target.is_cortex_m4:
        return Figures(costs, None)
    hashes = objects.hash_functions(target, impl)
    return Figures(
        costs,
        objects.flash_bytes(target, impl),
        objects.own_size(target, impl),
        {name: _percent(costs[name].profile, hashes) for name in KEM if profiler and hashes},
    )


def _costs(
    device: Device, runs: int, rng: Random, profiler: Profiler | None, progress: Progress
) -> dict[str, Cost]:
    """Runs each operation on the outputs of those before it, and on the target's own generator."""
    scheme = device.impl.scheme
    values = device.draw(family_of(scheme).operands(scheme, rng))
    public = {function.name for function in functions_of(device.impl)}
    costs = {}
    for name in device.operations:
        function = ("" if name in public else "ntru_m4_") + f"{device.impl.prefix}_{name}"
        if profiler:
            profiler.watch(function)
        results = []
        for _ in range(runs):
            progress(name)
            results.append(device.call(name, values))
        if any(result.returned for result in results):
            raise HarnessError(f"{name} failed, so its time would mean nothing")
        values |= results[-1].outputs
        costs[name] = Cost(
            time=median_low(result.cycles for result in results),
            random_time=median_low(result.random_cycles for result in results),
            stack=max(result.stack for result in results),
            profile=dict(profiler.profile(function).most_common()) if profiler else {},
            totals=tuple(result.cycles + result.random_cycles for result in results),
        )
    return costs


def _percent(profile: dict[str, int], names: set[str]) -> float:
    return round(100 * sum(profile.get(name, 0) for name in names) / sum(profile.values()), 1)
