"""The time that someone has chosen is kept for them while it is read back."""

from datetime import timedelta

import pytest

from calls.conversation.turns import close_call
from tenants.models import Appointment, BlockedTime, CalendarEvent, ChosenTime, Event, Technician
from tenants.scheduling import booking, reconcile
from tenants.scheduling.availability import free_in_the_diary
from tenants.scheduling.slots import Span
from tenants.scope import tenant_scope
from tests.calls.conversation.test_turns import ring, say
from tests.ori.dialogue.phone import NOW, UP_TO_READ_BACK
from tests.tenants.diary import at, book, race

TEN = at(2, 10)
OTHER = "+14165550143"


def chooses_ten(tenant, number="+14165550142"):
    call = ring(tenant, number)
    assert say(call, *UP_TO_READ_BACK).asking == "confirm"
    return call


def is_open(tenant, start=TEN, minutes_later=0):
    return start in booking.open_slots(tenant, NOW + timedelta(minutes=minutes_later))


def test_a_chosen_time_goes_to_nobody_else(plumbing):
    call = chooses_ten(plumbing)
    assert say(ring(plumbing, OTHER), *UP_TO_READ_BACK).asking == "time"
    with pytest.raises(booking.SlotTaken):
        book(plumbing, TEN, caller_number=OTHER)
    assert "You're booked" in say(call, "Yes").text
    assert not ChosenTime.objects.exists()


def test_it_is_no_booking_and_does_not_stop_one_by_hand(plumbing):
    call = chooses_ten(plumbing)
    assert not (Appointment.objects.exists() or CalendarEvent.objects.exists())
    assert not Event.objects.filter(kind__startswith="appointment").exists()
    assert free_in_the_diary(plumbing, [Span(TEN, at(2, 11))])
    book(plumbing, TEN, caller_number=OTHER, by_hand=True)
    assert "just been taken" in say(call, "Yes").text


def test_it_keeps_nobody_from_another_business(plumbing, rival):
    with tenant_scope(rival):
        before = booking.open_slots(rival, NOW)
    chooses_ten(plumbing)
    with tenant_scope(rival):
        assert booking.open_slots(rival, NOW) == before


def test_it_goes_when_they_choose_another_or_hang_up(plumbing):
    call = chooses_ten(plumbing)
    say(call, "No, make it Wednesday at ten")
    assert is_open(plumbing) and not is_open(plumbing, at(3, 10))
    close_call(call, now=NOW)
    assert is_open(plumbing, at(3, 10))


def test_they_can_choose_a_time_that_overlaps_their_own(plumbing):
    call = chooses_ten(plumbing)
    say(call, "No, make it eleven", "Yes")
    assert Appointment.objects.get().starts_at == at(2, 11)


def test_it_lapses_with_nobody_there_to_let_it_go(plumbing):
    chooses_ten(plumbing)
    assert not is_open(plumbing, minutes_later=4) and is_open(plumbing, minutes_later=6)
    reconcile.sweep(NOW + timedelta(minutes=6))
    assert not ChosenTime.objects.exists()


def test_a_move_keeps_its_new_time(plumbing):
    book(plumbing, at(2, 9))
    call = ring(plumbing)
    assert say(call, "I need to move my appointment", "Tomorrow at ten").asking == "confirm"
    open_to_others = booking.open_slots(plumbing, NOW)
    say(call, "Yes")
    assert Appointment.objects.get().starts_at == TEN
    assert set(open_to_others) <= set(booking.open_slots(plumbing, NOW))


def test_each_choice_takes_one_technician_who_is_free(plumbing):
    away = Technician.objects.get()
    BlockedTime.objects.create(tenant=plumbing, technician=away, starts_at=TEN, ends_at=at(2, 11))
    for name in ("Second", "Third"):
        Technician.objects.create(tenant=plumbing, name=name)
    first, second = chooses_ten(plumbing), chooses_ten(plumbing, OTHER)
    assert not is_open(plumbing)
    assert all("You're booked" in say(call, "Yes").text for call in (second, first))


def test_of_callers_who_pick_one_offer_together_one_is_read_it_back(transactional_db, plumbing):
    calls = [ring(plumbing, f"+1416555015{n}") for n in range(6)]
    for call in calls:
        assert say(call, *UP_TO_READ_BACK[:-1]).asking == "time"

    replies = race(plumbing, len(calls), lambda n: say(calls[n], "The first one"))

    assert sorted(reply.asking for reply in replies) == ["confirm", *["time"] * 5]
    for call, reply in zip(calls, replies, strict=True):
        if reply.asking == "time":
            assert reply.text.startswith("I'm sorry, that time has just been taken.")
            assert not call.turns.filter(asking="confirm").exclude(said="").exists()
