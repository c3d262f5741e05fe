"""Blocking work, kept off the event loop that every call shares."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import close_old_connections

P = ParamSpec("P")
T = TypeVar("T")

# One queue for each model, so that a long transcription never holds up another call's voice.
# Work that is cancelled while it waits is never run.
RECOGNITION = ThreadPoolExecutor(2, "recognition")
TURN_DETECTION = ThreadPoolExecutor(1, "turn-detection")
SYNTHESIS = ThreadPoolExecutor(2, "synthesis")


async def on(pool: ThreadPoolExecutor, work: Callable[P, T], *args: P.args, **kw: P.kwargs) -> T:
    return await asyncio.wrap_future(pool.submit(work, *args, **kw))


async def with_database(work: Callable[P, T], *args: P.args, **kw: P.kwargs) -> T:
    """Runs in the caller's tenant scope. Cancelling the wait does not stop work that has begun."""

    def run() -> T:
        try:
            return work(*args, **kw)
        finally:
            close_old_connections()

    return await asyncio.to_thread(run)
