import pytest

from knowledge.models import Passage
from ori.ml.chat import ChatClient, Endpoint
from referee.arguments import find_objections, reconstruct
from referee.claims import split_claims
from tenants.scope import tenant_scope
from tests.knowledge.answering.scripted import scripted
from tests.knowledge.corpus import load
from tests.local_model import local_model_url  # noqa: F401

FRAMING = (
    "One objection to retributivism is that it makes the suffering of prisoners good in itself."
)
COST = "Critics of retributivism complain that prisons waste money which hospitals need."
RIVAL = "Abolitionists argue that prisons breed more crime than they prevent."
UNMARKED = "No prison sentence has ever been found to deter a single burglar."
RIGID = "The standard objection to Kant's ethics is that it forbids even a life-saving lie."
SOURCES = {
    "kant": f"Kant grounded duty in reason alone. {RIGID}",
    "view": "Retributivism is the view that wrongdoers deserve punishment. Retributivists object "
    "that deterrence uses people as tools. It has had defenders in every age.",
    "suffering": f"{FRAMING} Retributivists reply that desert changes the value of pain.",
    "cost": f"{COST} The sums are large in every country that keeps such records.",
    "rival": f"{RIVAL} The main objection to abolitionism is that it leaves victims unprotected.",
    "burglars": f"Burglary and prison sentences have been studied for a century. {UNMARKED}",
    "tides": "The tides are raised by the moon. Critics of Galileo objected that his own theory "
    "predicted only one high tide a day.",
}
THESIS = "I argue that retributivism is true."
RAISED = "One might object that it is cruel to call the suffering of prisoners good."
REPLY = "But only the justice of a sentence is good, never its pain."


@pytest.fixture
def library(plumbing):
    with tenant_scope(plumbing):
        yield load(plumbing, "library", **SOURCES)


def objections(paper, library, chat=None):
    claims = split_claims(paper)
    found = find_objections(claims[0], paper, claims, [library], chat=chat)
    for each in found:
        assert each.evidence.quote in Passage.objects.get(pk=each.evidence.passage_id).text
    return {each.evidence.quote: each for each in found}


@pytest.mark.parametrize(
    ("thesis", "expected"),
    [
        (THESIS, {FRAMING, COST}),
        ("Wrongdoers deserve punishment.", {FRAMING, COST}),
        ("Abolitionism is false.", {RIVAL}),
        ("Owls hunt at night.", set()),
    ],
)
def test_only_what_tells_against_the_thesis_is_an_objection(library, thesis, expected):
    assert set(objections(thesis, library)) == expected


@pytest.mark.parametrize("thesis", ["Retributivism is false.", "Kant's ethics should be rejected."])
def test_objections_to_a_view_are_none_to_its_denial(library, thesis):
    assert not {FRAMING, COST, RIGID} & set(objections(thesis, library))


def test_a_view_need_not_be_an_ism(library):
    assert set(objections("Kant's ethics is correct.", library)) == {RIGID}


@pytest.mark.parametrize("gap", [" ", "\n\n"])
def test_a_reply_answers_its_own_objection_and_no_other(library, gap):
    paper = f"{THESIS}\n\n{RAISED}{gap}{REPLY}"
    found = objections(paper, library)
    assert paper[slice(*found[FRAMING].raised)] == RAISED
    assert found[FRAMING].answered and paper[slice(*found[FRAMING].answer)] == REPLY
    assert (found[COST].answered, found[COST].answer, found[COST].raised) == (False, None, None)


@pytest.mark.parametrize(
    "after",
    [
        "",
        " But I have no answer to this worry.",
        "\n\nCourts are slow in most countries.",
        "\n\nIt might be said that judges are biased. But juries check them.",
    ],
)
def test_to_raise_an_objection_is_not_to_answer_it(library, after):
    found = objections(f"{THESIS}\n\n{RAISED}{after}", library)[FRAMING]
    assert found.raised and not found.answered


def test_an_objection_needs_no_word_of_objection(library):
    assert set(objections("Prison sentences deter burglars.", library)) == {UNMARKED}


@pytest.mark.parametrize(
    ("quote", "expected"),
    [("been found to deter a single burglar", {UNMARKED}), ("Prisons never deter anyone.", set())],
)
def test_a_models_objection_must_be_in_the_source_and_is_quoted_whole(
    library, monkeypatch, quote, expected
):
    monkeypatch.setattr("referee.arguments.recorded.LIKELY", 1.0)
    thesis = "Prison sentences deter burglars."
    assert not objections(thesis, library)
    with scripted({"quote": quote}) as (chat, _):
        assert set(objections(thesis, library, chat)) == expected


@pytest.mark.parametrize(
    ("quote", "is_answer"),
    [("Justice alone has value here.", True), (RAISED, False), ("Pain is never any good.", False)],
)
def test_a_models_answer_must_be_the_authors_own_words(library, quote, is_answer):
    paper = f"{THESIS}\n\n{RAISED}\n\nJustice alone has value here."
    with scripted({"quote": quote}) as (chat, _):
        assert objections(paper, library, chat)[FRAMING].answered is is_answer


@pytest.mark.slow
def test_a_small_model_takes_nothing_away(library, local_model_url):  # noqa: F811
    chat = ChatClient([Endpoint(local_model_url, "local")])
    argued = "Crimes are chosen, so they deserve blame. This matters to victims."
    paper = f"{THESIS} {argued}\n\n{RAISED} {REPLY}"
    plain, claims = split_claims(paper), split_claims(paper, chat=chat)
    assert [(x.start, x.end) for x in claims] == [(x.start, x.end) for x in plain]
    assert claims[3].text.endswith(" matters to victims.")
    assert set(reconstruct(paper, claims)) <= set(reconstruct(paper, claims, chat=chat))
    found = objections(paper, library, chat)
    assert {FRAMING, COST} <= set(found) and found[FRAMING].answered
