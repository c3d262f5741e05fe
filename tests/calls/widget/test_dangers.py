"""Whatever turns a visitor away, a danger that they wrote of is advised on and reported."""

from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db.models import F

from calls.models import Call, Emergency, Visit, Widget
from calls.widget import caps, dangers
from calls.widget.passes import Pass
from ori.dialogue import lines
from outreach.models import Message
from tests.calls.widget.visitors import ANSWERS, Visitor

GAS = "I can smell gas in the kitchen"
WIDGET_LIMITS = [
    "visitor_messages",
    "daily_messages",
    "visitor_calls",
    "daily_calls",
    "daily_budget",
]


def alerts():
    return Message.objects.filter(kind=Message.Kind.EMERGENCY)


def told(visitor, text=GAS, path="say/"):
    return visitor.post(path, text=text).json()["error"]


@pytest.mark.parametrize("is_booking", [False, True])
@pytest.mark.parametrize("limit", ["requests", "one at a time", "long", "huge", *WIDGET_LIMITS[:2]])
def test_past_a_limit_on_messages_the_owner_is_alerted_once(bare, monkeypatch, limit, is_booking):
    visitor, text = Visitor(bare), GAS
    if is_booking:
        visitor.say(ANSWERS["job"])
    if limit == "requests":
        monkeypatch.setattr(caps, "REQUESTS_A_MINUTE", 1)
    elif limit == "one at a time":
        cache.set(f"embed:answering:{Pass.read(visitor.token).visit}", True)
    elif limit in ("long", "huge"):
        text += ". It is an old house and we have just moved in" * (20 if limit == "long" else 400)
    else:
        Widget.objects.update(**{limit: 0})

    for more in ("", " still", " again"):
        answer = told(visitor, text + more)
        assert "call 911" in answer and lines.ALERTED in answer

    assert "smell gas" in alerts().get().body and len(alerts().get().body) < 700
    call = Emergency.objects.get().call
    assert call.ended_at and call.disposition == "emergency"
    assert Visit.objects.get().calls.get().call == call


@pytest.mark.parametrize("limit", WIDGET_LIMITS[2:])
def test_past_a_limit_on_calls_too(bare, limit):
    Widget.objects.update(**{limit: 0})
    answer = told(Visitor(bare))
    assert answer.startswith("That could be a gas leak") and lines.ALERTED in answer
    assert alerts().count() == 1


@pytest.mark.parametrize("most", [1, 240])
def test_a_danger_typed_into_insights(bare, monkeypatch, most):
    visitor = Visitor(bare)
    exchange = visitor.say("Hello")
    monkeypatch.setattr(caps, "REQUESTS_A_MINUTE", most)
    assert lines.ALERTED in told(visitor, path=f"answers/{exchange['id']}/ask/")


def test_words_with_no_danger_alert_nobody_and_are_not_kept(bare, monkeypatch):
    visitor = Visitor(bare)
    monkeypatch.setattr(caps, "REQUESTS_A_MINUTE", 1)
    assert told(visitor, "Do you fit taps?").startswith(caps.TOO_FAST)
    assert not (alerts() or Call.objects.exists() or Visit.objects.exists())


def test_new_passes_and_addresses_cannot_flood_the_owner(bare):
    Widget.objects.update(daily_messages=0)
    answers = [told(Visitor(bare)) for _ in range(3)]
    assert [lines.ALERTED in each for each in answers] == [True, False, False]

    answers += [told(Visitor(bare, address=f"203.0.113.{n}")) for n in range(1, 9)]
    assert all("call 911" in each for each in answers)
    assert sum(lines.ALERTED in each for each in answers) == alerts().count()
    assert alerts().count() == dangers.ALERTS_AN_HOUR

    Call.objects.update(started_at=F("started_at") - timedelta(hours=1))
    assert lines.ALERTED in told(Visitor(bare, address="203.0.113.99"))


def test_the_advice_is_given_even_if_the_alert_fails(bare, monkeypatch):
    Widget.objects.update(daily_messages=0)
    monkeypatch.setattr("calls.conversation.dangers.raise_emergency", None)
    answer = told(Visitor(bare))
    assert "call 911" in answer and lines.ALERTED not in answer
