"""Ori's dialogue and speech models behind stock Pipecat services, each at its defaults.

Nothing here is made slow. The models are loaded and warm before a call, and the socket is direct.
"""

import asyncio
import time
from collections.abc import Sequence
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from django.conf import settings
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.frames.frames import (
    Frame,
    InterruptionFrame,
    LLMContextFrame,
    TranscriptionFrame,
    TTSAudioRawFrame,
    TTSSpeakFrame,
    VADUserStoppedSpeakingFrame,
)
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from pipecat.serializers.twilio import TwilioFrameSerializer
from pipecat.services.piper.tts import PiperTTSService
from pipecat.services.whisper.stt import WhisperSTTService
from pipecat.transports.websocket.server import (
    SingleClientWebsocketServerParams,
    SingleClientWebsocketServerTransport,
)
from pipecat.workers.runner import WorkerRunner

from calls.benchmarks.harness.baseline_line import READY, STREAM_SID
from calls.benchmarks.harness.baseline_weights import ctranslate2_dir
from calls.benchmarks.harness.business import plumber
from calls.benchmarks.harness.carrier import PLUMBER
from calls.conversation.turns import warm_up
from calls.models import Call
from calls.speech.codec import PHONE_RATE
from calls.speech.voices import speak, voice_files
from calls.voice.call_records import CallRecords
from calls.voice.stopwatch import Stopwatch
from calls.voice.threads import with_database
from ori.dialogue.events import Connected, Event, Said
from tenants.models import Tenant
from tenants.scope import tenant_scope

WHISPER_RATE = 16000


class Dialogue(FrameProcessor):
    """Stands where the language model would. With no marks, every line counts as heard."""

    def __init__(self, tenant: Tenant) -> None:
        super().__init__()
        self._tenant = tenant
        self._stopwatch: Stopwatch | None = None
        self._turn_id: int | None = None
        self._silent_from = self._heard_from = self._heard_at = 0.0

    async def greet(self, _: object, socket: Any) -> None:
        def answer() -> CallRecords:
            call = Call.objects.create(
                tenant=self._tenant,
                channel=Call.Channel.PHONE,
                dialled_number=PLUMBER,
                **dict(parse_qsl(urlsplit(socket.request.path).query)),
            )
            return CallRecords(str(call.pk), resuming=False)

        self._call_records = await with_database(answer)
        await self._tell(self._call_records.opening)

    async def stop_talking(self, *_: object) -> None:
        await self.push_frame(InterruptionFrame())

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, LLMContextFrame):
            message: Any = frame.context.get_messages()[-1]
            if message["role"] == "user":
                stopwatch = Stopwatch(self._silent_from, (self._heard_from, self._heard_at))
                await self._tell(Said(message["content"]), stopwatch)
        else:
            await self.push_frame(frame, direction)

    async def time(self, _: object, frame: Frame) -> None:
        """Sees what the recogniser and the voice put out."""
        match frame:
            case VADUserStoppedSpeakingFrame():
                self._heard_from = time.monotonic()
                self._silent_from = self._heard_from - frame.stop_secs
            case TranscriptionFrame():
                self._heard_at = time.monotonic()
            case TTSAudioRawFrame() if self._stopwatch and self._turn_id:
                timed, self._stopwatch = self._stopwatch.stop(), None
                await with_database(self._call_records.note, self._turn_id, **timed)

    async def _tell(self, event: Event | Connected, stopwatch: Stopwatch | None = None) -> None:
        line = await with_database(self._call_records.tell, event)
        if stopwatch:
            stopwatch.replied()
        self._stopwatch, self._turn_id = stopwatch, line.turn_id
        if line.text:
            await self.push_frame(TTSSpeakFrame(line.text))


def serve(ports: Sequence[int]) -> None:
    """One pipeline on each port, which takes one call after another."""
    tenant = plumber()
    warm_up()
    with tenant_scope(tenant.pk):
        asyncio.run(_serve(tenant, ports))


async def _serve(tenant: Tenant, ports: Sequence[int]) -> None:
    runner = WorkerRunner(handle_sigterm=True)
    await runner.add_workers(*[await _pipeline(tenant, port) for port in ports])
    await runner.run()


async def _pipeline(tenant: Tenant, port: int) -> PipelineWorker:
    serializer = TwilioFrameSerializer(
        STREAM_SID, params=TwilioFrameSerializer.InputParams(auto_hang_up=False)
    )
    transport = SingleClientWebsocketServerTransport(
        SingleClientWebsocketServerParams(
            audio_in_enabled=True, audio_out_enabled=True, serializer=serializer
        ),
        host="127.0.0.1",
        port=port,
    )
    stt = WhisperSTTService(
        settings=WhisperSTTService.Settings(model=str(ctranslate2_dir(settings.ORI_WHISPER_MODEL)))
    )
    tts = PiperTTSService(
        settings=PiperTTSService.Settings(voice=tenant.voice),
        download_dir=voice_files(tenant.voice)[0].parent,
    )
    async for _ in stt.run_stt(speak("Hello, is anyone there?", sample_rate=WHISPER_RATE)):
        pass
    turns = LLMContextAggregatorPair(
        LLMContext(), user_params=LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer())
    )
    dialogue = Dialogue(tenant)
    transport.add_event_handler("on_websocket_ready", lambda _: print(READY, flush=True))
    transport.add_event_handler("on_client_connected", dialogue.greet)
    transport.add_event_handler("on_client_disconnected", dialogue.stop_talking)
    stt.add_event_handler("on_before_process_frame", dialogue.time)
    for service in (stt, tts):
        service.add_event_handler("on_after_push_frame", dialogue.time)
    stages = [transport.input(), stt, turns.user(), dialogue, tts, transport.output()]
    return PipelineWorker(
        Pipeline([*stages, turns.assistant()]),
        # Audio comes in at Pipecat's 16 kHz, which its Whisper service takes for granted.
        params=PipelineParams(audio_out_sample_rate=PHONE_RATE),
        idle_timeout_secs=None,
    )
