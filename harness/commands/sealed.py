# SPDX-License-Identifier: MIT
"""Keeps a set of generated files up to date in a folder that may also hold the user's own.

Each file ends in a seal, with its name and a digest of its text. Only a file whose seal is intact
is ever replaced or removed.
"""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from harness.project import HarnessError


def _label(name: str) -> bytes:
    return f"/* `make bundle` wrote {name}".encode()


def _sealed(name: str, text: bytes) -> bytes:
    return text + _label(name) + f": {hashlib.sha256(text).hexdigest()[:16]} */\n".encode()


def _contents(path: Path) -> bytes:
    """Git may have changed the ends of lines. A link or a folder is never ours."""
    if path.is_symlink() or not path.is_file():
        return b""
    return path.read_bytes().replace(b"\r\n", b"\n")


def update(folder: Path, texts: Mapping[str, str], prefix: str) -> None:
    """Leaves `texts` as the only sealed files, or changes nothing. Names begin with `prefix`."""
    folder.mkdir(parents=True, exist_ok=True)
    present = {path.name for path in folder.glob(f"{prefix}*")}
    present |= {name for name in texts if (folder / name).exists()}  # Case may not count here.
    found = {name: _contents(folder / name) for name in present}
    old = {name: data for name, data in found.items() if name in texts or _label(name) in data}
    if theirs := [
        n for n, data in old.items() if data != _sealed(n, data.rpartition(_label(n))[0])
    ]:
        raise HarnessError(
            f"nothing was written, since {folder} has files in the way that are yours or were "
            f"edited. Move them out of the project: {', '.join(sorted(theirs))}"
        )
    for name in old.keys() - texts.keys():
        (folder / name).unlink()
    for name, text in texts.items():
        if (data := _sealed(name, text.encode())) != old.get(name):
            (folder / name).write_bytes(data)
