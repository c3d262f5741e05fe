"""Which endpoints to leave alone for now, so that one outage does not slow every turn."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

from ori.ml.chat.protocols import Endpoint

FIRST_REST_S = 15
LONGEST_REST_S = 240


class Rest(NamedTuple):
    seconds: float
    until: float
    missed_deadline_s: float


class Outages:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._rests: dict[Endpoint, Rest] = {}
        self._were_late: set[Endpoint] = set()

    def is_resting(self, endpoint: Endpoint, deadline_s: float) -> bool:
        """A model too slow for a phone call is still asked by those who can wait longer."""
        rest = self._rests.get(endpoint)
        return bool(rest and self._clock() < rest.until and deadline_s <= rest.missed_deadline_s)

    def record(self, endpoint: Endpoint, missed_deadline_s: float = math.inf) -> None:
        # Requests that were in flight together have met one outage, not several.
        if not self.is_resting(endpoint, missed_deadline_s):
            last = self._rests.get(endpoint)
            seconds = min(last.seconds * 2, LONGEST_REST_S) if last else FIRST_REST_S
            self._rests[endpoint] = Rest(seconds, self._clock() + seconds, missed_deadline_s)

    def record_lateness(self, endpoint: Endpoint, missed_deadline_s: float) -> None:
        """Any hosted model is late now and then, so only a second miss in a row is an outage."""
        if endpoint in self._were_late:
            self.record(endpoint, missed_deadline_s)
        self._were_late.add(endpoint)

    def clear(self, endpoint: Endpoint) -> None:
        self._were_late.discard(endpoint)
        self._rests.pop(endpoint, None)


KNOWN_OUTAGES = Outages()
