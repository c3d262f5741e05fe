"""Reading and writing iCalendar."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from zoneinfo import ZoneInfo

import icalendar
from django.utils import timezone

from ori.files.confinement import Allowance, ReaderFailed, TooDemanding, confined
from ori.files.plaintext import Unreadable
from tenants.models import CalendarEvent
from tenants.scheduling.calendars.entries import CalendarUnavailable, Entry, Fate
from tenants.scheduling.calendars.occurrences import Reading, busy_occurrences, only_occurrence
from tenants.scheduling.calendars.texts import Wording, copies_in, description_in
from tenants.scheduling.slots import Span

# All-day and floating events have no zone until we give them one, so look this much wider.
ZONE_MARGIN = timedelta(days=1)
TOO_MANY = "The calendar holds too many events to read."
READING = Allowance(cpu_s=4, memory_mb=512, result_mb=8)
# For when nobody is waiting.
PATIENT_READING = Allowance(cpu_s=60, memory_mb=1024, result_mb=8)


def read_calendar(
    documents: Sequence[bytes],
    window: Span,
    zone: ZoneInfo,
    owners: Collection[str] = (),
    allowance: Allowance = READING,
) -> Reading:
    """Busy occurrences in the window. Servers expand recurrences badly, so it is done here."""
    with _as_a_failing_calendar():
        return confined(allowance, busy_occurrences, documents, window, zone, owners)


def read_fate(document: bytes, zone: ZoneInfo) -> Fate:
    with _as_a_failing_calendar():
        is_cancelled, span = confined(READING, only_occurrence, document, zone)
    if is_cancelled:
        return Fate(CalendarEvent.Found.DELETED)
    return Fate(CalendarEvent.Found.MOVED if span else CalendarEvent.Found.RESHAPED, span)


def read_description(document: bytes) -> str:
    with _as_a_failing_calendar():
        return confined(READING, description_in, document)


def find_copies(documents: Sequence[bytes], original: Wording) -> list[str]:
    with _as_a_failing_calendar():
        return confined(PATIENT_READING, copies_in, documents, original)


@contextmanager
def _as_a_failing_calendar() -> Iterator[None]:
    try:
        yield
    except TooDemanding:
        raise CalendarUnavailable(TOO_MANY) from None
    except ReaderFailed as error:
        raise CalendarUnavailable("The calendar could not be read.") from error
    except Unreadable as problem:
        raise CalendarUnavailable(str(problem)) from None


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
