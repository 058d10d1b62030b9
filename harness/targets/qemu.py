# SPDX-License-Identifier: MIT
"""The library's own objects, with the HAL for QEMU's netduinoplus2."""

from collections.abc import Iterator
from contextlib import contextmanager

from harness.project.manifest import Implementation
from harness.project.process import ProcessPort, running
from harness.targets.emulator import TIME_UNIT, await_firmware, quoted_log
from harness.targets.target import Target

_NAME = "QEMU"
_COMMAND = [
    "qemu-system-arm",
    *("-machine", "netduinoplus2", "-nodefaults", "-display", "none"),
    *("-icount", "shift=0"),  # a nanosecond for each instruction, whatever the host's clock says
]
_UART = ("-serial", "null", "-serial", "stdio")  # USART1 and USART2
_SEMIHOSTING = ("-semihosting-config", "enable=on,target=native")


class Qemu(Target):
    name = "qemu"
    description = "QEMU's netduinoplus2, with a test generator for the RNG"
    time_unit = TIME_UNIT
    bin = "build/qemu/semihosted"
    semihosting = True  # or else USART2, which is many times slower

    @property
    def clock_hz(self) -> None:
        return None

    @property
    def make_variables(self) -> dict[str, object]:
        return {**super().make_variables, "HAL": "qemu", "SEMIHOSTING": "1" * self.semihosting}

    @contextmanager
    def open(self, impl: Implementation, image: str, seed: int) -> Iterator[ProcessPort]:
        line = _SEMIHOSTING if self.semihosting else _UART
        command = [*_COMMAND, *line, "-kernel", str(self.elf(impl, image))]
        with quoted_log(_NAME) as log, running(command, stderr=log) as process:
            port = ProcessPort.on_pipes(_NAME, process)
            await_firmware(port)
            yield port
