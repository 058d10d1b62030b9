# SPDX-License-Identifier: MIT
"""Saber's tables. All its sets share them, so they must hold for all."""

from collections.abc import Iterator

from gen_table.common.emit import File, generated
from gen_table.saber import avx2, m4f
from harness.project.manifest import Implementation, schemes


def files(impl: Implementation) -> Iterator[File]:
    sets = [scheme.params for scheme in schemes() if scheme.family == impl.scheme.family]
    if impl.base == "avx2":
        yield generated("families/saber/avx2/plans.h", avx2.plans, sets)
        yield generated("families/saber/avx2/twiddles.c", avx2.twiddles)
    if impl.base == "m4f":
        yield generated("families/saber/m4f/twiddles.S", m4f.tables, sets)
