# SPDX-License-Identifier: MIT
"""Starts a command in the pinned environment. Any Python 3 must be able to import this file."""

import importlib
import os
import platform
import sys

from harness.project import ROOT, HarnessError, files, make

VENV = ROOT / ".venv"
_OLDEST_PYTHON = (3, 10)
_INTERRUPTED = 130


def launch(module: str) -> None:
    """Exits with the status that the module's main() returns."""
    try:
        _check_system()
        _check_settings(module)
        if not (VENV.exists() and VENV.samefile(sys.prefix)):
            _install()
            python = str(VENV / "bin" / "python")
            os.execv(python, [python, *sys.argv])
        sys.exit(importlib.import_module(module).main(sys.argv[1:]))
    except HarnessError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        sys.stdout.flush()
        os._exit(_INTERRUPTED)  # An orderly exit would wait for any job that is still running.


def _check_system() -> None:
    if sys.platform in ("win32", "cygwin", "msys"):
        raise HarnessError("these scripts do not run on Windows itself: use WSL (wsl --install)")
    if sys.version_info < _OLDEST_PYTHON:
        wanted = ".".join(map(str, _OLDEST_PYTHON))
        raise HarnessError(f"this is Python {platform.python_version()}, but {wanted} is needed")


def _check_settings(module: str) -> None:
    """So --help and a mistake are answered before anything is installed or written."""
    from harness.project.settings import check_config

    check_config()
    from harness.commands.parsers import PARSERS

    if module in PARSERS:
        PARSERS[module]().parse_intermixed_args()


def _install() -> None:
    goal, lock = ("--file=mk/setup.mk", "venv"), ROOT / "build" / "venv.lock"
    if make.succeeds("--question", *goal):
        return
    files.prepare(lock)
    with lock.open("w") as held:
        os.lockf(held.fileno(), os.F_LOCK, 0)  # The library that locks the builds is yet to come.
        if not make.succeeds(*goal):
            raise HarnessError("the Python packages could not be installed, so nothing was run")
