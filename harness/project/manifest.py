# SPDX-License-Identifier: MIT
"""The schemes and implementations that mk/manifest.mk lists, as Make understands them."""

import os
import re
import subprocess
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from harness.project import ROOT, HarnessError


@dataclass(frozen=True)
class Scheme:
    name: str
    family: str

    @property
    def path(self) -> str:
        return f"crypto_kem/{self.name}/params.h"

    @property
    def params(self) -> dict[str, int]:
        """The numbers that the set's params.h defines, such as NTRU_N."""
        if not (ROOT / self.path).exists():
            raise HarnessError(f"{self.name} has no parameters: write {self.path}")
        found = re.findall(r"(?m)^\s*#define\s+(\w+)[ \t]+(\d+)\b", (ROOT / self.path).read_text())
        return {key: int(value) for key, value in found}

    @property
    def sizes(self) -> dict[str, int]:
        """The public header's numbers, such as PUBLICKEYBYTES. A set that it lacks has none."""
        pattern = rf"#define {self.name.upper()}_(\w+) +(\d+)\b"
        text = (ROOT / "include" / "ntru_m4_sets.h").read_text()
        return {key: int(value) for key, value in re.findall(pattern, text)}


@dataclass(frozen=True)
class Implementation:
    scheme: Scheme
    name: str

    def __str__(self) -> str:
        return f"{self.scheme.name}/{self.name}"

    @property
    def prefix(self) -> str:
        """What its public symbols begin with, less the underscore."""
        return f"{self.scheme.name}_{self.name}"

    @property
    def base(self) -> str:
        """The implementation whose sources it has: ntt, for ntt_1536."""
        return self.name.partition("_")[0]

    @property
    def variant(self) -> str:
        return self.name.partition("_")[2]

    @property
    def is_kem(self) -> bool:
        """Or else one copy of its family's code serves every set, and it has no firmware."""
        return not _plan()[f"{self.scheme.family}.serves"]

    @property
    def needs(self) -> str:
        """What it needs of the CPU, as mk/manifest.mk words it."""
        return self._planned("needs")[0]

    @property
    def portable(self) -> bool:
        return self.needs in ("c", "int32")

    @property
    def architecture(self) -> str | None:
        """x86_64 or aarch64, if it is tuned for such a host."""
        return self.needs if self.needs in ("x86_64", "aarch64") else None

    @property
    def flags(self) -> list[str]:
        """The instructions that `sources` need, and shared ones in a folder of its name."""
        return self._planned("flags")

    @property
    def defines(self) -> list[str]:
        return self._planned("defines")

    @property
    def sources(self) -> list[Path]:
        """The files compiled once for this set."""
        return [ROOT / path for path in self._planned("sources")]

    @property
    def shared_sources(self) -> list[Path]:
        """The files compiled once for the whole library, which see only `shared_includes`."""
        return [ROOT / path for path in self._planned("shared")]

    @property
    def includes(self) -> list[Path]:
        """The folders searched for the headers of `sources`."""
        return [ROOT / folder for folder in self._planned("includes")] + shared_includes()

    @property
    def mistake(self) -> str:
        """The first step that its author has left out, if any."""
        return " ".join(self._planned("mistake"))

    @property
    def problem(self) -> str:
        """That, or else what gen_table has yet to do."""
        return " ".join(self._planned("problem"))

    def require_all_used(self) -> None:
        """Refuses a file that a build would pass over, or the lack of one."""
        if self.problem:
            raise HarnessError(self.problem)

    @property
    def unit(self) -> str:
        """What Make calls it, and its folder in a build."""
        return f"{self.scheme.name if self.is_kem else self.scheme.family}/{self.name}"

    def _planned(self, fact: str) -> list[str]:
        return list(_plan()[f"{self.unit}.{fact}"])


def implementations() -> list[Implementation]:
    """The KEMs' that run on a Cortex-M4."""
    return [impl for impl in all_implementations() if not impl.architecture]


def host_implementations(architecture: str) -> list[Implementation]:
    """Those tuned for x86_64, or for aarch64."""
    return [impl for impl in all_implementations() if impl.architecture == architecture]


def all_implementations() -> list[Implementation]:
    """Every implementation of every KEM; within a scheme, the fastest first."""
    return [impl for impl in _everything() if impl.is_kem]


def encrypt_implementations() -> list[Implementation]:
    """NTRUEncrypt's. They have a name and a set like a KEM's, but no folder or firmware."""
    return [impl for impl in _everything() if not impl.is_kem]


def best_kind(impls: Collection[Implementation]) -> list[Implementation]:
    """The tuned ones, and the portable ones of sets that have none of those."""
    tuned = {impl.scheme for impl in impls if not impl.portable}
    return [impl for impl in impls if not (impl.portable and impl.scheme in tuned)]


def fastest(impls: Collection[Implementation]) -> list[Implementation]:
    """The first of each set, since the manifest lists its fastest first."""
    firsts: dict[Scheme, Implementation] = {}
    for impl in impls:
        firsts.setdefault(impl.scheme, impl)
    return list(firsts.values())


def schemes() -> list[Scheme]:
    return list(dict.fromkeys(impl.scheme for impl in all_implementations()))


def families() -> list[str]:
    return list(dict.fromkeys(impl.scheme.family for impl in _everything()))


def reminder() -> str:
    """A line to add to a message, if there are folders of code that the manifest does not list."""
    return "\nNote that " + " ".join(words) if (words := _plan()["reminder"]) else ""


def library_sources() -> list[Path]:
    """The files that every build compiles."""
    return [ROOT / path for path in _plan()["library"]]


def shared_includes() -> list[Path]:
    return [ROOT / folder for folder in _plan()["includes"]]


def _everything() -> list[Implementation]:
    plan = _plan()
    return [
        Implementation(Scheme(scheme, *plan[f"{unit}.family"]), name)
        for unit in plan["schemes"]
        for scheme in plan[f"{unit}.serves"] or [unit]
        for name in plan[f"{unit}.implementations"]
    ]


def plan_text() -> str:
    """What Make, the manifest's one interpreter, makes of it."""
    command = ["make", "--silent", "--no-print-directory", "--file=mk/plan.mk"]
    try:
        return subprocess.check_output(
            command, cwd=ROOT, env={"PATH": os.environ["PATH"]}, text=True
        )
    except (OSError, subprocess.CalledProcessError):
        raise HarnessError("GNU Make could not read mk/manifest.mk") from None


@cache
def _plan() -> defaultdict[str, list[str]]:
    lines = map(str.split, plan_text().splitlines())
    return defaultdict(list, {name: words for name, *words in lines})
