from datetime import timedelta
from decimal import Decimal

from django.urls import reverse
from django.utils import timezone

from calls.conversation.costs import most_for_a_call
from calls.conversation.turns import close_call
from calls.models import Call, SpeechService
from ori.dialogue.events import TransferAccepted
from ori.language.gsm7 import segments
from outreach.models import Message
from tenants.business.spend import reserve, spent_today
from tenants.models import Event, PriceTable
from tests.calls.evaluation.conftest import BOOKING
from tests.ori.dialogue.phone import NOW
from tests.standins.chat import ChatServer

LATER = NOW + timedelta(seconds=130)


def parts(call):
    return {part.kind: (part.quantity, part.amount) for part in call.cost_parts.all()}


def test_the_line_is_priced_by_minutes_begun_and_settles_its_reservation(plumbing, make_call):
    PriceTable.objects.create(tenant=plumbing, incoming_minute=Decimal("0.02"))
    reservation = reserve(plumbing, most_for_a_call(plumbing), purpose="phone call")
    assert spent_today(plumbing) == Decimal("0.2")
    call = make_call("Hello", until=LATER, reservation=reservation)
    assert parts(call) == {"incoming": (3, Decimal("0.06"))}
    assert call.cost == spent_today(plumbing) == Decimal("0.06")
    assert not close_call(call) and Event.objects.filter(kind="call.finished").count() == 1


def test_a_transfer_and_hosted_speech_are_counted_in_the_budget(plumbing, make_call):
    for job in SpeechService.Job:
        SpeechService.objects.create(tenant=plumbing, job=job, provider="deepgram", api_key="k")
    call = make_call("Get me a person", TransferAccepted(), until=LATER, stage=Call.Stage.PERSON)
    spoken = sum(len(turn.said) for turn in call.turns.all())
    assert parts(call) == {
        "incoming": (3, Decimal("0.039")),
        "transfer": (3, Decimal("0.042")),
        "hearing": (1, Decimal("0.0077")),
        "speaking": (spoken, spoken * Decimal("0.00003")),
    }
    assert call.cost == spent_today(plumbing, NOW)


def test_an_outgoing_call_costs_only_if_answered(plumbing, make_call):
    assert parts(make_call(outbound=True, until=LATER)) == {"outgoing": (3, Decimal("0.0552"))}
    unanswered = Call.objects.create(tenant=plumbing, channel="phone", outbound=True)
    close_call(unanswered)
    assert unanswered.cost == 0


def test_chat_tokens_are_on_the_bill_and_counted_once(plumbing, make_call, add_model):
    with ChatServer("What's your name?") as server:
        add_model(server, input_price=1, output_price=5)
        call = make_call("My sink is leaking", channel="typed")
    requests = len(server.requests)
    assert parts(call) == {"chat": (requests, requests * Decimal("0.00009"))}
    assert call.cost == spent_today(plumbing) > 0


def test_texts_that_trail_the_hang_up_are_on_the_bill(make_call, twilio):
    first_slot = ("The first one", "Yes")
    call = make_call(*BOOKING[:4], *first_slot, now=timezone.now())
    count = sum(segments(text.body) for text in Message.objects.all())
    assert count > 1 and parts(call)["texts"] == (count, count * Decimal("0.015"))
    assert call.cost == sum(amount for _, amount in parts(call).values())


def test_a_simulated_call_has_no_cost(make_call):
    assert make_call(*BOOKING, channel="simulated").cost is None


def test_an_owner_edits_the_prices(client, member, plumbing):
    client.force_login(member)
    url = reverse("admin:tenants_pricetable_add")
    form = client.get(url).context["adminform"].form
    data = {field.name: field.value() for field in form} | {"incoming_minute": "-1"}
    assert "incoming_minute" in client.post(url, data).context["adminform"].form.errors
    client.post(url, data | {"incoming_minute": "0.05"})
    assert most_for_a_call(plumbing) == Decimal("0.5")
