"""The processor in the middle of the pipeline: it keeps the floor informed and makes its moves."""

import asyncio
import logging
import time
from dataclasses import replace

from pipecat.frames.frames import (
    Frame,
    InputAudioRawFrame,
    InputDTMFFrame,
    InterruptionFrame,
    TTSSpeakFrame,
    VADUserStartedSpeakingFrame,
    VADUserStoppedSpeakingFrame,
)
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor

from calls.speech.listeners import WordsFrame, WordsLostFrame
from calls.voice.call_records import CallRecords
from calls.voice.echo import Canceller
from calls.voice.frames import LineAudibleFrame, LineFrame, MarkReturnedFrame
from calls.voice.hearing import Heard, Hearing
from calls.voice.stopwatch import Stopwatch
from calls.voice.threads import with_database
from calls.voice.turn_taking import Cut, Finish, Floor, Line, Play, Progress, Tell
from ori.dialogue.events import Connected, Event, Said, Silence
from ori.dialogue.outcomes import Next

logger = logging.getLogger(__name__)

REPLY_DEADLINE_S = 30


class TurnProcessor(FrameProcessor):
    """Frames only update the floor. `attend` does the waiting, so no barge-in can cancel it."""

    def __init__(self, call_records: CallRecords, hearing: Hearing, canceller: Canceller) -> None:
        super().__init__(enable_direct_mode=True)
        self.floor = Floor(call_records.language.is_backchannel)
        self.hosted_voice = call_records.hosted_tts is not None
        self._call_records, self._hearing, self._canceller = call_records, hearing, canceller
        self._changed = asyncio.Event()
        self._voiced = False
        self._leaving = False
        self._recognising: asyncio.Task[Heard] | None = None
        self._heard = Heard("", 0.0, (0.0, 0.0), 0.0)
        self._notes: list[asyncio.Task[None]] = []
        self._stopwatch: Stopwatch | None = None

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        match frame:
            case InputAudioRawFrame():
                self._hearing.record(frame.audio)
                self._listen(frame.num_frames / frame.sample_rate)
            case VADUserStartedSpeakingFrame() | VADUserStoppedSpeakingFrame():
                self._voiced = isinstance(frame, VADUserStartedSpeakingFrame)
                self._listen(0)
            case WordsFrame() | WordsLostFrame():
                if self._hearing.hosted:
                    self._hearing.hosted.add(frame)
                return
            case InputDTMFFrame():
                self.floor.keyed(frame.button.value)
            case MarkReturnedFrame():
                self.floor.marked(frame.mark)
            case LineAudibleFrame():
                self._note_latency()
        self._changed.set()
        await self.push_frame(frame, direction)

    async def attend(self) -> Next | None:
        """Hold the conversation. Returns how it ended, or None if it was told to leave."""
        try:
            await self._tell(self._call_records.opening)
            while not self._leaving:
                self._take_words()
                match self.floor.next_move():
                    case Play(line):
                        await self._play(line)
                    case Cut(line):
                        self._note(line, interrupted=True)
                        await self.push_frame(InterruptionFrame())
                    case Tell(event, since):
                        self._learn_voice(event)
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
            self._hearing.abandon_head_start()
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
            if utterance.text is None or utterance.overran:
                heard = await self._hearing.recognise(self.floor.now - utterance.began)
                utterance.text = heard.text
            if said := self.floor.last_words():
                await self._tell(said)

    def _listen(self, seconds: float) -> None:
        if self._leaving:
            return
        self._hearing.room.ori_is_talking = self.floor.line.progress is Progress.PLAYING
        self.floor.line_echoes = self._canceller.delay is not None
        before = self.floor.utterance
        was_speaking = before is not None and before.speaking
        paused = self.floor.listen(seconds, voiced=self._voiced, stirring=self._hearing.is_stirring)
        utterance = self.floor.utterance
        if utterance is not before:
            self._hearing.begin_utterance()
        if utterance and (hosted := self._hearing.hosted):
            hosted.spoke_until = self.floor.now if utterance.speaking else utterance.pauses[-1]
        if utterance and paused:
            self._recognising = self._hearing.recognise(self.floor.now - utterance.began)
            self._recognising.add_done_callback(lambda _: self._changed.set())
        elif utterance and utterance.speaking and was_speaking:
            self._hearing.anticipate(self.floor.now - utterance.began)
        elif utterance and utterance.speaking:
            self._stop_recognising()

    def _take_words(self) -> None:
        if self._recognising and self._recognising.done():
            heard, self._recognising = self._recognising.result(), None
            self.floor.recognised(heard.text, patience_s=heard.patience_s)
            self._heard = heard
        said = self.floor.utterance
        if said and said.text and self._hearing.room.was_chatter(self._heard.level_db):
            self.floor.recognised("", patience_s=0.0)

    def _learn_voice(self, event: Event) -> None:
        if isinstance(event, Said) and event.heard_to_end:
            self._hearing.room.caller_answered(self._heard.level_db)
        elif isinstance(event, Silence):
            self._hearing.room.caller_went_unheard()

    def _stop_recognising(self) -> None:
        if self._recognising:
            self._recognising.cancel()
            self._recognising = None

    async def _tell(self, event: Event | Connected, since: float | None = None) -> None:
        self._stopwatch = None
        if isinstance(event, Said) and event.text == self._heard.text:
            event = replace(event, confidence=self._heard.confidence)
        if since is not None:
            silent_from = time.monotonic() - (self.floor.now - since)
            self._stopwatch = Stopwatch(silent_from, self._heard.recognising)
        async with asyncio.timeout(REPLY_DEADLINE_S):
            self.floor.reply(await with_database(self._call_records.tell, event))
        if self._stopwatch:
            self._stopwatch.replied()
        self._hearing.asking = self._call_records.asking

    async def _play(self, line: Line) -> None:
        if self.hosted_voice:
            await self.push_frame(TTSSpeakFrame(line.text, append_to_context=False))
        likely_next = () if self.hosted_voice else self._call_records.likely_next
        await self.push_frame(LineFrame(line.text, line.mark, likely_next))

    def _note_latency(self) -> None:
        if self._stopwatch:
            self._note(self.floor.line, **self._stopwatch.stop())
            self._stopwatch = None

    def _note(self, line: Line, **facts: object) -> None:
        if line.turn_id:
            noting = with_database(self._call_records.note, line.turn_id, **facts)
            self._notes.append(asyncio.create_task(noting))
