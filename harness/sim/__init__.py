"""A simulated STM32F407 that counts cycles. See docs/simulator.md."""

from .board import Board
from .error import SimError
from .kernels import Call, Kernels
from .peripherals.rng import RngError

__all__ = ["Board", "Call", "Kernels", "RngError", "SimError"]
