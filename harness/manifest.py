"""The schemes and implementations that mk/manifest.mk lists, as Make understands them."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from harness import ROOT, HarnessError

ENCRYPT = "encrypt"  # the family of NTRUEncrypt's sets, which are no KEMs
_SOURCES, _HEADERS = (".c", ".S", ".s"), (".h", ".inc")


@dataclass(frozen=True)
class Scheme:
    name: str
    family: str

    @property
    def params(self) -> dict[str, int]:
        """The numbers that the set's params.h defines, such as NTRU_N."""
        text = (ROOT / "crypto_kem" / self.name / "params.h").read_text()
        return {key: int(value) for key, value in re.findall(r"#define (\w+) +(\d+)\b", text)}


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
        return self.scheme.family != ENCRYPT

    @property
    def portable(self) -> bool:
        return self.name in _variables()["portable"]

    @property
    def architecture(self) -> str | None:
        """x86_64 or aarch64, if it is tuned for such a host."""
        lists = _variables()
        return next((name for name in lists["architectures"] if self.name in lists[name]), None)

    @property
    def flags(self) -> list[str]:
        """What the compiler needs for `sources`, and for shared ones in a folder of its name."""
        return list(_variables()[f"{self.name}.flags"])

    @property
    def sources(self) -> list[Path]:
        """The files compiled once for this set. One in `folder` replaces that of its name."""
        names = {ord("%"): self.scheme.name, ord("@"): self.name}
        listed = (ROOT / path.translate(names) for path in self._listed("sources"))
        return [own if (own := self.folder / path.name).exists() else path for path in listed]

    @property
    def folder(self) -> Path:
        """For the files that are this set's and this implementation's alone."""
        return ROOT / "crypto_kem" / self.scheme.name / self.name

    def require_all_used(self) -> None:
        """Refuses a file that a build would pass over, by the rule in mk/manifest.mk."""
        family = ROOT / "crypto_kem" / self.scheme.family
        if self.folder == family / self.base:
            return
        own = _code(self.folder)
        if self.variant and not own:
            raise HarnessError(f"{self} would only be {self.base}: {self.folder} has no code")
        places = [family, *family.glob("*"), *shared_includes(), *(ROOT / "common").glob("*")]
        taken = {path.name for place in places if place != self.folder for path in _code(place)}
        unused = [p for p in own if p.suffix in _SOURCES and p not in self.sources]
        unused += [p for p in own if p.suffix in _HEADERS and p.name in taken]
        if self.variant and family != self.folder.parent:
            unused += _code(family / self.name)
        if unused:
            names = " ".join(str(path.relative_to(ROOT)) for path in unused)
            raise HarnessError(f"{self} would not be built from {names}; see mk/manifest.mk")

    @property
    def shared_sources(self) -> list[Path]:
        """The files compiled once for the whole library, which see only `shared_includes`."""
        return [ROOT / path for path in self._listed("shared")]

    @property
    def includes(self) -> list[Path]:
        """The folders searched for the headers of `sources`, in order."""
        scheme, family = self.scheme.name, self.scheme.family
        folders = (f"{scheme}/{self.name}", scheme, f"{family}/{self.base}", family)
        return [ROOT / "crypto_kem" / folder for folder in folders] + shared_includes()

    def _listed(self, kind: str) -> list[str]:
        family = self.scheme.family
        return _variables()[f"{family}.{kind}"] + _variables()[f"{family}.{self.base}.{kind}"]


def implementations() -> list[Implementation]:
    """Those that run on a Cortex-M4."""
    return [impl for impl in all_implementations() if not impl.architecture]


def host_implementations(architecture: str) -> list[Implementation]:
    """Those tuned for x86_64, or for aarch64."""
    return [impl for impl in all_implementations() if impl.architecture == architecture]


def all_implementations() -> list[Implementation]:
    """Every implementation of every scheme; within a scheme, the fastest first."""
    sets = (entry.split(":") for entry in _variables()["sets"])
    return [
        Implementation(Scheme(scheme, family), name)
        for scheme, family, *names in sets
        for name in names
    ]


def encrypt_implementations() -> list[Implementation]:
    """NTRUEncrypt's. They have a name and a set like a KEM's, but no folder or firmware."""
    lists = _variables()
    return [
        Implementation(Scheme(scheme, ENCRYPT), name)
        for scheme in lists["encrypt.sets"]
        for name in lists["encrypt.implementations"]
    ]


def best_kind(impls: Collection[Implementation]) -> list[Implementation]:
    """The tuned ones, and the portable ones of sets that have none of those."""
    tuned = {impl.scheme for impl in impls if not impl.portable}
    return [impl for impl in impls if not (impl.portable and impl.scheme in tuned)]


def schemes() -> list[Scheme]:
    return list(dict.fromkeys(impl.scheme for impl in all_implementations()))


def shared_includes() -> list[Path]:
    return [ROOT / folder for folder in _variables()["includes"]]


def _code(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[!.]*") if path.suffix in _SOURCES + _HEADERS)


@cache
def _variables() -> defaultdict[str, list[str]]:
    path = ROOT / "mk" / "manifest.mk"
    variables: defaultdict[str, list[str]] = defaultdict(list)
    for line in path.read_text().replace("\\\n", " ").splitlines():
        match line.partition("#")[0].split():
            case []:
                pass
            case [name, "+=", *words]:
                for word in words:
                    variables[name] += variables[word[2:-1]] if word.startswith("$(") else [word]
            case _:
                raise ValueError(f"{path}: expected `name += words`, found {line!r}")
    return variables
