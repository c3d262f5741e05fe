"""Exotel's media socket. Closing it is what hangs up, which happens once the goodbye has played."""

import asyncio
import json
import logging
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from calls.telephony.exotel.admission import admit, release
from calls.telephony.exotel.dialect import Dialect, read_start
from calls.telephony.relay import REFUSED, START_DEADLINE_S, Receive, Send, relay
from calls.voice.threads import with_database

logger = logging.getLogger(__name__)


async def exotel_stream(scope: Mapping[str, Any], receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    route = scope["url_route"]["kwargs"]
    try:
        stream_sid, sid, caller = await asyncio.wait_for(_await_start(receive), START_DEADLINE_S)
    except (RecursionError, TimeoutError, ValueError):
        admitted = None
    else:
        admitted = await with_database(
            admit, route["secret"], route.get("call_id"), sid=sid, caller=caller
        )
    if admitted is None:
        with suppress(RuntimeError, OSError):
            await send({"type": "websocket.close", "code": REFUSED})
        return
    call, slot = admitted
    dialect = Dialect(stream_sid)
    try:
        await _relay_in(dialect, dialect.start(sid, slot.token()), receive, send)
    finally:
        await with_database(release, call)


async def _await_start(receive: Receive) -> tuple[str, str, str]:
    while text := (await receive()).get("text"):
        match json.loads(text):
            case {"event": "connected"}:
                continue
            case {"event": "start"} as start:
                return read_start(start)
        break
    raise ValueError("The stream did not start.")


async def _relay_in(dialect: Dialect, start: str, receive: Receive, send: Send) -> None:
    """To Twilio's relay this looks like a socket that is only now connecting."""
    opening = [{"type": "websocket.connect"}, {"type": "websocket.receive", "text": start}]

    async def translated_receive() -> Mapping[str, Any]:
        if opening:
            return opening.pop(0)
        message = await receive()
        try:
            return {**message, "text": message.get("text") and dialect.inward(message["text"])}
        except (RecursionError, ValueError):
            logger.warning("Exotel sent a message that cannot be read.")
            return {"type": "websocket.disconnect"}

    async def translated_send(message: Mapping[str, Any]) -> None:
        if message["type"] == "websocket.send":
            for text in dialect.outward(message["text"]):
                await send({"type": "websocket.send", "text": text})
        elif message["type"] == "websocket.close":
            await send(message)

    await relay({}, translated_receive, translated_send)
