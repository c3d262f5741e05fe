"""The queue for a chat model, shared by all of this machine's processes, with live calls first.

Seats and places in the queue are locks on files, so a process that dies gives up its own.
"""

import fcntl
import hashlib
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from itertools import islice
from pathlib import Path
from typing import TextIO

from ori.config import home
from ori.config.context import holding
from ori.ml.chat.attempt import Failure
from ori.ml.chat.protocols import Endpoint

MOST_WAITING = 16
LIVE_POLL_S, BACKGROUND_POLL_S = 0.01, 0.05

_is_live = ContextVar("is_live", default=False)


def live() -> AbstractContextManager[None]:
    """A caller is waiting in silence for whatever is asked within."""
    return holding(_is_live, True)


@contextmanager
def seat_at(endpoint: Endpoint, *, by: float) -> Iterator[float]:
    """Gives the seconds waited. Raises Failure if the queue is full, or at `by` (monotonic)."""
    name = hashlib.sha256(f"{endpoint.url} {endpoint.key}".encode()).hexdigest()[:16]
    folder, is_live = home.private_dir("run") / "chat" / name, _is_live.get()
    folder.mkdir(parents=True, exist_ok=True)
    # Other work starts only while over half of the seats are free, so calls always find some.
    wanted = 1 if is_live else endpoint.seats // 2 + 1
    seat, waited_s = _lock(folder / "seat", endpoint.seats, wanted), 0.0
    if seat is None:
        place = _lock(folder / ("live" if is_live else "background"), MOST_WAITING)
        if place is None:
            raise Failure("was not asked, as its queue is full")
        joined_at = time.monotonic()
        with place:
            while (seat := _lock(folder / "seat", endpoint.seats, wanted)) is None:
                if time.monotonic() >= by:
                    raise Failure("was too busy to ask")
                time.sleep(LIVE_POLL_S if is_live else BACKGROUND_POLL_S)
        waited_s = time.monotonic() - joined_at
    with seat:
        yield waited_s


def _lock(stem: Path, count: int, wanted: int = 1) -> TextIO | None:
    """One of `count` numbered files, locked, provided that `wanted` of them are free."""
    free = list(islice(_free_files(stem, count), wanted))
    kept = free.pop(0) if len(free) == wanted else None
    for file in free:
        file.close()
    return kept


def _free_files(stem: Path, count: int) -> Iterator[TextIO]:
    for number in range(count):
        file = stem.with_suffix(f".{number}").open("a")
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            file.close()
        else:
            yield file
