import pytest

from calls.simulation.phone import quiet, spoken
from calls.speech.codec import mulaw_decode


@pytest.fixture(scope="session")
def phoned():
    return lambda text: mulaw_decode(quiet(0.25) + spoken(text) + quiet(0.25))
