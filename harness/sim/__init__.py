# SPDX-License-Identifier: MIT
"""A simulated STM32F407 that counts cycles. See docs/simulator.md."""

from .board import Board
from .error import SimError
from .kernels import Kernels
from .peripherals.rng import RngError
from .routines import Call
from .shadow import Label, Shadow, Violation

__all__ = ["Board", "Call", "Kernels", "Label", "RngError", "Shadow", "SimError", "Violation"]
