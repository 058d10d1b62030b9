# SPDX-License-Identifier: MIT
"""A board on a desk: the simulator behind a pseudo-terminal, with stand-ins for the flashers."""

import json
import os
import re
import select
import sys
import termios
import threading
import traceback
import tty
from pathlib import Path

from debug_tools import StLink, Tools

from harness.sim import Board

STAMP = re.compile(rb"stamp:[-0-9a-f]{16}")

PYTHON = os.path.realpath(sys.executable)  # A `#!` line cannot take a space in the checkout's path.

# Hands its command line and folder to the desk, which answers with a status and some output.
TOOL = """#!{python} -IS
import json, os, sys
with open({folder!r} + "/request", "w") as request:
    request.write(json.dumps([os.path.basename(sys.argv[0]), sys.argv[1:], os.getcwd()]))
with open({folder!r} + "/reply") as reply:
    status, output = json.load(reply)
print(output, file=sys.stderr)
sys.exit(status)
"""


class Desk:
    def __init__(self, folder, elves):
        self.baud = 38400  # the only rate at which the chip is understood
        self.elves = list(elves)  # the images that may be flashed
        self.probe = StLink(on_boot=self._boot)
        self.tools = Tools([self.probe])
        self.flashes = self.tools.writes
        self.writes_flash = True
        self.on_start = lambda: None
        self.to_chip = self.to_host = lambda data: data
        self._folder, self._chip = folder, None

        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        self.port = os.ttyname(self._slave)
        for name in ("request", "reply"):
            os.mkfifo(folder / name)
        self._requests = os.open(folder / "request", os.O_RDWR)
        for name in ("st-flash", "st-info", "openocd"):
            (folder / name).write_text(TOOL.format(python=PYTHON, folder=str(folder)))
            (folder / name).chmod(0o755)
        self._open = [self._master, self._slave, self._requests]
        self._closing = False
        self._thread = threading.Thread(target=self._serve)
        self._thread.start()

    def start(self, elf):
        if self._chip:
            self._chip.close()
        self._chip = Board(elf, baud=self.baud, deliver_faults=True)
        self.on_start()
        self._run_chip()

    def say(self, data):
        os.write(self._master, data)

    def unplug(self):
        self._open.remove(self._master)
        os.close(self._master)

    def close(self):
        self._closing = True
        self._thread.join()
        for descriptor in self._open:
            os.close(descriptor)

    def _serve(self):
        while not self._closing:
            sources = [fd for fd in self._open if fd != self._slave]
            for source in select.select(sources, [], [], 0.02)[0]:
                data = os.read(source, 1 << 16)
                if source == self._requests:
                    (self._folder / "reply").write_text(json.dumps(self._answer(*json.loads(data))))
                else:
                    self._relay(data)

    def _answer(self, program, arguments, folder):
        try:
            return self.tools.run(program, arguments, Path(folder))
        except Exception:  # the tool waits for a reply, and would hang without one
            return 99, traceback.format_exc()

    def _boot(self):
        if self.writes_flash and self.probe.image:
            self.start(self._elf_holding(self.probe.image))

    def _elf_holding(self, flashed):
        """The simulator needs symbols: it gets the ELF file, with the bytes that were flashed."""
        stamp = b"".join(STAMP.findall(flashed))  # the examples have none
        for elf in self.elves:
            if STAMP.sub(stamp, elf.with_suffix(".bin").read_bytes()) == flashed:
                copy = self._folder / "flashed.elf"
                copy.write_bytes(STAMP.sub(stamp, elf.read_bytes()))
                return copy
        raise AssertionError("an unknown image was flashed")

    def _relay(self, data):
        if termios.tcgetattr(self._slave)[tty.OSPEED] != getattr(termios, f"B{self.baud}"):
            self.say(b"\xf8\x03")  # what a UART makes of another speed
        elif data := self.to_chip(data):
            self._chip.write(data)
            self._run_chip()

    def _run_chip(self):
        if data := self._chip.read(1 << 16):
            self.say(self.to_host(data))
