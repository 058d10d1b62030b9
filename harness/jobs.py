"""Runs one job for each implementation, several at once, and shows how far they are."""

import shutil
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from harness import HarnessError
from harness.manifest import Implementation

T = TypeVar("T")
Progress = Callable[[str], None]


class _Status:
    """On a terminal, one line that is rewritten at each step. In a log, a line for each job."""

    def __init__(self, total: int) -> None:
        self.lock = threading.Lock()
        self.cancelled = False
        self._total, self._started = total, 0
        self._steps: dict[Implementation, str] = {}

    def step(self, impl: Implementation, text: str) -> None:
        if self.cancelled:
            raise CancelledError
        with self.lock:
            if impl not in self._steps:
                self._started += 1
                if not sys.stderr.isatty():
                    print(f"[{self._started}/{self._total}] {impl}", file=sys.stderr)
            self._steps[impl] = text
            steps = "; ".join(f"{impl}: {text}" for impl, text in self._steps.items())
            self.show(f"[{self._started}/{self._total}] {steps}")

    def finish(self, impl: Implementation) -> None:
        with self.lock:
            self._steps.pop(impl, None)

    def show(self, line: str) -> None:
        if sys.stderr.isatty():
            width = shutil.get_terminal_size().columns - 1
            print(f"\r\033[K{line[:width]}", end="", file=sys.stderr, flush=True)


def run_jobs(
    job: Callable[[Implementation, Progress], T], impls: Sequence[Implementation], workers: int
) -> Iterator[tuple[Implementation, T | HarnessError]]:
    """Yields what each job returned or raised, in order. The caller may print in between.

    Threads are enough, since the work is done outside the interpreter.
    """
    status = _Status(len(impls))

    def attempt(impl: Implementation) -> T | HarnessError:
        try:
            status.step(impl, "starting")
            return job(impl, partial(status.step, impl))
        except HarnessError as error:
            return error
        finally:
            status.finish(impl)

    with ThreadPoolExecutor(workers) as pool:
        try:
            for impl, outcome in zip(impls, pool.map(attempt, impls), strict=True):
                with status.lock:
                    status.show("")
                    yield impl, outcome
        finally:
            status.cancelled = True
            status.show("")
