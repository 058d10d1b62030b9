# SPDX-License-Identifier: MIT
"""From the names that a user types to implementations."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from harness.project import HarnessError
from harness.project.manifest import Implementation, implementations, reminder


def select(names: Sequence[str], among: Sequence[Implementation] = ()) -> list[Implementation]:
    """The named implementations of the named schemes, and those named as SCHEME/IMPL.

    Naming no scheme means all of them, and likewise for implementations. They are those
    for the Cortex-M4, unless `among` gives others.
    """
    everything = among or implementations()
    schemes = {impl.scheme.name for impl in everything}
    impls = {impl.name for impl in everything}
    pairs = {str(impl) for impl in everything}
    for name in names:
        if name not in schemes | impls | pairs:
            known = pairs if "/" in name else schemes | impls
            raise HarnessError(f"{unknown('scheme or implementation', name, known)}{reminder()}")

    def in_product(impl: Implementation) -> bool:
        return all(
            own in names or known.isdisjoint(names)
            for own, known in ((impl.scheme.name, schemes), (impl.name, impls))
        )

    only_pairs = bool(names) and pairs.issuperset(names)
    return [i for i in everything if str(i) in names or (in_product(i) and not only_pairs)]


def unknown(what: str, name: str, known: Iterable[str]) -> HarnessError:
    choices = sorted(known)
    containing = [choice for choice in choices if name.lower() in choice]
    nearest = get_close_matches(name.lower(), containing or choices, 1, 0 if containing else 0.5)
    hint = f" Did you mean {nearest[0]}?" if nearest else ""
    return HarnessError(f"no {what} is called {name!r}.{hint}\nChoose from: {', '.join(choices)}")
