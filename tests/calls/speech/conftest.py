import pytest

from calls.speech.codec import mulaw_decode
from tests.standins.carrier import quiet, spoken


@pytest.fixture(scope="session")
def phoned():
    return lambda text: mulaw_decode(quiet(0.25) + spoken(text) + quiet(0.25))
