import compileall
import gc
import signal

from helpers import ROOT
from hypothesis import HealthCheck, settings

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
