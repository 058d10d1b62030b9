"""Runs Make, which alone knows what is out of date."""

import fcntl
import os
import subprocess
import sys

from harness import ROOT, HarnessError

BUILD = ROOT / "build"

# A calling Make's job server is closed to us. Its variables still arrive through the environment.
_PARENT_MAKE = ("MAKEFLAGS", "MFLAGS", "MAKELEVEL")


def make(*arguments: str) -> None:
    command = ["make", "--silent", f"--jobs={os.cpu_count() or 1}", *arguments]
    environment = {key: value for key, value in os.environ.items() if key not in _PARENT_MAKE}
    BUILD.mkdir(exist_ok=True)
    with (BUILD / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # two scripts at once would write the same files
        try:
            status = subprocess.call(command, cwd=ROOT, env=environment, stdout=sys.__stderr__)
        except FileNotFoundError:
            raise HarnessError("GNU Make is not installed") from None
    if status:
        raise HarnessError("the build failed, so nothing was run")
