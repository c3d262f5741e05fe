"""From the caller's audio to their words."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress

from pipecat.frames.frames import InterimTranscriptionFrame, TranscriptionFrame

from calls.voice.detectors import sounds_finished
from calls.voice.languages import ENGLISH, Language
from calls.voice.threads import RECOGNITION, TURN_DETECTION, on

logger = logging.getLogger(__name__)

TAPE_S = 60
HOSTED_DEADLINE_S = 3
HOSTED_SETTLE_S = 0.5
DEADLINE_S = 30


class HostedWords:
    """A provider's transcript of one utterance, which arrives in pieces."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._up_to_date = False
        self._finalized = asyncio.Event()

    def caller_resumed(self) -> None:
        self._up_to_date = False

    def caller_paused(self) -> None:
        self._finalized.clear()

    def add(self, frame: TranscriptionFrame | InterimTranscriptionFrame) -> None:
        self._up_to_date = isinstance(frame, TranscriptionFrame)
        if isinstance(frame, TranscriptionFrame):
            self._pieces.append(frame.text)
            if frame.finalized:
                self._finalized.set()

    async def complete(self) -> str:
        """Not every provider flags its last piece, so one that nothing follows counts too."""
        while not self._finalized.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._finalized.wait(), HOSTED_SETTLE_S)
            if self._up_to_date:
                break
        return " ".join(self._pieces)


class Hearing:
    """Whisper reads the whole utterance at each pause, as fragments read badly on their own."""

    def __init__(
        self,
        rate: int,
        *,
        region: str,
        vocabulary: Mapping[str, Sequence[str]],
        hosted: bool,
        language: Language = ENGLISH,
    ) -> None:
        self._language = language
        self.hosted = hosted
        self.asking = ""
        self._rate, self._region, self._vocabulary = rate, region, vocabulary
        self._tape = bytearray()
        self.hosted_words = HostedWords()

    def record(self, pcm16: bytes) -> None:
        self._tape += pcm16
        del self._tape[: -2 * TAPE_S * self._rate]

    def latest(self, seconds: float) -> bytes:
        return bytes(self._tape[-2 * round(seconds * self._rate) :])

    async def recognise(self, pcm16: bytes) -> tuple[str, float]:
        """The words, and how long to wait for more."""
        async with asyncio.timeout(DEADLINE_S):
            text, finished = await asyncio.gather(
                self._words(pcm16), on(TURN_DETECTION, sounds_finished, pcm16, self._rate)
            )
        return text, self._language.patience_s(
            text, asking=self.asking, region=self._region, sounds_finished=finished
        )

    async def _words(self, pcm16: bytes) -> str:
        if self.hosted:
            with suppress(TimeoutError):
                return await asyncio.wait_for(self.hosted_words.complete(), HOSTED_DEADLINE_S)
        text = await on(
            RECOGNITION,
            self._language.transcribe,
            pcm16,
            self._rate,
            asking=self.asking,
            vocabulary=self._vocabulary.get(self.asking, ()),
        )
        if text and self.hosted:
            # Its words could still arrive, and be taken for the answer to the next question.
            logger.warning("Hosted recognition fell behind, so Whisper takes the rest of the call.")
            self.hosted = False
        return text
