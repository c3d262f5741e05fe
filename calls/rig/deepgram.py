"""Deepgram's streaming sockets, /v1/listen and /v1/speak, on loopback."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, Self
from urllib.parse import parse_qsl, urlsplit
from uuid import uuid4

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

LONGEST_TEXT = 2000


@dataclass
class Deepgram:
    api_key: str = "deepgram-key"
    # One is used up by each Finalize that follows some audio.
    transcripts: list[str] = field(default_factory=list)
    # Answer every handshake with this: 402 when out of credit, 429 over the concurrency limit.
    refuse_with: int | None = None
    # Close this many listening sockets with a server error at their first audio.
    drops: int = 0
    # With no transcripts left, this makes one from the audio since the last Finalize.
    recognise: Callable[[bytes], str] = lambda pcm16: ""
    # From Finalize to the transcript, and from Flush to the first audio.
    hearing_delay_s: float = 0
    speaking_delay_s: float = 0
    seconds_per_character: float = 0.01

    url: str = ""
    requests: list[tuple[str, dict[str, str]]] = field(default_factory=list)
    audio: bytearray = field(default_factory=bytearray)
    spoken: list[str] = field(default_factory=list)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Self]:
        async with serve(self._talk, "127.0.0.1", 0, process_request=self._admit) as server:
            self.url = f"ws://127.0.0.1:{next(iter(server.sockets)).getsockname()[1]}"
            yield self

    def _admit(self, socket: ServerConnection, request: Request) -> Response | None:
        path, query = _parts(request)
        self.requests.append((path, query))
        if request.headers.get("Authorization") != f"Token {self.api_key}":
            status = 401
        elif path not in ("/v1/listen", "/v1/speak"):
            status = 404
        elif "encoding" in query and not int(query.get("sample_rate", 0)):
            status = 400
        elif self.refuse_with:
            status = self.refuse_with
        else:
            return None
        reason = HTTPStatus(status)
        error = {"err_code": reason.name, "err_msg": reason.phrase, "request_id": str(uuid4())}
        return socket.respond(status, json.dumps(error))

    async def _talk(self, socket: ServerConnection) -> None:
        assert socket.request
        path, query = _parts(socket.request)
        talk = self._listen if path == "/v1/listen" else self._speak
        with suppress(ConnectionClosed):
            await talk(socket, int(query["sample_rate"]))

    async def _listen(self, socket: ServerConnection, rate: int) -> None:
        pending = bytearray()
        async for message in socket:
            if isinstance(message, bytes):
                if self.drops:
                    self.drops -= 1
                    return await socket.close(1011, "NET-0000")
                self.audio += message
                pending += message
            elif (kind := json.loads(message)["type"]) == "Finalize" and pending:
                scripted = self.transcripts
                text = scripted.pop(0) if scripted else self.recognise(bytes(pending))
                await asyncio.sleep(self.hearing_delay_s)
                for words, final in [(text.partition(" ")[0], False), (text, True)]:
                    await socket.send(json.dumps(_results(words, len(pending) / 2 / rate, final)))
                pending.clear()
            elif kind == "CloseStream":
                break
        return None

    async def _speak(self, socket: ServerConnection, rate: int) -> None:
        text = ""
        async for message in socket:
            match json.loads(message):
                case {"type": "Speak", "text": more} if len(more) <= LONGEST_TEXT:
                    text += more
                case {"type": "Flush"}:
                    self.spoken.append(text.strip())
                    await asyncio.sleep(self.speaking_delay_s)
                    tone = b"\x00\x10\x00\xf0" * int(rate * self.seconds_per_character / 2)
                    for _ in text.strip():
                        await socket.send(tone)
                    await socket.send(json.dumps({"type": "Flushed", "sequence_id": 0}))
                    text = ""
                case {"type": "Clear"}:
                    await socket.send(json.dumps({"type": "Cleared", "sequence_id": 0}))
                    text = ""
                case {"type": "Close"}:
                    break
                case _:
                    await socket.close(1008, "DATA-0000")


def _parts(request: Request) -> tuple[str, dict[str, str]]:
    address = urlsplit(request.path)
    return address.path, dict(parse_qsl(address.query))


def _results(text: str, seconds: float, final: bool) -> dict[str, Any]:
    return {
        "type": "Results",
        "channel_index": [0, 1],
        "start": 0.0,
        "duration": seconds,
        "is_final": final,
        "speech_final": final,
        "from_finalize": final,
        "channel": {"alternatives": [{"transcript": text, "confidence": 0.99, "words": []}]},
        "metadata": {
            "request_id": str(uuid4()),
            "model_uuid": str(uuid4()),
            "model_info": {"name": "general-nova-3", "version": "stand-in", "arch": "nova-3"},
        },
    }
