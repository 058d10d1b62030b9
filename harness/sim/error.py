# SPDX-License-Identifier: MIT
"""How the simulator reports failure."""

import os
import subprocess
from pathlib import Path

from harness.project import HarnessError


class SimError(HarnessError):
    """The simulated program faulted, hung or broke a rule, or the simulator could not start."""


class Misuse(Exception):
    """The firmware did something that does not work on silicon. The machine adds where."""


def cross_tool(name: str) -> str:
    return os.environ.get("CROSS", "arm-none-eabi-") + name


def run_compiler(purpose: str, *command: str | Path, text: str = "") -> str:
    """Or another tool of the toolchain. Returns what it prints when given that text."""
    try:
        done = subprocess.run(command, input=text, capture_output=True, text=True)
    except OSError as error:
        raise SimError(f"cannot {purpose}: {error}") from error
    if done.returncode:
        raise SimError(f"cannot {purpose}:\n{done.stderr}")
    return done.stdout
