"""The processor in the middle of the pipeline: it keeps the floor informed and makes its moves."""

import asyncio
import logging
import time

from pipecat.frames.frames import (
    Frame,
    InputAudioRawFrame,
    InputDTMFFrame,
    InterimTranscriptionFrame,
    InterruptionFrame,
    TranscriptionFrame,
    TTSSpeakFrame,
    VADUserStartedSpeakingFrame,
    VADUserStoppedSpeakingFrame,
)
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor

from calls.reception.events import Connected, Event
from calls.reception.outcomes import Next
from calls.voice.desk import Desk
from calls.voice.floor import Cut, Finish, Floor, Line, Play, Tell
from calls.voice.frames import LineAudibleFrame, LineFrame, MarkReturnedFrame
from calls.voice.hearing import Hearing, HostedWords
from calls.voice.threads import with_database

logger = logging.getLogger(__name__)

REPLY_DEADLINE_S = 30


class Attendant(FrameProcessor):
    """Frames only update the floor. `attend` does the waiting, so no barge-in can cancel it."""

    def __init__(self, desk: Desk, hearing: Hearing) -> None:
        super().__init__(enable_direct_mode=True)
        self.floor = Floor(desk.language.is_backchannel)
        self.hosted_voice = desk.hosted_tts is not None
        self._desk, self._hearing = desk, hearing
        self._changed = asyncio.Event()
        self._voiced = False
        self._leaving = False
        self._recognising: asyncio.Task[None] | None = None
        self._notes: list[asyncio.Task[None]] = []
        self._waiting_since: float | None = None

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        match frame:
            case InputAudioRawFrame():
                self._hearing.record(frame.audio)
                self._listen(frame.num_frames / frame.sample_rate)
            case VADUserStartedSpeakingFrame() | VADUserStoppedSpeakingFrame():
                self._voiced = isinstance(frame, VADUserStartedSpeakingFrame)
                self._listen(0)
            case TranscriptionFrame() | InterimTranscriptionFrame():
                self._hearing.hosted_words.add(frame)
            case InputDTMFFrame():
                self.floor.keyed(frame.button.value)
            case MarkReturnedFrame():
                self.floor.marked(frame.mark)
            case LineAudibleFrame():
                self._note_latency()
        self._changed.set()
        if not isinstance(frame, TranscriptionFrame | InterimTranscriptionFrame):
            await self.push_frame(frame, direction)

    async def attend(self) -> Next | None:
        """Hold the conversation. Returns how it ended, or None if it was told to leave."""
        try:
            await self._tell(self._desk.opening)
            while not self._leaving:
                if self._recognising and self._recognising.done():
                    self._recognising.result()
                match self.floor.next_move():
                    case Play(line):
                        await self._play(line)
                    case Cut(line):
                        self._note(line, interrupted=True)
                        await self.push_frame(InterruptionFrame())
                    case Tell(event, since):
                        await self._tell(event, since)
                    case Finish(outcome):
                        return outcome
                    case None:
                        self._changed.clear()
                        await self._changed.wait()
            return None
        finally:
            self._leaving = True
            self._stop_recognising()
            for failure in await asyncio.gather(*self._notes, return_exceptions=True):
                if failure:
                    logger.error("Could not update a turn: %r", failure)

    def leave(self) -> None:
        """Stop attending, once the dialogue has finished whatever it is doing."""
        self._leaving = True
        self._changed.set()

    async def keep_last_words(self) -> None:
        """People leave a message, or say "gas", and hang up in the same breath."""
        if utterance := self.floor.utterance:
            if utterance.text is None:
                clip = self._hearing.latest(self.floor.now - utterance.began)
                utterance.text, _ = await self._hearing.recognise(clip)
            if said := self.floor.last_words():
                await self._tell(said)

    def _listen(self, seconds: float) -> None:
        if self._leaving:
            return
        before = self.floor.utterance
        was_speaking = before is not None and before.speaking
        paused = self.floor.listen(seconds, voiced=self._voiced)
        utterance = self.floor.utterance
        if utterance is not before:
            self._hearing.hosted_words = HostedWords()
        if utterance and paused:
            self._hearing.hosted_words.caller_paused()
            clip = self._hearing.latest(self.floor.now - utterance.began)
            self._recognising = asyncio.create_task(self._recognise(clip))
        elif utterance and utterance.speaking and not was_speaking:
            self._stop_recognising()
            self._hearing.hosted_words.caller_resumed()

    async def _recognise(self, clip: bytes) -> None:
        try:
            text, patience_s = await self._hearing.recognise(clip)
            self.floor.recognised(text, patience_s=patience_s)
        finally:
            self._changed.set()

    def _stop_recognising(self) -> None:
        if self._recognising:
            self._recognising.cancel()
            self._recognising = None

    async def _tell(self, event: Event | Connected, since: float | None = None) -> None:
        self._waiting_since = None if since is None else time.monotonic() - (self.floor.now - since)
        async with asyncio.timeout(REPLY_DEADLINE_S):
            self.floor.reply(await with_database(self._desk.tell, event))
        self._hearing.asking = self._desk.asking

    async def _play(self, line: Line) -> None:
        if self.hosted_voice:
            await self.push_frame(TTSSpeakFrame(line.text, append_to_context=False))
        await self.push_frame(LineFrame(line.text, line.mark))

    def _note_latency(self) -> None:
        if self._waiting_since is not None:
            waited_s, self._waiting_since = time.monotonic() - self._waiting_since, None
            self._note(self.floor.line, latency_ms=round(1000 * waited_s))

    def _note(self, line: Line, **facts: int) -> None:
        if line.turn_id:
            noting = with_database(self._desk.note, line.turn_id, **facts)
            self._notes.append(asyncio.create_task(noting))
