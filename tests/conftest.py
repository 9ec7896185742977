import os

from hypothesis import HealthCheck, settings

os.environ["LANGUAGE"] = "en"  # the commands follow the system, and the tests must not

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
