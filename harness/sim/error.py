"""How the simulator reports failure."""

import subprocess
from pathlib import Path


class SimError(Exception):
    """The simulated program faulted, hung or broke a rule, or the simulator could not start."""


class Misuse(Exception):
    """The firmware did something that does not work on silicon. The machine adds where."""


def run_compiler(purpose: str, *command: str | Path) -> None:
    try:
        done = subprocess.run(command, capture_output=True, text=True)
    except OSError as error:
        raise SimError(f"cannot {purpose}: {error}") from error
    if done.returncode:
        raise SimError(f"cannot {purpose}:\n{done.stderr}")
