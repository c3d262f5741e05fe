"""From Ori's lines to audio."""

import asyncio

from pipecat.frames.frames import Frame, InterruptionFrame, TTSAudioRawFrame, TTSStoppedFrame
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor

from calls.speech.voices import SENTENCE_GAP_S, sentences, speak
from calls.voice.frames import LineAudibleFrame, LineFrame, MarkFrame
from calls.voice.threads import SYNTHESIS, on

DEADLINE_S = 20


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
            case TTSAudioRawFrame():
                await self._play(frame)
            case InterruptionFrame():
                self._audible = False
                await self.push_frame(frame, direction)
            case _:
                await self.push_frame(frame, direction)

    async def _say(self, text: str) -> None:
        """Each sentence plays while the next is made."""
        gap = b""
        for sentence in sentences(text):
            async with asyncio.timeout(DEADLINE_S):
                audio = await on(
                    SYNTHESIS, speak, sentence, voice=self._voice, sample_rate=self._rate
                )
            await self._play(TTSAudioRawFrame(gap + audio, self._rate, 1))
            gap = bytes(2 * round(SENTENCE_GAP_S * self._rate))
        await self.push_frame(TTSStoppedFrame())

    async def _play(self, frame: TTSAudioRawFrame) -> None:
        await self.push_frame(frame)
        if not self._audible:
            self._audible = True
            await self.push_frame(LineAudibleFrame(), FrameDirection.UPSTREAM)
