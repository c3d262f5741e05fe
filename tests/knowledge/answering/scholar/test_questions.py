import pytest

from knowledge.answering.scholar.questions import Kind, read_question


@pytest.mark.parametrize(
    ("question", "things", "subject"),
    [
        ("How do Seneca and Cicero differ on friendship?", ("Seneca", "Cicero"), "friendship"),
        ("reid vs butler on memory", ("reid", "butler"), "memory"),
        ("Is Peirce's account of inquiry like Dewey's?", ("Peirce", "Dewey"), "inquiry"),
        ("What marks fatalism off from determinism?", ("fatalism", "determinism"), ""),
        ("Compare Reid, Butler and Parfit on memory", ("Reid", "Butler", "Parfit"), "memory"),
    ],
)
def test_a_comparison_has_sides_and_perhaps_a_subject(question, things, subject):
    asked = read_question(question)
    assert (asked.kind, asked.things, asked.subject) == (Kind.COMPARISON, things, subject)


@pytest.mark.parametrize(
    ("question", "kind", "about"),
    [
        ("What is reliabilism?", Kind.DEFINITION, "reliabilism"),
        ("what does fideism actually mean", Kind.DEFINITION, "fideism"),
        ("What are the objections to reliabilism?", Kind.OBJECTIONS, "reliabilism"),
        ("Why did Reid reject Locke's memory theory?", Kind.OBJECTIONS, "Locke's memory theory"),
    ],
)
def test_other_kinds_are_about_one_thing(question, kind, about):
    asked = read_question(question)
    assert (asked.kind, asked.last_in_full) == (kind, about)


@pytest.mark.parametrize(
    "question",
    ["When did Reid die?", "Who founded Stoicism?", "Compare Kant", "", "???", "vs " * 500],
)
def test_anything_else_is_of_no_kind(question):
    assert read_question(question).kind is Kind.OTHER
