"""What every stand-in for a hosted speech service shares. Each adds its vendor's messages."""

import asyncio
import json
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, ClassVar, Self
from urllib.parse import parse_qsl, urlsplit

import numpy as np
from django.utils.datastructures import MultiValueDict
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from calls.speech.codec import to_pcm16, to_samples

Query = MultiValueDict[str, str]
Talk = Callable[["Link", Query], Awaitable[None]]

WINDOW_S, AUDIBLE = 0.01, 0.01
VOICE_HZ = 400


class Link:
    """One socket. Replies keep their order, and the audio is still read while they are delayed."""

    def __init__(self, socket: ServerConnection) -> None:
        self.socket = socket
        self._outbox = asyncio.Queue[tuple[float, Any]]()

    def send(self, message: dict[str, Any] | bytes, after_s: float = 0) -> None:
        self._outbox.put_nowait((asyncio.get_running_loop().time() + after_s, message))

    def break_off(self) -> None:
        self._outbox.put_nowait((0, None))

    async def deliver(self, flowing: asyncio.Event) -> None:
        with suppress(ConnectionClosed):
            while True:
                due, message = await self._outbox.get()
                await asyncio.sleep(due - asyncio.get_running_loop().time())
                await flowing.wait()
                if message is None:
                    return await self.socket.close(1011)
                await self.socket.send(json.dumps(message) if type(message) is dict else message)


class Ear:
    """Cuts a socket's audio into phrases at its silences."""

    def __init__(self, service: "StandIn", rate: int, gap_s: float) -> None:
        self._service, self._gap_s = service, gap_s
        self._window = 2 * round(rate * WINDOW_S)
        self._unheard, self._phrase = b"", bytearray()
        self.now = self.sound_until = 0.0

    @property
    def is_in_phrase(self) -> bool:
        return bool(self._phrase)

    def hear(self, pcm16: bytes) -> Iterator[str]:
        """The words of each phrase that ends in this audio."""
        self._service.audio += pcm16
        self._unheard += pcm16
        while len(self._unheard) >= self._window:
            window, self._unheard = self._unheard[: self._window], self._unheard[self._window :]
            self.now = round(self.now + WINDOW_S, 2)
            if np.abs(to_samples(window)).max() > AUDIBLE:
                self.sound_until = self.now
            if self._phrase or self.sound_until == self.now:
                self._phrase += window
            if self._phrase and self.now - self.sound_until >= self._gap_s:
                yield self.flush()

    def flush(self) -> str:
        phrase, self._phrase = bytes(self._phrase), bytearray()
        scripted = self._service.transcripts
        return (scripted.pop(0) if scripted else self._service.recognise(phrase)) if phrase else ""


def _set_event() -> asyncio.Event:
    event = asyncio.Event()
    event.set()
    return event


@dataclass
class StandIn(ABC):
    # The header that carries the key, and how the key is written in it.
    KEY_HEADER: ClassVar[tuple[str, str]]
    # What follows the host in ORI_SPEECH_URLS, by key.
    ADDRESSES: ClassVar[dict[str, str]]

    api_key: str = "speech-key"
    # One is used up by each phrase that is heard.
    transcripts: list[str] = field(default_factory=list)
    # With no transcripts left, this makes one from a phrase's audio.
    recognise: Callable[[bytes], str] = lambda pcm16: ""
    # Answer every handshake with this: 402 when out of credit, 429 over the concurrency limit.
    refuse_with: int | None = None
    # Close the socket with a server error halfway through this many lines.
    broken_lines: int = 0
    # From the end of a phrase to its transcript, and from a whole line to its first audio.
    hearing_delay_s: float = 0
    speaking_delay_s: float = 0
    seconds_per_character: float = 0.01
    # While this is clear, replies wait.
    flowing: asyncio.Event = field(default_factory=_set_event)

    url: str = ""
    requests: list[tuple[str, Query]] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    audio: bytearray = field(default_factory=bytearray)
    spoken: list[str] = field(default_factory=list)

    @abstractmethod
    def route(self, path: str) -> Talk | None: ...

    def objects_to(self, path: str, query: Query) -> bool:
        """Whether the service answers this handshake with 400."""
        return False

    @property
    def addresses(self) -> dict[str, str]:
        return {name: self.url + path for name, path in self.ADDRESSES.items()}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Self]:
        async with serve(self._talk, "127.0.0.1", 0, process_request=self._admit) as server:
            self.url = f"ws://127.0.0.1:{next(iter(server.sockets)).getsockname()[1]}"
            yield self

    def say(
        self, link: Link, text: str, rate: int, wrap: Callable[[bytes], dict[str, Any] | bytes]
    ) -> None:
        """A steady tone, whose pitch and length show whether it was played at the right rate."""
        self.spoken.append(text.strip())
        moments = np.arange(round(len(text.strip()) * self.seconds_per_character * rate)) / rate
        tone = to_pcm16(np.sin(2 * np.pi * VOICE_HZ * moments) / 8)
        size = 2 * round(rate * self.seconds_per_character)
        for at in range(0, len(tone), size):
            if self.broken_lines and at >= len(tone) / 2:
                self.broken_lines -= 1
                link.break_off()
                break
            link.send(wrap(tone[at : at + size]), self.speaking_delay_s)

    def _admit(self, socket: ServerConnection, request: Request) -> Response | None:
        path, query = _parts(request)
        self.requests.append((path, query))
        header, form = self.KEY_HEADER
        if request.headers.get(header) != form.format(self.api_key):
            status = 401
        elif self.route(path) is None:
            status = 404
        elif self.objects_to(path, query):
            status = 400
        elif self.refuse_with:
            status = self.refuse_with
        else:
            return None
        reason = HTTPStatus(status)
        error = {"err_code": reason.name, "err_msg": reason.phrase}
        return socket.respond(status, json.dumps(error))

    async def _talk(self, socket: ServerConnection) -> None:
        assert socket.request
        path, query = _parts(socket.request)
        talk, link = self.route(path), Link(socket)
        assert talk
        self.links.append(link)
        delivering = asyncio.create_task(link.deliver(self.flowing))
        try:
            with suppress(ConnectionClosed):
                await talk(link, query)
        finally:
            delivering.cancel()


def _parts(request: Request) -> tuple[str, Query]:
    address, query = urlsplit(request.path), Query()
    for name, value in parse_qsl(address.query):
        query.appendlist(name, value)
    return address.path, query
