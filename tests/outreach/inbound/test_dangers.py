"""A danger is told to dispatch once, and is not lost to a fault."""

from contextlib import suppress
from datetime import timedelta

import pytest
from django.db.models import F

from outreach.models import Message
from tests.outreach.phone import Phone, send_all

DOUBTFUL = "The furnace smells a bit odd"


@pytest.fixture
def phone(plumbing):
    return Phone(plumbing)


def alerts():
    return [each.body for each in Message.objects.filter(kind=Message.Kind.EMERGENCY)]


def broken(*args, **kwargs):
    raise RuntimeError("A fault.")


def test_sixty_repeats_make_one_alert_and_stay_on_the_thread(phone):
    replies = [phone.says("I smell gas") for _ in range(60)]
    assert len(alerts()) == 1
    assert ["call 911" in each for each in replies] == [True] * 3 + [False] * 57
    assert phone.thread.messages.filter(kind=Message.Kind.INBOUND).count() == 60


def test_a_danger_that_needed_the_safety_question_is_one_alert_too(phone):
    assert "can you smell gas" in phone.says(DOUBTFUL) and not alerts()
    assert "call 911" in phone.says("yes")
    assert "call 911" in phone.says("I smell gas")
    assert len(alerts()) == 1


def test_another_danger_or_a_later_one_alerts_again(phone):
    phone.says("I smell gas")
    assert "medical emergency" in phone.says("my husband has chest pain and can't breathe")
    assert len(alerts()) == 2
    Message.objects.update(created_at=F("created_at") - timedelta(minutes=61))
    phone.wait(minutes=61)
    assert "call 911" in phone.says("I smell gas")
    assert len(alerts()) == 3


@pytest.mark.parametrize(
    "fault",
    [
        "inbound.receiving.lessons_of",
        "inbound.receiving.hear_concern",
        "inbound.receiving.hear_optout",
        "threads.handover.email_team",
    ],
)
def test_a_fault_as_the_text_arrives_loses_no_danger(phone, monkeypatch, fault):
    monkeypatch.setattr(f"outreach.{fault}", broken)
    assert "call 911" in phone.says("I smell gas")
    assert len(alerts()) == 1 and phone.thread.attention


@pytest.mark.parametrize("texts", [[DOUBTFUL], [DOUBTFUL, "yes"]])
@pytest.mark.parametrize("fault", ["inbound.assistant.step", "inbound.assistant.note_lead"])
def test_a_fault_while_answering_loses_no_danger(phone, monkeypatch, fault, texts):
    for text in texts[:-1]:
        phone.says(text)
    monkeypatch.setattr(f"outreach.{fault}", broken)
    with suppress(RuntimeError):
        phone.says(texts[-1])
    send_all(phone.now)
    assert "could be a gas leak" in " ".join(phone.inbox)
    [alert] = alerts()
    assert "a bit odd" in alert


def test_a_fault_alone_is_no_danger(phone, monkeypatch):
    monkeypatch.setattr("outreach.inbound.assistant.step", broken)
    assert "911" not in phone.says("my tap is dripping") and not alerts()
