from datetime import date

import pytest

from ori.booking.business import Work
from outreach.models import Message
from tenants.console.week import week_of
from tenants.events import outbox
from tenants.models import Appointment, BlockedTime, Holiday
from tests.tenants.console.rows import words
from tests.tenants.diary import CALLER, NOW, at, book, hours_open

CLOSE = "/admin/week/close/?business=demo-plumbing&day=2027-03-02"

pytestmark = pytest.mark.usefixtures("monday")


def tuesday(tenant, **options):
    return week_of(tenant, date(2027, 3, 1), NOW, **options)[1]


def free_hours(column):
    return [hour for hour, cell in column.hours.items() if cell.free]


def test_the_free_times_shown_are_the_ones_a_caller_is_offered(plumbing):
    book(plumbing, at(2, 10))
    BlockedTime.objects.create(tenant=plumbing, starts_at=at(1, 20), ends_at=at(2, 8, 30))
    [column] = tuesday(plumbing).columns
    assert free_hours(column) == hours_open(plumbing, 2)
    assert column.hours[8].blocks and column.hours[10].appointments


def test_each_technician_has_a_column_with_their_own_hours_and_jobs(owner, plumbing):
    crew = plumbing.technician_set
    mike = crew.create(name="Mike", skills=["gas"], hours="Tue 12:00-17:00")
    crew.create(name="Raj", days_off=[date(2027, 3, 2)])
    crew.create(name="Retired", takes_bookings=False)
    furnace = book(plumbing, at(2, 13), work=Work(120, ("gas",), "Furnace repair"))
    BlockedTime.objects.create(
        tenant=plumbing, technician=crew.first(), starts_at=at(2, 8), ends_at=at(2, 16)
    )
    sam, mikes, raj = tuesday(plumbing).columns
    assert [free_hours(each) for each in (sam, mikes, raj)] == [[16], [12, 15, 16], []]
    assert mikes.hours[13].appointments == [furnace] and mikes.hours[14].is_taken
    assert raj.is_off and not mikes.hours[8].is_open and not mikes.hours[8].blocks
    # Moving it offers only where its length and its skill will go.
    assert [free_hours(x) for x in tuesday(plumbing, moving=furnace).columns] == [
        [],
        [12, 14, 15],
        [],
    ]

    everyone = words(owner.get("/admin/week/"))
    assert "Mike 12 PM–5 PM" in everyone and "Raj Day off" in everyone
    assert "Furnace repair" in words(owner.get(f"/admin/week/?technician={mike.pk}"))
    assert "Furnace repair" not in words(owner.get(f"/admin/week/?technician={raj.technician.pk}"))


def test_a_test_calls_booking_is_not_in_the_week(owner, plumbing):
    book(plumbing, at(2, 10))
    Appointment.objects.update(status=Appointment.Status.TEST)
    assert "Priya" not in words(owner.get("/admin/week/"))
    assert 10 in free_hours(tuesday(plumbing).columns[0])


def test_a_business_with_no_technician_still_has_a_week(owner, plumbing):
    plumbing.technician_set.all().delete()
    assert "Tue 2" in words(owner.get("/admin/week/"))


def test_a_job_outside_opening_hours_stretches_the_week(plumbing):
    book(plumbing, at(2, 21, 30), by_hand=True)
    assert list(tuesday(plumbing).columns[0].hours) == list(range(8, 22))
    assert tuesday(plumbing).booked == 1


def test_closing_cancels_and_tells_only_those_ticked(owner, plumbing):
    ticked = book(plumbing, at(2, 10))
    book(plumbing, at(2, 11), name="Kept", caller_number="+14165550143")
    another_day = book(plumbing, at(3, 11))
    outbox.deliver_pending(plumbing)
    Message.objects.all().delete()
    assert "Kept" in words(owner.get(CLOSE)) and not Holiday.objects.exists()

    closed = owner.post(CLOSE, {"cancel": [ticked.pk, another_day.pk]}, follow=True)
    outbox.deliver_pending(plumbing)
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
