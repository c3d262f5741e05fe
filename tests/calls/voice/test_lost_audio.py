import numpy as np
import pytest

from calls.speech.codec import to_pcm16, to_samples
from calls.voice.carrier import Patcher

FRAME = to_pcm16(np.full(160, 0.5))


@pytest.fixture
def patcher():
    patcher = Patcher()
    assert patcher.patched(FRAME, "100") == FRAME
    return patcher


def test_lost_frames_fade_out_and_keep_their_time(patcher):
    samples = to_samples(patcher.patched(FRAME, "160"))
    assert len(samples) == 3 * 160
    assert samples[0] == samples[-1] == 0.5 > samples[160] > samples[319]


@pytest.mark.parametrize("timestamp", ["120", "127", "0", "9000", "9" * 20, "soon", None, []])
def test_no_other_timestamp_adds_audio(patcher, timestamp):
    assert patcher.patched(FRAME, timestamp) == FRAME
