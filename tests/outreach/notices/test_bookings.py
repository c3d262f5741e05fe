from datetime import UTC, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from outreach.compliance.quiet_hours import is_night
from outreach.models import Message
from outreach.notices import reminders
from outreach.sending import send
from tenants.events import outbox
from tenants.scheduling import booking
from tests.tenants.diary import CALLER, NOW, TORONTO, at, book


def reminders_after(*sweeps):
    for now in sweeps:
        reminders.sweep(now)
    return Message.objects.filter(kind=Message.Kind.REMINDER)


@pytest.mark.django_db(transaction=True)
def test_a_booking_texts_caller_id_and_the_owner(plumbing, twilio, eager_tasks):
    book(plumbing, at(2, 10))
    assert {sent["To"]: sent["Body"] for sent in twilio.messages} == {
        CALLER: "Demo Plumbing: you're booked for Tuesday, March 2 at 10:00 AM, at 9 Alder Lane, "
        "Toronto. To change it, call +14165550100. Reply STOP to opt out.",
        "+14165550101": "Demo Plumbing: new booking for Tuesday, March 2 at 10:00 AM. "
        "Priya Raman, +16475550177, 9 Alder Lane, Toronto. Job: Dripping tap. "
        "Booked from +14165550142.",
    }


def test_a_spoken_number_is_never_texted(plumbing):
    book(plumbing, at(2, 10), caller_number="")
    outbox.deliver_pending(plumbing)
    reminders.sweep(at(1, 12))
    assert [message.to for message in Message.objects.all()] == [plumbing.owner_number]


def test_late_texts_still_tell_the_story_in_order(plumbing):
    appointment = book(plumbing, at(2, 10), address="{name} Street")
    booking.move(appointment, starts_at=at(15, 9), now=NOW)
    booking.cancel(appointment, now=NOW)
    outbox.deliver_pending(plumbing)
    booked, moved, cancelled = [text.body for text in appointment.texts.filter(to=CALLER)]
    assert "March 2 at 10:00 AM, at {name} Street" in booked
    assert "moved to Monday, March 15 at 9:00 AM" in moved
    assert "is cancelled" in cancelled
    assert not Message.objects.filter(body__iregex="reply +cancel").exists()


@given(st.integers(0, 20 * 24 * 60), st.integers(1, 168))
def test_a_reminder_is_due_by_day_and_no_later_than_asked(minutes, hours):
    starts_at, lead = NOW.astimezone(UTC) + timedelta(minutes=minutes), timedelta(hours=hours)
    due = reminders.reminder_time(starts_at, lead, TORONTO).astimezone(UTC)
    assert not is_night(due, TORONTO) and not is_night(due + timedelta(minutes=30), TORONTO)
    assert starts_at - lead - timedelta(hours=14) < due <= starts_at - lead


def test_one_reminder_and_another_after_a_move(plumbing):
    appointment = book(plumbing, at(3, 10))
    assert not reminders_after(at(2, 9, 55))
    [reminder] = reminders_after(at(2, 10), at(2, 10, 5), at(3, 9))
    assert reminder.to == CALLER and "Wednesday, March 3 at 10:00 AM" in reminder.body
    booking.move(appointment, starts_at=at(5, 10), now=at(3, 9))
    assert reminders_after(at(4, 10), at(4, 11)).count() == 2


def test_a_reminder_due_at_night_goes_the_evening_before(plumbing):
    plumbing.reminder_hours = 2
    plumbing.save()
    book(plumbing, at(3, 8))
    assert not reminders_after(at(2, 19, 55), at(2, 23), at(3, 6))
    assert reminders_after(at(2, 20)).count() == 1


def test_no_reminder_for_the_just_booked_or_the_cancelled(plumbing):
    book(plumbing, at(1, 15))
    booking.cancel(book(plumbing, at(2, 15)), now=NOW)
    assert not reminders_after(at(1, 10), at(1, 16), at(2, 10))


@pytest.mark.parametrize("cause", ["night", "changed"])
def test_a_waiting_reminder_is_checked_again_as_it_leaves(plumbing, twilio, cause):
    appointment = book(plumbing, at(3, 16))
    waiting = reminders_after(at(2, 16))
    waiting.update(created_at=at(2, 16), due_at=at(2, 16))
    if cause == "changed":
        booking.cancel(appointment, now=at(2, 16))
    send.send(waiting.get().pk, now=at(2, 22 if cause == "night" else 17))
    assert cause in waiting.get(status="blocked").reason
    assert twilio.requests == []
