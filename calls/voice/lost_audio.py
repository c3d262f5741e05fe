"""Stands in for the caller's audio that the network lost."""

import numpy as np

from calls.speech.codec import PHONE_RATE, to_pcm16, to_samples

# A longer gap is a line that sends nothing during silence.
LONGEST_LOSS_MS = 200
HALF_LIFE_S = 0.02
BYTES_A_MS = 2 * PHONE_RATE // 1000


class Patcher:
    """Audio is the call's clock, so a lost frame would put the echo canceller out of step."""

    def __init__(self) -> None:
        self._last = b""
        self._due_ms = 0

    def patched(self, pcm16: bytes, timestamp: object) -> bytes:
        """A frame, after the one before it has faded out over any gap between them."""
        if not (isinstance(timestamp, str) and timestamp.isdecimal() and len(timestamp) < 12):
            return pcm16
        lost_ms, last = int(timestamp) - self._due_ms, self._last
        self._last, self._due_ms = pcm16, int(timestamp) + len(pcm16) // BYTES_A_MS
        # Timestamps that are merely uneven are less than a frame out.
        if not (last and len(last) // BYTES_A_MS <= lost_ms <= LONGEST_LOSS_MS):
            return pcm16
        patch = np.resize(to_samples(last), lost_ms * BYTES_A_MS // 2)
        fade = 0.5 ** (np.arange(len(patch)) / PHONE_RATE / HALF_LIFE_S)
        return to_pcm16(patch * fade) + pcm16
