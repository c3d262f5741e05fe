import pytest

from ori.ml.chat import ChatClient, Endpoint
from referee.verdicts import judge
from tests.knowledge.answering.scripted import scripted
from tests.local_model import local_model_url  # noqa: F401
from tests.referee.verdicts.conftest import BRIDGE
from tests.standins.chat import Error

OPENED = "The Aldwick bridge was opened in 1932."


def finds(*pairs):
    return {"findings": [{"quote": quote, "stance": stance} for quote, stance in pairs]}


def judged(library, claim, reply):
    with scripted(reply) as (chat, _):
        return judge(claim, [library], chat=chat)


def test_the_chat_model_can_see_what_the_local_one_misses(library):
    claim = "The Aldwick bridge opened in the year that Earhart flew the Atlantic."
    assert judge(claim, [library]).verdict == "not_addressed"
    judgement = judged(library, claim, finds(("the aldwick bridge\nwas opened", "supports")))
    assert judgement.verdict == "supported"
    assert [each.quote for each in judgement.evidence] == [OPENED]


def test_the_chat_model_can_find_nothing(library):
    assert judged(library, OPENED, finds()).verdict == "not_addressed"


@pytest.mark.parametrize(
    "reply",
    [
        finds(("The Aldwick bridge is open to cyclists.", "supports")),
        finds(("open to cyclists at any hour", "supports")),
        finds(("", "supports")),
        "I would rather not.",
        Error(500),
    ],
    ids=["invented", "clipped", "empty", "prose", "down"],
)
def test_a_reply_that_does_not_stand_up_leaves_it_to_the_local_model(library, reply):
    claim = "The Aldwick bridge is open to cyclists."
    judgement = judged(library, claim, reply)
    assert judgement.verdict == "contradicted"
    assert judgement == judge(claim, [library])


def test_the_chat_model_cannot_turn_a_report_into_support(library):
    reply = finds(("numbers exist outside the mind", "supports"))
    judgement = judged(library, "Numbers exist outside the mind.", reply)
    assert judgement.verdict == "not_addressed"
    assert [each.stance for each in judgement.evidence] == ["reports"]


def test_both_sides_that_the_chat_model_finds_are_shown(library):
    reply = finds(
        ("Green tea does not improve sleep in adults.", "contradicts"),
        ("Green tea improves sleep in adults.", "supports"),
    )
    judgement = judged(library, "Green tea improves sleep.", reply)
    assert (judgement.verdict, judgement.contested) == ("contradicted", True)
    assert [each.document for each in judgement.evidence] == ["no_tea", "tea"]


def test_an_off_topic_claim_is_not_sent(library):
    with scripted(finds()) as (chat, server):
        assert judge("Copper prices fell.", [library], chat=chat).verdict == "not_addressed"
    assert not server.requests


@pytest.mark.slow
def test_a_small_real_model_cannot_support_a_false_claim(library, local_model_url):  # noqa: F811
    chat = ChatClient([Endpoint(local_model_url, "local")])
    judgement = judge("The Aldwick bridge opened in 1975.", [library], chat=chat)
    assert judgement.verdict != "supported"
    assert all(each.quote in BRIDGE for each in judgement.evidence)
