import numpy as np
import pytest

from calls.simulation.impairments import CALLER_RMS, ImpairedLine, Impairments
from calls.simulation.phone import FRAME, quiet
from calls.speech.codec import PHONE_RATE, mulaw_decode, mulaw_encode, to_pcm16, to_samples

HISS = mulaw_encode(to_pcm16(np.random.default_rng(0).normal(0, CALLER_RMS, 20 * PHONE_RATE)))


def carried(**impairments):
    """A silent caller's frames, while Ori hisses."""
    line = ImpairedLine(Impairments(**impairments))
    return [line.carry(quiet(0.02), HISS[at : at + FRAME]) for at in range(0, len(HISS), FRAME)]


@pytest.mark.parametrize("sound", ["echo_db", "television_db", "street_db"])
def test_a_sound_is_as_loud_as_asked(sound):
    samples = to_samples(mulaw_decode(b"".join(carried(**{sound: -15}))))
    assert 20 * np.log10(samples.std() / CALLER_RMS) == pytest.approx(-15, abs=1)


def test_an_echo_is_as_late_as_asked():
    samples = to_samples(mulaw_decode(b"".join(carried(echo_db=-15, echo_delay_ms=300))))
    assert np.flatnonzero(samples)[0] == pytest.approx(0.3 * PHONE_RATE, abs=2)


def test_frames_are_lost_as_often_as_asked():
    assert carried(loss=0.03).count(None) == pytest.approx(30, abs=10)
