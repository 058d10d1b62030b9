# SPDX-License-Identifier: MIT
"""llvm-mca's estimate of the cycles that a stream of instructions takes."""

import re
from collections.abc import Sequence

from harness.machines.aarch64 import CORE, Image
from harness.project import HarnessError
from harness.sim.error import run_compiler

_MCA = ("llvm-mca", "-mtriple=aarch64", f"-mcpu={CORE}", "-iterations=1")
_VIEWS = ("-all-views=0", "-summary-view")


def cycles(image: Image, stream: Sequence[int]) -> int:
    """Every branch is predicted, every access hits the cache, and no load waits for a store."""
    lines = {address: _lines(image.instruction(address)) for address in set(stream)}
    text = "".join(lines[address] for address in stream)
    report = run_compiler("estimate cycles", *_MCA, *_VIEWS, text=text)
    totals = dict(re.findall(r"(Instructions|Total Cycles): +(\d+)", report))
    if int(totals["Instructions"]) != text.count("\n"):
        raise HarnessError("llvm-mca does not understand every executed instruction")
    return int(totals["Total Cycles"])


def version() -> str:
    number = re.findall(r"version (\S+)", run_compiler("estimate cycles", _MCA[0], "--version"))[0]
    return f"LLVM {number}"


def _lines(instruction: str) -> str:
    """Avoids two of llvm-mca's faults. It adds 100 cycles to a call, so that becomes a jump. It
    makes an updated base register wait for the data, so the update becomes an addition."""
    instruction = re.sub(r"^bl(r?) ", r"b\1 ", instruction)
    instruction = re.sub(r"\w+ <.*>", "target", instruction)
    instruction = re.sub(r"(\[(x\d+|sp)\]), (\S+)$", r"\1\nadd \2, \2, \3", instruction)
    return re.sub(r"(\[(x\d+|sp), (\S+)\])!$", r"\1\nadd \2, \2, \3", instruction) + "\n"
