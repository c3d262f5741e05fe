"""A voice worker's shared parts: one event loop, the warm models and the private socket."""

import asyncio
import gc
import json
import logging
import threading
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from typing import Any, TypeVar

import uvloop
from django.conf import settings
from django.core.signing import BadSignature
from loguru import logger as pipecat_logger
from redis import RedisError
from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from calls.conversation.turns import warm_up as warm_dialogue
from calls.speech import capacity
from calls.speech.codec import PHONE_RATE
from calls.speech.recogniser import recogniser
from calls.speech.voices import DEFAULT_VOICE, speak
from calls.voice import playback, slots
from calls.voice.browser import BrowserWire
from calls.voice.call_records import CallRecords
from calls.voice.carrier import CarrierWire
from calls.voice.detectors import sounds_finished, voice_detector
from calls.voice.frames import Wire
from calls.voice.session import Session
from calls.voice.slots import Slot
from calls.voice.speaking import OPENINGS, render_ahead
from calls.voice.threads import with_database
from calls.voice.unanswered import TapedAnswer
from ori.dialogue.events import Said
from tenants.scope import tenant_scope

logger = logging.getLogger(__name__)

# Pipecat says these of every browser call, which has sound alone and ends by closing it.
ROUTINE_WARNINGS = (
    "No video transceiver",
    "No screen video transceiver",
    "Data channel not established",
    "Media stream error while reading the audio",
)

T = TypeVar("T")

# How long a call's task waits for its socket, and its socket for its task.
SOCKET_DEADLINE_S = 20
TASK_DEADLINE_S = 8
LARGEST_MESSAGE = 64 * 1024


class VoiceWorker:
    """Celery's threads call in here and block, while the calls themselves share the loop."""

    def __init__(self, threads: int) -> None:
        self._loop = uvloop.new_event_loop()
        self._loop.set_default_executor(ThreadPoolExecutor(4 + 2 * threads, "database"))
        self._sockets: dict[str, asyncio.Future[ServerConnection]] = {}
        self._expecting = asyncio.Condition()
        self._sessions: set[Session] = set()
        self._telling_redis = asyncio.Lock()
        self._open = self._closed = False
        threading.Thread(target=self._loop.run_forever, name="calls", daemon=True).start()
        _warm_up()
        self._capacity = min(threads, settings.ORI_VOICE_CAPACITY or capacity.measure().calls)
        render_ahead(OPENINGS, DEFAULT_VOICE, PHONE_RATE)
        self.address = self._wait_for(self._listen())

    def open(self) -> None:
        self._open = True
        self._beating = asyncio.run_coroutine_threadsafe(self._beat(), self._loop)

    def drain(self, seconds: float) -> None:
        """Take no more calls, and `close` after this long. A second request does not wait."""
        if not self._open:
            return self.close()
        self._open = False
        self._wait_for(self._withdraw())
        logger.warning("Draining %d calls, for %d s at most.", len(self._sockets), seconds)
        self._loop.call_soon_threadsafe(self._loop.call_later, seconds, self._hand_over)
        return None

    def close(self) -> None:
        """Take no more calls, and hand those in progress to a person."""
        self._open = False
        self._loop.call_soon_threadsafe(self._hand_over)
        self._wait_for(self._withdraw())

    def run_call(self, tenant_id: int, call_id: str, slot_id: str, resuming: bool) -> None:
        self._wait_for(self._run_call(tenant_id, call_id, slot_id, resuming))

    def hear(self, answer: TapedAnswer) -> Said | None:
        return self._wait_for(playback.hear(answer))

    def _wait_for(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _run_call(self, tenant_id: int, call_id: str, slot_id: str, resuming: bool) -> None:
        arrival = self._sockets[slot_id] = self._loop.create_future()
        async with self._expecting:
            self._expecting.notify_all()
        try:
            with tenant_scope(tenant_id):
                socket = await asyncio.wait_for(arrival, SOCKET_DEADLINE_S)
                async with socket:
                    call_records = await with_database(CallRecords, call_id, resuming=resuming)
                    await self._hold(
                        Session(call_records, await _wire(socket, by_phone=call_records.by_phone))
                    )
        except Exception:
            if arrival.cancelled():
                logger.warning("The audio of call %s never arrived.", call_id)
            else:
                logger.exception("Call %s failed.", call_id)
        finally:
            del self._sockets[slot_id]
            async with self._telling_redis:
                with suppress(RedisError):
                    await asyncio.to_thread(slots.release, self.address, slot_id)

    async def _hold(self, session: Session) -> None:
        self._sessions.add(session)
        if self._closed:
            session.leave()
        try:
            await session.run()
        finally:
            self._sessions.discard(session)

    async def _listen(self) -> str:
        self._server = await serve(
            self._admit,
            settings.ORI_VOICE_HOST,
            0,
            process_request=self._check_token,
            compression=None,
            max_size=LARGEST_MESSAGE,
            close_timeout=2,
        )
        host, port = next(iter(self._server.sockets)).getsockname()[:2]
        return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"

    async def _check_token(self, socket: ServerConnection, request: Request) -> Response | None:
        with suppress(BadSignature, TimeoutError):
            slot = _slot_of(request)
            async with asyncio.timeout(TASK_DEADLINE_S), self._expecting:
                await self._expecting.wait_for(lambda: slot.id in self._sockets)
                if not self._sockets[slot.id].done():
                    return None
        return socket.respond(HTTPStatus.FORBIDDEN, "No call is expected with that token.\n")

    async def _admit(self, socket: ServerConnection) -> None:
        assert socket.request
        arrival = self._sockets.get(_slot_of(socket.request).id)
        if arrival and not arrival.done():
            arrival.set_result(socket)
            await socket.wait_closed()

    async def _beat(self) -> None:
        """On the calls' own loop, so that a loop which has stalled stops attracting calls."""
        while True:
            async with self._telling_redis:
                if not self._open:
                    return
                try:
                    await asyncio.to_thread(
                        slots.heartbeat,
                        self.address,
                        capacity=self._capacity,
                        in_use=list(self._sockets),
                    )
                except RedisError as error:
                    logger.warning("The voice worker cannot reach Redis: %s", error)
            await asyncio.sleep(slots.HEARTBEAT_S)

    def _hand_over(self) -> None:
        self._closed = True
        for session in self._sessions:
            session.leave()
        for arrival in self._sockets.values():
            if not arrival.done():
                arrival.set_exception(ConnectionAbortedError("The worker is stopping."))
        self._server.close(close_connections=False)

    async def _withdraw(self) -> None:
        async with self._telling_redis:
            with suppress(RedisError):
                await asyncio.to_thread(slots.withdraw, self.address)


def _slot_of(request: Request) -> Slot:
    return Slot.from_token(request.headers.get("Authorization", "").removeprefix("Bearer "))


async def _wire(socket: ServerConnection, *, by_phone: bool) -> Wire:
    async with asyncio.timeout(SOCKET_DEADLINE_S):
        opening = json.loads(await socket.recv())
        if by_phone:
            return CarrierWire(socket, opening)
        wire = BrowserWire()
        try:
            await socket.send(json.dumps(await wire.answer(opening)))
        except BaseException:
            await wire.close()
            raise
        return wire


def relay_warning(text: str) -> None:
    if not text.startswith(ROUTINE_WARNINGS):
        logger.warning("Pipecat, %s", text)


def _warm_up() -> None:
    """Run every model once, so that the first caller waits no longer than the rest."""
    # Below this level Pipecat logs every frame, and what callers say.
    pipecat_logger.remove()
    pipecat_logger.add(lambda message: relay_warning(message.record["message"]), level="WARNING")
    hello = speak("Hello, is anyone there?", sample_rate=PHONE_RATE)
    recogniser().transcribe(hello, PHONE_RATE)
    sounds_finished(hello, PHONE_RATE)
    voice_detector()
    warm_dialogue()
    # A full collection of all that was imported would stall every call for a third of a second.
    gc.collect()
    gc.freeze()
