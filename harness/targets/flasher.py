# SPDX-License-Identifier: MIT
"""The steps of a flash, whichever program takes them: choose the probe, check the chip, write."""

import re
import subprocess
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import config
from harness.link import advice
from harness.project import FatalError
from harness.targets.probes import STM32F407, Probe, choose, wrong_chip

FLASH_BASE = "0x8000000"
FILE = "image.bin"
_SHOWN_LINES = 6

_FORBIDDEN = re.compile(r"access error|LIBUSB_ERROR_ACCESS|Error -3 |requires write access")
_NO_PROBE = re.compile(r"Couldn't find .*ST-Link|Found 0 stlink|open failed")
_CHECK_THE_LINK = "Close any debugger, check that both CN3 jumpers are on, and replug the board."


@dataclass(frozen=True)
class Run:
    program: str
    status: int
    output: str
    file: bytes  # what FILE then held

    def failure(self, cause: str, remedy: str) -> FatalError:
        tail = textwrap.indent("\n".join(self.output.strip().splitlines()[-_SHOWN_LINES:]), "  | ")
        return FatalError(f"{self.program} {cause}, so nothing was run.\n{tail}\n{remedy}")

    def require_access(self) -> None:
        if _FORBIDDEN.search(self.output):
            raise self.failure("may not open the ST-LINK", advice.for_forbidden_probe())

    def require_probe(self, serial: str | None) -> None:
        """Explains a failure that no second try would mend."""
        self.require_access()
        if _NO_PROBE.search(self.output):
            raise self.failure(
                f"found no ST-LINK with the serial {serial}" if serial else "found no ST-LINK",
                advice.for_unseen_device(
                    "Plug a data cable into the board's mini-USB socket, CN1. Close any debugger."
                ),
            )


def run(program: str, arguments: Sequence[str], file: bytes = b"") -> Run:
    """Runs a program in a folder of its own, where FILE holds those bytes."""
    with TemporaryDirectory() as folder:
        path = Path(folder, FILE)
        path.write_bytes(file)
        try:
            done = subprocess.run(
                [program, *arguments],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                timeout=config.FLASH_TIMEOUT,
            )
        except subprocess.TimeoutExpired:
            raise FatalError(f"{program} hangs. Replug the board.") from None
        except OSError as error:
            raise FatalError(f"cannot run {program}: {error.strerror}") from None
        output = done.stdout.decode(errors="replace")
        return Run(program, done.returncode, output, path.read_bytes())


class Flasher(ABC):
    name: str
    packages: str  # Make's goal that installs it

    @abstractmethod
    def probes(self, named: str | None) -> tuple[list[Probe], Run]:
        """Lists the probes, and disturbs no board."""

    @abstractmethod
    def read_chip(self, serial: str, under_reset: bool, alone: bool) -> tuple[int | None, Run]:
        """The chip's DEV_ID, if it answers. `alone` says that no other probe is attached."""

    @abstractmethod
    def write(self, serial: str, under_reset: bool, image: bytes) -> Run:
        """Writes, verifies and starts the image."""

    @abstractmethod
    def release(self, serial: str) -> None:
        """Leaves the chip running, and free of the debugger."""

    def flash(self, image: bytes, serial: str | None) -> None:
        probes, listing = self.probes(serial)
        if not probes:
            listing.require_probe(serial)
            raise listing.failure("lists no ST-LINK", _CHECK_THE_LINK)
        if not serial or not any(probe.matches(serial) for probe in probes):
            listing.require_access()  # the probe that is meant may be missing from the list
        probe = choose(probes, serial)
        shut_out = self._check_chip(probe, alone=len(probes) == 1)
        for under_reset in (shut_out, True):
            done = self.write(probe.serial, under_reset, image)
            if done.status == 0:
                self.release(probe.serial)
                return
            done.require_probe(probe.serial)
        raise done.failure("failed twice to write the image", _CHECK_THE_LINK)

    def _check_chip(self, probe: Probe, alone: bool) -> bool:
        """Refuses any other chip. Says whether its firmware shuts the probe out, as it does by
        sleeping or by taking the debug pins, so that it answers only under reset."""
        if probe.chip == STM32F407:
            return False
        for under_reset in (False, True):
            chip, done = self.read_chip(probe.serial, under_reset, alone)
            if chip == STM32F407:
                return under_reset
            if chip:
                if under_reset:
                    self.release(probe.serial)
                raise wrong_chip(probe.serial, f"has the ID {chip:#05x}")
            done.require_probe(probe.serial)
        raise done.failure("cannot identify the chip, even under reset", _CHECK_THE_LINK)
