# SPDX-License-Identifier: MIT
"""All that the scripts know about each family of mk/manifest.mk, in a module of its name.

Those modules import nothing but Python's own library, so that `make export` can read them. Each
family's model, which needs numpy, is in models/."""

from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec

from harness.families.family import Family
from harness.families.functions import WORD, Buffer, Function
from harness.project import HarnessError, manifest
from harness.project.manifest import Implementation, Scheme

FAMILIES: dict[str, Family] = {
    name: import_module(f"{__name__}.{name}").FAMILY
    for name in manifest.families()
    if find_spec(f"{__name__}.{name}")
}


def family_of(scheme: Scheme) -> Family:
    if scheme.family not in FAMILIES:
        raise HarnessError(
            f"mk/manifest.mk gives {scheme.name} the unknown family {scheme.family}:"
            f" correct it or write harness/families/{scheme.family}.py"
        )
    return FAMILIES[scheme.family]


def functions_of(
    impl: Implementation, word_bytes: int = 4, internal: bool = False
) -> list[Function]:
    """On a machine with such words: those that are audited, and with `internal` the others too."""
    family = family_of(impl.scheme)

    def sized(buffers: tuple[Buffer, ...]) -> tuple[Buffer, ...]:
        return tuple(replace(b, size=word_bytes) if b.size == WORD else b for b in buffers)

    every = [*family.functions(impl), *(family.internals(impl) if internal else [])]
    return [replace(function, outputs=sized(function.outputs)) for function in every]


def is_sample(scheme: Scheme) -> bool:
    return scheme.name in family_of(scheme).samples


def is_slow_repeat(impl: Implementation) -> bool:
    """Portable code is slow on a simulator, and the same for many sets. A sample stands for all."""
    return impl.portable and not is_sample(impl.scheme)
