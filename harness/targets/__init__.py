# SPDX-License-Identifier: MIT
"""The places where the code can run."""

from harness.targets.aarch64 import AArch64
from harness.targets.avr import Avr
from harness.targets.board import Board
from harness.targets.host import Host
from harness.targets.qemu import Mps2, Qemu
from harness.targets.renode import Renode
from harness.targets.sim import Sim
from harness.targets.target import Target

__all__ = ["TARGETS", "Target"]

TARGETS: dict[str, Target] = {
    target.name: target
    for target in (
        *(Sim(), Board(), Qemu(), Mps2("m7", "mps2-an500"), Mps2("m33", "mps2-an505")),
        *(Renode(), Host(), AArch64(), Avr()),
    )
}
