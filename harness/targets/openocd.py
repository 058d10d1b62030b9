# SPDX-License-Identifier: MIT
"""Flashing with OpenOCD."""

import re
import shutil
from dataclasses import replace

from harness.targets.flasher import FILE, FLASH_BASE, Flasher, Run, run
from harness.targets.probes import DEV_ID_MASK, IDCODE, STM32F407, Probe, wrong_chip
from harness.targets.stlink import StFlash

_NOBODYS_SERIAL = "none"
_PASSED_OVER = re.compile(r"Device (alternate )?serial number '(.*?)' doesn't match", re.DOTALL)
_CHATTER = re.compile(r"^(?!Error).*\n?", re.MULTILINE)
_OTHER_CORE = re.compile(r"UNEXPECTED idcode: (0x[0-9a-f]+)")
_VERSION = re.compile(r"Open On-Chip Debugger v?(\d+)\.(\d+)")

_CPUID, _PART_MASK, _CORTEX_M4 = 0xE000ED00, 0xFFF0, 0xC240
_STM32F2 = 0x411  # a Cortex-M3, whose ID the F407's revision A reports in error


class OpenOcd(Flasher):
    name = "openocd"
    packages = "openocd-packages"

    def probes(self, named: str | None) -> tuple[list[Probe], Run]:
        """No command lists them, but the debug log names each one whose serial does not match."""
        done = self._run(_NOBODYS_SERIAL, False, "init", "shutdown", debug=True)
        probes: list[Probe] = []
        for alternate, serial in _PASSED_OVER.findall(done.output):
            if alternate:  # an old probe's serial is binary, and is then repeated in hexadecimal
                del probes[-1:]
            probes.append(Probe(serial))
        # That log is no promised interface. With no list at all, OpenOCD must look for itself.
        if not probes and shutil.which("st-info"):
            probes, _ = StFlash().probes(named)
        return probes or [Probe(named or "")], replace(done, output=_CHATTER.sub("", done.output))

    def read_chip(self, serial: str, under_reset: bool, alone: bool) -> tuple[int | None, Run]:
        reads = [f"mdw {IDCODE:#x}", f"mdw {_CPUID:#x}"]
        if under_reset:
            reads = ["reset halt", *reads, "reset run"]
        done = self._run(serial, under_reset, "init", *reads, "shutdown")
        if core := _OTHER_CORE.search(done.output):
            raise wrong_chip(serial, f"has another core's debug port, {core[1]}")
        chip = _word(done, IDCODE) & DEV_ID_MASK
        if chip == _STM32F2 and _word(done, _CPUID) & _PART_MASK == _CORTEX_M4:
            chip = STM32F407
        return chip or None, done

    def write(self, serial: str, under_reset: bool, image: bytes) -> Run:
        program = f"program {FILE} verify reset exit {FLASH_BASE}"
        return self._run(serial, under_reset, program, file=image)

    def release(self, serial: str) -> None:
        """Each session that halts the chip ends in `reset run`, which disarms vector catch."""

    def _run(
        self, serial: str, under_reset: bool, *commands: str, file: bytes = b"", debug: bool = False
    ) -> Run:
        settings = []
        if serial:
            word = re.sub(r"\W", "?", serial)  # so that Tcl cannot take it for commands
            settings.append(f"{self._serial_command()} {word}")
        if under_reset:
            settings.append("reset_config connect_assert_srst")
        arguments = ["-d3"] if debug else []
        arguments += ["-f", "board/stm32f4discovery.cfg"]
        for command in (*settings, *commands):
            arguments += ["-c", command]
        return run(self.name, arguments, file)

    def _serial_command(self) -> str:
        version = _VERSION.search(run(self.name, ["--version"]).output)
        old = version and (int(version[1]), int(version[2])) < (0, 12)
        return "hla_serial" if old else "adapter serial"


def _word(done: Run, address: int) -> int:
    """What `mdw` printed for that address, or zero."""
    word = re.search(rf"{address:#x}:\s+([0-9a-f]{{8}})\b", done.output, re.IGNORECASE)
    return int(word[1], 16) if word else 0
