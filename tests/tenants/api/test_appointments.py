from datetime import datetime, timedelta
from unittest.mock import patch

from outreach.models import Message
from tenants.events import outbox
from tenants.scheduling.booking import CalendarUnavailable
from tests.tenants.api.samples import CUSTOMER

URL = "/api/v1/appointments"


def starts(api, **query):
    return api.get("/api/v1/availability", query).json()["starts"]


def book(api, starts_at, **more):
    return api.post(URL, {"starts_at": starts_at, "name": "Dana", **more}, "application/json")


def test_the_customer_is_told_of_a_booking_a_move_and_a_cancellation(api, plumbing):
    *_, first, second = starts(api)
    booked = book(api, first, caller_number=CUSTOMER, job="Leak").json()
    outbox.deliver_pending(plumbing)
    assert booked["starts_at"] == first
    assert first[-6:] in ("-05:00", "-04:00")

    moved = api.patch(f"{URL}/{booked['id']}", {"starts_at": second}, "application/json").json()
    outbox.deliver_pending(plumbing)
    assert (moved["starts_at"], moved["job"]) == (second, "Leak")
    assert api.get(URL, {"first_day": second[:10], "last_day": second[:10]}).json()["count"] == 1

    assert api.post(f"{URL}/{booked['id']}/cancel").json()["status"] == "cancelled"
    outbox.deliver_pending(plumbing)
    assert Message.objects.filter(to=CUSTOMER).count() == 3


def test_a_time_is_booked_until_no_technician_is_free(api, plumbing):
    last = starts(api)[-1]
    for _ in plumbing.technician_set.all():
        assert book(api, last).status_code == 201
    assert book(api, last).json()["code"] == "slot_taken"
    assert last not in starts(api, day=last[:10])


def test_a_time_out_of_hours_must_be_asked_for_and_the_past_cannot_be(api):
    night = datetime.fromisoformat(starts(api)[-1]).replace(hour=22)
    assert book(api, night.isoformat()).status_code == 409
    assert book(api, night.isoformat(), any_free_time=True).status_code == 201
    past = night - timedelta(days=30)
    assert book(api, past.isoformat(), any_free_time=True).status_code == 409


def test_a_calendar_that_is_down_is_a_reason_to_try_again(api):
    last = starts(api)[-1]
    with patch(
        "tenants.scheduling.holds.write_outside", side_effect=CalendarUnavailable("It is down.")
    ):
        assert book(api, last).json()["code"] == "calendar_unavailable"
    assert api.get(URL).json()["count"] == 0


def test_a_wrong_mobile_is_corrected(api, plumbing):
    booked = book(api, starts(api)[-1], caller_number="+14165550188").json()
    changed = api.patch(f"{URL}/{booked['id']}", {"caller_number": CUSTOMER}, "application/json")
    outbox.deliver_pending(plumbing)
    assert changed.json()["caller_number"] == CUSTOMER
    assert set(Message.objects.filter(recipient="caller").values_list("to")) == {(CUSTOMER,)}
