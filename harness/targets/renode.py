# SPDX-License-Identifier: MIT
"""The board's own image, on Renode."""

import os
import shutil
import time
import tty
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import Popen
from tempfile import TemporaryDirectory

from harness.project import ROOT
from harness.project.manifest import Implementation
from harness.project.process import ProcessPort, ended, running
from harness.targets.emulator import POLL_SECONDS, TIME_UNIT, await_firmware, polls, quoted_log
from harness.targets.target import Target

_NAME = "Renode"
_PLATFORM = Path(__file__).with_suffix(".repl")
_PREFIX = ROOT / ".tools" / "renode"  # where mk/setup.mk installs it

# Time need not keep pace with the wall clock, and long slices of it run faster than short ones.
_SCRIPT = """\
emulation SetSeed {seed}
emulation SetGlobalAdvanceImmediately true
emulation SetGlobalQuantum "0.001"
mach create
machine LoadPlatformDescription "{platform}"
sysbus LoadBinary "{image}" 0x08000000
cpu VectorTableOffset 0x08000000
emulation CreateUartPtyTerminal "line" "{terminal}"
connector Connect usart2 line
start
"""


class Renode(Target):
    name = "renode"
    description = "Renode's model of the STM32F407"
    time_unit = TIME_UNIT

    @contextmanager
    def open(self, impl: Implementation, image: str, seed: int) -> Iterator[ProcessPort]:
        with TemporaryDirectory() as folder, quoted_log(_NAME) as log:
            script, terminal = Path(folder, "run.resc"), Path(folder, "usart2")
            binary = self.elf(impl, image).with_suffix(".bin")
            script.write_text(
                _SCRIPT.format(
                    seed=seed % 2**31, platform=_PLATFORM, image=binary, terminal=terminal
                )
            )
            # --console keeps the monitor off the network.
            command = ["renode", "--disable-gui", "--console", "--plain", str(script)]
            with (
                running(command, log, log, _environment(folder)) as process,
                _opened(terminal, process) as line,
            ):
                port = ProcessPort(_NAME, process, line, line)
                await_firmware(port)
                yield port


def _environment(folder: str) -> dict[str, str]:
    """Settings and scratch files go to `folder`, so that runs share nothing and leave nothing."""
    environment = {**os.environ, "XDG_CONFIG_HOME": folder, "TMPDIR": folder}
    if not shutil.which("renode"):
        environment |= {
            "PATH": os.pathsep.join([str(_PREFIX / "bin"), *os.get_exec_path()]),
            "CONDA_PREFIX": str(_PREFIX),
            "DOTNET_ROOT": str(_PREFIX / "lib" / "dotnet"),
            "DOTNET_LTTNG": "0",
        }
    return environment


@contextmanager
def _opened(terminal: Path, process: Popen[bytes]) -> Iterator[int]:
    for _ in polls(f"{_NAME} did not open its serial line"):
        if terminal.exists():
            break
        if process.poll() is not None:
            raise ended(_NAME, process)
        time.sleep(POLL_SECONDS)
    line = os.open(terminal, os.O_RDWR | os.O_NOCTTY)
    try:
        tty.setraw(line)
        yield line
    finally:
        os.close(line)
