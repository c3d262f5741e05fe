"""CalDAV against Radicale, and private ICS links."""

import os

import pytest

from ori.files.confinement import client, confined
from tenants.models import Appointment, Calendar, CalendarEvent
from tenants.scheduling import booking
from tenants.scheduling.booking import CalendarUnavailable
from tenants.scheduling.calendars import remote
from tenants.scheduling.calendars.entries import Entry
from tenants.scheduling.calendars.fetching import ask
from tenants.scheduling.calendars.ical import READING
from tests.tenants.diary import NOW, at, book, hours_open

ZONE = "TZID=America/Toronto"
EVENTS = {
    "weekly": [
        f"DTSTART;{ZONE}:20270216T080000\nDURATION:PT1H\nRRULE:FREQ=WEEKLY;BYDAY=MO,TU,TH\n"
        f"EXDATE;{ZONE}:20270304T080000",
        f"RECURRENCE-ID;{ZONE}:20270309T080000\nDTSTART;{ZONE}:20270309T160000\nDURATION:PT1H",
    ],
    "free": ["DTSTART:20270302T150000Z\nDTEND:20270302T160000Z\nTRANSP:TRANSPARENT"],
    "cancelled": ["DTSTART:20270302T160000Z\nDTEND:20270302T170000Z\nSTATUS:CANCELLED"],
    "tentative": ["DTSTART:20270302T170000Z\nDTEND:20270302T180000Z\nSTATUS:TENTATIVE"],
    "floating": ["DTSTART:20270302T150000\nDTEND:20270302T160000"],
    "all-day": ["DTSTART;VALUE=DATE:20270303"],
}
EXPECTED = {
    2: [9, 10, 11, 13, 14, 16],
    3: [],
    4: list(range(8, 17)),
    9: list(range(8, 16)),
    15: list(range(9, 17)),  # The clocks have changed, and the weekly event is still at eight.
}


def document(events):
    parts = [
        f"BEGIN:VEVENT\nUID:{uid}\nDTSTAMP:20270101T000000Z\n{body}\nEND:VEVENT\n"
        for uid, bodies in events.items()
        for body in bodies
    ]
    return f"BEGIN:VCALENDAR\nVERSION:2.0\nPRODID:test\n{''.join(parts)}END:VCALENDAR\n"


def test_caldav_events_count_correctly(plumbing, dav):
    for uid, bodies in EVENTS.items():
        dav.add_event(document({uid: bodies}))
    assert {day: hours_open(plumbing, day) for day in EXPECTED} == EXPECTED


@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", " \r\n")])
def test_a_link_s_events_count_correctly_and_it_is_never_written_to(
    plumbing, connect, httpserver, mark, newline
):
    published = mark + document(EVENTS).replace("\n", newline)
    httpserver.expect_request("/secret.ics").respond_with_data(published)
    connect("ics", secret=httpserver.url_for("/secret.ics"))
    assert {day: hours_open(plumbing, day) for day in EXPECTED} == EXPECTED
    assert book(plumbing, at(2, 9)).status == "booked"
    assert {request.method for request, _ in httpserver.log} == {"GET"}


def test_the_deadline_starts_once_the_reader_has(connect):
    confined(READING, os.getpid)
    client._server._process.kill()
    client._server._process.wait()
    link = connect("ics")

    assert ask(
        link, lambda _: client._server.has_imported("tenants.scheduling.calendars.occurrences")
    )


def test_the_caldav_event_follows_its_appointment(plumbing, dav):
    def seen():
        return [(each.start, each["SUMMARY"]) for each in dav.events()]

    appointment = book(plumbing, at(2, 10), name="Zoë Côté")
    event = CalendarEvent.objects.get()
    entry = Entry.of(appointment, uid=event.uid.hex)
    ask(event.calendar, lambda again: again.put(entry))
    assert seen() == [(at(2, 10), "Zoë Côté: Dripping tap")]
    assert 10 in hours_open(plumbing, 2, moving=appointment)
    booking.move(appointment, starts_at=at(3, 9), now=NOW)
    assert seen() == [(at(3, 9), "Zoë Côté: Dripping tap")]
    booking.cancel(appointment, now=NOW)
    assert seen() == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"secret": "wrong"}, "refused the credentials"),
        ({"address": "{}/sam/"}, "not a calendar"),
        ({"address": "{}/sam/missing/"}, "not found"),
    ],
)
def test_a_wrong_caldav_setting_is_named(plumbing, dav, radicale_url, change, cause):
    Calendar.objects.update(**{name: text.format(radicale_url) for name, text in change.items()})
    with pytest.raises(CalendarUnavailable, match=cause):
        book(plumbing, at(2, 10))
    assert not Appointment.objects.exists()


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (200, ""),
        (200, "<html>Please sign in</html>"),
        (200, document(EVENTS)[:-40]),
        (200, document({"x": ["DTSTART:soon"]})),
        (200, document({"x": ["DTSTART:20270302T150000Z\nSUMMARY:" + "x" * 3000]})),
        (404, document({})),
    ],
    ids=["empty", "login page", "cut short", "bad date", "oversized", "gone"],
)
def test_a_bad_link_is_never_free_nor_quoted(
    plumbing, connect, httpserver, monkeypatch, status, body
):
    monkeypatch.setattr(remote, "MAX_BYTES", 2000)
    httpserver.expect_request("/s3cret.ics").respond_with_data(body, status)
    connect("ics", secret=httpserver.url_for("/s3cret.ics"))
    with pytest.raises(CalendarUnavailable) as failure:
        booking.open_slots(plumbing, NOW)
    assert "s3cret" not in str(failure.value)


@pytest.mark.parametrize("kind", ["caldav", "ics"])
def test_a_private_address_is_not_reached_unless_allowed(
    plumbing, connect, httpserver, settings, kind
):
    settings.ORI_ALLOW_PRIVATE_URLS = False
    connect(kind, address=httpserver.url_for("/"), secret=httpserver.url_for("/"))
    with pytest.raises(CalendarUnavailable, match="private address"):
        booking.open_slots(plumbing, NOW)
    assert httpserver.log == []
