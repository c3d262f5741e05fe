"""When an iCalendar's events fall. It runs confined, since a rule can repeat without end."""

from collections.abc import Sequence
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

import icalendar
import recurring_ical_events

from ori.plaintext import Unreadable
from tenants.slots import Span


def instant(when: date, zone: ZoneInfo) -> datetime:
    moment = when if isinstance(when, datetime) else datetime.combine(when, time())
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def busy_occurrences(
    documents: Sequence[bytes], window: Span, zone: ZoneInfo
) -> list[tuple[str, Span]]:
    return [
        (
            str(event.get("UID")),
            Span.utc(instant(event["DTSTART"].dt, zone), instant(event["DTEND"].dt, zone)),
        )
        for document in documents
        for event in recurring_ical_events.of(_calendar(document)).between(*window)
        if str(event.get("TRANSP")).upper() != "TRANSPARENT"
        and str(event.get("STATUS")).upper() != "CANCELLED"
    ]


def only_occurrence(document: bytes, zone: ZoneInfo) -> tuple[bool, Span | None]:
    """Whether its event is cancelled, and when that falls, unless it is all-day or repeats."""
    event, *others = _calendar(document).events
    if others or "RRULE" in event or "RDATE" in event:
        return False, None
    is_timed = isinstance(event.start, datetime)
    span = Span.utc(instant(event.start, zone), instant(event.end, zone)) if is_timed else None
    return str(event.get("STATUS")).upper() == "CANCELLED", span


def _calendar(document: bytes) -> icalendar.Calendar:
    calendar = icalendar.Calendar.from_ical(b"\n".join(map(bytes.rstrip, document.splitlines())))
    if calendar.name != "VCALENDAR":
        raise Unreadable("The answer was not a calendar.")
    for event in calendar.walk("VEVENT"):
        if any(frequency in str(event.get("RRULE")) for frequency in ("SECONDLY", "MINUTELY")):
            raise Unreadable("An event repeats too often to be read.")
    return calendar
