import pytest

from referee.claims import split_claims
from tests.knowledge.answering.scripted import scripted
from tests.standins.chat import Error

PAPER = "Some prefer hedonism to stoicism. This view ignores 3 kinds of truth."


def reworded(proposal):
    with scripted({"sentence": proposal}) as (chat, server):
        claims = split_claims(PAPER, chat=chat)
    assert len(server.requests) == 1, "Only the claim that leans on its context is sent."
    return claims[-1]


def test_a_model_may_fill_in_a_reference_from_the_text():
    claim = reworded("Hedonism ignores 3 kinds of truth.")
    assert claim.text == "Hedonism ignores 3 kinds of truth."
    assert PAPER[claim.start : claim.end] == "This view ignores 3 kinds of truth."


@pytest.mark.parametrize(
    "proposal",
    [
        "Nihilism ignores 3 kinds of truth.",
        "Hedonism never ignores 3 kinds of truth.",
        "Not hedonism ignores 3 kinds of truth.",
        "Hedonism ignores 4 kinds of truth.",
        "Hedonism ignores 3 kinds of truth. So does Kant.",
        "The ignores 3 kinds of truth.",
        "",
    ],
)
def test_any_other_change_is_thrown_away(proposal):
    assert reworded(proposal).text == "This view ignores 3 kinds of truth."


def test_a_failing_model_is_soon_left_alone():
    paper = " ".join([PAPER] * 20)
    with scripted(Error(400)) as (chat, server):
        assert split_claims(paper, chat=chat) == split_claims(paper)
    assert 0 < len(server.requests) < 10
