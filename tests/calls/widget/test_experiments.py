import pytest

from calls.conversation.turns import advance, close_call
from calls.models import Call, VisitCall
from ori.dialogue.events import Connected, Said
from tenants.events import outbox
from tenants.experiments import wording
from tenants.models.experiments import Exposure
from tests.calls.widget.visitors import ANSWERS, Visitor
from tests.tenants.diary import CALLER
from tests.tenants.experiments.designs import outcomes, started


def ring(tenant, channel, *said, number=CALLER, visit=None):
    call = Call.objects.create(tenant=tenant, channel=channel, caller_number=number)
    if visit:
        VisitCall.objects.create(tenant=tenant, visit=visit, call=call)
    greeting = advance(call, Connected()).text
    for text in said:
        advance(call, Said(text))
    close_call(call)
    outbox.deliver_pending(tenant)
    return greeting


def test_a_caller_hears_their_greeting_with_the_disclosure_and_counts_once(plumbing):
    started(plumbing, "greeting", ["Pipes here. What's up?", "Drains here. Yes?"])

    first = ring(plumbing, "phone")
    assert outcomes() == []
    again = ring(plumbing, "phone", ANSWERS["job"])

    assert first == again and "automated assistant" in first and first.count("?") == 1
    assert first.split()[0] == wording(plumbing, "greeting", CALLER).split()[0]
    assert Exposure.objects.get().variant.value == wording(plumbing, "greeting", CALLER)
    assert outcomes() == ["stayed"]


@pytest.mark.parametrize("channel", ["simulated", "browser", "typed"])
def test_simulated_and_studio_calls_never_count(plumbing, channel):
    started(plumbing, "greeting")
    ring(plumbing, "phone")

    ring(plumbing, channel, ANSWERS["job"])
    ring(plumbing, channel, ANSWERS["job"], number="+14165550177")

    assert Exposure.objects.count() == 1 and outcomes() == []


@pytest.mark.parametrize("is_preview", [False, True])
def test_a_visitor_counts_and_the_preview_does_not(bare, plumbing, member, client, is_preview):
    insights, greetings = started(plumbing, "insights"), started(plumbing, "greeting")
    client.force_login(member)
    visitor = Visitor(bare, "http://testserver", client=client) if is_preview else Visitor(bare)
    assert visitor.history().json()["look"] == "" and not Exposure.objects.exists()

    exchange = visitor.book()[-1]
    visitor.post(f"answers/{exchange['id']}/look/", action="opened", means="mouse")
    visitor.post("end/")
    ring(plumbing, "browser", number="", visit=bare.visits.get())

    assert visitor.history().json()["look"] in {"label", "icon", "question"}
    assert insights.exposures.count() == greetings.exposures.count() == (not is_preview)
    assert outcomes() == ([] if is_preview else ["booked", "opened"])


def test_a_returning_visitor_sees_the_same_control(bare, plumbing):
    started(plumbing, "insights")
    known = Visitor(bare).entry.json()["visitor"]

    looks = {Visitor(bare, visitor=known).post("say/", text="Hi").json()["look"] for _ in range(4)}

    assert looks == {Exposure.objects.get().variant.value}
