# SPDX-License-Identifier: MIT
"""Paths, the manifest, building and errors. Importing this needs nothing but Python."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class HarnessError(Exception):
    """A failure whose message says all that the user needs."""


class FatalError(HarnessError):
    """A failure after which no other implementation can run either, such as a dead port."""
