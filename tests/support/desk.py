# SPDX-License-Identifier: MIT
"""A board on a desk: the simulator behind a pseudo-terminal, with a stand-in for st-flash."""

import os
import re
import select
import sys
import termios
import threading
import tty

from harness.sim import Board

STAMP = re.compile(rb"stamp:[-0-9a-f]{16}")

# Hands its arguments and the image to the desk, which answers with a status and some output.
ST_FLASH = """#!{python} -IS
import os, sys
*_, verb, path, address = sys.argv
assert (verb, address) == ("write", "0x8000000")
with open({folder!r} + "/request", "w") as request:
    request.write(" ".join([*sys.argv[1:-2], os.path.abspath(path)]))
with open({folder!r} + "/reply") as reply:
    status, _, output = reply.read().partition(" ")
print(output, file=sys.stderr)
sys.exit(int(status))
"""


class Desk:
    def __init__(self, folder, elves):
        self.baud = 38400  # the only rate at which the chip is understood
        self.elves = list(elves)  # the images that may be flashed
        self.flashes = []  # the options of each call of st-flash
        self.flash_errors = []  # what the next calls fail with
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
        (folder / "st-flash").write_text(ST_FLASH.format(python=sys.executable, folder=str(folder)))
        (folder / "st-flash").chmod(0o755)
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
                    (self._folder / "reply").write_text(self._flash(*data.decode().split()))
                else:
                    self._relay(data)

    def _flash(self, *arguments):
        *options, _, path = arguments
        self.flashes.append(options)
        if self.flash_errors:
            return f"255 {self.flash_errors.pop(0)}"
        if self.writes_flash:
            elf = self._elf_holding(self._folder / path)
            for _ in range(1 + ("--reset" in options)):
                self.start(elf)
        return "0 Flash written and verified!"

    def _elf_holding(self, binary):
        """The simulator needs symbols: it gets the ELF file, with the bytes that were flashed."""
        flashed = binary.read_bytes()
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
