# SPDX-License-Identifier: MIT
"""The host's firmware, built for AArch64."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness.machines.aarch64 import QEMU, is_native
from harness.project import ROOT, build
from harness.project.manifest import Implementation, host_implementations
from harness.project.process import ProcessPort, running
from harness.targets.target import Target


class AArch64(Target):
    name = "aarch64"
    description = "this machine's own processor" if is_native() else "QEMU's Cortex-A72"
    time_unit = "measured nanoseconds" if is_native() else "executed instructions"
    cpu = "aarch64"
    bin = "build/aarch64/bin"

    @property
    def architecture(self) -> str:
        return self.cpu

    @property
    def tuned(self) -> list[Implementation]:
        return host_implementations(self.cpu)

    @property
    def default_names(self) -> list[str]:
        return [impl.scheme.name for impl in self.tuned]

    def built(self, impl: Implementation) -> list[Path]:
        """Objects for a machine: all but ntru_m4_declassify, since the driver has its own."""
        paths = [path for path in self.objects(impl) if path.name != "declassify.c.o"]
        build.make(self.packages)
        goals = (str(path.relative_to(ROOT)) for path in paths)
        build.make(*build.assignments(self.make_variables), *goals)
        return paths

    @contextmanager
    def open(self, impl: Implementation, image: str, seed: int) -> Iterator[ProcessPort]:
        with running([*(() if is_native() else QEMU), self.elf(impl, image)]) as process:
            yield ProcessPort.on_pipes("the program", process)
