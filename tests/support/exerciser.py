# SPDX-License-Identifier: MIT
"""Builds sim/board.c, the firmware that exercises the HAL."""

import shutil
import subprocess
from pathlib import Path

from harness.project import ROOT

# Built from the Makefile's own variables, so that the tests follow them.
_RULE = """
include mk/library.mk
include mk/hal.mk
board.elf:
\t$(TARGET_CC) $(TARGET_FLAGS) -Werror $(HAL_FLAGS) $(HAL_SOURCES) tests/harness/sim/board.c \\
\t\ttests/harness/sim/routines.S $(HAL_LIBRARIES) -nostartfiles -T $(LDSCRIPT) -o $@
"""


def build_exerciser(folder: Path, *variables: str, edit: tuple[str, ...] = ()) -> Path:
    """Works on a copy. `edit` breaks it: a file of the HAL, some text in it, and a substitute."""
    for part in ("common", "families", "include", "ldscripts", "mk", "tests/harness/sim"):
        shutil.copytree(ROOT / part, folder / part)
    if edit:
        name, old, new = edit
        path = folder / "common/hal" / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
    command = ["make", "-s", "-f", "-", "CPU=cortex-m4", *variables, "board.elf"]
    subprocess.run(command, input=_RULE, text=True, cwd=folder, check=True)
    return folder / "board.elf"
