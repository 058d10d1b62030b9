# SPDX-License-Identifier: MIT
import pytest
from hostile import Trials
from hypothesis import HealthCheck, settings
from library import Routine

from harness.families import is_sample
from harness.machines.aarch64 import Image
from harness.project import build
from harness.project.manifest import Scheme, all_implementations, implementations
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


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test that takes a set or an implementation is `thorough` for all but the sample sets."""
    for item in items:
        values = item.callspec.params.values() if hasattr(item, "callspec") else ()
        schemes = (getattr(value, "scheme", value) for value in values)
        if any(isinstance(each, Scheme) and not is_sample(each) for each in schemes):
            item.add_marker(pytest.mark.thorough)


@pytest.fixture
def trials(request, pytestconfig):
    seed = pytestconfig.getoption("hypothesis_seed")
    return Trials(f"{seed} {request.node.name}", pytestconfig.getoption("effort"))


@pytest.fixture(scope="session")
def on_aarch64():
    """Turns the name of a routine of NTTRU, or of what it shares, into one that runs on AArch64."""
    build.make("aarch64-packages")
    impls = [impl for impl in all_implementations() if impl.scheme.family == "nttru"]
    image = Image(sorted({path for impl in impls for path in TARGETS["aarch64"].built(impl)}), [])
    with image.started() as program:
        yield lambda symbol: Routine(symbol, kernels=program)


@pytest.fixture(scope="session")
def packaging_tools():
    """Clang, CMake and Git. A test that needs these is marked `thorough`."""
    build.make("packaging-packages")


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
