import pytest

from knowledge.answering.followups import Exchange, standalone
from tests.knowledge.answering.scripted import scripted
from tests.standins.chat import Error

KANT = [Exchange("What did Kant say about lying?")]
INDUCTION = [Exchange("What is the problem of induction?")]
FOUNDER = [Exchange("Who founded Stoicism?", "Stoicism is a school that Zeno of Citium founded.")]


@pytest.mark.parametrize(
    ("history", "typed", "meant"),
    [
        (KANT, "Where was he born?", "Where was Kant born?"),
        (KANT, "What was his best book?", "What was Kant's best book?"),
        (KANT, "What about Mill?", "What did Mill say about lying?"),
        (KANT, "And promises?", "What did Kant say about promises?"),
        (KANT, "Why?", "Why (Kant, lying)?"),
        (INDUCTION, "Who first posed it?", "Who first posed the problem of induction?"),
        (INDUCTION, "Who rejects this view?", "Who rejects the problem of induction?"),
        (INDUCTION, "Any examples?", "Any examples (the problem of induction)?"),
        (INDUCTION, "Tell me more", "the problem of induction"),
        (FOUNDER, "Where did he teach?", "Where did Zeno of Citium teach?"),
    ],
)
def test_a_follow_up_is_made_to_stand_alone(history, typed, meant):
    assert standalone(typed, history) == meant


@pytest.mark.parametrize(
    "question",
    [
        "What is dualism?",
        "Is it wrong to steal?",
        "What did Hume write before he died?",
        "What is dualism and who defended it?",
        "How do I boil an egg?",
    ],
)
def test_a_question_that_stands_alone_is_left_alone(question):
    assert standalone(question, KANT) == question


def test_only_the_last_three_turns_count():
    others = [Exchange("What is dualism?")]
    assert standalone("When did he die?", KANT + others * 2) == "When did Kant die?"
    assert standalone("When did he die?", KANT + others * 3) == "When did he die?"


def test_a_model_may_rewrite_with_what_was_said():
    with scripted("Did Kant ever permit lying?") as (chat, _):
        assert standalone("Did he ever permit that?", KANT, chat) == "Did Kant ever permit lying?"


@pytest.mark.parametrize(
    "reply", ["Where was Hegel born?", "What did Kant say about lying?", "In Prussia.", Error(500)]
)
def test_a_rewrite_that_changes_the_question_gives_way_to_the_rules(reply):
    with scripted(reply) as (chat, _):
        assert standalone("Where was he born?", KANT, chat) == "Where was Kant born?"
