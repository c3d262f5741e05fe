import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from knowledge.answering.sentences import sentences
from knowledge.models import Document, Passage
from referee.verdicts import Evidence, Verdict, judge
from referee.verdicts.excerpts import Excerpt
from referee.verdicts.judging import decide
from referee.verdicts.weighing import Reading
from tests.referee.verdicts.conftest import BRIDGE


@pytest.mark.parametrize(
    ("claim", "verdict", "quoted"),
    [
        ("The Aldwick bridge opened in 1932.", "supported", "opened in 1932"),
        ("Marta Olsen designed the Aldwick bridge.", "supported", "designed by Marta Olsen"),
        ("The Aldwick bridge opened in 1975.", "contradicted", "opened in 1932"),
        ("Varga holds that numbers exist outside the mind.", "supported", "Varga argued"),
        ("Varga holds that numbers exist only in the mind.", "contradicted", "Varga argued"),
    ],
)
def test_a_verdict_quotes_its_source(library, claim, verdict, quoted):
    judgement = judge(claim, [library])
    first = judgement.evidence[0]
    assert (judgement.verdict, judgement.contested) == (verdict, False)
    assert quoted in first.quote
    assert first.quote in Passage.objects.get(pk=first.passage_id).text


@pytest.mark.parametrize(
    "claim",
    [
        "The Aldwick bridge is popular with painters.",
        "Copper prices fell last spring.",
        "Okafor holds that numbers exist outside the mind.",
        "",
        "?!",
        "word " * 50_000,
    ],
    ids=lambda claim: claim[:20],
)
def test_weak_evidence_is_not_addressed(library, claim):
    judgement = judge(claim, [library])
    assert (judgement.verdict, judgement.evidence) == ("not_addressed", ())


def test_a_true_description_of_something_else_is_no_support(library):
    claim = "Tower Hamlets is a crossing that was opened in 1932 and carries two railways."
    assert judge(claim, [library]).verdict != "supported"


def test_a_reported_view_is_shown_but_not_endorsed(library):
    claim = "Numbers exist outside the mind."
    judgement = judge(claim, [library])
    assert judgement.verdict == "not_addressed"
    assert [(each.stance, each.document) for each in judgement.evidence] == [("reports", "varga")]
    assert judge(claim, [library], attributed_to="Varga").verdict == "supported"
    assert judge(claim, [library], attributed_to="some philosophers").verdict == "supported"


def test_sources_that_disagree_are_both_shown(library):
    judgement = judge("Green tea improves sleep in adults.", [library])
    assert judgement.contested
    assert {(each.stance, each.document) for each in judgement.evidence} == {
        ("supports", "tea"),
        ("contradicts", "no_tea"),
    }


def test_evidence_cannot_be_made_of_words_that_the_passage_lacks():
    with pytest.raises(ValueError, match="does not hold"):
        Evidence.of(Passage(text=BRIDGE), "The bridge is open to cyclists", "supports")


PASSAGES = [Passage(pk=pk, text=BRIDGE, document=Document(key=str(pk))) for pk in (1, 2, 3)]
EXCERPTS = st.builds(
    Excerpt,
    st.sampled_from(PASSAGES),
    st.sets(st.sampled_from(sentences(BRIDGE)), min_size=1).map(
        lambda chosen: tuple(sorted(chosen, key=lambda each: each.start))
    ),
    st.floats(-4, 11),
    st.booleans(),
)
READINGS = st.builds(
    Reading,
    EXCERPTS,
    st.sampled_from([Verdict.SUPPORTED, Verdict.CONTRADICTED]),
    st.floats(0, 1),
    st.floats(0, 1),
    st.floats(0, 1),
)


@settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
@given(st.lists(READINGS, max_size=6))
def test_whatever_the_models_say_a_verdict_has_its_quote_and_a_contest_both_sides(readings):
    judgement = decide(readings)
    stances = [each.stance for each in judgement.evidence]
    assert all(each.quote in BRIDGE for each in judgement.evidence)
    assert 0 <= judgement.confidence <= 1
    if judgement.verdict == "not_addressed":
        assert set(stances) <= {"reports", "objects"}
    else:
        assert (
            stances[0]
            == {"supported": "supports", "contradicted": "contradicts"}[judgement.verdict]
        )
    if judgement.contested:
        assert {"supports", "reports"} & set(stances)
        assert {"contradicts", "objects"} & set(stances)


def test_a_claim_too_long_to_read_is_not_supported_by_its_beginning(library):
    claim = f"The Aldwick bridge opened in 1932{' ' * 1000}and fell down in 1933."
    assert judge(claim, [library]).verdict != "supported"
    claim = f"{'The Aldwick bridge opened in 1932. ' * 29}It fell down in 1933."
    assert judge(claim, [library]).verdict == "not_addressed"
