"""How loud audio is, in decibels against full scale, for each of the voice detector's windows."""

from collections.abc import Sequence

import numpy as np

from calls.speech.codec import Samples, to_samples

WINDOW_S = 0.032
SILENCE_DB = -100.0
# Anything this far below a clip's peak is a gap between its words.
RANGE_DB = 20
GAP_WINDOWS = 5


def windows_of(pcm16: bytes, rate: int) -> Samples:
    samples, size = to_samples(pcm16), round(WINDOW_S * rate)
    return np.pad(samples, (0, -len(samples) % size)).reshape(-1, size)


def levels_db(windows: Samples) -> Samples:
    power = np.square(windows).mean(axis=1) + 10 ** (SILENCE_DB / 10)
    return np.asarray(10 * np.log10(power), np.float32)


def of_voice(levels: Sequence[float]) -> float:
    """A voice's level is that of its loud syllables."""
    return sorted(levels)[len(levels) * 9 // 10]


def voice_level_db(pcm16: bytes, rate: int) -> float:
    levels = levels_db(windows_of(pcm16, rate))
    if not len(levels):
        return SILENCE_DB
    return of_voice(levels[levels > levels.max() - RANGE_DB].tolist())


def quietest_moment(pcm16: bytes, rate: int) -> int:
    """As an offset in bytes."""
    windows = windows_of(pcm16, rate)
    gap = np.convolve(levels_db(windows), np.ones(GAP_WINDOWS), "valid").argmin()
    return 2 * len(windows[0]) * (int(gap) + GAP_WINDOWS // 2)
