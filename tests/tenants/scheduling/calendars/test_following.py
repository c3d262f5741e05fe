"""People move and delete Ori's events in their own calendars."""

import random
from datetime import date, timedelta
from itertools import count, pairwise

import pytest

from outreach.models import Message
from tenants.events import outbox
from tenants.models import Appointment, Calendar, CalendarEvent, Change, Technician
from tenants.scheduling import booking, outside_changes, reconcile
from tenants.scheduling.calendars.entries import Entry
from tenants.scheduling.calendars.ical import write_calendar
from tenants.scheduling.slots import Span
from tests.tenants.console.conftest import monday, owner  # noqa: F401
from tests.tenants.console.rows import words
from tests.tenants.diary import CALLER, NOW, at, book, hours_open
from tests.tenants.scheduling.calendars.conftest import DavCalendar


@pytest.fixture(params=["google", "dav"])
def outside(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def sweeps(plumbing):
    """Run some sweeps, two minutes apart. Two are enough for a change to settle."""
    ticks = count(1)

    def run(times=2, *, since=NOW):
        for _ in range(times):
            outside_changes.sweep(since + timedelta(minutes=2 * next(ticks)))
        outbox.deliver_pending(plumbing)

    return run


@pytest.fixture
def visit(plumbing, outside, sweeps):
    booked = book(plumbing, at(2, 10))
    sweeps(1)
    Message.objects.all().delete()
    return booked


def uid_of(appointment):
    return CalendarEvent.objects.get(appointment=appointment).uid.hex


def state_of(appointment):
    appointment.refresh_from_db()
    doubts = CalendarEvent.objects.filter(appointment=appointment).values_list("doubt", flat=True)
    return appointment.status, appointment.starts_at, doubts.first()


def told(number=CALLER):
    return [text.body for text in Message.objects.filter(to=number)]


def test_a_moved_event_moves_the_visit_and_keeps_its_notes(plumbing, outside, visit, sweeps):
    plumbing.arrival_window_minutes = 120
    plumbing.save()
    uid = uid_of(visit)
    outside.edit(uid, at(25, 14), at(25, 15, 30), description="Bring the long ladder")
    sweeps(4)
    reconcile.sweep(NOW)

    assert state_of(visit) == ("booked", at(25, 14), "") and visit.ends_at == at(25, 15, 30)
    [text] = told()
    assert "has moved to Thursday, March 25 between 2:00 PM and 4:00 PM" in text
    assert uid_of(visit) == uid and CalendarEvent.objects.count() == 1
    assert 10 in hours_open(plumbing, 2)
    assert Change.objects.get().who.startswith("Sam (demo): ")


def test_a_deleted_event_cancels_the_visit(plumbing, outside, visit, sweeps):
    outside.delete(uid_of(visit))
    sweeps(4)
    [text] = told()
    assert state_of(visit)[0] == "cancelled" and "is cancelled" in text


def test_a_slip_that_is_put_right_tells_nobody(outside, visit, sweeps):
    outside.edit(uid_of(visit), at(2, 11), at(2, 12))
    sweeps(1)
    outside.edit(
        uid_of(visit), at(2, 10), at(2, 11), transparency="transparent", transp="TRANSPARENT"
    )
    sweeps()
    assert state_of(visit) == ("booked", at(2, 10), "") and not Message.objects.exists()


def test_a_longer_job_is_news_only_to_dispatch(plumbing, outside, visit, sweeps):
    outside.edit(uid_of(visit), at(2, 10), at(2, 13))
    sweeps()
    assert hours_open(plumbing, 2) == [8, 9, 13, 14, 15, 16] and not told()
    assert "now ends at 1:00 PM" in told(plumbing.owner_number)[0]


@pytest.mark.parametrize(
    ("start", "end", "doubt"),
    [
        (at(3, 9, 30), at(3, 10, 30), "clash"),
        (at(3, 3), at(3, 4), "off_hours"),
        (at(6, 10), at(6, 11), "off_hours"),
        (at(1, 8), at(1, 9), "past"),
        (at(4, 10), at(5, 11), "no_visit"),
        (date(2027, 3, 4), date(2027, 3, 5), "no_visit"),
    ],
)
def test_an_unsafe_move_asks_a_person_once(plumbing, outside, visit, sweeps, start, end, doubt):
    book(plumbing, at(3, 10), caller_number="")
    outside.edit(uid_of(visit), start, end)
    sweeps(3)
    assert state_of(visit) == ("booked", at(2, 10), doubt) and not told()
    assert sum("Please decide" in each for each in told(plumbing.owner_number)) == 1


def test_a_replaced_calendar_cancels_nothing(outside, visit, sweeps):
    outside.replace()
    sweeps(3)
    assert state_of(visit) == ("booked", at(2, 10), "unproven") and not told()


def test_nor_does_pointing_ori_at_another(plumbing, dav, radicale_url, sweeps):
    visit = book(plumbing, at(2, 10))
    sweeps(1)
    Calendar.objects.update(address=DavCalendar(radicale_url).url)
    sweeps()
    assert state_of(visit) == ("booked", at(2, 10), "unproven")


def test_nor_does_clearing_it_even_as_a_person_works_through_them(plumbing, outside, visit, sweeps):
    other = book(plumbing, at(3, 10))
    sweeps(1)
    for each in (visit, other):
        outside.delete(uid_of(each))
    sweeps()
    booking.cancel(other, now=NOW)
    sweeps()
    assert state_of(visit) == ("booked", at(2, 10), "several")


def test_nor_does_dragging_an_event_to_a_colleague(plumbing, dav, radicale_url, connect, sweeps):
    visit, theirs = book(plumbing, at(2, 10)), DavCalendar(radicale_url)
    raj = Technician.objects.create(tenant=plumbing, name="Raj")
    connect("caldav", technician=raj, address=theirs.url, username="sam", secret="pass-word")
    sweeps(1)
    theirs.add_event(dav._request("GET", f"{uid_of(visit)}.ics").text)
    dav.delete(uid_of(visit))
    sweeps()
    assert state_of(visit) == ("booked", at(2, 10), "elsewhere")


def cut(calendar, uid, **changes):
    """Take the event out, and return the words that a paste would put in a new one."""
    if isinstance(calendar, DavCalendar):
        [event] = [each for each in calendar.events() if each["UID"] == uid]
    else:
        event = calendar.events[uid]
    calendar.delete(uid)
    return {name: str(event[name]) for name in ("summary", "description")} | changes


def as_a_file(start, copied):
    span = Span(start, start + timedelta(hours=1))
    return write_calendar([Entry("pasted", span, location="", **copied)]).decode()


@pytest.mark.parametrize("changes", [{}, {"summary": "Tap"}, {"description": ""}])
def test_nor_does_cutting_and_pasting_it(outside, visit, sweeps, changes):
    copied, start = cut(outside, uid_of(visit), **changes), at(2, 10) + timedelta(days=70)
    if isinstance(outside, DavCalendar):
        outside.add_event(as_a_file(start, copied))
    else:
        outside.add(start, start + timedelta(hours=1), transparency="transparent", **copied)
    sweeps()
    assert state_of(visit) == ("booked", at(2, 10), "copied") and not told()


def test_nor_does_pasting_it_into_a_linked_calendar(plumbing, google, connect, httpserver, sweeps):
    visit = book(plumbing, at(2, 10))
    feed = as_a_file(at(3, 10), cut(google, uid_of(visit)))
    httpserver.expect_request("/own.ics").respond_with_data(feed)
    connect("ics", secret=httpserver.url_for("/own.ics"))
    sweeps()
    assert state_of(visit) == ("booked", at(2, 10), "copied")


def test_the_customers_other_visit_is_no_copy(plumbing, outside, visit, sweeps):
    book(plumbing, at(3, 10))
    outside.delete(uid_of(visit))
    sweeps()
    assert state_of(visit)[0] == "cancelled"


@pytest.mark.parametrize("fault", ["key", "gone", "unshared"])
def test_an_unreadable_calendar_changes_nothing_and_is_reported_if_it_lasts(
    plumbing, google, sweeps, monkeypatch, fault
):
    visit = book(plumbing, at(2, 10))
    google.delete(uid_of(visit))
    sweeps(1)
    with monkeypatch.context() as patch:
        google.tokens.clear()
        broken = {"key": "key_revoked", "gone": "calendar_id", "unshared": "access_role"}[fault]
        patch.setattr(google, broken, "reader")
        sweeps(3)
        assert not Calendar.objects.get().last_error
        sweeps(6)
    assert state_of(visit) == ("booked", at(2, 10), "") and Calendar.objects.get().last_error
    assert sum("cannot use a calendar" in each for each in told(plumbing.owner_number)) == 1
    sweeps(1)
    assert state_of(visit)[0] == "cancelled" and not Calendar.objects.get().last_error


def test_a_move_that_cannot_be_checked_asks_a_person(plumbing, google, connect, sweeps):
    visit = book(plumbing, at(2, 10))
    connect("ics", secret=f"{google.url}/no-such-feed")
    google.edit(uid_of(visit), at(3, 10), at(3, 11))
    sweeps()
    assert state_of(visit) == ("booked", at(2, 10), "unreadable")


def test_a_change_from_before_the_upgrade_is_only_asked_about(plumbing, google, sweeps):
    deleted, untouched = book(plumbing, at(2, 10)), book(plumbing, at(3, 10))
    CalendarEvent.objects.update(is_followed=False)
    google.delete(uid_of(deleted))
    sweeps()
    google.delete(uid_of(untouched))
    sweeps()
    assert state_of(deleted) == ("booked", at(2, 10), "old")
    assert state_of(untouched)[0] == "cancelled"


def test_tidying_up_during_or_after_a_visit_cancels_nothing(plumbing, google, sweeps):
    over, done, begun = (book(plumbing, at(2, hour)) for hour in (8, 14, 10))
    booking.set_progress(done, "done", now=at(2, 10))
    for each in (over, done, begun):
        google.delete(uid_of(each))
    sweeps(since=at(2, 10, 15))
    assert [state_of(x)[::2] for x in (over, done, begun)] == [
        ("booked", ""),
        ("booked", ""),
        ("booked", "under_way"),
    ]


def test_a_run_of_jobs_slides_along_together(plumbing, google, sweeps):
    visits = [book(plumbing, at(2, hour)) for hour in (9, 10, 11)]
    for each in visits:
        google.edit(uid_of(each), each.ends_at, each.ends_at + timedelta(hours=1))
    sweeps()
    assert [state_of(each)[1:] for each in visits] == [(at(2, hour), "") for hour in (10, 11, 12)]


def test_oris_own_move_during_a_sweep_is_no_deletion(plumbing, google, sweeps, monkeypatch):
    visit = book(plumbing, at(2, 10))
    google.delete(uid_of(visit))
    sweeps(1)
    look_at = outside_changes.look_at

    def look_then_move(*args):
        was_read = look_at(*args)
        booking.move(visit, starts_at=at(3, 10), now=NOW)
        return was_read

    monkeypatch.setattr(outside_changes, "look_at", look_then_move)
    sweeps(1)
    assert state_of(visit) == ("booked", at(3, 10), "")


@pytest.mark.usefixtures("monday")
def test_a_person_keeps_the_booking_from_today(owner, plumbing, outside, visit, sweeps):  # noqa: F811
    outside.edit(uid_of(visit), at(3, 3), at(3, 4))
    sweeps()
    assert "was moved to Wed 3 Mar, 3:00 AM, until 4:00 AM" in words(owner.get("/admin/"))
    page = f"/admin/tenants/appointment/{visit.pk}"
    assert "amend/?starts_at=2027-03-03T03:00" in owner.get(f"{page}/change/").text
    assert "was moved to Wed 3 Mar" in words(owner.get(f"{page}/change/"))
    assert "Priya" in words(owner.get("/admin/tenants/appointment/?details=outside"))
    Message.objects.all().delete()

    owner.post(f"{page}/keep/")
    sweeps()
    assert state_of(visit) == ("booked", at(2, 10), "") and not Message.objects.exists()
    assert len(outside.events() if isinstance(outside, DavCalendar) else outside.live) == 1
    for path in ["/admin/", f"{page}/change/"]:
        assert "changed in a calendar" not in words(owner.get(path))


@pytest.mark.parametrize("seed", range(4))
def test_whatever_happens_only_a_deletion_cancels_and_no_jobs_overlap(
    plumbing, google, sweeps, seed
):
    dice, deleted = random.Random(seed), set()
    visits = [book(plumbing, at(2, hour)) for hour in (8, 10, 12, 14)]
    for _ in range(14):
        visit, start = dice.choice(visits), at(dice.choice([2, 3]), dice.randrange(7, 17))
        event = CalendarEvent.objects.filter(appointment=visit).first()
        is_there = event and event.uid.hex in {each["id"] for each in google.live}
        act = dice.choice(["move"] * 5 + ["delete", "replace", "fail", "fail", "keep", "keep"])
        if act == "move" and is_there:
            google.edit(event.uid.hex, start, start + timedelta(hours=dice.choice([1, 2])))
        elif act == "delete" and is_there:
            google.delete(event.uid.hex)
            deleted.add(visit)
        elif act == "replace":
            google.replace()
        elif act == "fail":
            google.fail_next("GET", dice.choice([403, 404, 410]), "trouble")
        elif act == "keep" and not google.has_faults_left:
            booking.rewrite(visit, now=NOW)
        sweeps(dice.choice([1, 2]))
        assert set(Appointment.objects.filter(status="cancelled")) <= deleted
        booked = Appointment.objects.filter(status="booked")
        assert all(a.ends_at <= b.starts_at for a, b in pairwise(booked))
    while google.has_faults_left and Appointment.objects.filter(status="booked").exists():
        sweeps(1)
    sweeps()
    live = {each["id"]: google._instant(each["start"]) for each in google.live}
    for visit in Appointment.objects.filter(status="booked").exclude(
        pk__in=outside_changes.in_doubt()
    ):
        assert live[uid_of(visit)] == visit.starts_at
