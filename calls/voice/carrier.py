"""Twilio's Media Streams. Pipecat's own serializer neither sends marks nor reads them."""

import json
from base64 import b64decode, b64encode
from contextlib import suppress
from typing import Any

import numpy as np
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

from calls.speech.codec import PHONE_RATE, mulaw_decode, mulaw_encode, to_pcm16, to_samples
from calls.voice.frames import MarkFrame, MarkReturnedFrame, Wire

# A longer gap is a line that sends nothing during silence.
LONGEST_LOSS_MS = 200
HALF_LIFE_S = 0.02
BYTES_A_MS = 2 * PHONE_RATE // 1000


class Patcher:
    """Audio is the call's clock, so a lost frame would put the echo canceller out of step."""

    def __init__(self) -> None:
        self._last = b""
        self._due_ms = 0

    def patched(self, pcm16: bytes, timestamp: object) -> bytes:
        """A frame, after the one before it has faded out over any gap between them."""
        if not (isinstance(timestamp, str) and timestamp.isdecimal() and len(timestamp) < 12):
            return pcm16
        lost_ms, last = int(timestamp) - self._due_ms, self._last
        self._last, self._due_ms = pcm16, int(timestamp) + len(pcm16) // BYTES_A_MS
        # Timestamps that are merely uneven are less than a frame out.
        if not (last and len(last) // BYTES_A_MS <= lost_ms <= LONGEST_LOSS_MS):
            return pcm16
        patch = np.resize(to_samples(last), lost_ms * BYTES_A_MS // 2)
        fade = 0.5 ** (np.arange(len(patch)) / PHONE_RATE / HALF_LIFE_S)
        return to_pcm16(patch * fade) + pcm16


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
