"""The firmware as a process on this machine, with pipes for its serial port."""

import os
import select
from collections.abc import Iterator
from contextlib import contextmanager
from subprocess import PIPE, Popen

from harness import HarnessError
from harness.manifest import Implementation
from harness.targets.target import Target

_PATIENCE_SECONDS = 60


class ProcessPort:
    def __init__(self, process: Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        self._process, self._to, self._from = process, process.stdin, process.stdout

    def send(self, data: bytes) -> None:
        try:
            self._to.write(data)
        except BrokenPipeError:
            raise self._ended() from None

    def receive(self) -> bytes:
        if not select.select([self._from], [], [], _PATIENCE_SECONDS)[0]:
            return b""
        if data := os.read(self._from.fileno(), 1 << 16):
            return data
        raise self._ended()

    def _ended(self) -> HarnessError:
        status = self._process.wait()
        cause = f"signal {-status}" if status < 0 else f"status {status}"
        return HarnessError(f"the program ended with {cause}")


class Host(Target):
    name = "host"
    description = "this machine's own processor"
    time_unit = "measured nanoseconds"
    cpu = "host"
    bin = "build/host/bin"

    @contextmanager
    def open(self, impl: Implementation, image: str, seed: int) -> Iterator[ProcessPort]:
        with Popen([self.elf(impl, image)], stdin=PIPE, stdout=PIPE, bufsize=0) as process:
            try:
                yield ProcessPort(process)
            finally:
                process.kill()
