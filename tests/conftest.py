import pytest
from hypothesis import HealthCheck, settings

from harness.project import build
from harness.project.manifest import implementations
from harness.targets import TARGETS

QUICK_EXAMPLES = 4


def pytest_addoption(parser):
    parser.addoption(
        "--effort",
        type=int,
        default=1,
        help="try this many times more examples of each property; --hypothesis-seed gives others",
    )


def pytest_configure(config):
    settings.register_profile(
        "ntru-m4",
        max_examples=QUICK_EXAMPLES * config.getoption("effort"),
        derandomize=config.getoption("hypothesis_seed") is None,
        deadline=None,
        database=None,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("ntru-m4")


@pytest.fixture(scope="session")
def avr_tools():
    """A test that needs these is marked `thorough`, so that `make test` does not install them."""
    build.make("avr-packages")


@pytest.fixture(scope="session")
def smallest():
    """The portable implementation that takes least time, built for sim and host."""
    impl = next(impl for impl in implementations() if str(impl) == "ntruhps2048509/ref")
    for name in ("sim", "host"):
        TARGETS[name].build([impl])
    return impl
