"""The event loop and connections that all of a process's chat requests share.

A blocking client can only time out between bytes. A task on a loop can be cancelled at any point.
"""

import asyncio
import os
import threading
from collections.abc import AsyncIterator, Callable
from contextvars import ContextVar
from functools import cache, lru_cache, partial

import httpx2

from ori.ml.chat.protocols import Guard

MAX_RESPONSE_BYTES = 2_000_000
# The SDK adds headers from OPENAI_* variables. They are the operator's, and the URL may not be.
SENT_HEADERS = {"host", "accept", "authorization", "content-type", "content-length", "user-agent"}

# Called each time that a request of the current task has left, after any lookup and handshake.
on_sent: ContextVar[Callable[[], None]] = ContextVar("on_sent")


class Oversized(Exception):
    """The server sent more than any reply could need."""


class Forbidden(httpx2.ConnectError):
    """The endpoint's guard refused its address."""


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


async def _trace(event: str, details: object) -> None:
    if event.endswith(".send_request_body.complete"):
        on_sent.get()()


async def _prepare(guard: Guard | None, request: httpx2.Request) -> None:
    request.extensions["trace"] = _trace
    for name in set(request.headers) - SENT_HEADERS:
        del request.headers[name]
    if guard:
        try:
            address = await asyncio.to_thread(guard, str(request.url))
        except OSError as error:
            raise Forbidden(str(error)) from None
        # Connect to the very address that was checked, so a second DNS answer cannot differ.
        request.extensions["sni_hostname"] = request.url.host
        request.url = request.url.copy_with(host=address)


async def _cap_body(response: httpx2.Response) -> None:
    assert isinstance(response.stream, httpx2.AsyncByteStream)
    response.stream = CappedBody(response.stream)
    # Compression was not asked for, and inflating a body would get round the cap.
    response.headers.pop("content-encoding", None)


_starting = threading.Lock()


def shared_loop() -> asyncio.AbstractEventLoop:
    with _starting:
        return _loop_of(os.getpid())


@cache
def _loop_of(pid: int) -> asyncio.AbstractEventLoop:
    """By process, as a forked worker inherits the loop but not its thread."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="chat", daemon=True).start()
    return loop


@lru_cache(maxsize=256)
def connections_to(url: str, guard: Guard | None) -> httpx2.AsyncClient:
    """A pool for each URL, since pinned hosts that share an IP address must not share TLS."""
    return httpx2.AsyncClient(
        follow_redirects=False,
        # Made here so that SSL_CERT_FILE counts even where proxy variables do not.
        verify=httpx2.create_ssl_context(),
        # A proxy would resolve names out of the guard's sight, and cannot reach a local server.
        trust_env=guard is None and httpx2.URL(url).scheme == "https",
        # Long enough that a caller's next turn does not pay for a new handshake.
        limits=httpx2.Limits(keepalive_expiry=60),
        event_hooks={"request": [partial(_prepare, guard)], "response": [_cap_body]},
    )


os.register_at_fork(after_in_child=connections_to.cache_clear)
