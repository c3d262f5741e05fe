"""A visit's texts are keyed by the call that booked it, whichever call changes it later."""

from datetime import timedelta

import pytest
from django.utils import timezone

from calls.conversation.turns import advance, close_call
from calls.models import Call
from calls.studio.panels import texts_of
from ori.dialogue.events import Connected, Said
from ori.language.gsm7 import segments
from outreach.models import Message
from tenants.events.outbox import deliver_pending
from tenants.scheduling import booking
from tests.tenants.diary import CALLER


@pytest.fixture
def visit(plumbing):
    now = timezone.now()
    booked = booking.book(
        plumbing,
        key="an earlier call",
        starts_at=booking.open_slots(plumbing, now + timedelta(days=1))[0],
        now=now,
        name="Dana Whitfield",
        phone=CALLER,
        address="42 Maple Avenue, Toronto",
        job="My sink is leaking",
        caller_number=CALLER,
    )
    deliver_pending(plumbing)
    return booked


def ring(tenant, *lines):
    call = Call.objects.create(tenant=tenant, channel="phone", caller_number=CALLER)
    for event in (Connected(), *map(Said, lines)):
        advance(call, event)
    return call


def hang_up(call):
    close_call(call)
    deliver_pending(call.tenant)
    return sum(call.cost_parts.filter(kind="texts").values_list("quantity", flat=True))


@pytest.mark.parametrize(
    ("lines", "news"),
    [
        (["Cancel my appointment", "Yes"], "cancelled"),
        (["I need to move my appointment", "The first one", "Yes"], "moved"),
    ],
)
def test_a_call_shows_and_pays_for_the_texts_of_its_change(plumbing, twilio, visit, lines, news):
    call = ring(plumbing, *lines)
    billed = hang_up(call)

    sent = list(Message.objects.filter(body__contains=news))
    assert len(sent) == 2 and texts_of(call) == sent
    assert billed == sum(segments(text.body) for text in sent)


def test_a_change_made_by_someone_else_meanwhile_is_not_the_calls(plumbing, twilio, visit):
    call = ring(plumbing, "What are your hours?")
    booking.cancel(visit, now=timezone.now())

    assert hang_up(call) == 0
    assert Message.objects.filter(body__contains="cancelled").exists() and not texts_of(call)
