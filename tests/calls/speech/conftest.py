import pytest

from calls.speech.codec import PHONE_RATE, through_phone_line
from calls.speech.voices import speak


@pytest.fixture(scope="session")
def phoned():
    def phoned(text):
        pause = bytes(PHONE_RATE // 2)
        speech = speak(text, voice="en_US-john-medium", sample_rate=PHONE_RATE)
        return through_phone_line(pause + speech + pause, PHONE_RATE)

    return phoned
