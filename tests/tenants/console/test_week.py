from datetime import date

import pytest

from outreach.models import Message
from tenants import events
from tenants.console.week import week_of
from tenants.models import Appointment, BlockedTime, Holiday
from tests.tenants.console.rows import words
from tests.tenants.diary import CALLER, NOW, at, book, hours_open

CLOSE = "/admin/week/close/?business=demo-plumbing&day=2027-03-02"

pytestmark = pytest.mark.usefixtures("monday")


def tuesday(tenant, **options):
    return week_of(tenant, date(2027, 3, 1), NOW, **options)[1]


def test_the_free_times_shown_are_the_ones_a_caller_is_offered(plumbing):
    book(plumbing, at(2, 10))
    BlockedTime.objects.create(tenant=plumbing, starts_at=at(1, 20), ends_at=at(2, 8, 30))
    day = tuesday(plumbing)
    assert [hour for hour, cell in day.hours.items() if cell.free] == hours_open(plumbing, 2)
    assert day.hours[8].blocks and day.hours[10].appointments


def test_a_job_outside_opening_hours_stretches_the_week(plumbing):
    book(plumbing, at(2, 21, 30), by_hand=True)
    assert list(tuesday(plumbing).hours) == list(range(8, 22))
    assert tuesday(plumbing).booked == 1


def test_closing_cancels_and_tells_only_those_ticked(owner, plumbing):
    ticked = book(plumbing, at(2, 10))
    book(plumbing, at(2, 11), name="Kept", caller_number="+14165550143")
    another_day = book(plumbing, at(3, 11))
    events.deliver_pending(plumbing)
    Message.objects.all().delete()
    assert "Kept" in words(owner.get(CLOSE)) and not Holiday.objects.exists()

    closed = owner.post(CLOSE, {"cancel": [ticked.pk, another_day.pk]}, follow=True)
    events.deliver_pending(plumbing)
    assert "1 booking stands" in closed.text
    assert list(Appointment.objects.filter(status="cancelled")) == [ticked]
    told = Message.objects.get(recipient="caller")
    assert told.to == CALLER and "is cancelled" in told.body
    assert hours_open(plumbing, 2) == []

    owner.post(CLOSE, {"reopen": ""})
    assert 10 in hours_open(plumbing, 2)


def test_only_an_owner_closes_and_a_viewer_is_offered_nothing(owner, become):
    become("agent")
    assert owner.post(CLOSE).status_code == 403
    assert "New appointment" in words(owner.get("/admin/week/"))
    become("viewer")
    assert "/add/" not in owner.get("/admin/week/").text


def test_the_owner_hears_when_a_customer_cannot_be_told(owner, plumbing):
    booked = book(plumbing, at(2, 10), caller_number="")
    page = owner.post(f"/admin/tenants/appointment/{booked.pk}/cancel/", follow=True)
    assert "There is no mobile to text, so tell them on +16475550177" in page.text
