# SPDX-License-Identifier: MIT
"""What the scripts need from a target."""

import argparse
import os
import shutil
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from pathlib import Path
from typing import Protocol, runtime_checkable

import config
from harness.families import functions_of
from harness.families.functions import Functions, roots
from harness.link import Port
from harness.link.device import Device
from harness.machines import Direct
from harness.project import ROOT, HarnessError, build
from harness.project.manifest import Implementation, encrypt_implementations
from harness.sim.routines import Routines

_IMAGES = ("test", "speed")


@runtime_checkable
class Profiler(Protocol):
    """A port that can look inside the program behind it."""

    def watch(self, function: str) -> None: ...

    def profile(self, function: str) -> Counter[str]:
        """Where the last call of a watched function spent its cycles."""

    def waits(self) -> int:
        """The part of the last call's time at 168 MHz that goes on waiting for flash. Ask once
        after every call."""


class Target(ABC):
    name: str
    description: str
    time_unit: str  # must tell a measurement from a model
    profiles = False  # whether its ports are Profilers
    parallel = True  # whether several images can run at once
    has_kems = True
    # Links routines from inputs, roots and flags. Only then does code with no firmware run here.
    machine: Callable[[Sequence[Path], Sequence[str], Sequence[str]], Routines] | None = None

    bin = "bin"  # gets copies of the images for people; the scripts never read them

    # Make's variables of these names.
    cpu = "cortex-m4"
    clock = config.CLOCK
    baud = config.BAUD

    def __init__(self) -> None:
        self._built: dict[Path, int | None] = {}

    def configure(self, options: argparse.Namespace) -> None:
        """Takes what it needs from the command line."""
        self.clock, self.baud = options.clock, options.baud

    @property
    def clock_hz(self) -> int | None:
        """The core's clock, if the image sets it."""
        return self.clock * 1_000_000 if self.is_cortex_m4 else None

    @property
    def packages(self) -> str:
        """Make's goal that installs what it needs."""
        return f"{self.name}-packages"

    @property
    def make_variables(self) -> dict[str, object]:
        return {"CPU": self.cpu, "CLOCK": self.clock, "BAUD": self.baud}

    @property
    def folder(self) -> Path:
        """Where its objects are built."""
        return build.folder(self.make_variables)

    @property
    def is_cortex_m4(self) -> bool:
        """Or a later core with its instructions. Only there do the Thumb-2 kernels run, and stack
        and flash mean anything."""
        return self.cpu in ("cortex-m4", "cortex-m7", "cortex-m33")

    @property
    def architecture(self) -> str | None:
        """Which of the manifest's it has, if any."""
        return None

    @property
    def default_names(self) -> list[str]:
        """What runs when nothing is named. Empty means all."""
        return []

    def runs(self, impl: Implementation) -> bool:
        if not impl.is_kem:
            return self.machine is not None and (impl.portable or impl.needs == self.name)
        if impl.architecture:
            return impl.architecture == self.architecture
        return self.has_kems and (self.is_cortex_m4 or impl.portable)

    def elf(self, impl: Implementation, image: str) -> Path:
        return build.image_folder(self.make_variables) / f"crypto_kem_{impl.prefix}_{image}.elf"

    def footprint(self, impl: Implementation) -> Path:
        """The three KEM functions, linked alone."""
        return self.folder / str(impl) / "footprint.elf"

    def object_of(self, impl: Implementation, source: Path) -> Path:
        folder = "shared" if source in impl.shared_sources else str(impl)
        return self.folder / folder / f"{source.relative_to(ROOT)}.o"

    def objects(self, impl: Implementation) -> list[Path]:
        """With the one that holds the depths of the wipe."""
        compiled = [self.object_of(impl, path) for path in impl.sources + impl.shared_sources]
        return [*compiled, self.folder / str(impl) / "frames.o"]

    def archive(self, name: str) -> Path:
        """Builds a library of the code that has no firmware, in the implementation of that name."""
        return _archive(self.packages, self.cpu, name)

    def build(self, impls: Sequence[Implementation]) -> None:
        """Installs what is missing, and brings what these implementations run on up to date."""
        for impl in impls:
            if not impl.is_kem:
                self.archive(impl.name)
        if not (impls := [impl for impl in impls if impl.is_kem]):
            return
        goals = [impl.prefix for impl in impls]
        if self.is_cortex_m4:
            goals += [str(self.footprint(impl).relative_to(ROOT)) for impl in impls]
        if self.is_cortex_m4 and "HAL" not in self.make_variables and os.getenv("HAL") == "qemu":
            raise HarnessError("HAL=qemu has no real random numbers; use --target qemu")
        build.make(self.packages)
        with build.made(*build.assignments(self.make_variables), *goals):
            self._built |= {path: _written(path) for impl in impls for path in self._files(impl)}
            self._share([path for impl in impls for path in self._images(impl)])

    @contextmanager
    def connect(self, impl: Implementation, image: str, seed: int) -> Iterator[Functions]:
        """The implementation's functions: behind that image, or on a machine if it has none."""
        if impl.is_kem:
            with self.open(impl, image, seed) as port:
                yield Device(port, impl, image)
            self.require_unchanged(impl)
        else:
            assert self.machine
            symbols = roots(functions_of(impl, internal=True))
            yield Direct(self.machine([self.archive(impl.name)], symbols, ()), impl)

    def require_unchanged(self, impl: Implementation) -> None:
        """A script with the same settings rebuilds the same files, if a source has changed."""
        for path in self._files(impl):
            if path in self._built and self._built[path] != _written(path):
                raise HarnessError(f"{path.name} was rebuilt or removed during this run; run again")

    def _images(self, impl: Implementation) -> list[Path]:
        suffixes = (".elf", ".bin") if self.is_cortex_m4 else (".elf",)
        return [self.elf(impl, image).with_suffix(s) for image in _IMAGES for s in suffixes]

    def _files(self, impl: Implementation) -> list[Path]:
        """What a run executes, measures, or takes its label from."""
        measured = [self.footprint(impl)] if self.is_cortex_m4 else []
        return [*self._images(impl), *measured, self.folder / "flags", self.folder / "compiler"]

    def _share(self, images: Sequence[Path]) -> None:
        shared = ROOT / self.bin
        shared.mkdir(parents=True, exist_ok=True)
        # Without its record of the settings, Make relinks, and so takes no copy for its own work.
        (shared / ".settings").unlink(missing_ok=True)
        for image in images:
            Path(shutil.copy(image, shared / ".copy")).replace(shared / image.name)

    @abstractmethod
    def open(self, impl: Implementation, image: str, seed: int) -> AbstractContextManager[Port]:
        """Starts an image. `seed` is for the random generator, if that is simulated."""


@cache
def _archive(packages: str, cpu: str, name: str) -> Path:
    build.make(packages)
    sets = " ".join(dict.fromkeys(impl.scheme.name for impl in encrypt_implementations()))
    return build.archive({"CPU": cpu, "SETS": sets, "IMPLEMENTATIONS": name})


def _written(path: Path) -> int | None:
    return path.stat().st_mtime_ns if path.exists() else None
