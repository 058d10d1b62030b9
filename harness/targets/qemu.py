# SPDX-License-Identifier: MIT
"""The library's own objects, with the HAL for QEMU's machines."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from harness.project.manifest import Implementation
from harness.project.process import ProcessPort, running
from harness.targets.emulator import TIME_UNIT, await_firmware, quoted_log
from harness.targets.target import Target

_NAME = "QEMU"
_COMMAND = [
    "qemu-system-arm",
    *("-nodefaults", "-display", "none"),
    *("-icount", "shift=0"),  # a nanosecond for each instruction, whatever the host's clock says
]
_UART = ("-serial", "null", "-serial", "stdio")  # USART1 and USART2
_SEMIHOSTING = ("-semihosting-config", "enable=on,target=native")


class Qemu(Target):
    name = "qemu"
    description = "QEMU's netduinoplus2, with a test generator for the RNG"
    board = "netduinoplus2"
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
        command = [*_COMMAND, "-machine", self.board, *line, "-kernel", str(self.elf(impl, image))]
        with quoted_log(_NAME) as log, running(command, stderr=log) as process:
            port = ProcessPort.on_pipes(_NAME, process)
            await_firmware(port)
            yield port


class Mps2(Qemu):
    """A later core, on the board for which mk/hal.mk lays its images out."""

    time_unit = f"approximate {TIME_UNIT}"  # its counter steps once in 40 or 50

    def __init__(self, core: str, board: str) -> None:
        super().__init__()
        self.name, self.cpu, self.board = f"qemu-{core}", f"cortex-{core}", board
        self.description = f"QEMU's {board}, a Cortex-{core.upper()}, with a test generator"
        self.bin = f"build/qemu/{core}"

    @property
    def packages(self) -> str:
        return "qemu-packages"

    @property
    def make_variables(self) -> dict[str, object]:
        return {**super().make_variables, "FLOAT_ABI": os.getenv("FLOAT_ABI", "hard")}
