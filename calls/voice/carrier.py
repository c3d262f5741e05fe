"""Twilio's Media Streams. Pipecat's own serializer neither sends marks nor reads them."""

import json
from base64 import b64decode, b64encode
from contextlib import suppress
from typing import Any

from pipecat.audio.dtmf.types import KeypadEntry
from pipecat.frames.frames import (
    Frame,
    InputAudioRawFrame,
    InputDTMFFrame,
    InterruptionFrame,
    OutputAudioRawFrame,
    StartFrame,
)
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from calls.speech.codec import PHONE_RATE, mulaw_decode, mulaw_encode
from calls.voice.frames import MarkFrame, MarkReturnedFrame
from calls.voice.lost_audio import Patcher
from calls.voice.wire import Wire

KEYS = {key.value: key for key in KeypadEntry}


class CarrierWire(Wire):
    rate = PHONE_RATE

    def __init__(self, socket: ServerConnection, start: dict[str, Any]) -> None:
        super().__init__()
        self.socket = socket
        self.head = [CarrierInput(self)]
        self.tail = [CarrierOutput(socket, start["streamSid"])]

    async def close(self) -> None:
        await self.socket.close()


class CarrierInput(FrameProcessor):
    """Audio, keys and marks enter the pipeline in the order they were sent."""

    def __init__(self, wire: CarrierWire) -> None:
        super().__init__(enable_direct_mode=True)
        self._wire = wire
        self._reading: Any = None
        self._patcher = Patcher()

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        await self.push_frame(frame, direction)
        if isinstance(frame, StartFrame):
            self._reading = self.create_task(self._read())
            self._wire.connected.set()

    async def cleanup(self) -> None:
        await super().cleanup()  # type: ignore[no-untyped-call]
        if self._reading:
            await self.cancel_task(self._reading)

    async def _read(self) -> None:
        try:
            with suppress(ConnectionClosed):
                while not self._wire.hung_up:
                    await self._receive(json.loads(await self._wire.socket.recv()))
        finally:
            self._wire.gone.set()

    async def _receive(self, message: object) -> None:
        match message:
            case {"event": "media", "media": {"payload": str(payload)} as media}:
                audio = mulaw_decode(b64decode(payload))
                audio = self._patcher.patched(audio, media.get("timestamp"))
                await self.push_frame(InputAudioRawFrame(audio, PHONE_RATE, 1))
            case {"event": "mark", "mark": {"name": str(mark)}}:
                await self.push_frame(MarkReturnedFrame(mark))
            case {"event": "dtmf", "dtmf": {"digit": str(digit)}} if digit in KEYS:
                await self.push_frame(InputDTMFFrame(KEYS[digit]))
            case {"event": "stop"}:
                self._wire.hung_up = True


class CarrierOutput(FrameProcessor):
    """Sends audio as soon as it exists. Twilio buffers it, so a busy worker does not stutter."""

    def __init__(self, socket: ServerConnection, stream_sid: str) -> None:
        super().__init__(enable_direct_mode=True)
        self._socket, self._stream_sid = socket, stream_sid

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        match frame:
            case InputAudioRawFrame():
                pass
            case OutputAudioRawFrame():
                payload = b64encode(mulaw_encode(frame.audio)).decode()
                await self._send("media", media={"payload": payload})
            case MarkFrame():
                await self._send("mark", mark={"name": frame.mark})
            case InterruptionFrame():
                await self._send("clear")
            case _:
                await self.push_frame(frame, direction)

    async def _send(self, event: str, **body: dict[str, str]) -> None:
        with suppress(ConnectionClosed):
            message = {"event": event, "streamSid": self._stream_sid, **body}
            await self._socket.send(json.dumps(message))
