"""From Ori's lines to audio."""

import asyncio
import time
from collections.abc import Iterable
from functools import partial
from itertools import chain

from pipecat.frames.frames import Frame, InterruptionFrame, TTSAudioRawFrame, TTSStoppedFrame
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor

from calls.speech.codec import Resampler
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
    """Says with Piper any line that no hosted voice has finished, and puts a mark after each."""

    def __init__(self, voice: str, rate: int) -> None:
        super().__init__()
        self._voice, self._rate = voice, rate
        self._audible = self._finished = False
        self._resampler: Resampler | None = None

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        match frame:
            case LineFrame():
                if not self._finished:
                    await self._say(frame.text)
                self._begin_line()
                await self.push_frame(MarkFrame(frame.mark))
                render_ahead(frame.likely_next, self._voice, self._rate)
            case TTSAudioRawFrame():
                self._resampler = self._resampler or Resampler(frame.sample_rate, self._rate)
                await self._play(self._resampler.feed(frame.audio))
            case TTSStoppedFrame():
                if resampler := self._resampler:
                    self._resampler, self._finished = None, True
                    await self._play(resampler.feed(b"", last=True))
                await self.push_frame(frame, direction)
            case InterruptionFrame():
                self._begin_line()
                await self.push_frame(frame, direction)
            case _:
                await self.push_frame(frame, direction)

    def _begin_line(self) -> None:
        self._audible = self._finished = False
        self._resampler = None

    async def _say(self, text: str) -> None:
        """Each phrase plays while the next is made, which is due when this one runs out."""
        gap, due = b"", time.monotonic()
        for sentence in sentences(text):
            for phrase in phrases(sentence):
                audio, gap = gap + await self._render(phrase, due), b""
                await self._play(audio)
                due = max(due, time.monotonic()) + len(audio) / 2 / self._rate
            gap = bytes(2 * round(SENTENCE_GAP_S * self._rate))
        await self.push_frame(TTSStoppedFrame())

    async def _render(self, phrase: str, due: float) -> bytes:
        if audio := rendered(phrase, voice=self._voice, sample_rate=self._rate):
            return audio
        async with asyncio.timeout(DEADLINE_S):
            work = partial(speak, phrase, voice=self._voice, sample_rate=self._rate)
            return await SYNTHESIS.run(work, due=due)

    async def _play(self, pcm16: bytes) -> None:
        if not pcm16:
            return
        await self.push_frame(TTSAudioRawFrame(pcm16, self._rate, 1))
        if not self._audible:
            self._audible = True
            await self.push_frame(LineAudibleFrame(), FrameDirection.UPSTREAM)
