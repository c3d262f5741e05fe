"""A hosted service's real client on a line to its stand-in, fed audio as fast as it will go."""

import asyncio
from contextlib import asynccontextmanager

import numpy as np
from pipecat.frames.frames import (
    InputAudioRawFrame,
    TTSAudioRawFrame,
    TTSSpeakFrame,
    VADUserStartedSpeakingFrame,
    VADUserStoppedSpeakingFrame,
)
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.workers.runner import WorkerRunner

from calls.speech.listeners import WordsFrame, WordsLostFrame
from calls.voice.frames import LineFrame, MarkFrame
from calls.voice.hearing import HostedWords
from calls.voice.turn_taking import PAUSE_S

RATE, FRAME_S, PATIENCE_S = 8000, 0.05, 60
# The voice detector reports speech once it has lasted this long.
ONSET_S = 0.1


async def eventually(condition):
    async with asyncio.timeout(PATIENCE_S):
        while not condition():
            await asyncio.sleep(0.005)


class Line(FrameProcessor):
    """Stands where the attendant does, or after the voice."""

    def __init__(self, rate):
        super().__init__(enable_direct_mode=True)
        self.rate, self.words = rate, HostedWords()
        self.sent_s = self.now = 0.0
        self.played, self.marks, self.errors, self.results = bytearray(), [], [], []

    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        match frame:
            case InputAudioRawFrame():
                self.now += frame.num_frames / self.rate
            case WordsFrame() | WordsLostFrame():
                self.results.append(frame)
                self.words.add(frame)
            case TTSAudioRawFrame():
                assert frame.sample_rate == self.rate
                self.played += frame.audio
            case MarkFrame():
                self.marks.append(len(self.played))
        await self.push_frame(frame, direction)

    async def feed(self, seconds, level=0):
        for _ in range(round(seconds / FRAME_S)):
            audio = np.full(round(FRAME_S * self.rate), level, "<i2").tobytes()
            await self.worker.queue_frame(InputAudioRawFrame(audio, self.rate, 1))
            self.sent_s += FRAME_S
        await eventually(lambda: self.now >= self.sent_s - 1e-6)

    async def speak(self, seconds=0.5, *, goes_on=False, meanwhile=None):
        """A stretch of sound and the pause after it, as the voice detector would report them."""
        await self.feed(ONSET_S, 4000)
        if not goes_on:
            self.words.begin_utterance(self.now)
        await self.worker.queue_frame(VADUserStartedSpeakingFrame())
        if meanwhile:
            await meanwhile()
        await self.feed(seconds - ONSET_S, 4000)
        self.words.spoke_until = self.now
        await self.feed(PAUSE_S)
        await self.worker.queue_frame(VADUserStoppedSpeakingFrame())

    async def heard(self, silence_s=0.5):
        await self.feed(silence_s)
        return await asyncio.wait_for(self.words.whole(), PATIENCE_S)

    async def say(self, text):
        """What was played before the line's mark."""
        before, marks = len(self.played), len(self.marks)
        speak = TTSSpeakFrame(text, append_to_context=False)
        await self.worker.queue_frames([speak, LineFrame(text, "mark")])
        await eventually(lambda: len(self.marks) > marks)
        return bytes(self.played[before : self.marks[-1]])


@asynccontextmanager
async def line_through(service, *later_stages, rate=RATE):
    line, started = Line(rate), asyncio.Event()
    line.service = service
    line.worker = PipelineWorker(
        Pipeline([service, *later_stages, line]),
        params=PipelineParams(audio_in_sample_rate=rate, audio_out_sample_rate=rate),
        enable_rtvi=False,
        enable_turn_tracking=False,
        idle_timeout_secs=None,
    )
    line.worker.add_event_handler("on_pipeline_started", lambda *_: started.set())
    service.add_event_handler("on_error", lambda _, error: line.errors.append(error.error))
    runner = WorkerRunner(handle_sigint=False)
    await runner.add_workers(line.worker)
    running = asyncio.create_task(runner.run())
    try:
        await asyncio.wait_for(started.wait(), PATIENCE_S)
        yield line
    finally:
        await runner.cancel()
        await running
