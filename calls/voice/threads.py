"""Blocking work, kept off the event loop that every call shares."""

import asyncio
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from django.db import close_old_connections

P = ParamSpec("P")
T = TypeVar("T")


async def with_database(work: Callable[P, T], *args: P.args, **kw: P.kwargs) -> T:
    """Runs in the caller's tenant scope. Cancelling the wait does not stop work that has begun."""

    def run() -> T:
        try:
            return work(*args, **kw)
        finally:
            close_old_connections()

    return await asyncio.to_thread(run)
