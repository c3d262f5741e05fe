"""Every test run has a PostgreSQL and a Redis of its own, in ORI_TEST_HOME."""

import signal
from pathlib import Path

import hypothesis
import pytest
from django.core.cache import cache
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants

from ori.ops.embedded import stores

pytest_plugins = ["tests.stack"]

# Tests in these folders start neither PostgreSQL nor Redis.
PURE = [
    Path(__file__).parent / "tests" / folder
    for folder in (
        *("ori/booking", "ori/dialogue", "ori/language", "calls/negotiation"),
        *("knowledge/reading", "referee/claims", "referee/drafts"),
    )
]

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")
# Hypothesis also draws the literals of whichever project modules are imported so far. A seeded
# test would then change with every edit, and with the tests that ran before it.
pytest.MonkeyPatch().setattr(providers, "_get_local_constants", Constants)

# A run ended by `timeout` or by CI tidies up as it does on Ctrl-C.
signal.signal(signal.SIGTERM, signal.default_int_handler)


@pytest.fixture(scope="session")
def running_stores():
    try:
        stores.start()
        yield
    finally:
        stores.stop()


@pytest.fixture(scope="session")
def django_db_modify_db_settings(running_stores):
    """pytest-django asks for this just before it creates the test database."""


@pytest.fixture(autouse=True)
def empty_redis(request):
    if not any(map(request.path.is_relative_to, PURE)):
        request.getfixturevalue("running_stores")
        cache.clear()
