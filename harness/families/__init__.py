"""All that the scripts know about each family of mk/manifest.mk: a module each, listed here."""

from harness.families import lac, ntru, ntruprime, nttru, saber
from harness.families.family import Family
from harness.families.functions import Function
from harness.project.manifest import ENCRYPT, Implementation, Scheme, encrypt_implementations

FAMILIES = {
    "ntru": ntru.FAMILY,
    "ntruprime": ntruprime.FAMILY,
    "lac": lac.FAMILY,
    "saber": saber.FAMILY,
    "nttru": nttru.FAMILY,
}


def family_of(scheme: Scheme) -> Family:
    return FAMILIES[scheme.family]


def functions_of(impl: Implementation) -> list[Function]:
    return family_of(impl.scheme).functions(impl)


def is_sample(scheme: Scheme) -> bool:
    if scheme.family == ENCRYPT:
        return scheme == encrypt_implementations()[0].scheme
    return scheme.name in family_of(scheme).samples


def is_slow_repeat(impl: Implementation) -> bool:
    """Portable code is slow on a simulator, and the same for many sets. A sample stands for all."""
    return impl.portable and not is_sample(impl.scheme)
