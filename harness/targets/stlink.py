# SPDX-License-Identifier: MIT
"""Flashing with stlink's st-info and st-flash."""

import re

from harness.targets.flasher import FILE, FLASH_BASE, Flasher, Run, run
from harness.targets.probes import DEV_ID_MASK, IDCODE, Probe

_SERIAL = re.compile(r"^[ \t]*serial:[ \t]*(\S+)", re.MULTILINE)
_CHIP = re.compile(r"chipid:\s*(0x[0-9a-fA-F]+)")


class StFlash(Flasher):
    name = "st-flash"
    packages = "board-packages"

    def probes(self, named: str | None) -> tuple[list[Probe], Run]:
        # Without --hot-plug, st-info resets every board that it finds.
        return _st_info("--hot-plug")

    def read_chip(self, serial: str, under_reset: bool, alone: bool) -> tuple[int | None, Run]:
        if under_reset and not alone:
            # st-info cannot be given one probe, and would leave the other boards halted.
            done = self._run(serial, "--connect-under-reset", "read", FILE, f"{IDCODE:#x}", "4")
            idcode = int.from_bytes(done.file, "little") if done.status == 0 else 0
            return idcode & DEV_ID_MASK or None, done
        probes, done = _st_info("--connect-under-reset" if under_reset else "--hot-plug")
        return next((probe.chip for probe in probes if probe.serial == serial), None), done

    def write(self, serial: str, under_reset: bool, image: bytes) -> Run:
        options = ["--connect-under-reset"] if under_reset else []
        # Without --reset, version 1.8 starts the image with the stack pointer unset.
        return self._run(serial, *options, "--reset", "write", FILE, FLASH_BASE, file=image)

    def release(self, serial: str) -> None:
        """Connecting under reset arms vector catch until the power is cut. While debugging is on,
        that halts the core at each reset or fault. st-info leaves debugging on, and so does
        st-flash 1.8 whenever it ends with a reset. A read with no reset turns it off."""
        self._run(serial, "--hot-plug", "read", FILE, FLASH_BASE, "4")

    def _run(self, serial: str, *arguments: str, file: bytes = b"") -> Run:
        return run(self.name, ["--serial", serial, *arguments], file)


def _st_info(connection: str) -> tuple[list[Probe], Run]:
    done = run("st-info", ["--probe", connection])
    _, *parts = _SERIAL.split(done.output)
    probes = []
    for serial, details in zip(parts[::2], parts[1::2], strict=True):
        chip = _CHIP.search(details)  # which is zero if the chip does not answer
        probes.append(Probe(serial, int(chip[1], 16) or None if chip else None))
    return probes, done
