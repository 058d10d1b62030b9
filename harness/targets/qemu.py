"""The library's own objects, with the HAL for QEMU's netduinoplus2."""

from collections.abc import Iterator
from contextlib import contextmanager

from harness.manifest import Implementation
from harness.targets.emulator import TIME_UNIT, await_firmware, quoted_log
from harness.targets.process import ProcessPort, running
from harness.targets.target import Target

_NAME = "QEMU"
_COMMAND = [
    "qemu-system-arm",
    *("-machine", "netduinoplus2", "-nodefaults", "-display", "none"),
    *("-serial", "null", "-serial", "stdio"),  # USART1 and USART2
    *("-icount", "shift=0"),  # a nanosecond for each instruction, whatever the host's clock says
]


class Qemu(Target):
    name = "qemu"
    description = "QEMU's netduinoplus2, with a test generator for the RNG"
    time_unit = TIME_UNIT
    bin = "build/qemu/bin"

    @property
    def clock_hz(self) -> None:
        return None

    @property
    def make_variables(self) -> dict[str, object]:
        return {**super().make_variables, "HAL": "qemu"}

    @contextmanager
    def open(self, impl: Implementation, image: str, seed: int) -> Iterator[ProcessPort]:
        command = [*_COMMAND, "-kernel", str(self.elf(impl, image))]
        with quoted_log(_NAME) as log, running(command, stderr=log) as process:
            port = ProcessPort.on_pipes(_NAME, process)
            await_firmware(port)
            yield port
