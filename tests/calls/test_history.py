from datetime import timedelta

import pytest

from calls.conversation.turns import replay
from calls.hooks import demo, demo_history
from calls.models import Call, Emergency, Load, Negotiation, Turn
from outreach.hooks import demo as agency
from outreach.hooks import demo_history as texts
from outreach.models import Email, Message
from outreach.notices import reminders
from tenants.models import Appointment, Contact, Event, Reservation
from tenants.scheduling import booking
from tenants.scope import across_tenants
from tests.tenants.diary import NOW, at


@pytest.mark.parametrize(
    "now",
    [NOW, pytest.param(at(14, 0, 5), marks=pytest.mark.slow)],
    ids=["monday", "the night clocks change"],
)
def test_the_simulated_week_is_marked_and_touches_nothing_real(
    plumbing, twilio, django_capture_on_commit_callbacks, now
):
    slots = booking.open_slots(plumbing, now)
    with across_tenants():
        demo.freight()
        agency.agency(with_faq=False)
        with django_capture_on_commit_callbacks() as afterwards:
            for moment in (now, now + timedelta(days=1)):
                demo_history.create(moment)
                texts.create(moment)
            for hours in range(0, 120, 12):
                reminders.sweep(now + timedelta(hours=hours))
        assert afterwards == []
        assert booking.open_slots(plumbing, now) == slots
        assert not any(model.objects.exists() for model in (Event, Email, Reservation))
        assert set(Message.objects.values_list("status", flat=True)) == {
            "unsent",
            "received",
            "failed",
        }
        assert Message.objects.filter(kind="inbound").count() == 7
        assert not Emergency.objects.exclude(next_ring_at=None).exists()
        assert not Negotiation.objects.filter(in_round=True).exists()
        assert Load.objects.filter(award__isnull=False).count() == 2

        assert Appointment.objects.count() > 20
        assert not any(
            m.objects.filter(is_simulated=False).exists() for m in (Appointment, Contact)
        )
        assert set(Call.objects.values_list("channel", "cost")) == {("simulated", None)}
        assert not Turn.objects.exclude(latency_ms=None, stage_ms={}).exists()
        assert Call.objects.count() == 42 and Call.objects.latest("ended_at").ended_at < now
        one_of_each = Call.objects.order_by("disposition").distinct("disposition")
        assert {"booked", "emergency", "message", "agreed"} < {c.disposition for c in one_of_each}
        for call in one_of_each:
            assert [step.rule for step in replay(call)] == [turn.rule for turn in call.turns.all()]


@pytest.mark.slow
def test_a_demo_edited_to_take_no_bookings_still_starts(plumbing):
    plumbing.openinghours_set.all().delete()
    with across_tenants():
        demo_history.create(NOW)
    assert Call.objects.count() == 36 and not Appointment.objects.exists()
