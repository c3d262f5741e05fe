import pytest

from knowledge.answering.sentences import sentences
from referee.verdicts.proposition import Proposition
from referee.verdicts.voices import Voice, voices

CLAIM = "Numbers exist outside the mind."


def heard(claim, source, attributed_to=""):
    return list(voices(Proposition.of(claim, attributed_to), sentences(source)).values())


@pytest.mark.parametrize(
    "source",
    [
        "Varga argued that numbers exist outside the mind.",
        "Varga (1901) believed numbers exist outside the mind.",
        "According to Varga, numbers exist outside the mind.",
        "Numbers exist outside the mind, according to Varga.",
        "Numbers, Varga insists, exist outside the mind.",
        "For Varga, numbers exist outside the mind.",
        "On this view, numbers exist outside the mind.",
        "Realism is the view that numbers exist outside the mind.",
        "Many realists believe numbers exist outside the mind.",
        "It is often claimed that numbers exist outside the mind.",
        "Numbers are said to exist outside the mind.",
        "Varga suggests that numbers exist outside the mind.",
        "Varga denied that numbers exist outside the mind.",
        "Varga held that proofs are discoveries. Therefore numbers exist outside the mind.",
        "Varga's counting argument is short. Sums are true. So numbers exist outside the mind.",
    ],
)
def test_someone_elses_view_is_only_reported(source):
    assert heard(CLAIM, source)[-1] is Voice.REPORTED


@pytest.mark.parametrize(
    "source",
    [
        "Numbers exist outside the mind.",
        "I argue that numbers exist outside the mind.",
        "We conclude that numbers exist outside the mind.",
        "These results suggest that numbers exist outside the mind.",
        "Varga showed that numbers exist outside the mind.",
        "Varga rightly argued that numbers exist outside the mind.",
        "Numbers exist outside the mind, although Varga said that this is odd.",
        "Mathematical claims are about numbers that exist outside the mind.",
        "Varga held that sums are fictions. But numbers exist outside the mind.",
    ],
)
def test_the_writers_own_view_is_asserted(source):
    assert heard(CLAIM, source)[-1] is Voice.ASSERTED


@pytest.mark.parametrize(
    "source",
    [
        "Do numbers exist outside the mind?",
        "We asked whether numbers exist outside the mind.",
        "If numbers exist outside the mind, realism wins.",
        "Suppose that numbers exist outside the mind.",
    ],
)
def test_a_question_or_a_supposition_is_no_evidence(source):
    assert heard(CLAIM, source) == [Voice.ASIDE]


@pytest.mark.parametrize(
    ("claim", "attributed_to", "voice"),
    [
        ("Varga holds that numbers exist outside the mind.", "", Voice.ASSERTED),
        ("In Varga's system numbers exist outside the mind.", "", Voice.ASSERTED),
        ("Some philosophers think that numbers exist outside the mind.", "", Voice.ASSERTED),
        ("Okafor holds that numbers exist outside the mind.", "", Voice.ASIDE),
        (CLAIM, "Varga", Voice.ASSERTED),
        (CLAIM, "an objector", Voice.ASSERTED),
        (CLAIM, "Okafor", Voice.ASIDE),
    ],
)
@pytest.mark.parametrize(
    "source",
    [
        "Ilona Varga argued that numbers exist outside the mind.",
        "Ilona Varga taught geometry. She argued that numbers exist outside the mind.",
    ],
)
def test_a_report_settles_a_claim_about_the_same_holder(source, claim, attributed_to, voice):
    assert heard(claim, source, attributed_to)[-1] is voice


def test_one_branch_of_a_school_does_not_speak_for_another():
    source = "Strong realists hold that numbers exist outside the mind."
    assert heard(CLAIM, source, "Modest realists") == [Voice.ASIDE]
    assert heard(CLAIM, source, "realists") == [Voice.ASSERTED]


def test_an_opening_phrase_does_not_hide_the_holder():
    source = "Okafor said that sums are games. To this end, Varga argued that numbers exist."
    assert heard("Numbers exist.", source, "Varga") == [Voice.ASIDE, Voice.ASSERTED]


def test_the_premises_of_someones_argument_are_theirs():
    source = "Varga's argument is short. Numbers exist outside the mind. So realism is true."
    assert heard(CLAIM, source)[1] is Voice.REPORTED


def test_a_topic_is_not_taken_for_the_school_named_after_it():
    source = "Structuralists say that numbers exist."
    assert heard("Numbers exist in spite of structure and structuration.", source) == [
        Voice.REPORTED
    ]
