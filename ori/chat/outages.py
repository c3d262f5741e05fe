"""Which endpoints to leave alone for now, so that one outage does not slow every turn."""

import time
from collections.abc import Callable
from typing import NamedTuple

from ori.chat.endpoint import Endpoint

FIRST_REST_S = 15
LONGEST_REST_S = 240


class Rest(NamedTuple):
    seconds: float
    until: float


class Outages:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._rests: dict[Endpoint, Rest] = {}

    def is_resting(self, endpoint: Endpoint) -> bool:
        rest = self._rests.get(endpoint)
        return rest is not None and self._clock() < rest.until

    def record(self, endpoint: Endpoint) -> None:
        # Requests that were in flight together have met one outage, not several.
        if not self.is_resting(endpoint):
            last = self._rests.get(endpoint)
            seconds = min(last.seconds * 2, LONGEST_REST_S) if last else FIRST_REST_S
            self._rests[endpoint] = Rest(seconds, self._clock() + seconds)

    def clear(self, endpoint: Endpoint) -> None:
        self._rests.pop(endpoint, None)


KNOWN_OUTAGES = Outages()
