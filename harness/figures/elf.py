# SPDX-License-Identifier: MIT
"""The figures of a KEM in an image that the user has built."""

import hashlib
from dataclasses import replace

from harness.families.functions import KEM
from harness.figures import Figures, Run
from harness.figures.provenance import OfFile
from harness.machines.elf import ElfKem
from harness.project import HarnessError
from harness.project.manifest import Implementation, Scheme
from harness.project.settings import SLOW_MHZ
from harness.targets.sim import Sim


class _Unlisted(Implementation):
    """It labels a row of figures, and the manifest knows nothing of it."""

    @property
    def is_kem(self) -> bool:
        return True


def measure(kem: ElfKem, runs: int, mhz: int) -> Run:
    try:
        passes = [kem.exchange()[1] for _ in range(runs)]
    except HarnessError as error:
        raise HarnessError(f"cannot measure {kem.path}: {error}") from None
    results = {name: [each[name] for each in passes] for name in KEM}
    if mhz != SLOW_MHZ:
        for each in results.values():
            each[:] = [replace(r, cycles=r.cycles_168, profile=r.call.profile_168) for r in each]
    figures = Figures.of(results, has_stack=True, both_clocks=mhz == SLOW_MHZ)
    del figures.sheet["random"]  # The image's generator does not run.

    notes = list(kem.machine.breaches)
    if not kem.machine.draws:
        notes.append("nothing called randombytes, so the times include any generator of its own")
    origin = OfFile(
        *(Sim.name, Sim.description, Sim.time_unit, mhz * 10**6),
        compiler="",
        flags="",
        commit="",
        file=str(kem.path),
        sha256=hashlib.sha256(kem.machine.image.elf).hexdigest(),
        sizes=kem.sizes,
        notes=notes,
    )
    return Run(origin, {_Unlisted(Scheme(kem.path.name, ""), kem.stem.rstrip("_")): figures})
