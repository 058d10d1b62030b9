# SPDX-License-Identifier: MIT
"""Runs Make, which alone knows what is out of date, in folders that no other settings use."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

from harness.project import ROOT, HarnessError, files
from harness.project.make import succeeds

BUILD = ROOT / "build"
REPORTS = BUILD / "reports"

Variables = Mapping[str, object]
"""Make's. Those that are left out come from the environment."""

_IMAGE_RULES = ("firmware", "hal")
_OTHER_RULES = ("export", "lint", "package", "setup")


def folder(variables: Variables) -> Path:
    """For the library's objects and archive. A plain `make` never writes there."""
    rules = {path.stem for path in (ROOT / "mk").glob("*.mk")} - {*_IMAGE_RULES, *_OTHER_RULES}
    return BUILD / "scripts" / _digest(variables, frozenset(rules))


def image_folder(variables: Variables) -> Path:
    """Images for another clock or board share the library's objects."""
    return folder(variables) / f"bin-{_digest(variables, frozenset(_IMAGE_RULES))}"


def assignments(variables: Variables) -> list[str]:
    """Make's arguments for a build in those two folders."""
    places = {"BUILD": folder(variables), "BIN": image_folder(variables)}
    relative = {name: path.relative_to(ROOT) for name, path in places.items()}
    return [f"{name}={value}" for name, value in {**variables, **relative}.items()]


def archive(variables: Variables) -> Path:
    """Brings the library up to date."""
    make("lib", *assignments(variables))
    return folder(variables) / "libntru-m4.a"


def make(*arguments: str) -> None:
    with made(*arguments):
        pass


@contextmanager
def made(*arguments: str) -> Iterator[None]:
    """No other script builds until the block ends."""
    files.prepare(BUILD / "lock")
    with FileLock(BUILD / "lock"):  # Two scripts at once would write the same files.
        if not succeeds(*arguments):
            raise HarnessError("the build failed, so nothing was run")
        yield


def _digest(variables: Variables, rules: frozenset[str]) -> str:
    given = {**os.environ, **variables}
    settings = [(name, str(given[name])) for name in _read_by(rules) if name in given]
    return sha256(repr(settings).encode()).hexdigest()[:12]


@cache
def _read_by(rules: frozenset[str]) -> list[str]:
    """The variables that these files of mk/ read, so that no list of settings can fall behind."""
    text = "".join((ROOT / "mk" / f"{name}.mk").read_text() for name in rules)
    return sorted(set(re.findall(r"\$\(([A-Z][A-Z0-9_]*)[):]", text)) - {"BUILD", "BIN"})
