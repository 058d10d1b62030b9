# SPDX-License-Identifier: MIT
"""What this machine's own processor can run."""

import os
import platform
import re
import shlex
import subprocess
from contextlib import suppress
from functools import cache
from pathlib import Path

from harness.project import ROOT
from harness.project.manifest import Implementation


def compiler() -> list[str]:
    return shlex.split(os.environ.get("CC") or "cc")


def architecture() -> str | None:
    """One of the manifest's, found as Make finds it."""
    found = re.search(r"NTRU_M4_HAS_(x86_64|aarch64)", _macros())
    return found[1] if found else None


def runs(impl: Implementation) -> bool:
    """A compiler defines __AVX2__ for -mavx2, and so for a native CPU that has it."""
    if impl.portable or not impl.architecture:
        return impl.portable
    needed = (f"#define __{flag.removeprefix('-m').upper()}__ " for flag in impl.flags)
    return impl.architecture == architecture() and all(
        macro in _macros("-march=native") for macro in needed
    )


def name() -> str:
    with suppress(OSError):
        if found := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            return found[1]
    return platform.machine()


@cache
def _macros(*flags: str) -> str:
    """Empty if there is no compiler yet."""
    command = [*compiler(), *shlex.split(os.environ.get("EXTRA_FLAGS", "")), *flags, "-dM", "-E"]
    command += ["-xc", str(ROOT / "common" / "base" / "architecture.h")]
    try:
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout
    except FileNotFoundError:
        return ""
