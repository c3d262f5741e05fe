"""Audio as the phone network carries it. `pcm16` is always mono, little-endian, 16-bit."""

from functools import cache

import numpy as np
import soxr
from numpy.typing import NDArray

Samples = NDArray[np.float32]

PHONE_RATE = 8000

# G.711's constants, scaled to 16-bit samples.
_BIAS = 0x84
_CLIP = 32635


def to_samples(pcm16: bytes) -> Samples:
    return np.asarray(np.frombuffer(pcm16, "<i2") / 32768, np.float32)


def to_pcm16(samples: NDArray[np.floating]) -> bytes:
    return np.clip(np.rint(samples * 32768), -32768, 32767).astype("<i2").tobytes()


def resample(pcm16: bytes, from_rate: int, to_rate: int) -> bytes:
    """For whole clips: a stream cut into pieces would click at the joins."""
    if from_rate == to_rate:
        return pcm16
    return to_pcm16(soxr.resample(to_samples(pcm16), from_rate, to_rate))


class Resampler:
    """For a stream, whose pieces may even end in the middle of a sample."""

    def __init__(self, from_rate: int, to_rate: int) -> None:
        self._stream = None if from_rate == to_rate else soxr.ResampleStream(from_rate, to_rate, 1)
        self._odd_byte = b""

    def feed(self, pcm16: bytes, *, last: bool = False) -> bytes:
        pcm16 = self._odd_byte + pcm16
        whole = len(pcm16) // 2 * 2
        pcm16, self._odd_byte = pcm16[:whole], pcm16[whole:]
        if self._stream is None:
            return pcm16
        return to_pcm16(self._stream.resample_chunk(to_samples(pcm16), last=last))


def mulaw_encode(pcm16: bytes) -> bytes:
    samples = np.frombuffer(pcm16, "<i2").astype(np.int32)
    magnitude = np.minimum(np.abs(samples), _CLIP) + _BIAS
    segment = np.frexp(magnitude)[1] - 8
    step = (magnitude >> (segment + 3)) & 0x0F
    return bytes((~((samples < 0) << 7 | segment << 4 | step)).astype(np.uint8))


def mulaw_decode(mulaw: bytes) -> bytes:
    return bytes(_decoded()[np.frombuffer(mulaw, np.uint8)])


@cache
def _decoded() -> NDArray[np.int16]:
    codes = ~np.arange(256) & 0xFF
    magnitude = ((((codes & 0x0F) << 3) + _BIAS) << ((codes >> 4) & 7)) - _BIAS
    return np.asarray(np.where(codes & 0x80, -magnitude, magnitude), "<i2")


def through_phone_line(pcm16: bytes, sample_rate: int) -> bytes:
    """The same sound after 8 kHz mu-law, as pcm16 at PHONE_RATE."""
    return mulaw_decode(mulaw_encode(resample(pcm16, sample_rate, PHONE_RATE)))
