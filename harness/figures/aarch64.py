# SPDX-License-Identifier: MIT
"""Figures without an Arm machine: the instructions of code for AArch64, and of plain C."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from random import Random

from harness.families import family_of, functions_of
from harness.families.bench import require
from harness.families.functions import KEM, Function, Values, roots
from harness.figures import Figures, Settings, provenance
from harness.machines import invoke
from harness.machines.aarch64 import CROSS, Image, Program, estimate, trace
from harness.project import build
from harness.project.jobs import Progress
from harness.project.manifest import Implementation
from harness.sim.error import run_compiler
from harness.targets.aarch64 import AArch64
from harness.targets.target import Target

PLAIN_C = ("-O3", "-fno-tree-vectorize")
_SYMMETRIC = ("IMPL_AES", "IMPL_SHA512")


def counted() -> list[Implementation]:
    return [each for impl in AArch64().tuned for each in (impl, replace(impl, name="ref"))]


def prepare(
    target: Target, impls: Sequence[Implementation], settings: Settings
) -> provenance.Provenance:
    build.make("aarch64-speed-packages" if settings.estimates else target.packages)
    for impl in impls:
        _linked(impl.scheme.name)
    estimator = f", with estimates by {estimate.version()}" if settings.estimates else ""
    description = f"QEMU's Cortex-A72{estimator}"
    return replace(
        provenance.take(target), description=description, time_unit="executed instructions"
    )


def measure(_: Target, impl: Implementation, settings: Settings, progress: Progress) -> Figures:
    image, rng, values = _linked(impl.scheme.name), Random(settings.seed), Values()
    figures = Figures({"time": {}, "estimate": {}})

    def call(function: Function, program: Program) -> None:
        inputs = {b.name: values.get(b.name, bytes(b.size)) for b in function.inputs}
        result = invoke(program, function, inputs, rng.randbytes)
        require(not result.returned, f"{function.name} failed, so its count would mean nothing")
        values.update(result.outputs)

    for function in _functions(impl):
        progress(name := function.name)
        stream = trace.instructions(image, partial(call, function))
        figures.sheet["time"][name] = len(stream)
        figures.profiles[name] = Counter(image.function_at(address)[1] for address in stream)
        if settings.estimates:
            figures.sheet["estimate"][name] = estimate.cycles(image, stream)
    return figures


def _functions(impl: Implementation) -> list[Function]:
    kem = [function for function in functions_of(impl) if function.name in KEM]
    return family_of(impl.scheme).internals(impl) + kem


@cache
def _linked(scheme: str) -> Image:
    """The tuned code, and a build of ref whose calls of AES and SHA-512 go to the tuned objects."""
    tuned, ref = (impl for impl in counted() if impl.scheme.name == scheme)
    plain, fast = _symmetric(ref), _symmetric(tuned)
    flags = ["-std=c99", "-fPIC", *PLAIN_C, *(f"-I{folder}" for folder in ref.includes)]
    flags += [f"-D{plain[name]}={fast[name]}" for name in _SYMMETRIC]
    symbols = roots(_functions(ref) + _functions(tuned))
    return Image([*flags, *ref.sources, *AArch64().built(tuned)], symbols)


def _symmetric(impl: Implementation) -> dict[str, str]:
    command = f"{CROSS}gcc", "-E", "-dM", *(f"-I{folder}" for folder in impl.includes), "-xc", "-"
    macros = run_compiler("read impl.h", *command, text='#include "impl.h"')
    return dict(re.findall(r"#define (IMPL_\w+) (\w+)", macros))
