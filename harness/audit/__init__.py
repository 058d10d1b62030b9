"""test.py --audit: safety checks of the compiled Cortex-M4 library, on the simulator."""

from harness.project import HarnessError


class Finding(HarnessError):
    """What a check found wrong."""


class NotRun(Exception):
    """Why a check had nothing to judge."""
