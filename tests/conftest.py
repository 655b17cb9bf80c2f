import gc

from hypothesis import HealthCheck, settings

gc.set_threshold(50_000)  # as the command line does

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
