# SPDX-License-Identifier: MIT
"""NTTRU's tables."""

from collections.abc import Iterator

from gen_table.common.emit import File, generated
from gen_table.nttru import neon, ref
from harness.project.manifest import Implementation


def files(impl: Implementation) -> Iterator[File]:
    if impl.name == "ref":
        yield generated("families/nttru/ref/roots.c", ref.tables)
    if impl.name == "neon":
        yield generated("families/nttru/neon/plan.h", neon.plan)
        yield generated("families/nttru/neon/twiddles.c", neon.twiddles)
