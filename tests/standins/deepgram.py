"""Deepgram's streaming sockets, /v1/listen and /v1/speak, on loopback."""

import json
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from http import HTTPStatus
from urllib.parse import parse_qsl, urlsplit
from uuid import uuid4

from websockets.asyncio.server import serve

LONGEST_TEXT = 2000
SECONDS_PER_CHARACTER = 0.01


@dataclass
class Deepgram:
    api_key: str = "deepgram-key"
    # One is used up by each Finalize that follows some audio.
    transcripts: list[str] = field(default_factory=list)
    # Answer every handshake with this: 402 when out of credit, 429 over the concurrency limit.
    refuse_with: int | None = None
    # Close this many listening sockets with a server error at their first audio.
    drops: int = 0

    url: str = ""
    requests: list[tuple[str, dict[str, str]]] = field(default_factory=list)
    audio: bytearray = field(default_factory=bytearray)
    spoken: list[str] = field(default_factory=list)

    @asynccontextmanager
    async def running(self):
        async with serve(self._talk, "127.0.0.1", 0, process_request=self._admit) as server:
            self.url = f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            yield self

    def _admit(self, socket, request):
        path, query = _parts(request)
        self.requests.append((path, query))
        if request.headers.get("Authorization") != f"Token {self.api_key}":
            status = 401
        elif path not in ("/v1/listen", "/v1/speak"):
            status = 404
        elif "encoding" in query and not int(query.get("sample_rate", 0)):
            status = 400
        elif not (status := self.refuse_with):
            return None
        reason = HTTPStatus(status)
        error = {"err_code": reason.name, "err_msg": reason.phrase, "request_id": str(uuid4())}
        return socket.respond(status, json.dumps(error))

    async def _talk(self, socket):
        path, query = _parts(socket.request)
        await (self._listen if path == "/v1/listen" else self._speak)(
            socket, int(query["sample_rate"])
        )

    async def _listen(self, socket, rate):
        pending = 0
        async for message in socket:
            if isinstance(message, bytes):
                if self.drops:
                    self.drops -= 1
                    return await socket.close(1011, "NET-0000")
                self.audio += message
                pending += len(message)
            elif (kind := json.loads(message)["type"]) == "Finalize" and pending:
                text = self.transcripts.pop(0) if self.transcripts else ""
                for words, final in [(text.partition(" ")[0], False), (text, True)]:
                    await socket.send(json.dumps(_results(words, pending / 2 / rate, final)))
                pending = 0
            elif kind == "CloseStream":
                break
        return None

    async def _speak(self, socket, rate):
        text = ""
        async for message in socket:
            match json.loads(message):
                case {"type": "Speak", "text": more} if len(more) <= LONGEST_TEXT:
                    text += more
                case {"type": "Flush"}:
                    self.spoken.append(text.strip())
                    for _ in text.strip():
                        await socket.send(
                            b"\x00\x10\x00\xf0" * int(rate * SECONDS_PER_CHARACTER / 2)
                        )
                    await socket.send(json.dumps({"type": "Flushed", "sequence_id": 0}))
                    text = ""
                case {"type": "Clear"}:
                    await socket.send(json.dumps({"type": "Cleared", "sequence_id": 0}))
                    text = ""
                case {"type": "Close"}:
                    break
                case _:
                    await socket.close(1008, "DATA-0000")


def _parts(request):
    address = urlsplit(request.path)
    return address.path, dict(parse_qsl(address.query))


def _results(text, seconds, final):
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
