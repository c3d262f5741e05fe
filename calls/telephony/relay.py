"""Twilio's media socket, passed through to the worker that holds the call.

Plain ASGI, because a Channels consumer tidies database connections before every message.
"""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from django.core.signing import BadSignature
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed, WebSocketException

from calls.telephony.taping import Tape
from calls.voice.dispatch import have_heard, worker_socket
from calls.voice.slots import Slot
from calls.voice.threads import with_database

logger = logging.getLogger(__name__)

Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

START_DEADLINE_S = 10
# How long a caller whose worker has gone is given to finish answering a read-back.
FINISH_ANSWER_S = 1.5
NORMAL, REFUSED, FAILED = 1000, 1008, 1011


async def relay(scope: Mapping[str, Any], receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    code = await _carry(receive, send)
    await _send_if_open(send, {"type": "websocket.close", "code": code})


async def _send_if_open(send: Send, message: Mapping[str, Any]) -> None:
    """Twilio may have hung up, with its last messages still to be passed to the worker."""
    with suppress(RuntimeError, OSError):
        await send(message)


async def _carry(receive: Receive, send: Send) -> int:
    try:
        slot, start = await asyncio.wait_for(_await_start(receive), START_DEADLINE_S)
    except (BadSignature, RecursionError, TimeoutError, ValueError) as error:
        logger.warning("Refused a media stream: %s", type(error).__name__)
        return REFUSED
    tape = Tape()
    code = await _pass_through(slot, start, tape, receive, send)
    with suppress(TimeoutError):
        async with asyncio.timeout(FINISH_ANSWER_S):
            while tape.is_rolling and (text := (await receive()).get("text")):
                tape.from_caller(text)
    if answer := tape.answer:
        try:
            await with_database(have_heard, answer, slot.carrier_sid)
        except Exception:
            logger.exception("Lost the answer to a read-back of %s", slot.carrier_sid)
    return code


async def _pass_through(slot: Slot, start: str, tape: Tape, receive: Receive, send: Send) -> int:
    try:
        async with worker_socket(slot) as worker:
            await worker.send(start)
            inward = asyncio.create_task(_inward(receive, worker, tape))
            try:
                async for message in worker:
                    tape.from_worker(str(message))
                    await _send_if_open(send, {"type": "websocket.send", "text": message})
            finally:
                inward.cancel()
    except (OSError, WebSocketException) as error:
        logger.warning("The stream of %s to %s broke: %s", slot.carrier_sid, slot.worker, error)
        return FAILED
    return NORMAL


async def _await_start(receive: Receive) -> tuple[Slot, str]:
    while text := (await receive()).get("text"):
        match json.loads(text):
            case {"event": "connected"}:
                continue
            case {"start": {"callSid": str(sid), "customParameters": {"token": str(token)}}}:
                slot = Slot.from_token(token)
                if sid and slot.carrier_sid == sid:
                    return slot, text
        break
    raise BadSignature("The stream did not start with its own call's token.")


async def _inward(receive: Receive, worker: ClientConnection, tape: Tape) -> None:
    with suppress(ConnectionClosed):
        while text := (await receive()).get("text"):
            tape.from_caller(text)
            await worker.send(text)
    await worker.close()
