# SPDX-License-Identifier: MIT
"""The archive in one configuration, with what the simulator needs to link it."""

import os
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path

from harness.project import build
from harness.project.manifest import Implementation
from harness.sim.error import run_compiler

GCC = "arm-none-eabi-gcc"
Variables = Mapping[str, str]
"""Make's. Those that are left out come from the environment."""


COMPILERS = (GCC, "clang")
LEVELS = ("-O0", "-Os", "-O2", "-O3")
USUAL_LEVELS = ("-Os", "-O2")
SMALL_CORES = ("cortex-m0", "cortex-m3")
"""ARMv6-M, which has no conditional move, and ARMv7-M. They run only the portable code."""
LATER_CORES = ("cortex-m7", "cortex-m33")
"""A compiler arranges code otherwise for them, but with the instructions of a Cortex-M4."""


def matrix() -> Iterator[Variables]:
    """The Cortex-M4 at every level, and then the other cores at fewer. A variable that the
    environment sets narrows it to the builds that have that value."""
    builds = [{"TARGET_CC": cc, "OPT": opt} for cc, opt in product(COMPILERS, LEVELS)]
    builds.append({"TARGET_CC": "clang", "OPT": "-Oz"})  # GCC's is its -Os
    for cpu, compiler, opt in product(SMALL_CORES, COMPILERS, USUAL_LEVELS):
        builds.append({"TARGET_CC": compiler, "OPT": opt, "CPU": cpu})
    for cpu, compiler in product(LATER_CORES, COMPILERS):
        builds.append({"TARGET_CC": compiler, "OPT": "-O2", "CPU": cpu, "FLOAT_ABI": "hard"})
    for variables in builds:
        settings = {"CPU": "cortex-m4", **variables}
        if all(os.environ.get(name, value) == value for name, value in settings.items()):
            yield variables


def runtime(flags: Sequence[str]) -> list[Path]:
    """libc and libgcc for these flags, which GCC misses when they follow the simulator's own."""
    questions = (f"-print-file-name={name}" for name in ("libc.a", "libgcc.a"))
    return [Path(run_compiler("find libc", GCC, "-mthumb", *flags, q).strip()) for q in questions]


class Library:
    def __init__(self, variables: Variables, sets: Sequence[str], folder: Path | None = None):
        def setting(name: str, default: str = "") -> str:
            return variables.get(name, os.environ.get(name, default))

        compiler, opt = setting("TARGET_CC", GCC), setting("OPT", "-O2")
        processor = (setting(name) for name in ("CPU", "FLOAT_ABI", "FPU"))
        words = (Path(compiler).name, opt, *processor)
        self.name = " ".join(filter(None, words))
        self.folder = folder or build.folder({**variables, "SETS": " ".join(sets)})
        self.archive = self.folder / "libntru-m4.a"

        settings = {**variables, "BUILD": str(self.folder), "SETS": " ".join(sets)}
        self.flags = ["-Wl,-z,noexecstack"]  # Clang marks its objects' stack; our assembly does not
        build.make("lib", *(f"{name}={value}" for name, value in settings.items()))

        command = (self.folder / "flags").read_text().split()
        target = [flag for flag in command if flag.startswith(("-mcpu", "-mfloat"))]
        self.defines = tuple(flag for flag in command if flag.startswith("-D"))
        self.flags += [*opt.split(), *target]
        self.inputs = [self.archive, *runtime(target)]

    def holds(self, impl: Implementation) -> bool:
        """A soft-float build, say, leaves some out."""
        return (self.folder / impl.unit).is_dir()
