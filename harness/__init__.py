"""What stands behind test.py and speed.py."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


class HarnessError(Exception):
    """A failure whose message says all that the user needs."""


class FatalError(HarnessError):
    """A failure after which no other implementation can run either, such as a dead port."""
