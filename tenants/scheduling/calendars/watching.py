"""Noticing what people do to Ori's events in their own calendars. It changes no appointment."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

from tenants.models import Calendar, CalendarEvent
from tenants.scheduling.calendars.entries import Busy, CalendarUnavailable, Fate
from tenants.scheduling.calendars.fetching import ask, note
from tenants.scheduling.calendars.remote import Remote
from tenants.scheduling.slots import Span

# Nobody is waiting on these readings, so a short outage is not worth a text in the night.
PATIENCE = timedelta(minutes=15)


def look_at(calendar: Calendar, events: Sequence[CalendarEvent], now: datetime) -> bool:
    """Note on each event how the calendar differs from the diary. False if it cannot be read."""
    this = Calendar.objects.filter(pk=calendar.pk)
    try:
        bookmark, changes = _read(calendar, events)
    except CalendarUnavailable as error:
        if calendar.failing_since is None:
            this.update(failing_since=now)
        elif now - calendar.failing_since >= PATIENCE:
            note(calendar, str(error))
        return False
    if calendar.failing_since:
        this.update(failing_since=None)
        note(calendar, "")
    for event in events:
        _record(event, changes.get(event), bookmark, now)
    return True


def as_booked(event: CalendarEvent) -> Span:
    assert event.appointment
    return _to_the_minute(Span(event.appointment.starts_at, event.appointment.ends_at))


def as_found(event: CalendarEvent) -> Span | None:
    start, end = event.found_starts_at, event.found_ends_at
    return Span(start, end) if start and end else None


def _read(
    calendar: Calendar, events: Sequence[CalendarEvent]
) -> tuple[str, dict[CalendarEvent, Fate]]:
    booked = {event: as_booked(event) for event in events}
    window = Span(min(x.start for x in booked.values()), max(x.end for x in booked.values()))
    # The bookmark first, so that any deletion which the listing misses comes after it.
    bookmark = ask(calendar, lambda remote: remote.bookmark(), noted=False)
    listed = _by_uid(ask(calendar, lambda remote: remote.busy(window), noted=False))
    changes = {}
    for event, span in booked.items():
        # The listing also leaves out what is marked free, or has moved beyond the window.
        if listed[event.uid.hex] != {span}:
            found, moved_to = ask(calendar, partial(_look_up, event), noted=False)
            if (moved_to := moved_to and _to_the_minute(moved_to)) != span:
                changes[event] = Fate(found, moved_to)
    return bookmark, changes


def _look_up(event: CalendarEvent, remote: Remote) -> Fate:
    return remote.look_up(event.uid.hex, event.bookmark)


def _by_uid(listing: Sequence[Busy]) -> defaultdict[str, set[Span]]:
    spans = defaultdict(set)
    for uid, span in listing:
        spans[uid].add(_to_the_minute(span))
    return spans


def _to_the_minute(span: Span) -> Span:
    return Span(*(each.replace(second=0, microsecond=0) for each in span))


def _record(event: CalendarEvent, change: Fate | None, bookmark: str, now: datetime) -> None:
    found, span = change or ("", None)
    fields: dict[str, object] = {} if change else {"is_followed": True, "bookmark": bookmark}
    if (found, span) != (event.found, as_found(event)):
        start, end = span or (None, None)
        fields |= {"found": found, "found_starts_at": start, "found_ends_at": end, "doubt": ""}
        fields |= {"found_at": now if change else None}
    if any(getattr(event, name) != value for name, value in fields.items()):
        # Not a save, since the event may have been given up or erased meanwhile.
        CalendarEvent.objects.filter(pk=event.pk).update(**fields)
        vars(event).update(fields)
