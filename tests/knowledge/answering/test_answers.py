import io
import json

from django.core.management import call_command

from knowledge.answering.ask import answer
from knowledge.answering.records import Reply
from knowledge.answering.results import REFUSAL
from knowledge.ingestion.sources import open_collection
from knowledge.ingestion.texts import save_texts
from knowledge.reading.formats import read
from tests.knowledge.answering.scripted import scripted
from tests.knowledge.corpus import load
from tests.standins.chat import Error, Says

FOUNDER = "Who founded Stoicism?"
EIGHTEEN = {
    "utilitarianism": "most happiness",
    "the categorical imperative": "supreme principle",
    "virtue ethics": "character before rules",
    "eudaimonia": "flourishing",
    "the doctrine of the mean": "vice of excess",
    "Stoicism": "Zeno",
    "determinism": "laws of nature fix",
    "compatibilism": "compatible with determinism",
    "dualism": "distinct from anything physical",
    "physicalism": "the mind included",
    "epistemology": "study of knowledge",
    "a Gettier case": "only by luck",
    "reliabilism": "reliable process",
    "the cogito": "he must exist",
    "induction": "observed cases",
    "the veil of ignorance": "hides our class",
    "the problem of evil": "suffering is evidence",
    "the free will defence": "God permits evil",
}


def test_with_no_model_the_answer_is_a_short_cited_quote(philosophy):
    result = answer([philosophy], FOUNDER)
    [statement], [citation] = result.statements, result.citations
    assert "Zeno of Citium" in statement.text
    assert statement.text in citation.passage.text
    assert result.text.endswith(" [1]")
    assert len(result.text) <= 400


def test_a_refusal_shows_no_sources_and_asks_no_model(philosophy):
    with scripted("Boil it for six minutes [1].") as (chat, server):
        for question in ["How do I boil an egg?", "Who won the World Cup?", "", "???", "\0"]:
            result = answer([philosophy], question, chat=chat)
            assert (result.refused, result.text, result.citations) == (True, REFUSAL, [])
    assert server.requests == []


def test_a_question_that_only_looks_answerable_is_refused(philosophy):
    result = answer([philosophy], "Who founded Stoicism in Rome in 1900?")
    assert result.findings[0].is_on_topic
    assert result.refused


def test_eighteen_parts_are_each_answered(philosophy):
    result = answer([philosophy], f"Explain {', '.join(EIGHTEEN)}.")
    assert len(result.findings) == 18
    assert [words for words in EIGHTEEN.values() if words not in result.text] == []


def test_a_part_with_no_answer_is_named_and_the_rest_are_answered(philosophy):
    result = answer([philosophy], f"{FOUNDER} How do I boil an egg?")
    assert [each.question for each in result.citations] == [FOUNDER]
    assert result.text.endswith("Not found: How do I boil an egg?")


def test_an_overview_draws_on_more_than_one_document(philosophy):
    result = answer([philosophy], "Tell me about free will")
    documents = [each.passage.document.key for each in result.citations]
    assert documents[0] == "free-will.md"
    assert documents.count("free-will.md") <= 3 < len(documents)


def test_a_models_sub_questions_are_used_unless_they_wander(philosophy):
    parts = ["What is free will?", "What is the free will defence?"]
    with scripted({"questions": [*parts, FOUNDER]}, "") as (chat, _):
        result = answer([philosophy], "Tell me about free will", chat=chat)
    assert [each.question for each in result.findings] == parts


def test_tell_me_more_moves_on_to_another_passage(philosophy):
    first = answer([philosophy], "What is utilitarianism?")
    more = answer([philosophy], "Tell me more", history=[Reply.of(first).exchange])
    assert more.citations[0].passage != first.citations[0].passage
    assert more.citations[0].passage.document.key == "utilitarianism.md"


def test_prose_keeps_only_the_sentences_that_its_passages_support(philosophy):
    prose = (
        "Zeno of Citium founded Stoicism in Athens [1]. He was a keen swimmer [1]. "
        "The Stoics taught that virtue is the only good [7]. Stoicism is a school of philosophy."
    )
    with scripted(prose) as (chat, _):
        result = answer([philosophy], FOUNDER, chat=chat)
    assert result.text == (
        "Zeno of Citium founded Stoicism in Athens. [1] Stoicism is a school of philosophy. [1]"
    )
    assert [each.dropped_for for each in result.dropped] == [
        "is not supported by its passages",
        "cites [7], which does not exist",
    ]


def test_a_true_sentence_that_cites_the_wrong_passage_is_dropped(philosophy):
    with scripted("Zeno of Citium founded Stoicism [2]. Kant was born in 1724 [2].") as (chat, _):
        result = answer([philosophy], f"{FOUNDER} When was Kant born?", chat=chat)
    prose, quote = result.statements
    assert str(prose) == "Kant was born in 1724. [1]"
    assert quote.is_quote
    assert "Zeno" in quote.text


def test_a_model_that_fails_lies_or_breaks_off_leaves_the_quote(philosophy):
    for reply in [Error(500), "Plato founded Stoicism [1].", Says("Zeno founded", finish=None)]:
        with scripted(reply) as (chat, _):
            [statement] = answer([philosophy], FOUNDER, chat=chat).statements
        assert statement.is_quote


def test_a_sources_own_footnote_does_not_pass_for_a_citation(plumbing):
    text = "The harbour bridge was opened in 1932 [14]. " + "It carries a railway. " * 4
    result = answer([load(plumbing, bridge=text)], "When was the harbour bridge opened?")
    assert "(14)" in result.text
    assert result.text.count("[") == 1


def test_the_command_prints_a_line_for_each_line(philosophy, monkeypatch):
    def ask(*flags):
        typed = f"{FOUNDER}\n\nWhere did he teach?\n".encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed)))
        out = io.StringIO()
        call_command("ask", "--tenant=demo-library", "--collection=philosophy", *flags, stdout=out)
        return out.getvalue()

    founder, blank, alone = map(json.loads, ask("--json").splitlines())
    assert (founder["refused"], blank["refused"], blank["citations"]) == (False, True, [])
    assert founder["citations"][0]["document"] == "stoicism.md"
    assert "Zeno" in founder["citations"][0]["text"]
    assert alone["question"] == "Where did he teach?"
    assert "> Where did Zeno of Citium teach?" in ask("--conversation")


def test_a_short_fact_is_an_answer(plumbing):
    collection = open_collection(plumbing, "facts")
    facts = b"Onboarding time: Two weeks\nPayment methods: Visa and cash\nHead office: Leeds\n"
    save_texts(collection, read("facts.yaml", facts))
    assert "Visa and cash" in answer([collection], "Which payment methods are accepted?").text
    assert "Leeds" in answer([collection], "Where is the head office?").text


def test_a_models_yes_or_no_is_not_passed_on(philosophy):
    with scripted("Yes, Kant thought that lying is always wrong [1].") as (chat, _):
        result = answer([philosophy], "Did Kant allow lying to save a life?", chat=chat)
    assert result.text == "Kant thought that lying is always wrong. [1]"


def test_parts_beyond_the_limit_are_said_not_to_have_been_searched(philosophy, monkeypatch):
    monkeypatch.setattr("knowledge.answering.ask.MAX_PARTS", 2)
    result = answer([philosophy], f"{FOUNDER} What is dualism? What is induction?")
    assert len(result.findings) == 2
    assert result.text.endswith("Ask the rest separately.")
