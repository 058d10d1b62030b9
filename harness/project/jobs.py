# SPDX-License-Identifier: MIT
"""Runs a job for each item, several at once, and shows how far they are."""

import sys
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed, wait
from threading import Event
from typing import TypeVar

from tqdm import tqdm

from harness.project import FatalError, HarnessError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
Progress = Callable[[str], None]
"""A job calls this before each step. Once the run is over, that call ends the job."""

_GRACE_SECONDS = 3  # for jobs to end their step and close their target


def run_jobs(
    job: Callable[[Item, Progress], Outcome],
    items: Sequence[Item],
    workers: int,
    deliver: Callable[[Item, Outcome | HarnessError], None],
) -> None:
    """Delivers what each job returned or raised, in order and one at a time.

    A FatalError or Ctrl-C ends the run: it is raised here, after all finished work is delivered.
    Threads are enough, since the work is done outside the interpreter.
    """
    over, pool = Event(), ThreadPoolExecutor(workers)
    bar = tqdm(total=len(items), leave=False, disable=None, bar_format="[{n}/{total}] {desc}")

    def attempt(number: int, item: Item) -> Outcome | HarnessError:
        def progress(step: str) -> None:
            if over.is_set():
                raise CancelledError
            bar.set_description_str(f"{item}: {step}")

        try:
            progress("starting")
            if bar.disable:  # A log gets a line for each job.
                sys.stderr.write(f"[{number}/{len(items)}] {item}\n")
            return job(item, progress)
        except BaseException as error:
            if isinstance(error, HarnessError) and not isinstance(error, FatalError):
                return error
            over.set()
            raise

    waiting = deque((item, pool.submit(attempt, n, item)) for n, item in enumerate(items, 1))
    try:
        for finished in as_completed([future for _, future in waiting]):
            if not isinstance(finished.exception(), CancelledError):
                finished.result()  # This raises whatever ends the run.
            bar.update()
            while waiting and waiting[0][1].done() and not waiting[0][1].exception():
                item, future = waiting.popleft()
                with tqdm.external_write_mode():
                    deliver(item, future.result())
    finally:
        over.set()
        pool.shutdown(wait=False)
        bar.close()
        for item, future in waiting:
            if future.done() and not future.exception():
                deliver(item, future.result())
        wait([future for _, future in waiting], _GRACE_SECONDS)
