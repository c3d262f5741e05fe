from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest
from django.db import connection

from calls.models import Call, Exchange, Widget
from calls.widget import caps
from calls.widget.budget import set_aside, spent_today
from tenants.business.spend import OverBudget
from tenants.events import outbox
from tenants.scope import tenant_scope
from tests.calls.widget.visitors import ANSWERS, Visitor


def greetings(visitor, count):
    return [visitor.post("say/", text="Hello").status_code for _ in range(count)]


@pytest.mark.parametrize(
    ("text", "status"),
    [("x" * 501, 413), ("x" * 100_000, 413), ("  ", 400), ("a\0b", 400), (7, 400), ("\ud800", 400)],
    ids=["long", "huge", "blank", "nul", "number", "surrogate"],
)
def test_a_bad_message_is_refused_and_not_kept(bare, text, status):
    assert Visitor(bare).post("say/", text=text).status_code == status
    assert not Exchange.objects.exists()


def test_a_visitor_past_their_cap_spends_nobody_elses(bare):
    Widget.objects.update(visitor_messages=2, daily_messages=3)

    assert greetings(Visitor(bare), 5) == [200, 200, 429, 429, 429]
    last = Visitor(bare, address="198.51.100.8")
    assert greetings(last, 1) == [200]
    refusal = last.post("say/", text="Hello").json()["error"]
    assert caps.FULL_FOR_TODAY in refusal and "416-555-0100" in refusal


@pytest.mark.parametrize("address", ["198.51.100.7", "2001:db8::{}"])
def test_coming_back_as_a_new_visitor_does_not_escape_the_cap(bare, rivals, address):
    Widget.objects.update(visitor_messages=1)

    tries = [greetings(Visitor(bare, address=address.format(n)), 1)[0] for n in range(1, 6)]

    assert tries == [200, 200, 200, 429, 429]
    assert greetings(Visitor(rivals, address=address.format(1)), 1) == [200]


def test_insights_questions_and_bare_requests_are_capped_too(bare, monkeypatch):
    Widget.objects.update(visitor_messages=1)
    visitor = Visitor(bare)
    assert caps.TOO_FAST in visitor.ask(visitor.say("Hello"), "Why?")["error"]

    monkeypatch.setattr(caps, "REQUESTS_A_MINUTE", 3)
    assert visitor.history().status_code == Visitor(bare).entry.status_code == 429


def test_calls_are_capped(bare):
    Widget.objects.update(visitor_calls=1)
    visitor = Visitor(bare)
    visitor.say(ANSWERS["job"])
    visitor.post("end/")

    assert visitor.post("say/", text=ANSWERS["job"]).status_code == 429
    assert Call.objects.count() == 1


def test_a_call_holds_money_while_it_lasts_and_then_pays_what_it_cost(bare, plumbing):
    first = Visitor(bare)
    first.say(ANSWERS["job"])
    held = spent_today(bare)
    Widget.objects.update(daily_budget=held * Decimal("1.5"))
    assert Visitor(bare).post("say/", text=ANSWERS["job"]).status_code == 429

    first.post("end/")
    outbox.deliver_pending(plumbing)

    assert spent_today(bare) == Call.objects.get().cost < held
    assert Visitor(bare).post("say/", text=ANSWERS["job"]).status_code == 200


def test_the_businesss_own_budget_binds_too(bare, plumbing):
    plumbing.daily_budget = 0
    plumbing.save()

    assert Visitor(bare).post("say/", text=ANSWERS["job"]).status_code == 429
    assert spent_today(bare) == 0 and not Call.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_parallel_requests_cannot_overspend(bare):
    def spend(_):
        try:
            with tenant_scope(bare.tenant):
                return bool(set_aside(bare, Decimal(2), "test"))
        except OverBudget:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(spend, range(8))) == 2
