"""The event loop and connections that all of a process's chat requests share.

A blocking client can only time out between bytes. A task on a loop can be cancelled at any point.
"""

import asyncio
import os
import threading
from collections.abc import AsyncIterator
from functools import cache
from typing import NamedTuple

import httpx2

MAX_RESPONSE_BYTES = 2_000_000
# The SDK adds headers from OPENAI_* variables. They are the operator's, and the URL may not be.
SENT_HEADERS = {"host", "accept", "authorization", "content-type", "content-length", "user-agent"}


class Oversized(Exception):
    """The server sent more than any reply could need."""


class Transport(NamedTuple):
    loop: asyncio.AbstractEventLoop
    http: httpx2.AsyncClient


class CappedBody(httpx2.AsyncByteStream):
    def __init__(self, body: httpx2.AsyncByteStream) -> None:
        self.body = body

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self.body:
            size += len(chunk)
            if size > MAX_RESPONSE_BYTES:
                raise Oversized
            yield chunk

    async def aclose(self) -> None:
        await self.body.aclose()


async def _drop_other_headers(request: httpx2.Request) -> None:
    for name in set(request.headers) - SENT_HEADERS:
        del request.headers[name]


async def _cap_body(response: httpx2.Response) -> None:
    assert isinstance(response.stream, httpx2.AsyncByteStream)
    response.stream = CappedBody(response.stream)
    # Compression was not asked for, and inflating a body would get round the cap.
    response.headers.pop("content-encoding", None)


@cache
def shared_transport() -> Transport:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="chat", daemon=True).start()
    http = httpx2.AsyncClient(
        follow_redirects=False,
        # Long enough that a caller's next turn does not pay for a new TLS handshake.
        limits=httpx2.Limits(keepalive_expiry=60),
        event_hooks={"request": [_drop_other_headers], "response": [_cap_body]},
    )
    return Transport(loop, http)


os.register_at_fork(after_in_child=shared_transport.cache_clear)
