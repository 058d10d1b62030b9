# SPDX-License-Identifier: MIT
"""What the export and the bundle share: sources and their headers, renamed for one flat folder."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from harness.project import ROOT, HarnessError

Includes = dict[Path, dict[str, Path]]
"""For each file, the file that each of its #includes finds."""

# A header may also be named in a macro, which a later #include expands.
_INCLUDE = re.compile(r'^(# *(?:include|define \w+) +)"([^"]+\.(?:h|inc|c|S))"', re.MULTILINE)


def follow_includes(
    sources: Iterable[Path],
    folders: Sequence[Path],
    first: Sequence[Path] = (),
    supplied: Collection[str] = (),
) -> Includes:
    """The sources and all that they include, but for the names that are `supplied` by others.

    The search goes through `first`, the including file's own folder, and then `folders`.
    """

    def find(name: str, includer: Path) -> Path:
        for folder in (*first, includer.parent, *folders):
            if (folder / name).exists():
                return (folder / name).resolve()
        raise HarnessError(f"{includer} includes {name}, which is in none of its folders")

    pending = list(sources)
    found: Includes = {}
    while pending:
        if (path := pending.pop()) not in found:
            names = (name for _, name in _INCLUDE.findall(path.read_text("utf-8")))
            found[path] = {name: find(name, path) for name in names if name not in supplied}
            pending += found[path].values()
    return found


def flattened(path: Path, includes: Includes, names: Mapping[Path, str]) -> str:
    """The file's text, with each header under its new name."""
    flat = {name: names[header] for name, header in includes[path].items()}
    return _INCLUDE.sub(lambda m: f'{m[1]}"{flat.get(m[2], m[2])}"', path.read_text("utf-8"))


def destination_of(typed: Path) -> Path:
    destination = typed.expanduser()
    if destination.resolve() == ROOT:
        raise HarnessError(
            "DEST is this checkout; name a folder of the other project, or a new one"
        )
    return destination
