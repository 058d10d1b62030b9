# SPDX-License-Identifier: MIT
"""What test.py demands of an implementation, behind a firmware or on a machine."""

from collections.abc import Mapping

from harness.checks import kem
from harness.families import family_of
from harness.families.bench import Bench, Check
from harness.project import FatalError, HarnessError
from harness.project.manifest import Implementation

MISALIGNMENTS = (1, 0, 2, 3)


def usual_checks(impl: Implementation) -> dict[str, Check]:
    """In order: the later ones use the key pair that the earlier ones leave on the bench."""
    own = family_of(impl.scheme).checks(impl.scheme)
    answers = {kem.answers_title(impl.scheme): kem.known_answers}
    return {**answers, **(kem.CHECKS if impl.is_kem else {}), **own}


def run_checks(bench: Bench, checks: Mapping[str, Check]) -> list[str]:
    """Returns the names of the checks, or raises HarnessError at the first that fails."""
    for name, check in checks.items():
        bench.step = name
        try:
            check(bench)
        except FatalError:
            raise
        except HarnessError as error:
            raise HarnessError(f"{name}: {error}") from None
    return [*checks, "guard bytes"]  # which are looked at in every call
