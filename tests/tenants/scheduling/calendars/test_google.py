from datetime import date

import pytest

from outreach.models import Message
from tenants.events import outbox
from tenants.models import Appointment, Calendar, Technician
from tenants.scheduling import booking
from tenants.scheduling.booking import CalendarUnavailable, SlotTaken
from tenants.scheduling.calendars import fetching
from tests.tenants.diary import NOW, at, book, hours_open


def test_recurring_all_day_free_and_cancelled_events_count_correctly(plumbing, google):
    google.add(at(2, 8), at(2, 9, 30), weeks=2)
    google.add(at(2, 10), at(2, 11), transparency="transparent")
    google.add(at(2, 11), at(2, 12), status="cancelled")
    google.add(at(2, 12), at(2, 13), status="tentative")
    google.add(at(2, 13), at(2, 14), attendees=[{"self": True, "responseStatus": "declined"}])
    google.add(date(2027, 3, 3), date(2027, 3, 4))
    assert hours_open(plumbing, 2) == [10, 11, 13, 14, 15, 16]
    assert hours_open(plumbing, 3) == []
    assert hours_open(plumbing, 4) == list(range(8, 17))
    assert hours_open(plumbing, 9) == list(range(10, 17))


def test_an_all_day_event_is_in_the_calendar_s_zone(plumbing, google):
    google.zone = "Asia/Tokyo"
    google.add(date(2027, 3, 2), date(2027, 3, 3))
    assert hours_open(plumbing, 2) == list(range(10, 17))


def test_travel_time_surrounds_outside_events(plumbing, google):
    plumbing.travel_minutes = 15
    google.add(at(2, 11), at(2, 12))
    assert hours_open(plumbing, 2) == [8, 9, 13, 14, 15, 16]


def test_the_calendar_is_read_again_before_confirming(plumbing, google):
    assert 10 in hours_open(plumbing, 2)
    google.add(at(2, 10, 30), at(2, 10, 45))
    with pytest.raises(SlotTaken):
        book(plumbing, at(2, 10))


def test_the_event_follows_its_appointment(plumbing, google):
    appointment = book(plumbing, at(2, 10), job="Tap <b>drips</b>")
    [event] = google.live
    assert event["start"] == {"dateTime": "2027-03-02T15:00:00+00:00"}
    assert "&lt;b&gt;" in event["description"]
    assert 10 in hours_open(plumbing, 2, moving=appointment)
    booking.move(appointment, starts_at=at(3, 9), now=NOW)
    assert [event["start"] for event in google.live] == [{"dateTime": "2027-03-03T14:00:00+00:00"}]
    booking.cancel(appointment, now=NOW)
    assert google.live == []


@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize(
    "error", [(403, "rateLimitExceeded"), (429, "slow"), (503, "backendError")]
)
def test_a_passing_fault_is_retried(plumbing, google, method, error):
    google.fail_next(method, *error, times=2)
    book(plumbing, at(2, 10))
    assert len(google.live) == 1


def test_a_writer_who_cannot_see_private_events_may_book(plumbing, google):
    google.access_role = "writerWithoutPrivateAccess"
    book(plumbing, at(2, 10))
    assert len(google.live) == 1


def test_an_expired_token_is_renewed(plumbing, google):
    hours_open(plumbing, 2)
    google.tokens.clear()
    assert hours_open(plumbing, 2) == list(range(8, 17))


@pytest.mark.parametrize(
    ("break_it", "cause"),
    [
        (lambda google: setattr(google, "key_revoked", True), "refused the service account"),
        (lambda google: setattr(google, "calendar_id", "another"), "not found"),
        (lambda google: setattr(google, "access_role", "reader"), "make changes"),
        (lambda google: google.fail_next("GET", 500, "backendError", times=6), "HTTP 500"),
        (lambda google: google.fail_next("GET", 403, "rateLimitExceeded", times=6), "limiting"),
        (lambda google: Calendar.objects.update(secret="{}"), "JSON key"),
    ],
)
def test_a_failing_calendar_is_never_free_and_the_owner_hears_once(
    plumbing, google, break_it, cause
):
    break_it(google)
    with pytest.raises(CalendarUnavailable, match=cause):
        booking.open_slots(plumbing, NOW)
    with pytest.raises(CalendarUnavailable, match=cause):
        book(plumbing, at(2, 10))
    outbox.deliver_pending(plumbing)
    assert not Appointment.objects.exists()
    assert [(text.to, cause in text.body) for text in Message.objects.all()] == [
        (plumbing.owner_number, True)
    ]


def test_a_silent_calendar_is_given_up_on(plumbing, google, monkeypatch):
    monkeypatch.setattr(fetching, "DEADLINE_S", 0.3)
    google.hang_next("GET")
    with pytest.raises(CalendarUnavailable, match="too long"):
        booking.open_slots(plumbing, NOW)


def test_one_failing_calendar_leaves_the_other_technicians_bookable(plumbing, google):
    second = Technician.objects.create(tenant=plumbing, name="Second")
    google.key_revoked = True
    assert book(plumbing, at(2, 10)).technician == second
    assert hours_open(plumbing, 2) == [8, 9, *range(11, 17)]
    google.key_revoked = False
    assert hours_open(plumbing, 2) == list(range(8, 17))
    assert Calendar.objects.get().last_error == ""
