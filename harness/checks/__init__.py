"""What test.py demands of an implementation."""

from collections.abc import Callable, Mapping
from typing import Protocol, TypeVar

from harness.families.bench import Bench
from harness.project import FatalError, HarnessError
from harness.sim import SimError

Check = Callable[[Bench], object]


class _Stepped(Protocol):
    step: str


_AnyBench = TypeVar("_AnyBench", bound=_Stepped)


def run_checks(bench: _AnyBench, checks: Mapping[str, Callable[[_AnyBench], object]]) -> list[str]:
    """Returns the names of the checks, or raises HarnessError at the first that fails."""
    for name, check in checks.items():
        bench.step = name
        try:
            check(bench)
        except FatalError:
            raise
        except (HarnessError, SimError) as error:
            raise HarnessError(f"{name}: {error}") from None
    return [*checks, "guard bytes"]  # which are looked at in every call
