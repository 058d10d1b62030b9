# SPDX-License-Identifier: MIT
"""Start an example's image, and be the cable between it and the host program, if it has one."""

import argparse
import select
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from subprocess import PIPE, Popen

import config
from harness.commands.launcher import launch
from harness.commands.parsers import add_serial_options
from harness.link import Port, check_for_fault
from harness.link.handshake import WIRING
from harness.link.serial_port import SerialPort
from harness.project import HarnessError
from harness.project.build import make
from harness.targets.flashers import FLASHERS
from harness.targets.sim import Sim, simulated

_POLL_SECONDS = 0.1  # longer than a board takes to start
_STATUS_BY_VERDICT = {"agreed": 0, "failed": 1}


class _PolledPort(SerialPort):
    """Like the simulator's port, it gives nothing when the device has nothing to say."""

    def receive(self) -> bytes:
        time.sleep(_POLL_SECONDS)
        return self.drain()


class _Cable:
    """Watches the line for a crash, and for silence."""

    def __init__(self, port: Port, timeout: float) -> None:
        self.port, self._timeout = port, timeout
        self.heard = b""
        self._last_heard = time.monotonic()

    def receive(self) -> bytes:
        if data := self.port.receive():
            self.heard += data
            self._last_heard = time.monotonic()
            check_for_fault(self.heard)
        elif time.monotonic() - self._last_heard > self._timeout:
            raise HarnessError(f"the device has been silent for {self._timeout} s.\n{WIRING}")
        return data


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("image", type=Path, help="a .bin file, with its .elf file beside it")
    parser.add_argument("host", type=Path, nargs="?", help="the host program")
    parser.add_argument("--target", choices=("sim", "board"), default="sim")
    parser.add_argument("--flasher", choices=FLASHERS, default=config.FLASHER)
    parser.add_argument("--probe", default=config.PROBE, help="which ST-LINK, if there are several")
    add_serial_options(parser)
    options = parser.parse_args(arguments)
    with _on_board(options) if options.target == "board" else _on_sim(options) as port:
        cable = _Cable(port, options.timeout)
        return _relay(cable, options.host) if options.host else _await_verdict(cable)


@contextmanager
def _on_sim(options: argparse.Namespace) -> Iterator[Port]:
    make(Sim().packages)
    with simulated(options.image.with_suffix(".elf"), config.SEED, options.baud) as port:
        yield port


@contextmanager
def _on_board(options: argparse.Namespace) -> Iterator[Port]:
    flasher = FLASHERS[options.flasher]
    make(flasher.packages)
    with closing(_PolledPort(options.port, options.baud, options.timeout)) as port:
        flasher.flash(options.image.read_bytes(), options.probe)
        yield port


def _await_verdict(cable: _Cable) -> int:
    while True:
        cable.receive()
        for verdict, status in _STATUS_BY_VERDICT.items():
            if f"{verdict}\n".encode() in cable.heard:
                print(f"device: {verdict}")
                return status


def _relay(cable: _Cable, program: Path) -> int:
    cable.receive()  # the glitches of a reset are not for the host
    with Popen([program.resolve()], stdin=PIPE, stdout=PIPE, bufsize=0) as host:
        assert host.stdin and host.stdout
        while host.poll() is None:
            if select.select([host.stdout], [], [], _POLL_SECONDS)[0]:
                cable.port.send(host.stdout.read(1 << 16))
            with suppress(BrokenPipeError):  # the host has ended, and has said why
                host.stdin.write(cable.receive())
    return host.returncode


if __name__ == "__main__":
    launch("examples.run")
