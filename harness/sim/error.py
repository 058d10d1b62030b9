"""How the simulator reports failure."""

import os
import subprocess
from pathlib import Path


class SimError(Exception):
    """The simulated program faulted, hung or broke a rule, or the simulator could not start."""


class Misuse(Exception):
    """The firmware did something that does not work on silicon. The machine adds where."""


def cross_tool(name: str) -> str:
    return os.environ.get("CROSS", "arm-none-eabi-") + name


def run_compiler(purpose: str, *command: str | Path) -> str:
    """Or another tool of the toolchain. Returns its output."""
    try:
        done = subprocess.run(command, capture_output=True, text=True)
    except OSError as error:
        raise SimError(f"cannot {purpose}: {error}") from error
    if done.returncode:
        raise SimError(f"cannot {purpose}:\n{done.stderr}")
    return done.stdout
