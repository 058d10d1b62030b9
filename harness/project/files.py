# SPDX-License-Identifier: MIT
"""Saving a file whole, or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness.project import HarnessError


def prepare(path: Path) -> None:
    """Makes the folder. Called before a long run, it finds early what would stop the saving."""
    with _explained(path):
        if path.is_dir():
            raise HarnessError(f"cannot write {path}: it is a folder")
        path.parent.mkdir(parents=True, exist_ok=True)
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise HarnessError(f"cannot write {path}: permission denied")


def save(path: Path, text: str) -> None:
    """An old file stays as it is until the new one is complete."""
    prepare(path)
    with _explained(path):
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            path.write_bytes(text.encode())
        else:
            _replace(path.resolve(), text.encode())


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise HarnessError(f"cannot write {path}: {error.strerror}") from None
