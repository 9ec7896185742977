import os

import pytest
from hypothesis import HealthCheck, settings

from escuadra_io.edge.child import cores

os.environ["LANGUAGE"] = "en"  # the commands follow the system, and the tests must not
# Each new process would otherwise start a pool of threads that spin and are never used.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=5000)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """One more than the cores, as many tests wait for a limit or for another process."""
    return cores() + 1
