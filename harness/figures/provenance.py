# SPDX-License-Identifier: MIT
"""Where a report's figures come from."""

import re
import subprocess
from dataclasses import asdict, dataclass
from pathlib import Path

from harness.project import ROOT
from harness.targets import Target


@dataclass(frozen=True)
class Provenance:
    target: str
    description: str
    time_unit: str
    clock_hz: int | None
    compiler: str
    flags: str
    commit: str

    @property
    def facts(self) -> dict[str, str]:
        return {
            "Target": f"{self.target}, {self.description}",
            "Time": self.time_unit,
            "Clock": f"{self.clock_hz / 1e6:g} MHz" if self.clock_hz else "not known",
            "Compiler": self.compiler,
            "Flags": self.flags,
            "Commit": self.commit,
        }

    @property
    def fields(self) -> dict[str, object]:
        return asdict(self)


@dataclass(frozen=True)
class OfFile(Provenance):
    """Of an image that the user built, and so with no compiler, flags or commit of ours."""

    file: str
    sha256: str
    sizes: dict[str, int]
    notes: list[str]

    @property
    def facts(self) -> dict[str, str]:
        sizes = ", ".join(f"{name} {size:,}" for name, size in self.sizes.items())
        own = {"File": self.file, "SHA-256": self.sha256, "Bytes": sizes}
        facts = own | super().facts | {"Note": "; ".join(self.notes)}
        return {name: value for name, value in facts.items() if value}

    @property
    def fields(self) -> dict[str, object]:
        return {name: value for name, value in asdict(self).items() if value}


def take(target: Target, build: Path | None = None) -> Provenance:
    """Of what has just been built in that folder, or else in the target's."""
    build = build or target.folder
    words = (build / "flags").read_text().split()
    first_flag = next(place for place, word in enumerate(words) if word.startswith("-"))
    # Warnings change no code, and CI adds -Werror.
    flags = [flag for flag in words[first_flag:] if not re.fullmatch("-W[^,]*", flag)]
    return Provenance(
        target.name,
        target.description,
        target.time_unit,
        target.clock_hz or None,
        (build / "compiler").read_text().strip(),
        " ".join(flags),
        commit(ROOT),
    )


def commit(root: Path) -> str:
    """With -dirty after it if a tracked file has changed."""
    # Git would otherwise answer for any repository that a copy of the project lies in.
    if not (root / ".git").exists():
        return "unknown (not a git checkout)"
    command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
    try:
        answer = subprocess.run(command, cwd=root, capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return "unknown (git gave no answer)"
    return answer.stdout.strip()
