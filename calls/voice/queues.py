"""One bounded queue for each speech model, shared by all of a worker's calls."""

import asyncio
import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")

# A call waits on one piece of work at a time, so only a worker far over capacity gets here.
MOST_WAITING = 64
BACKGROUND = math.inf


class QueueFull(Exception):
    """The worker cannot keep up, and the caller is better off with a person."""


@dataclass(eq=False)
class _Job:
    due: float
    work: Callable[[], Any]
    outcome: Future[Any] = field(default_factory=Future)


class WorkQueue:
    """Runs what is due soonest. Background work starts only when nothing else is running."""

    def __init__(self, name: str, threads: int, most_waiting: int = MOST_WAITING) -> None:
        self._name, self._most_waiting = name, most_waiting
        self._waiting: list[_Job] = []
        self._running = 0
        self._changed = threading.Condition()
        for _ in range(threads):
            threading.Thread(target=self._serve, name=name, daemon=True).start()

    @property
    def is_idle(self) -> bool:
        return not (self._running or self._waiting)

    async def run(self, work: Callable[[], T], *, due: float | None = None) -> T:
        """`due` is on the monotonic clock, and is now unless given."""
        return await asyncio.wrap_future(self.submit(work, due=due))

    def submit(self, work: Callable[[], T], *, due: float | None = None) -> Future[T]:
        """Work that is cancelled while it waits is never run."""
        job = _Job(time.monotonic() if due is None else due, work)
        with self._changed:
            self._waiting = [each for each in self._waiting if not each.outcome.cancelled()]
            self._waiting.append(job)
            if len(self._waiting) > self._most_waiting:
                last = max(reversed(self._waiting), key=lambda each: each.due)
                self._waiting.remove(last)
                if last.outcome.set_running_or_notify_cancel():
                    last.outcome.set_exception(QueueFull(f"The {self._name} queue is full."))
            self._changed.notify()
        return job.outcome

    def _serve(self) -> None:
        while True:
            with self._changed:
                job = self._changed.wait_for(self._next)
                assert job
                self._waiting.remove(job)
                self._running += 1
            try:
                _carry_out(job)
            finally:
                with self._changed:
                    self._running -= 1

    def _next(self) -> _Job | None:
        job = min(self._waiting, key=lambda each: each.due, default=None)
        return None if job and job.due == BACKGROUND and self._running else job


def _carry_out(job: _Job) -> None:
    if job.outcome.set_running_or_notify_cancel():
        try:
            job.outcome.set_result(job.work())
        except Exception as error:
            job.outcome.set_exception(error)


# Apart, so that a long transcription never holds up another call's voice.
RECOGNITION = WorkQueue("recognition", threads=2)
TURN_DETECTION = WorkQueue("turn-detection", threads=1)
SYNTHESIS = WorkQueue("synthesis", threads=2)
