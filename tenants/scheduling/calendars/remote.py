"""What every outside calendar has in common: a deadline, a size limit and a few verbs."""

import time
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import requests

from ori.net import outbound
from tenants.models import Calendar
from tenants.scheduling.calendars.entries import Busy, CalendarUnavailable, Entry, Fate
from tenants.scheduling.calendars.ical import READING, ZONE_MARGIN, read_calendar
from tenants.scheduling.calendars.texts import Wording
from tenants.scheduling.slots import Span

MAX_BYTES = 50_000_000
TOO_LARGE = "The calendar is too large to read."
TOO_SLOW = "The calendar took too long to answer."
REFUSALS = {
    401: "The calendar refused the credentials.",
    403: "The calendar refused access. Check that it is shared, with leave to change events.",
    404: "The calendar was not found. Check its address.",
}


class Answer(NamedTuple):
    status: int
    body: bytes

    def expect(self, statuses: Collection[int]) -> bytes:
        if self.status not in statuses:
            unexpected = f"The calendar answered with HTTP {self.status}."
            raise CalendarUnavailable(REFUSALS.get(self.status, unexpected))
        return self.body


class Remote(ABC):
    """One errand to a calendar. It runs on a thread of its own, so it never uses the database."""

    def __init__(self, calendar: Calendar, deadline_s: float) -> None:
        self.calendar = calendar
        self.zone = calendar.tenant.zone
        self.deadline = time.monotonic() + deadline_s
        self.allowance = READING
        # About events that could not be read exactly.
        self.remarks: list[str] = []

    @abstractmethod
    def busy(self, window: Span) -> list[Busy]: ...

    @abstractmethod
    def put(self, entry: Entry) -> None:
        """Create the event. Finding it already there is success."""

    @abstractmethod
    def remove(self, uid: str) -> None:
        """Delete the event. Finding it already gone is success."""

    @abstractmethod
    def copies_of(self, original: Wording, window: Span) -> list[str]:
        """The ids of events that look like it, busy or free. It may look beyond the window."""

    def description(self, uid: str) -> str:
        """As plain text. An event that is gone has none."""
        return ""

    def bookmark(self) -> str:
        """The present point in its history, for a calendar that needs one to tell of deletions."""
        return ""

    def look_up(self, uid: str, bookmark: str) -> Fate:
        """What has become of an event that it held at the bookmark."""
        raise CalendarUnavailable("Ori writes no events to this calendar.")

    def busy_in(self, documents: Sequence[bytes], window: Span, owners: list[str]) -> list[Busy]:
        around = window.padded(ZONE_MARGIN)
        reading = read_calendar(documents, around, self.zone, owners, self.allowance)
        self.remarks = reading.remarks
        return [Busy(*each) for each in reading.busy]

    def session(self) -> requests.Session:
        return outbound.session()

    def time_left(self) -> float:
        left = self.deadline - time.monotonic()
        if left <= 0:
            raise CalendarUnavailable(TOO_SLOW)
        return left

    def request(self, method: str, url: str, **options: Any) -> Answer:
        # Following a redirect can turn a PUT into a GET, whose 200 would pass for a booking.
        options |= {"allow_redirects": method == "GET", "stream": True}
        with (
            self.session() as session,
            session.request(method, url, timeout=self.time_left(), **options) as response,
        ):
            body = bytearray()
            for chunk in response.iter_content(16_384):
                body += chunk
                self.time_left()
                if len(body) > MAX_BYTES:
                    raise CalendarUnavailable(TOO_LARGE)
            return Answer(response.status_code, bytes(body))
