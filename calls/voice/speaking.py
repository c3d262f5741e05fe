"""From Ori's lines to audio."""

import asyncio
import time
from collections.abc import Iterable
from functools import partial
from itertools import chain

from pipecat.frames.frames import Frame, InterruptionFrame, TTSAudioRawFrame, TTSStoppedFrame
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor

from calls.speech.voices import SENTENCE_GAP_S, phrases, rendered, sentences, speak
from calls.voice.frames import LineAudibleFrame, LineFrame, MarkFrame
from calls.voice.queues import BACKGROUND, SYNTHESIS
from ori.dialogue import lines

DEADLINE_S = 20

# What replies most often open with. Whatever follows is made while the opening plays.
OPENINGS = [
    "Thanks,",
    lines.CAN_HELP,
    lines.NOT_CAUGHT,
    lines.CORRECTED,
    lines.NOT_A_NUMBER,
    lines.GOODBYE,
    *(question.worded(0) for question in lines.QUESTIONS.values()),
]


def render_ahead(texts: Iterable[str], voice: str, rate: int) -> None:
    """Have these ready, using time that no call wants."""
    whole = [each for text in texts if "{" not in text for each in sentences(text)]
    for phrase in chain.from_iterable(map(phrases, whole)):
        if rendered(phrase, voice=voice, sample_rate=rate) is None:
            SYNTHESIS.submit(partial(speak, phrase, voice=voice, sample_rate=rate), due=BACKGROUND)


class Voice(FrameProcessor):
    """Says with Piper any line that no hosted voice has said, and puts a mark after every line."""

    def __init__(self, voice: str, rate: int) -> None:
        super().__init__()
        self._voice, self._rate = voice, rate
        self._audible = False

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        match frame:
            case LineFrame():
                if not self._audible:
                    await self._say(frame.text)
                self._audible = False
                await self.push_frame(MarkFrame(frame.mark))
                render_ahead(frame.likely_next, self._voice, self._rate)
            case TTSAudioRawFrame():
                await self._play(frame)
            case InterruptionFrame():
                self._audible = False
                await self.push_frame(frame, direction)
            case _:
                await self.push_frame(frame, direction)

    async def _say(self, text: str) -> None:
        """Each phrase plays while the next is made, which is due when this one runs out."""
        gap, due = b"", time.monotonic()
        for sentence in sentences(text):
            for phrase in phrases(sentence):
                audio, gap = gap + await self._render(phrase, due), b""
                await self._play(TTSAudioRawFrame(audio, self._rate, 1))
                due = max(due, time.monotonic()) + len(audio) / 2 / self._rate
            gap = bytes(2 * round(SENTENCE_GAP_S * self._rate))
        await self.push_frame(TTSStoppedFrame())

    async def _render(self, phrase: str, due: float) -> bytes:
        if audio := rendered(phrase, voice=self._voice, sample_rate=self._rate):
            return audio
        async with asyncio.timeout(DEADLINE_S):
            work = partial(speak, phrase, voice=self._voice, sample_rate=self._rate)
            return await SYNTHESIS.run(work, due=due)

    async def _play(self, frame: TTSAudioRawFrame) -> None:
        await self.push_frame(frame)
        if not self._audible:
            self._audible = True
            await self.push_frame(LineAudibleFrame(), FrameDirection.UPSTREAM)
