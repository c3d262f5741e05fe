from datetime import date, timedelta

import pytest
from django.db import IntegrityError, transaction

from outreach.models import Message
from tenants.business.sandbox import sandbox_copy
from tenants.customers.contacts import find_contact, remember_contact
from tenants.events import outbox
from tenants.models import Appointment, BlockedTime, Contact, Event, Holiday, Technician
from tenants.scheduling import booking
from tenants.scheduling.booking import SlotTaken
from tenants.scope import tenant_scope
from tests.tenants.diary import CALLER, DETAILS, NOW, at, book, hours_open, race

ALL_DAY = list(range(8, 17))


def kinds():
    return [event.kind.removeprefix("appointment.") for event in Event.objects.all()]


def test_bookings_blocks_and_holidays_close_slots(plumbing):
    book(plumbing, at(2, 10))
    BlockedTime.objects.create(tenant=plumbing, starts_at=at(2, 12, 30), ends_at=at(2, 14))
    Holiday.objects.create(tenant=plumbing, date=date(2027, 3, 3))
    assert hours_open(plumbing, 2) == [8, 9, 11, 14, 15, 16]
    assert hours_open(plumbing, 3) == []


def test_a_repeated_booking_is_the_same_booking(plumbing):
    assert book(plumbing, at(2, 10)) == book(plumbing, at(2, 10))
    assert kinds() == ["booked"]


@pytest.mark.parametrize("start", [at(2, 7), at(2, 10, 30), at(6, 10), at(1, 10), at(16, 10)])
def test_a_time_not_on_offer_cannot_be_booked(plumbing, start):
    with pytest.raises(SlotTaken):
        book(plumbing, start)


def test_an_offer_outlasts_the_call_that_made_it(plumbing):
    assert book(plumbing, at(1, 12), now=at(1, 10, 4)).status == "booked"


def test_the_database_itself_refuses_an_overlap(plumbing):
    first = book(plumbing, at(2, 10))
    with pytest.raises(IntegrityError, match="no_double_booking"):
        Appointment.objects.create(
            tenant=plumbing,
            key="around the rules",
            technician=first.technician,
            starts_at=at(2, 10, 59),
            ends_at=at(2, 12),
        )


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("technicians", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_fifty_racers_get_one_booking_per_technician(plumbing, technicians):
    for _ in range(technicians - 1):
        Technician.objects.create(tenant=plumbing, name="Second")
    results = race(plumbing, 50, lambda n: book(plumbing, at(2, 10), key=f"racer {n}"))
    assert sum(isinstance(each, Appointment) for each in results) == technicians
    assert sum(isinstance(each, SlotTaken) for each in results) == 50 - technicians
    assert Appointment.objects.count() == Event.objects.count() == technicians


def test_travel_time_is_kept_on_both_sides(plumbing):
    plumbing.travel_minutes = 30
    book(plumbing, at(2, 11))
    assert hours_open(plumbing, 2) == [8, 9, 13, 14, 15, 16]
    with pytest.raises(SlotTaken):
        book(plumbing, at(2, 12))


def test_a_slot_is_open_while_any_technician_is_free(plumbing):
    second = Technician.objects.create(tenant=plumbing, name="Second")
    Technician.objects.create(tenant=plumbing, name="Retired", takes_bookings=False)
    BlockedTime.objects.create(
        tenant=plumbing, technician=second, starts_at=at(2, 8), ends_at=at(2, 10)
    )
    book(plumbing, at(2, 9))
    assert book(plumbing, at(2, 10)).technician == second
    assert hours_open(plumbing, 2) == [8, *range(10, 17)]
    assert book(plumbing, at(2, 10), key="another").technician != second


def test_a_move_may_overlap_its_own_old_time(plumbing):
    plumbing.job_minutes = 120
    plumbing.save()
    appointment = book(plumbing, at(2, 10))
    assert 11 not in hours_open(plumbing, 2)
    assert 11 in hours_open(plumbing, 2, moving=appointment)
    for _ in range(2):
        booking.move(appointment, starts_at=at(2, 11), now=NOW)
    assert list(Appointment.objects.values_list("pk", "starts_at")) == [(appointment.pk, at(2, 11))]
    assert kinds() == ["booked", "moved"]


def test_a_move_to_a_taken_time_keeps_the_old_one(plumbing):
    appointment = book(plumbing, at(2, 10))
    book(plumbing, at(2, 11))
    with pytest.raises(SlotTaken):
        booking.move(appointment, starts_at=at(2, 11), now=NOW)
    assert hours_open(plumbing, 2) == [8, 9, *range(12, 17)]


def test_details_can_be_corrected_after_the_notice_has_run_out(plumbing):
    appointment = book(plumbing, at(1, 12))
    corrected = DETAILS | {"address": "19 Alder Lane"}
    for _ in range(2):
        booking.amend(appointment, **corrected, starts_at=at(1, 12), now=at(1, 11, 30))
    assert Appointment.objects.get().address == Contact.objects.get().address == "19 Alder Lane"
    assert kinds() == ["booked", "amended"]


def test_cancelling_frees_the_slot_once_and_for_good(plumbing):
    appointment = book(plumbing, at(2, 10))
    for _ in range(2):
        booking.cancel(appointment, now=NOW)
    with pytest.raises(SlotTaken):
        booking.move(appointment, starts_at=at(2, 11), now=NOW)
    assert hours_open(plumbing, 2) == ALL_DAY
    assert kinds() == ["booked", "cancelled"]


def test_only_caller_id_finds_an_appointment_or_a_contact(plumbing):
    mine = book(plumbing, at(2, 10))
    book(plumbing, at(2, 11), caller_number="")
    assert booking.upcoming(plumbing, CALLER, NOW) == [mine]
    assert booking.upcoming(plumbing, CALLER, NOW + timedelta(days=2)) == []
    assert find_contact(plumbing, CALLER) == mine.contact
    for other in ("", DETAILS["phone"]):
        assert booking.upcoming(plumbing, other, NOW) == []
        assert find_contact(plumbing, other) is None


def test_a_contact_keeps_what_a_later_call_leaves_out(plumbing):
    book(plumbing, at(2, 10))
    contact = remember_contact(plumbing, caller_number=CALLER, name="Priya", phone="", address="")
    assert (contact.name, contact.address) == ("Priya Raman", DETAILS["address"])
    assert Contact.objects.count() == 1


def test_a_sandbox_has_the_settings_but_not_the_diary(plumbing):
    book(plumbing, at(2, 10))
    with transaction.atomic():
        twin = sandbox_copy(plumbing, busy=[(at(2, 8), at(2, 10))])
        with tenant_scope(twin):
            assert (twin.name, twin.line) == (plumbing.name, "+14165550100")
            assert twin.copy_of_id == plumbing.pk
            assert hours_open(twin, 2) == list(range(10, 17))
            book(twin, at(2, 10))
            outbox.deliver_pending(twin)
            assert Message.objects.count() == 2
        transaction.set_rollback(True)
    assert Appointment.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_sandbox_cannot_be_committed(plumbing):
    with pytest.raises(IntegrityError), transaction.atomic():
        sandbox_copy(plumbing)
