"""Whatever step is cut short, the diary and the outside calendar end up agreeing."""

from datetime import datetime, timedelta

import pytest
from django.db import connection

from outreach.models import Message
from tenants.events import outbox
from tenants.models import Appointment, CalendarEvent, Event
from tenants.scheduling import availability, booking, holds, reconcile
from tenants.scheduling.booking import CalendarUnavailable
from tenants.scheduling.calendars import fetching
from tests.tenants.diary import CALLER, NOW, at, book, hours_open, race

LATER = NOW + timedelta(minutes=2)


class Crash(BaseException):
    pass


@pytest.fixture
def crash(monkeypatch):
    def crash(step, action):
        def die(*args, **kwargs):
            raise Crash

        with monkeypatch.context() as patch, pytest.raises(Crash):
            patch.setattr(holds, step, die)
            action()

    return crash


def agreed_times(google):
    diary = list(Appointment.objects.exclude(status="cancelled"))
    assert {each.status for each in diary} <= {"booked"}
    outside = [datetime.fromisoformat(event["start"]["dateTime"]) for event in google.live]
    assert outside == [each.starts_at for each in diary]
    return outside


def texts_to(number, tenant):
    outbox.deliver_pending(tenant)
    return [text.body for text in Message.objects.filter(to=number)]


@pytest.mark.parametrize("step", ["write_outside", "confirm", "announce"])
@pytest.mark.parametrize("first", ["sweep", "retry"])
def test_a_crashed_booking_is_finished_once(plumbing, google, crash, step, first):
    crash(step, lambda: book(plumbing, at(2, 10)))
    assert 10 not in hours_open(plumbing, 2)
    assert texts_to(CALLER, plumbing) == []
    recoveries = {
        "sweep": lambda: reconcile.sweep(LATER),
        "retry": lambda: book(plumbing, at(2, 10)),
    }
    for recover in [recoveries[first], *recoveries.values()]:
        recover()
        assert agreed_times(google) == [at(2, 10)]
    assert len(texts_to(CALLER, plumbing)) == 1


@pytest.mark.parametrize("step", ["write_outside", "confirm", "announce", "remove_outside"])
def test_a_crashed_move_is_finished_once(plumbing, google, crash, step):
    appointment = book(plumbing, at(2, 10))
    crash(step, lambda: booking.move(appointment, starts_at=at(2, 14), now=NOW))
    reconcile.sweep(LATER)
    assert agreed_times(google) == [at(2, 14)]
    assert len(texts_to(CALLER, plumbing)) == 2


def test_cancelling_during_a_move_leaves_nothing(plumbing, google, crash):
    appointment = book(plumbing, at(2, 10))
    crash("confirm", lambda: booking.move(appointment, starts_at=at(2, 14), now=NOW))
    booking.cancel(appointment, now=NOW)
    reconcile.sweep(LATER)
    assert agreed_times(google) == []


def test_a_crashed_booking_whose_time_has_gone_is_passed_to_the_owner(plumbing, google, crash):
    crash("write_outside", lambda: book(plumbing, at(2, 10)))
    google.add(at(2, 10), at(2, 11))
    reconcile.sweep(LATER)
    assert not Appointment.objects.exists()
    [text] = texts_to(plumbing.owner_number, plumbing)
    assert "could not book" in text and "+16475550177" in text


@pytest.mark.parametrize(
    ("cut_off", "rings_from", "hours"),
    [(CALLER, CALLER, [14]), (CALLER, "+14165550143", [10, 14]), ("", "", [10, 14])],
    ids=["the same caller", "another caller", "withheld numbers"],
)
def test_a_caller_who_is_cut_off_and_books_again_has_one_booking(
    plumbing, google, crash, cut_off, rings_from, hours
):
    crash("confirm", lambda: book(plumbing, at(2, 10), caller_number=cut_off))
    book(plumbing, at(2, 14), caller_number=rings_from, now=NOW + timedelta(minutes=1))
    reconcile.sweep(LATER)
    assert agreed_times(google) == [at(2, hour) for hour in hours]


def test_dispatch_hears_of_a_cut_off_booking_that_was_for_another_job(plumbing, google, crash):
    crash("confirm", lambda: book(plumbing, at(2, 10), job="No hot water"))
    book(plumbing, at(2, 14), job="A blocked drain", now=NOW + timedelta(minutes=1))
    reconcile.sweep(LATER)
    assert agreed_times(google) == [at(2, 14)]
    assert Event.objects.get(kind=reconcile.LOST).payload["job"] == "No hot water"


def test_a_crashed_booking_waits_out_a_calendar_that_is_down(plumbing, google, crash):
    crash("write_outside", lambda: book(plumbing, at(2, 10)))
    google.fail_next("GET", 503, "backendError", times=3)
    reconcile.sweep(LATER)
    assert Appointment.objects.get().status == "held"
    reconcile.sweep(LATER)
    assert agreed_times(google) == [at(2, 10)]


def test_a_write_that_lands_unanswered_is_not_a_booking_and_is_removed(
    plumbing, google, monkeypatch
):
    google.hang_next("POST")
    with monkeypatch.context() as patch, pytest.raises(CalendarUnavailable):
        patch.setattr(fetching, "DEADLINE_S", 2)
        book(plumbing, at(2, 10))
    assert len(google.live) == 1
    assert texts_to(CALLER, plumbing) == []
    book(plumbing, at(2, 10))
    reconcile.sweep(LATER)
    assert agreed_times(google) == [at(2, 10)]


def test_a_refused_move_keeps_the_old_time(plumbing, google):
    appointment = book(plumbing, at(2, 10))
    google.fail_next("POST", 403, "forbidden")
    with pytest.raises(CalendarUnavailable):
        booking.move(appointment, starts_at=at(2, 14), now=NOW)
    assert agreed_times(google) == [at(2, 10)]


def test_a_cancellation_reaches_the_calendar_once_it_is_back(plumbing, google):
    appointment = book(plumbing, at(2, 10))
    google.fail_next("DELETE", 503, "backendError", times=3)
    assert booking.cancel(appointment, now=NOW).status == "cancelled"
    assert len(google.live) == 1 and 10 in hours_open(plumbing, 2)
    CalendarEvent.objects.update(created_at=CalendarEvent().created_at - holds.LATE_WRITE)
    reconcile.sweep(LATER)
    assert agreed_times(google) == []
    assert not CalendarEvent.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_parallel_copies_of_one_booking_make_one_event(plumbing, google):
    results = race(plumbing, 8, lambda n: book(plumbing, at(2, 10)))
    assert set(results) == {Appointment.objects.get()}
    assert agreed_times(google) == [at(2, 10)]
    assert len(texts_to(CALLER, plumbing)) == 1


@pytest.mark.django_db(transaction=True)
def test_no_transaction_is_open_while_a_calendar_is_asked(plumbing, google, monkeypatch):
    in_transaction, ask_each = [], fetching.ask_each

    def watched(*args, **options):
        in_transaction.append(connection.in_atomic_block)
        return ask_each(*args, **options)

    monkeypatch.setattr(fetching, "ask_each", watched)
    monkeypatch.setattr(availability, "ask_each", watched)
    appointment = book(plumbing, at(2, 10))
    booking.move(appointment, starts_at=at(2, 14), now=NOW)
    booking.cancel(appointment, now=NOW)
    assert in_transaction == [False] * 7
