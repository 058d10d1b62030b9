"""The library's own objects, as Make builds them with CPU=aarch64."""

from pathlib import Path

from harness.figures import objects
from harness.project import ROOT, build
from harness.project.manifest import Implementation
from harness.targets.aarch64 import AArch64

TARGET = AArch64()


def built(impl: Implementation) -> list[Path]:
    """All but ntru_m4_declassify, since the driver has its own."""
    paths = [path for path in objects.paths(TARGET, impl) if path.name != "declassify.c.o"]
    variables = build.assignments(TARGET.make_variables)
    build.make(TARGET.packages)
    build.make(*variables, *(str(path.relative_to(ROOT)) for path in paths))
    return paths
