# SPDX-License-Identifier: MIT
"""A program on this machine that stands for the board, and the serial line to it."""

import os
import select
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import PIPE, Popen, TimeoutExpired

from harness.project import HarnessError

PATIENCE_SECONDS = 60

# Waits for the end of its input, and then kills a process group. That end comes when we close the
# pipe, but also when we are killed ourselves: an emulator would otherwise spin for ever.
_REAPER = 'read -r _; kill -s KILL -- "-$0" 2>/dev/null'


class ProcessPort:
    """Its two descriptors may be the same one."""

    def __init__(self, name: str, process: Popen[bytes], to: int, source: int) -> None:
        self._name, self._process, self._to, self._source = name, process, to, source
        os.set_blocking(to, False)

    @classmethod
    def on_pipes(cls, name: str, process: Popen[bytes]) -> "ProcessPort":
        assert process.stdin and process.stdout
        return cls(name, process, process.stdin.fileno(), process.stdout.fileno())

    def send(self, data: bytes) -> None:
        while data:
            if not select.select([], [self._to], [], PATIENCE_SECONDS)[1]:
                raise HarnessError(f"{self._name} has read nothing for {PATIENCE_SECONDS} seconds")
            try:
                data = data[os.write(self._to, data) :]
            except OSError:
                raise ended(self._name, self._process) from None

    def has_spoken(self, seconds: float) -> bool:
        """Waits at most that long for something to receive."""
        return bool(select.select([self._source], [], [], seconds)[0])

    def receive(self) -> bytes:
        if not self.has_spoken(PATIENCE_SECONDS):
            raise HarnessError(f"{self._name} has said nothing for {PATIENCE_SECONDS} seconds")
        with suppress(OSError):  # how a pseudo-terminal ends
            if data := os.read(self._source, 1 << 16):
                return data
        raise ended(self._name, self._process)


def ended(name: str, process: Popen[bytes]) -> HarnessError:
    try:
        status = process.wait(PATIENCE_SECONDS)
    except TimeoutExpired:
        return HarnessError(f"{name} closed its serial line")
    cause = f"signal {-status}" if status < 0 else f"status {status}"
    return HarnessError(f"{name} ended with {cause}")


@contextmanager
def running(
    command: Sequence[str | Path],
    stdout: int = PIPE,
    stderr: int | None = None,
    env: Mapping[str, str] | None = None,
) -> Iterator[Popen[bytes]]:
    """Neither the program nor a child of it outlives the block."""
    try:
        process = Popen(
            command, stdin=PIPE, stdout=stdout, stderr=stderr, env=env, start_new_session=True
        )
    except OSError as error:
        raise HarnessError(f"cannot start {command[0]}: {error.strerror}") from None
    reaper = ["/bin/sh", "-c", _REAPER, str(process.pid)]
    with process, Popen(reaper, stdin=PIPE, start_new_session=True):
        yield process
