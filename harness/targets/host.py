# SPDX-License-Identifier: MIT
"""The firmware as a process on this machine, with pipes for its serial port."""

from collections.abc import Iterator
from contextlib import contextmanager

from harness.machines import host
from harness.project import processor
from harness.project.manifest import Implementation
from harness.project.process import ProcessPort, running
from harness.targets.target import Target


class Host(Target):
    name = "host"
    description = f"this machine's own processor ({processor.name()})"
    time_unit = "measured nanoseconds"
    machine = host.Host
    cpu = "host"
    bin = "build/host/bin"

    @property
    def architecture(self) -> str | None:
        return processor.architecture()

    def runs(self, impl: Implementation) -> bool:
        return processor.runs(impl)

    @contextmanager
    def open(self, impl: Implementation, image: str, seed: int) -> Iterator[ProcessPort]:
        with running([self.elf(impl, image)]) as process:
            yield ProcessPort.on_pipes("the program", process)
