import pytest

from knowledge.answering.splitting import broad_subject, clauses, facets

BOTH = ["What is dualism?", "Who founded Stoicism?"]


@pytest.mark.parametrize(
    "message",
    [
        "What is dualism? Who founded Stoicism?",
        "what is dualism? who founded Stoicism?",
        "What is dualism and who founded Stoicism?",
        "What is dualism, and who founded Stoicism?",
        "What is dualism; who founded Stoicism?",
        "What is dualism? Also, who founded Stoicism?",
        "Two questions:\n1. What is dualism?\n2. Who founded Stoicism?",
        "1) What is dualism? 2) Who founded Stoicism?",
        "I have an essay due. What is dualism? Who founded Stoicism? Thanks!",
    ],
)
def test_separate_questions_are_found_however_they_are_joined(message):
    assert [each.casefold() for each in clauses(message)] == [each.casefold() for each in BOTH]


@pytest.mark.parametrize(
    "message",
    [
        "When and where was Kant born?",
        "When Hume died, who was his executor?",
        "In 1785, what did Kant publish?",
        "Who wrote about war and peace?",
        "",
    ],
)
def test_one_question_stays_whole(message):
    assert clauses(message) == [message]


def test_a_later_part_is_rewritten_against_an_earlier_one():
    assert clauses("Who was Kant and where was he born?") == [
        "Who was Kant?",
        "Where was Kant born?",
    ]


@pytest.mark.parametrize(
    ("question", "parts"),
    [
        ("Explain dualism, monism, and idealism.", ["dualism", "monism", "idealism"]),
        ("What is the difference between dualism and monism?", ["dualism", "monism"]),
        ("How does dualism differ from monism?", ["dualism", "monism"]),
        ("Compare dualism with monism", ["dualism", "monism"]),
        ("What is dualism?", []),
        ("What is the capital of Trinidad and Tobago?", []),
    ],
)
def test_each_thing_listed_gets_a_question(question, parts):
    assert facets(question) == [f"What is {part}?" for part in parts]


def test_what_is_asked_of_several_people_is_asked_of_each():
    assert facets("What did Kant and Mill say about lying?") == [
        "What did Kant say about lying?",
        "What did Mill say about lying?",
    ]


def test_an_overview_is_recognised():
    assert broad_subject("Can you give me an overview of free will?") == "free will"
    assert broad_subject("What is free will?") == ""
