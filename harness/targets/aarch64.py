"""The host's firmware, built for AArch64."""

from collections.abc import Iterator
from contextlib import contextmanager

from harness.machines.aarch64 import QEMU, is_native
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

    @contextmanager
    def open(self, impl: Implementation, image: str, seed: int) -> Iterator[ProcessPort]:
        with running([*(() if is_native() else QEMU), self.elf(impl, image)]) as process:
            yield ProcessPort.on_pipes("the program", process)
