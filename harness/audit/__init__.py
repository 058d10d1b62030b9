# SPDX-License-Identifier: MIT
"""test.py --audit: safety checks of the compiled library, on machines that look inside it."""

from harness.project import HarnessError


class Finding(HarnessError):
    """What a check found wrong."""


class NotRun(Exception):
    """Why a check had nothing to judge."""
