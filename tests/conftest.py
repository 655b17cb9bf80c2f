import compileall
import gc
import signal
from math import ceil
from random import Random

import pytest
from helpers import ROOT
from hypothesis import HealthCheck, settings
from toolz import groupby

compileall.compile_dir(ROOT / "dicechess", quiet=2)  # hundreds of commands will start
gc.set_threshold(50_000)  # as the command line does
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would hand on "ignore"

settings.register_profile(
    "quick",
    max_examples=120,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "long", settings.get_profile("quick"), max_examples=5000, derandomize=False
)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--slice", action="store_true", help="Of each long sweep, a seeded slice.")


def pytest_collection_modifyitems(config, items):
    """A test that takes `sweep` makes its own slice. Of any other, one case in twelve is kept."""
    if config.getoption("--slice"):
        long = (each for each in items if each.get_closest_marker("long"))
        whole = (each for each in long if "sweep" not in each.fixturenames)
        for (_, name), cases in groupby(lambda each: (each.path, each.originalname), whole).items():
            for case in Random(name).sample(cases, len(cases) - ceil(len(cases) / 12)):
                items.remove(case)


@pytest.fixture
def sweep(request):
    """`sweep(count)` is how many boards to take: all, or with --slice a sixth."""
    is_cut = request.config.getoption("--slice") and request.node.get_closest_marker("long")
    return lambda count: ceil(count / 6) if is_cut else count
