# SPDX-License-Identifier: MIT
"""The figures of one implementation: behind a firmware, or on a machine if it has none."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from harness.families import family_of, functions_of
from harness.families.bench import Bench, require
from harness.families.family import Bare
from harness.families.functions import KEM, Result
from harness.figures import Figures, Settings, objects, provenance
from harness.link.device import Device
from harness.machines import Direct, avr
from harness.project.jobs import Progress
from harness.project.manifest import Implementation
from harness.project.settings import SLOW_MHZ
from harness.sim import kernels
from harness.targets.target import Profiler, Target

IMAGE = "speed"
_LINKERS = {"avr": avr.link, "sim": kernels.link}


def prepare(target: Target, impls: Sequence[Implementation], _: Settings) -> provenance.Provenance:
    target.build(impls)
    return provenance.take(
        target, None if impls[0].is_kem else target.archive(impls[0].name).parent
    )


def measure(
    target: Target, impl: Implementation, settings: Settings, progress: Progress
) -> Figures:
    with target.connect(impl, IMAGE, settings.seed) as device:
        bench, bare = Bench(device, Random(settings.seed), progress), family_of(impl.scheme).bare
        if bare:
            return _on_machine(target, bench, bare, settings)
        results = _operations(bench, settings.runs)
        figures = Figures.of(results, target.is_cortex_m4, settings.both_clocks)
        if target.is_cortex_m4:
            figures.sheet["flash"] = {"KEM": objects.flash_bytes(target, impl)}
            figures.size = objects.own_size(target, impl)
            if target.profiles and (hashes := objects.hash_functions(target, impl)):
                figures.hashing = {name: _percent(figures.profiles[name], hashes) for name in KEM}
        return figures


def _operations(bench: Bench, runs: int) -> dict[str, list[Result]]:
    """Runs each operation on the outputs of those before it, and on the target's own generator."""
    device, results = bench.device, {}
    port = device.port if isinstance(device, Device) else None
    is_slow = isinstance(device, Device) and device.clock_hz == SLOW_MHZ * 10**6
    values = bench.draw(family_of(bench.scheme).operand)
    public = {function.name for function in functions_of(device.impl)}

    def run(name: str) -> Result:
        if not isinstance(port, Profiler):
            return bench.attempt(name, values)
        symbol = ("" if name in public else "ntru_m4_") + f"{device.impl.prefix}_{name}"
        port.watch(symbol)
        result = bench.attempt(name, values)
        at_168 = result.cycles + port.waits() if is_slow else result.cycles
        return replace(result, profile=port.profile(symbol), cycles_168=at_168)

    for name in device.operations:
        results[name] = each = [run(name) for _ in range(runs)]
        require(not any(r.returned for r in each), f"{name} failed, so its time would mean nothing")
        values |= each[-1].outputs
    return results


def _on_machine(target: Target, bench: Bench, bare: Bare, settings: Settings) -> Figures:
    passes, link = [bare.workload(bench) for _ in range(settings.runs)], _LINKERS.get(target.name)
    results = {name: [each[name] for each in passes] for name in passes[0]}
    figures = Figures.of(results, bool(link), settings.both_clocks)
    sheet, device = figures.sheet, bench.device
    del sheet["random"]  # A machine does not count that time.
    if link and isinstance(device, Direct):
        sheet["time"] |= bare.kernel_times(bench)
        # On the Cortex-M4, constants stay in flash.
        static = device.machine.static_bytes if isinstance(device.machine, avr.Avr) else 0
        sheet["ram"] = {
            name: stack + static + sum(buffer.size for buffer in device.functions[name].arguments)
            for name, stack in sheet["stack"].items()
        }
        archive, empty = target.archive(device.impl.name), len(link([], [], ()).flash)
        sheet["flash"] = {
            title: len(link([archive], roots, ()).flash) - empty
            for title, roots in bare.footprints.items()
        }
    return figures


def _percent(profile: Counter[str], names: set[str]) -> float:
    return round(100 * sum(profile[name] for name in names) / profile.total(), 1)
