"""One call's pipeline, from its first frame to handing the call on or ending it."""

import asyncio
import itertools
import logging
from contextlib import suppress
from datetime import timedelta

from django.db import Error as DatabaseError
from django.utils import timezone
from pipecat.frames.frames import ErrorFrame, InputAudioRawFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.audio.vad_processor import VADProcessor
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.workers.runner import WorkerRunner
from redis import RedisError

from calls.voice import slots
from calls.voice.call_records import CallRecords
from calls.voice.detectors import voice_detector
from calls.voice.echo import Canceller, EchoReference, EchoRemover
from calls.voice.frames import Wire
from calls.voice.hearing import Hearing, HostedWords
from calls.voice.processor import TurnProcessor
from calls.voice.recording import Recorder
from calls.voice.speaking import OPENINGS, Voice, render_ahead
from calls.voice.threads import with_database
from ori.dialogue.events import TakenOver, TimeUp
from ori.dialogue.outcomes import Next

logger = logging.getLogger(__name__)

CONNECT_DEADLINE_S = 30
TICK_S = 1
TICKS_A_RENEWAL = 5
# Time to say goodbye once the call has reached its limit.
OVERTIME_S = 60


class Session:
    def __init__(self, call_records: CallRecords, wire: Wire, *, in_real_time: bool = True) -> None:
        """A line that waits for Ori has no gaps to fill, and gains nothing from a head start."""
        self._call_records, self._wire, self._in_real_time = call_records, wire, in_real_time
        tenant = call_records.tenant
        detector, canceller = voice_detector(), Canceller(wire.rate)
        self._hearing = Hearing(
            wire.rate,
            detector,
            hints=call_records.hints,
            hosted=HostedWords(call_records.hosted_stt.own_patience_s)
            if call_records.hosted_stt
            else None,
            language=call_records.language,
            room=detector.room,
            starts_early=in_real_time,
        )
        self._processor = TurnProcessor(call_records, self._hearing, canceller)
        self.floor = self._processor.floor
        self._recorder = Recorder(wire.rate) if tenant.record_calls else None
        self._overran = False
        stages = [
            *wire.head,
            EchoRemover(canceller),
            VADProcessor(vad_analyzer=detector, audio_idle_timeout=0, enable_direct_mode=True),
            call_records.hosted_stt,
            self._processor,
            call_records.hosted_tts,
            Voice(call_records.voice, wire.rate),
            EchoReference(canceller),
            self._recorder,
            *wire.tail,
        ]
        self._pipeline = PipelineWorker(
            Pipeline([stage for stage in stages if stage]),
            params=PipelineParams(audio_in_sample_rate=wire.rate, audio_out_sample_rate=wire.rate),
            enable_rtvi=False,
            enable_turn_tracking=False,
            idle_timeout_secs=None,
        )
        for stage in filter(None, stages):
            stage.add_event_handler("on_error", self._on_error)

    def leave(self) -> None:
        self._processor.leave()

    async def run(self) -> None:
        """However it ends, the outcome is stored before the wire closes and Twilio asks for it."""
        runner = WorkerRunner(handle_sigint=False)
        await runner.add_workers(self._pipeline)
        running = asyncio.create_task(runner.run())
        running.add_done_callback(lambda _: self.leave())
        outcome = None
        try:
            outcome = await self._converse()
        finally:
            try:
                await with_database(self._call_records.finish, outcome)
            finally:
                await self._wire.close()
                await runner.cancel()
                await running
                if self._recorder:
                    await with_database(self._recorder.save, self._call_records.call)

    async def _converse(self) -> Next | None:
        await asyncio.wait_for(self._wire.connected.wait(), CONNECT_DEADLINE_S)
        if not (self._call_records.hosted_tts or self._call_records.call.is_freight):
            render_ahead(OPENINGS, self._call_records.voice, self._wire.rate)
        watchers = [
            asyncio.create_task(watch())
            for watch in (self._wire.gone.wait, self._fill_gaps, self._limit_length, self._hold_on)
        ]
        for watcher in watchers:
            watcher.add_done_callback(lambda _: self.leave())
        try:
            outcome = await self._processor.attend()
        finally:
            for watcher in watchers:
                watcher.cancel()
        # A stream that broke may have cut off a "but", so only words that had ended are kept.
        words = self.floor.utterance
        if self._wire.hung_up or (self._wire.gone.is_set() and words and not words.speaking):
            await self._keep_last_words()
        return Next.HANG_UP if self._wire.hung_up or self._overran else outcome

    async def _keep_last_words(self) -> None:
        if listener := self._hearing.hosted and self._call_records.hosted_stt:
            # It gives up the last words only once it has heard a silence after them.
            await self._feed_silence(TICK_S + listener.own_patience_s)
        try:
            await self._processor.keep_last_words()
        except Exception:
            logger.exception("Lost the last words of call %s", self._call_records.call.pk)

    async def _fill_gaps(self) -> None:
        """Some lines send nothing during silence, and audio is the floor's only clock."""
        floor = self.floor
        heard_until, empty_ticks = 0.0, 0
        while True:
            await asyncio.sleep(TICK_S)
            empty_ticks = empty_ticks + 1 if floor.now <= heard_until else 0
            heard_until = floor.now
            # A shorter gap is more likely a busy machine, with the audio close behind.
            if empty_ticks >= 3 and self._in_real_time:
                await self._feed_silence(TICK_S)
                heard_until += TICK_S

    async def _feed_silence(self, seconds: float) -> None:
        rate = self._wire.rate
        await self._pipeline.queue_frame(
            InputAudioRawFrame(bytes(2 * round(seconds * rate)), rate, 1)
        )

    async def _limit_length(self) -> None:
        longest = timedelta(minutes=self._call_records.tenant.max_call_minutes)
        await asyncio.sleep(
            (self._call_records.call.started_at + longest - timezone.now()).total_seconds()
        )
        self.floor.order(TimeUp())
        await asyncio.sleep(OVERTIME_S)
        self._overran = True

    async def _hold_on(self) -> None:
        """Returns once the call is no longer this worker's."""
        for tick in itertools.count():
            # A call can ride out a restart of Redis or PostgreSQL.
            with suppress(RedisError):
                if number := await asyncio.to_thread(
                    slots.asked_to_hand_over, self._call_records.call.pk
                ):
                    self._call_records.taken_over_by = number
                    self.floor.order(TakenOver())
            with suppress(DatabaseError):
                if not (
                    tick % TICKS_A_RENEWAL or await with_database(self._call_records.is_still_ours)
                ):
                    return
            await asyncio.sleep(TICK_S)

    async def _on_error(self, stage: FrameProcessor, error: ErrorFrame) -> None:
        """The local models stand in for a hosted one. Any other failure hands the caller on."""
        logger.error("Call %s: %s failed: %s", self._call_records.call.pk, stage, error.error)
        if stage is self._call_records.hosted_stt:
            # While it reconnects, Whisper hears whatever it misses.
            if not stage.is_usable:
                self._hearing.hosted = None
        elif stage is not self._call_records.hosted_tts:
            self.leave()
        elif self._processor.hosted_voice:
            self._processor.hosted_voice = False
            self.floor.garbled()
