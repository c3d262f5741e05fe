"""Pipecat's hosted recognisers, made to say how much of the call's audio their words cover.

Pipecat's own frames cannot tell "Yes." from the first half of "Yes. But not Tuesday.": they carry
no position, and the empty results and acknowledgements that would settle it are dropped.
"""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator
from dataclasses import dataclass
from typing import Any

from deepgram.listen.v1.types import ListenV1Results
from pipecat.frames.frames import (
    Frame,
    InputAudioRawFrame,
    SystemFrame,
    VADUserStoppedSpeakingFrame,
)
from pipecat.processors.frame_processor import FrameDirection
from pipecat.services.cartesia.stt import CartesiaSTTService
from pipecat.services.deepgram.flux.stt import DeepgramFluxSTTService
from pipecat.services.deepgram.stt import DeepgramSTTService
from pipecat.services.elevenlabs.stt import ElevenLabsRealtimeSTTService
from pipecat.services.sarvam.stt import SarvamRealtimeSTTService
from pipecat.services.stt_service import STTService, WebsocketSTTService
from websockets.protocol import State

# The greeting waits no longer than this for a service to pick up.
CONNECT_WAIT_S = 2
# A request still unanswered after this much more audio never will be.
OVERDUE_S = 5


@dataclass
class WordsFrame(SystemFrame):
    """Words that will not change, with their own spacing. Times are seconds of the call's audio."""

    text: str
    until: float
    is_all: bool  # No more will come for the audio before `until`.


@dataclass
class WordsLostFrame(SystemFrame):
    """Some of the audio before `until` may never be transcribed."""

    until: float


class Listener(STTService):
    # How long it may hold back a turn that it takes to be unfinished, if it judges that itself.
    own_patience_s = 0.0

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._now = 0.0
        self._socket: object = None
        self._socket_began = 0.0
        self._connecting: asyncio.Task[None] | None = None
        self.add_event_handler("on_error", self._lose_words)

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        if isinstance(frame, InputAudioRawFrame):
            # Pipecat reconnects without a word, and drops the audio meanwhile.
            socket = self._open_socket()
            if socket is None or socket is not self._socket:
                await self._begin_again()
                self._socket = socket
            self._now += frame.num_frames / frame.sample_rate
        await super().process_frame(frame, direction)

    def _open_socket(self) -> object:
        socket = getattr(self, "_websocket", None)
        return socket if socket and socket.state is State.OPEN else None

    async def _begin_again(self) -> None:
        self._socket_began = self._now
        await self._lose_words()

    async def _lose_words(self, *_: object) -> None:
        await self.push_frame(WordsLostFrame(self._now))

    async def _settle(self, text: str, seconds_into_socket: float) -> None:
        until = self._socket_began + seconds_into_socket
        await self.push_frame(WordsFrame(f" {text}", until, is_all=True))

    async def _connect(self) -> None:
        self._connecting = self.create_task(super()._connect())  # type: ignore[misc]
        await asyncio.wait([self._connecting], timeout=CONNECT_WAIT_S)

    async def _disconnect(self) -> None:
        if connecting := self._connecting:
            self._connecting = None
            await self.cancel_task(connecting)
        await super()._disconnect()  # type: ignore[misc]


class DeepgramListener(Listener, DeepgramSTTService):
    """Finalize is not always answered, but every final result says where it ends."""

    def _open_socket(self) -> object:
        return self._connection

    async def _on_message(self, message: object) -> None:
        if isinstance(message, ListenV1Results) and message.is_final:
            text = "".join(each.transcript for each in message.channel.alternatives[:1])
            await self._settle(text, message.start + message.duration)


class FluxListener(Listener, DeepgramFluxSTTService):
    """Flux gives a turn's words when it judges the turn to be over."""

    own_patience_s = 2.5
    # By when it has noticed that a turn has begun (estimated).
    NOTICES_S = 1.0

    async def _handle_turn_info(self, data: dict[str, Any]) -> None:
        if data["event"] == "EndOfTurn":
            await self._settle(data["transcript"], data["audio_window_end"])
        elif data["event"] == "Update" and not data["transcript"]:
            await self._settle("", data["audio_window_end"] - self.NOTICES_S)


class AskedListener(Listener, WebsocketSTTService):
    """Is asked for its words at each pause, and answers each request once, in order."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._asked = deque[float]()

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        if self._asked and self._now - self._asked[0] > OVERDUE_S:
            await self._lose_words()
        if isinstance(frame, VADUserStoppedSpeakingFrame) and self._socket:
            self._asked.append(self._now)
        await super().process_frame(frame, direction)

    async def _lose_words(self, *_: object) -> None:
        if self._asked and self._socket and self._socket is self._open_socket():
            # Its answers would be out of step from here on. Pipecat reopens a closed socket.
            self.create_task(self._websocket.close())  # type: ignore[union-attr]
        self._asked.clear()
        await super()._lose_words()

    async def _pass_on(self, text: str, *, ends_answer: bool) -> None:
        until = self._asked[0] if self._asked else self._now
        if is_all := ends_answer and bool(self._asked):
            self._asked.popleft()
        await self.push_frame(WordsFrame(text, until, is_all))


class CartesiaListener(AskedListener, CartesiaSTTService):
    async def _process_response(self, data: dict[str, Any]) -> None:
        match data:
            case {"type": "transcript", "is_final": True, "text": text}:
                # Ink-Whisper sends whole phrases. Later models send parts of words.
                settings: Any = self._settings
                in_phrases = settings.model.startswith("ink-whisper")
                await self._pass_on(f" {text}" if in_phrases else text, ends_answer=False)
            case {"type": "flush_done"}:
                await self._pass_on(" ", ends_answer=True)
            case {"type": "error"}:
                await self.push_error(data.get("message", "Unknown error"))


class ElevenLabsListener(AskedListener, ElevenLabsRealtimeSTTService):
    # With much more audio than this it commits unasked, which looks just like an answer.
    LONGEST_COMMIT_S = 30
    _committed_at = 0.0

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        if isinstance(frame, VADUserStoppedSpeakingFrame):
            if self._now - max(self._committed_at, self._socket_began) > self.LONGEST_COMMIT_S:
                await self._lose_words()
            self._committed_at = self._now
        await super().process_frame(frame, direction)

    async def _on_committed_transcript(self, data: dict[str, Any]) -> None:
        await self._pass_on(f" {data['text']}", ends_answer=True)

    async def _websocket_connect(self, uri: str, **options: Any) -> Any:
        """Pipecat puts a scheme before the operator's address even if that has one."""
        uri = uri.removeprefix("wss://") if "://" in self._base_url else uri
        return await super()._websocket_connect(uri, **options)


class SarvamListener(AskedListener, SarvamRealtimeSTTService):
    """Sarvam's older socket ends turns by itself, and never says that it has caught up."""

    LEAD_IN_S = 0.5
    _held = b""

    def __init__(self, **options: Any) -> None:
        super().__init__(endpointing="manual", **options)

    async def run_stt(self, audio: bytes) -> AsyncGenerator[Frame | None, None]:
        """Between turns the audio runs late, so that a turn begins before its first word does."""
        audio = self._held + audio
        hold = 0 if self._manual_turn_open else 2 * round(self.LEAD_IN_S * self.sample_rate)
        due = max(0, len(audio) - hold)
        self._held = audio[due:]
        async for frame in super().run_stt(audio[:due]):
            yield frame

    async def _handle_final_transcript(self, message: dict[str, Any]) -> None:
        await self._pass_on(f" {message.get('text') or ''}", ends_answer=True)
