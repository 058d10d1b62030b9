"""AArch64 code on a machine of any kind: QEMU runs it, and its log says what was executed."""

import platform
import subprocess
from pathlib import Path

from harness.project import HarnessError

CORE = "cortex-a72"
QEMU = ("qemu-aarch64", "-cpu", CORE)
CROSS = "aarch64-linux-gnu-"


def is_native() -> bool:
    return (platform.system(), platform.machine()) == ("Linux", "aarch64")


def tool(*command: str | Path, text: str = "") -> str:
    """What the command prints when it is given that text."""
    try:
        done = subprocess.run(command, input=text, capture_output=True, text=True)
    except OSError as error:
        raise HarnessError(f"cannot start {command[0]}: {error.strerror}") from None
    if done.returncode:
        raise HarnessError(f"{command[0]} failed:\n{done.stderr}")
    return done.stdout
