import re
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any
from urllib.parse import unquote, urlsplit

from django.utils import timezone

from tenants.models import Calendar
from tenants.scheduling.calendars.entries import Busy, CalendarUnavailable, Entry
from tenants.scheduling.calendars.ical import find_copies
from tenants.scheduling.calendars.remote import Remote
from tenants.scheduling.calendars.texts import Wording
from tenants.scheduling.slots import Span

COPY_LASTS = timedelta(minutes=15)


class IcsLink(Remote):
    """A calendar published at a secret address."""

    def busy(self, window: Span) -> list[Busy]:
        copied = _from_the_copy(self.calendar, window)
        return self.read(window) if copied is None else copied

    def read(self, window: Span) -> list[Busy]:
        # Google's links hold the address of the calendar's owner.
        owners = unquote(urlsplit(self.calendar.secret).path).split("/")
        return self.busy_in([self._download()], window, owners)

    def copies_of(self, original: Wording, window: Span) -> list[str]:
        return find_copies([self._download()], original)

    def put(self, entry: Entry) -> None:
        raise CalendarUnavailable("This calendar is read only.")

    def remove(self, uid: str) -> None:
        """Nothing was ever written."""

    def _download(self) -> bytes:
        url = re.sub(r"(?i)^webcals?://", "https://", self.calendar.secret)
        return self.request("GET", url).expect({200})


def copy_of(calendar: Calendar, window: Span, busy: list[Busy], now: datetime) -> dict[str, Any]:
    """A slow link's busy times, to be kept on its row."""
    return {
        "source": _source(calendar),
        "expires": (now + COPY_LASTS).isoformat(),
        "window": [each.isoformat() for each in window],
        "busy": [[uid, *(each.isoformat() for each in span)] for uid, span in busy],
    }


def _from_the_copy(calendar: Calendar, window: Span) -> list[Busy] | None:
    """None unless there is a recent one, of this very link, that covers the window."""
    copy, when = calendar.copy, datetime.fromisoformat
    if not copy or copy["source"] != _source(calendar) or when(copy["expires"]) < timezone.now():
        return None
    first, last = map(when, copy["window"])
    if window.start < first or last < window.end:
        return None
    return [Busy(uid, Span(when(start), when(end))) for uid, start, end in copy["busy"]]


def _source(calendar: Calendar) -> str:
    return sha256(f"{calendar.secret} {calendar.tenant.zone}".encode()).hexdigest()
