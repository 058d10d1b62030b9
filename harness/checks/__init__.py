"""What test.py demands of an implementation."""

from collections.abc import Callable

from harness import FatalError, HarnessError
from harness.checks import kem, ntru
from harness.checks.bench import Bench
from harness.manifest import Scheme

Check = Callable[[Bench], object]

# In order: the later ones use the key pair that the earlier ones leave on the bench.
_KEM_CHECKS: dict[str, Check] = {
    "known answers": kem.known_answers,
    "round trips": kem.round_trips,
    "RNG failure": kem.generator_failure,
}
_FAMILY_CHECKS: dict[str, dict[str, Check]] = {
    "ntru": {"rejection": ntru.rejection, "DPKE": ntru.dpke, "products": ntru.products},
}


def usual_checks(scheme: Scheme) -> dict[str, Check]:
    return _KEM_CHECKS | _FAMILY_CHECKS[scheme.family]


def run_checks(bench: Bench, checks: dict[str, Check]) -> list[str]:
    """Returns the names of the checks, or raises HarnessError at the first that fails."""
    for name, check in checks.items():
        bench.step = name
        try:
            check(bench)
        except FatalError:
            raise
        except HarnessError as error:
            raise HarnessError(f"{name}: {error}") from None
    return [*checks, "guard bytes"]  # which Device looks at in every call
