"""Runs one job for each implementation, several at once, and shows how far they are."""

import atexit
import os
import shutil
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from functools import partial
from typing import Generic, TypeVar

from harness.commands.launcher import INTERRUPTED
from harness.project import FatalError, HarnessError
from harness.project.manifest import Implementation

T = TypeVar("T")
# A job calls this before each step. Once the run is over, that call ends the job.
Progress = Callable[[str], None]

_GRACE_SECONDS = 3  # for jobs to end their step and close their target


class _Status:
    """On a terminal, one line that is rewritten at each step. In a log, a line for each job."""

    def __init__(self, total: int) -> None:
        self.lock = threading.Condition()
        self.cancelled = False
        self._total, self._started = total, 0
        self._steps: dict[Implementation, str] = {}

    def step(self, impl: Implementation, text: str) -> None:
        with self.lock:
            if self.cancelled:
                raise CancelledError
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


class _Run(Generic[T]):
    def __init__(
        self,
        job: Callable[[Implementation, Progress], T],
        impls: Sequence[Implementation],
        deliver: Callable[[Implementation, T | HarnessError], None],
    ) -> None:
        self._job, self._deliver = job, deliver
        self._status = _Status(len(impls))
        self._unstarted, self._undelivered = deque(impls), deque(impls)
        self._outcomes: dict[Implementation, T | HarnessError] = {}
        self._fatal: Exception | None = None

    def work(self) -> None:
        while impl := self._take():
            try:
                self._record(impl, self._attempt(impl))
            except CancelledError:
                return
            except Exception as error:  # it belongs to the main thread
                with self._status.lock:
                    self._fatal = self._fatal or error
                    self._status.lock.notify()

    def wait(self) -> None:
        with self._status.lock:
            self._status.lock.wait_for(lambda: self._fatal or not self._undelivered)
        if self._fatal:
            raise self._fatal

    def close(self) -> None:
        """Cancels the jobs, and delivers the outcomes that were waiting for an earlier one."""
        with self._status.lock:
            self._status.cancelled = True
            self._undelivered = deque(i for i in self._undelivered if i in self._outcomes)
            self._flush()

    def _take(self) -> Implementation | None:
        with self._status.lock:
            return self._unstarted.popleft() if self._unstarted and not self._fatal else None

    def _attempt(self, impl: Implementation) -> T | HarnessError:
        try:
            self._status.step(impl, "starting")
            return self._job(impl, partial(self._status.step, impl))
        except FatalError:
            raise
        except HarnessError as error:
            return error
        finally:
            self._status.finish(impl)

    def _record(self, impl: Implementation, outcome: T | HarnessError) -> None:
        with self._status.lock:
            if not self._status.cancelled:
                self._outcomes[impl] = outcome
                self._flush()
                self._status.lock.notify()

    def _flush(self) -> None:
        self._status.show("")
        while self._undelivered and self._undelivered[0] in self._outcomes:
            impl = self._undelivered.popleft()
            self._deliver(impl, self._outcomes[impl])


def run_jobs(
    job: Callable[[Implementation, Progress], T],
    impls: Sequence[Implementation],
    workers: int,
    deliver: Callable[[Implementation, T | HarnessError], None],
) -> None:
    """Delivers what each job returned or raised, in order and one at a time.

    A FatalError or Ctrl-C ends the run: it is raised here, after all finished work is delivered.
    Threads are enough, since the work is done outside the interpreter.
    """
    run = _Run(job, impls, deliver)
    workers = min(workers, len(impls))
    threads = []
    status = 1
    try:
        if workers == 1:
            run.work()  # on this thread, Ctrl-C breaks into any wait
        else:
            for _ in range(workers):
                thread = threading.Thread(target=run.work, daemon=True)
                thread.start()
                threads.append(thread)
        run.wait()
    except KeyboardInterrupt:
        status = INTERRUPTED
        raise
    finally:
        run.close()
        _leave(threads, status)


def _leave(threads: Sequence[threading.Thread], status: int) -> None:
    deadline = time.monotonic() + _GRACE_SECONDS
    try:
        for thread in threads:
            thread.join(max(0, deadline - time.monotonic()))
    finally:
        if any(thread.is_alive() for thread in threads):
            atexit.register(_exit_past, threads, status)


def _exit_past(threads: Sequence[threading.Thread], status: int) -> None:
    """Python's own clean-up would free a simulator that a job is still running."""
    if any(thread.is_alive() for thread in threads):
        sys.stdout.flush()
        os._exit(status)
