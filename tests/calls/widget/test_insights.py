from decimal import Decimal

import pytest

from calls.models import Engagement, Exchange
from calls.widget import insights
from calls.widget.budget import spent_today
from calls.widget.explaining import Topic, explain, summary
from calls.widget.topics import topic_of
from calls.widget.traces import Trace
from tests.calls.widget.visitors import ANSWERS, Visitor
from tests.standins.chat import ChatServer

PROSE = "All our plumbers are licensed and certified in Ontario [1]. A visit costs $5 [1]."


@pytest.fixture
def model(settings):
    with ChatServer(PROSE) as server:
        settings.ORI_CHAT_URL, settings.ORI_CHAT_MODEL = server.url, "scripted"
        yield server


def test_the_summary_is_built_from_the_stored_trace_alone(visitor, widget):
    exchange = visitor.say("Are you insured?")
    widget.collections.get().delete()

    assert exchange["summary"] == {
        "how": "Quoted word for word from 1 passage in “FAQ”.",
        "data": "Only this message. No language model saw it.",
    }
    assert visitor.history().json()["exchanges"] == [exchange]
    assert summary(Trace(**Exchange.objects.get().trace)) == exchange["summary"]


def test_a_follow_up_owns_up_to_using_earlier_questions(visitor):
    visitor.say("Is your work guaranteed?")

    assert "your earlier questions" in visitor.say("Tell me more")["summary"]["data"]


def test_each_step_of_a_booking_names_what_was_held_by_then(bare):
    visitor = Visitor(bare)
    said = visitor.book()

    assert "name" not in said[1]["summary"]["data"] and "name" in said[2]["summary"]["data"]
    assert "booking was saved" in said[-1]["summary"]["how"]
    assert "booking was saved" not in said[-2]["summary"]["how"]
    assert "70 King Street" in visitor.ask(said[-1], "What do you know about me?")["from_trace"]
    assert "King" not in visitor.ask(said[2], "What do you know about me?")["from_trace"]
    for row in Exchange.objects.all():
        assert all(explain(Trace(**row.trace), each) for each in set(Topic) - {Topic.CERTAINTY})


def test_a_models_part_is_told_and_paid_for_and_it_never_explains_itself(visitor, widget, model):
    exchange = visitor.say("Are you insured?")
    requests = len(model.requests)
    told = visitor.ask(exchange, "Did an AI write this?")["from_trace"]
    visitor.ask(exchange, "Do you sell my data?")

    assert "$5" not in exchange["answer"]
    assert exchange["summary"]["how"].startswith("Written by a language model")
    assert "A language model was sent your message" in exchange["summary"]["data"]
    assert "threw out 1 line" in told
    assert len(model.requests) == requests
    assert 0 < spent_today(widget) < Decimal("0.001")


def test_past_its_budget_a_widget_quotes_and_asks_no_model(visitor, widget, model):
    widget.daily_budget = 0
    widget.save()

    exchange = visitor.say("Are you insured?")

    assert "We are insured" in exchange["answer"] and not model.requests
    assert "No language model saw it" in exchange["summary"]["data"]


def test_it_says_that_no_model_was_used_only_when_none_was_sent_anything(visitor, model):
    for text in ["Hi", ANSWERS["job"], "What is the capital of Peru?", "Alan Porter", "Blue moon"]:
        before = len(model.requests)
        data = visitor.say(text)["summary"]["data"]
        assert ("No language model" in data) == (len(model.requests) == before), text


def test_policy_comes_from_the_privacy_documents_or_not_at_all(visitor, widget):
    exchange = visitor.say("Are you insured?")

    kept = visitor.ask(exchange, "How long do you keep my data?")
    assert "until you ask us to delete" in kept["from_documents"][0] and not kept["from_trace"]
    assert "Privacy notice (demo data)" in kept["citations"][0]["place"]
    assert visitor.ask(exchange, "What is your profit margin?")["note"] == insights.NEITHER

    widget.privacy.delete()
    assert visitor.ask(exchange, "How long do you keep my data?")["note"] == insights.NEITHER


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("why?", Topic.METHOD),
        ("How was this produced?", Topic.METHOD),
        ("where'd you get that", Topic.SOURCES),
        ("do you know where I live?", Topic.DATA),
        ("is this a real person", Topic.MODEL),
        ("are you certain", Topic.CERTAINTY),
        ("will the plumber read this", Topic.SHARING),
        ("did you send my question to anyone?", Topic.SHARING),
        ("Is my data used to train models?", None),
        ("what's the weather", None),
    ],
)
def test_what_a_question_is_after(question, topic):
    assert topic_of(question) == topic


def test_engagement_is_logged_once_for_each_kind_of_look(bare):
    visitor = Visitor(bare)
    exchange = visitor.say("Hello")

    for action, means in [("viewed", "touch"), ("viewed", "mouse"), ("opened", "keyboard")]:
        visitor.post(f"answers/{exchange['id']}/look/", action=action, means=means)
    reply = visitor.ask(exchange, "Who can see this?")

    assert list(Engagement.objects.values_list("action", "means", "question")) == [
        ("viewed", "touch", ""),
        ("opened", "keyboard", ""),
        ("asked", "", "Who can see this?"),
    ]
    assert visitor.history().json()["exchanges"][0]["insights"] == [reply]
