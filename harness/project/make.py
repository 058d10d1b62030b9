# SPDX-License-Identifier: MIT
"""Starts Make. Importing this needs nothing but Python."""

import os
import subprocess
import sys

from harness.project import ROOT, HarnessError

# A calling Make's job server is closed to us. Its variables still arrive through the environment.
_PARENT_MAKE = ("MAKEFLAGS", "MFLAGS", "MAKELEVEL")


def succeeds(*arguments: str) -> bool:
    command = ["make", "--silent", f"--jobs={os.cpu_count() or 1}", *arguments]
    environment = {key: value for key, value in os.environ.items() if key not in _PARENT_MAKE}
    try:
        return subprocess.call(command, cwd=ROOT, env=environment, stdout=sys.__stderr__) == 0
    except FileNotFoundError:
        raise HarnessError("GNU Make is not installed") from None
