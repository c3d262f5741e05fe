"""From the caller's audio to their words."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

from pipecat.frames.frames import TranscriptionFrame

from calls.speech.recogniser import recogniser
from calls.voice.detectors import sounds_finished
from calls.voice.patience import patience_s
from calls.voice.threads import RECOGNITION, TURN_DETECTION, on

logger = logging.getLogger(__name__)

TAPE_S = 60
HOSTED_DEADLINE_S = 2
DEADLINE_S = 30


class Hearing:
    """Whisper reads the whole utterance at each pause, as fragments read badly on their own."""

    def __init__(self, rate: int, *, region: str, vocabulary: Sequence[str], hosted: bool) -> None:
        self.hosted = hosted
        self.asking = ""
        self._rate, self._region, self._vocabulary = rate, region, vocabulary
        self._tape = bytearray()
        self._hosted_words: list[str] = []
        self._hosted_caught_up = asyncio.Event()

    def record(self, pcm16: bytes) -> None:
        self._tape += pcm16
        del self._tape[: -2 * TAPE_S * self._rate]

    def latest(self, seconds: float) -> bytes:
        return bytes(self._tape[-2 * round(seconds * self._rate) :])

    def caller_spoke(self, *, afresh: bool) -> None:
        self._hosted_caught_up.clear()
        if afresh:
            self._hosted_words.clear()

    def hosted_heard(self, frame: TranscriptionFrame) -> None:
        self._hosted_words.append(frame.text)
        if frame.finalized:
            self._hosted_caught_up.set()

    async def recognise(self, pcm16: bytes) -> tuple[str, float]:
        """The words, and how long to wait for more."""
        async with asyncio.timeout(DEADLINE_S):
            text, finished = await asyncio.gather(
                self._words(pcm16), on(TURN_DETECTION, sounds_finished, pcm16, self._rate)
            )
        return text, patience_s(
            text, asking=self.asking, region=self._region, sounds_finished=finished
        )

    async def _words(self, pcm16: bytes) -> str:
        if self.hosted:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._hosted_caught_up.wait(), HOSTED_DEADLINE_S)
                return " ".join(self._hosted_words)
        text = await on(
            RECOGNITION,
            recogniser().transcribe,
            pcm16,
            self._rate,
            asking=self.asking,
            vocabulary=self._vocabulary,
        )
        if text and self.hosted:
            # Its words could still arrive, and be taken for the answer to the next question.
            logger.warning("Hosted recognition fell behind, so Whisper takes the rest of the call.")
            self.hosted = False
        return text
