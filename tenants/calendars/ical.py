"""Reading and writing iCalendar."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import icalendar
import recurring_ical_events
from django.utils import timezone

from tenants.calendars.entries import Busy, CalendarUnavailable, Entry
from tenants.slots import Span

# All-day and floating events have no zone until we give them one, so look this much wider.
ZONE_MARGIN = timedelta(days=1)


def instant(when: date, zone: ZoneInfo) -> datetime:
    moment = when if isinstance(when, datetime) else datetime.combine(when, time())
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def read_busy(document: bytes, window: Span, zone: ZoneInfo) -> list[Busy]:
    """Busy occurrences around the window. Servers expand recurrences badly, so it is done here."""
    calendar = icalendar.Calendar.from_ical(b"\n".join(map(bytes.rstrip, document.splitlines())))
    if calendar.name != "VCALENDAR":
        raise CalendarUnavailable("The answer was not a calendar.")
    for event in calendar.walk("VEVENT"):
        if any(frequency in str(event.get("RRULE")) for frequency in ("SECONDLY", "MINUTELY")):
            raise CalendarUnavailable("An event repeats too often to be read.")
    return [
        Busy(
            str(event.get("UID")),
            Span.utc(instant(event["DTSTART"].dt, zone), instant(event["DTEND"].dt, zone)),
        )
        for event in recurring_ical_events.of(calendar).between(*window.padded(ZONE_MARGIN))
        if str(event.get("TRANSP")).upper() != "TRANSPARENT"
        and str(event.get("STATUS")).upper() != "CANCELLED"
    ]


def write_calendar(entries: Iterable[Entry], *, name: str = "") -> bytes:
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Ori//Appointments//EN")
    calendar.add("version", "2.0")
    if name:
        calendar.add("x-wr-calname", name)
    for entry in entries:
        event = icalendar.Event()
        event.add("uid", entry.uid)
        event.add("dtstamp", timezone.now())
        event.add("dtstart", entry.span.start)
        event.add("dtend", entry.span.end)
        event.add("summary", entry.summary)
        event.add("location", entry.location)
        event.add("description", entry.description)
        calendar.add_component(event)
    return bytes(calendar.to_ical())
