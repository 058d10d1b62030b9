import pytest

from harness.manifest import implementations
from harness.targets import TARGETS


@pytest.fixture(scope="session")
def smallest():
    """The portable implementation that takes least time, built for sim and host."""
    impl = next(impl for impl in implementations() if str(impl) == "ntruhps2048509/ref")
    for name in ("sim", "host"):
        TARGETS[name].build([impl])
    return impl
