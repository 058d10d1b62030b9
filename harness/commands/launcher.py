# SPDX-License-Identifier: MIT
"""Starts a command in the pinned environment. Any Python 3 must be able to import this file."""

import importlib
import os
import sys

from harness.project import ROOT, HarnessError
from harness.project.build import make

VENV = ROOT / ".venv"
_INTERRUPTED = 130


def launch(module: str) -> None:
    """Exits with the status that the module's main() returns."""
    try:
        if not (VENV.exists() and VENV.samefile(sys.prefix)):
            make("venv")
            python = str(VENV / "bin" / "python")
            os.execv(python, [python, *sys.argv])
        sys.exit(importlib.import_module(module).main(sys.argv[1:]))
    except HarnessError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        sys.stdout.flush()
        os._exit(_INTERRUPTED)  # An orderly exit would wait for any job that is still running.
