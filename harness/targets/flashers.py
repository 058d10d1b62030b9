# SPDX-License-Identifier: MIT
"""The programs that write an image through the ST-LINK."""

import re
import subprocess
import textwrap
from abc import ABC, abstractmethod
from pathlib import Path
from tempfile import TemporaryDirectory

import config
from harness.project import FatalError

_FLASH_BASE = "0x8000000"
_FILE = "image.bin"
_SHOWN_LINES = 6

_FORBIDDEN = re.compile(r"access error|LIBUSB_ERROR_ACCESS|Error -3 |requires write access")
_NO_PROBE = re.compile(r"Couldn't find .*ST-Link|open failed")


class Flasher(ABC):
    name: str
    packages: str  # Make's goal that installs it

    @abstractmethod
    def arguments(self, probe: str | None, under_reset: bool) -> list[str]:
        """To write, verify and start _FILE."""

    def flash(self, image: bytes, probe: str | None) -> None:
        """The second try holds the chip in reset, in case its firmware shuts the probe out."""
        for under_reset in (False, True):
            status, output = self._run(self.arguments(probe, under_reset), image)
            if status == 0:
                return
            if _FORBIDDEN.search(output):
                raise self._failure(
                    "may not open the ST-LINK",
                    output,
                    "Its udev rules apply once you replug the board. Join plugdev if they ask it.",
                )
            if _NO_PROBE.search(output):
                raise self._failure(
                    f"found no ST-LINK with the serial {probe}" if probe else "found no ST-LINK",
                    output,
                    "Plug a data cable into the board's mini-USB socket, CN1.\n"
                    "`st-info --probe` lists the probes.",
                )
        raise self._failure(
            "failed twice to write the image",
            output,
            "Close any debugger, check that both CN3 jumpers are on, and replug the board.",
        )

    def _run(self, arguments: list[str], image: bytes) -> tuple[int, str]:
        with TemporaryDirectory() as folder:
            Path(folder, _FILE).write_bytes(image)
            try:
                done = subprocess.run(
                    [self.name, *arguments],
                    cwd=folder,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    timeout=config.FLASH_TIMEOUT,
                )
            except subprocess.TimeoutExpired:
                raise FatalError(f"{self.name} hangs. Replug the board.") from None
            except OSError as error:
                raise FatalError(f"cannot run {self.name}: {error.strerror}") from None
        return done.returncode, done.stdout.decode(errors="replace")

    def _failure(self, cause: str, output: str, advice: str) -> FatalError:
        tail = textwrap.indent("\n".join(output.strip().splitlines()[-_SHOWN_LINES:]), "  | ")
        return FatalError(f"{self.name} {cause}, so nothing was run.\n{tail}\n{advice}")


class StFlash(Flasher):
    name = "st-flash"
    packages = "board-packages"

    def arguments(self, probe: str | None, under_reset: bool) -> list[str]:
        options = ["--serial", probe] if probe else []
        if under_reset:
            options.append("--connect-under-reset")
        # Without --reset, version 1.8 starts the image with the stack pointer unset.
        return [*options, "--reset", "write", _FILE, _FLASH_BASE]


class OpenOcd(Flasher):
    name = "openocd"
    packages = "openocd-packages"

    def arguments(self, probe: str | None, under_reset: bool) -> list[str]:
        options = ["-f", "board/stm32f4discovery.cfg"]
        if probe:
            options += ["-c", f"adapter serial {{{probe}}}"]
        if under_reset:
            options += ["-c", "reset_config connect_assert_srst"]
        return [*options, "-c", f"program {_FILE} verify reset exit {_FLASH_BASE}"]


FLASHERS = {flasher.name: flasher for flasher in (StFlash(), OpenOcd())}
