"""What people write on Ori's events outlives the events."""

import pytest

from tenants.models import Change, Technician
from tenants.scheduling import booking, reconcile
from tenants.scheduling.calendars.google import as_text
from tenants.scheduling.calendars.texts import description_in
from tests.tenants.diary import DETAILS, NOW, at, book
from tests.tenants.scheduling.calendars.conftest import DavCalendar
from tests.tenants.scheduling.calendars.test_following import outside, sweeps, uid_of  # noqa: F401
from tests.tenants.scheduling.calendars.test_interruptions import LATER, crash  # noqa: F401

NOTE = "Gate code 4411; dog, friendly\n\nPhone: her son, 416 555 0100"


def description(calendar):
    if isinstance(calendar, DavCalendar):
        [event] = calendar.events()
        return str(event["DESCRIPTION"])
    [event] = calendar.live
    return event["description"]


def annotate(calendar, visit, layout="{}\n" + NOTE):
    text = layout.format(description(calendar))
    calendar.edit(uid_of(visit), visit.starts_at, visit.ends_at, description=text)


@pytest.mark.parametrize("layout", ["{}\n" + NOTE, NOTE + "\n{}", "{} " + NOTE, NOTE])
def test_notes_survive_every_change_once(plumbing, outside, layout):  # noqa: F811
    visit = book(plumbing, at(2, 10), job="Dripping tap\nupstairs", unverified=["phone"])
    annotate(outside, visit, layout)
    booking.move(visit, starts_at=at(3, 9), now=NOW)
    booking.amend(visit, **DETAILS | {"phone": "+16475550188"}, starts_at=at(3, 9), now=NOW)
    booking.rewrite(visit, now=NOW)
    assert description(outside) == (
        "Job: Dripping tap\nPhone: +16475550188\nTechnician: Sam (demo)\n"
        f"Ori reference: {uid_of(visit)}\n\n{NOTE}"
    )


def test_notes_go_to_a_colleagues_calendar(plumbing, google, radicale_url, connect):
    visit, theirs = book(plumbing, at(2, 10)), DavCalendar(radicale_url)
    raj = Technician.objects.create(tenant=plumbing, name="Raj")
    connect("caldav", technician=raj, address=theirs.url, username="sam", secret="pass-word")
    as_edited = description(google).replace("\n", "<br>") + "<br><b>Nuts</b>&nbsp;&amp; bolts"
    annotate(google, visit, as_edited)
    booking.reassign(visit, raj, now=NOW)
    assert description(theirs).endswith(f"Raj\nOri reference: {uid_of(visit)}\n\nNuts & bolts")
    assert not google.live


def test_notes_are_recorded_if_the_colleague_has_no_calendar(plumbing, google):
    visit = book(plumbing, at(2, 10))
    annotate(google, visit)
    booking.reassign(visit, Technician.objects.create(tenant=plumbing, name="Raj"), now=NOW)
    assert Change.objects.get().what.endswith(NOTE)


def test_notes_on_an_event_without_a_reference_survive(plumbing, google):
    visit = book(plumbing, at(2, 10))
    annotate(google, visit, description(google).rpartition("\n")[0] + " " + NOTE)
    booking.rewrite(visit, now=NOW)
    assert description(google).endswith(f"{uid_of(visit)}\n\n{NOTE}")


def test_notes_survive_a_crash(plumbing, google, crash):  # noqa: F811
    visit = book(plumbing, at(2, 10))
    annotate(google, visit)
    crash("write_outside", lambda: booking.move(visit, starts_at=at(2, 14), now=NOW))
    reconcile.sweep(LATER)
    assert description(google).endswith(NOTE)


def test_a_mark_that_ori_has_since_cleared_is_no_note(plumbing, google, sweeps):  # noqa: F811
    visit = book(plumbing, at(2, 10), unverified=["name", "time"])
    google.edit(uid_of(visit), at(2, 14), at(2, 15))
    sweeps()
    booking.mark(visit, unverified=[], now=NOW)
    assert "Unverified" not in description(google)


def test_an_unreadable_event_stops_no_change_and_the_new_one_says_so(plumbing, google):
    visit = book(plumbing, at(2, 10))
    google.fail_next("GET", 503, "backendError", times=3)
    booking.amend(visit, **DETAILS | {"job": "Leak"}, starts_at=at(2, 10), now=NOW)
    assert visit.job == "Leak" and "could not be read" in description(google)


def test_a_deleted_event_has_no_notes(plumbing, outside):  # noqa: F811
    visit = book(plumbing, at(2, 10))
    outside.delete(uid_of(visit))
    booking.rewrite(visit, now=NOW)
    assert description(outside).endswith(uid_of(visit))


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>One</p><ul><li>two</li><li>three</li></ul>", "One\ntwo\nthree"),
        ("Under <5 bar, says <al@example.com>", "Under <5 bar, says <al@example.com>"),
        ("&lt;b&gt; stays", "<b> stays"),
        ('<a href="https://x.example/?a&amp;b"><u>Photo</u></a>', "Photo (https://x.example/?a&b)"),
        ('Phone: <a href="tel:+1647">+1647</a>', "Phone: +1647"),
    ],
)
def test_googles_html_is_read_as_text(html, text):
    assert as_text(html) == text


def test_a_description_is_the_events_own_whatever_its_parameters():
    document = (
        b"BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\nBEGIN:VALARM\r\nDESCRIPTION:Ring\r\nEND:VALARM\r\n"
        b'DESCRIPTION;ALTREP="data:text/html,x":Due: 2027-03-01\\, C:\\\\new\\nlad\r\n der\r\n'
        b"END:VEVENT\r\nEND:VCALENDAR\r\n"
    )
    assert description_in(document) == "Due: 2027-03-01, C:\\new\nladder"
