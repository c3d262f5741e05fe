"""Synthetic sounds with no words in them, as pcm16 at the phone's rate."""

import numpy as np

from calls.speech.codec import PHONE_RATE, through_phone_line, to_pcm16


def _times(seconds):
    return np.arange(int(seconds * PHONE_RATE)) / PHONE_RATE


def _through_a_throat(source, rng):
    hertz = np.fft.rfftfreq(len(source), 1 / PHONE_RATE)
    formants = rng.uniform([350, 1100, 2200], [850, 1900, 3000])
    gain = sum(1 / (1 + ((hertz - each) / 110) ** 2) for each in formants)
    return np.fft.irfft(np.fft.rfft(source) * gain, len(source))


def cough(rng):
    """Bursts of breath, each ending in a little voice."""
    bursts = []
    for _ in range(rng.integers(1, 4)):
        t = _times(rng.uniform(0.2, 0.4))
        breath = rng.normal(size=len(t)) * np.exp(-t * rng.uniform(8, 20))
        voice = (t * rng.uniform(110, 260) * (1 - t / 2) % 1 - 0.5) * np.hanning(len(t))
        bursts.append(_through_a_throat(breath + rng.uniform(0, 3) * voice, rng))
    return np.concatenate(bursts)


def hiss(rng):
    return rng.normal(size=len(_times(1.5)))


def beep(rng):
    return sum(np.sin(2 * np.pi * each * _times(0.6)) for each in rng.uniform(400, 1500, 2))


def knock(rng):
    t = _times(0.15)
    return np.tile(np.sin(2 * np.pi * rng.uniform(120, 400) * t) * np.exp(-40 * t), 3)


def on_the_line(noise, seed):
    rng = np.random.default_rng(seed)
    sound = noise(rng)
    sound = np.pad(sound / np.abs(sound).max() * rng.uniform(0.1, 0.9), PHONE_RATE // 3)
    return through_phone_line(to_pcm16(sound + rng.normal(0, 0.002, len(sound))), PHONE_RATE)
