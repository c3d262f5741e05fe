"""Remote speech for benchmarks: Deepgram's sockets on loopback, as slow as a real service."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from anyio.from_thread import start_blocking_portal

from calls.benchmarks.harness.deepgram import Deepgram
from calls.benchmarks.harness.people import Answer
from calls.speech.codec import mulaw_decode, to_samples

# Estimates, for a nearby region.
HEARING_DELAY_S, SPEAKING_DELAY_S = 0.25, 0.2
SECONDS_PER_CHARACTER = 0.06
FINGERPRINT, LAST_WORDS = 80, 3200  # samples


class Script:
    """Knows a rehearsed line by its last syllable, so that hearing it takes no CPU."""

    def __init__(self) -> None:
        self._lines: dict[bytes, str] = {}

    def learn(self, answer: Answer) -> None:
        for text, clip in zip(answer.pieces, answer.clips, strict=True):
            ending = mulaw_decode(clip[-LAST_WORDS:])
            loudest = int(np.abs(to_samples(ending))[:-FINGERPRINT].argmax())
            self._lines[ending[2 * loudest : 2 * (loudest + FINGERPRINT)]] = text

    def recognise(self, pcm16: bytes) -> str:
        last_seconds = pcm16[-8 * LAST_WORDS :]
        return next((text for sound, text in self._lines.items() if sound in last_seconds), "")


@contextmanager
def remote_speech(script: Script) -> Iterator[Deepgram]:
    deepgram = Deepgram(
        recognise=script.recognise,
        hearing_delay_s=HEARING_DELAY_S,
        speaking_delay_s=SPEAKING_DELAY_S,
        seconds_per_character=SECONDS_PER_CHARACTER,
    )
    with start_blocking_portal() as loop, loop.wrap_async_context_manager(deepgram.running()):
        yield deepgram


def addresses(deepgram: Deepgram) -> str:
    """For ORI_SPEECH_URLS."""
    return json.dumps(deepgram.addresses)
