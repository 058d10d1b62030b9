# SPDX-License-Identifier: MIT
"""Show the plain-text report of the image that is on the board."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager

from harness.commands import parsers
from harness.link import REPORT_KEY, Port, check_for_fault
from harness.link.handshake import shake_hands
from harness.project import HarnessError
from harness.project.selection import select
from harness.targets.board import BoardPort
from harness.targets.sim import Sim

_STATUS_BY_LAST_LINE = {"DONE": 0, "FAILED": 1}
_MAX_REPORT_BYTES = 1 << 13


def main(arguments: Sequence[str]) -> int:
    options = parsers.for_read().parse_args(arguments)
    with _simulated(options) if options.sim else _physical(options) as port:
        port.send(REPORT_KEY)
        for line in _lines(port):
            print(line, flush=True)
            if line in _STATUS_BY_LAST_LINE:
                return _STATUS_BY_LAST_LINE[line]
    raise HarnessError(
        "the report does not end with DONE or FAILED. Replug the board and try again."
    )


@contextmanager
def _physical(options: argparse.Namespace) -> Iterator[Port]:
    with closing(BoardPort(options.port, options.baud, options.timeout)) as port:
        shake_hands(port)
        yield port


def _simulated(options: argparse.Namespace) -> AbstractContextManager[Port]:
    impls = select([options.sim])
    if len(impls) != 1:
        raise HarnessError(f"--sim takes one of: {', '.join(map(str, impls))}")
    sim = Sim()
    sim.build(impls)
    print(f"On {sim.description}: all cycles are modelled.")
    return sim.open(impls[0], options.image, seed=0)


def _lines(port: Port) -> Iterator[str]:
    unfinished, total = b"", 0
    while total < _MAX_REPORT_BYTES and (data := port.receive()):
        total += len(data)
        *lines, unfinished = (unfinished + data).split(b"\n")
        for line in lines:
            check_for_fault(line + b"\n")
            yield line.decode("ascii", errors="replace").rstrip()
