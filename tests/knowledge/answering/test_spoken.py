import re

import pytest

from knowledge import demo
from knowledge.answering.sentences import sentences
from knowledge.answering.spoken import spoken_answer
from knowledge.ingestion.sources import open_collection
from knowledge.ingestion.texts import save_texts
from knowledge.models import Collection, Passage
from knowledge.reading.formats import read
from tenants.scope import across_tenants, tenant_scope
from tests.knowledge.corpus import load

FAQ = (demo.TEXTS / "plumbing-faq.md").read_text()
FILLER = "Can I park outside? There is a yard behind the shop, with room for two cars or a van."


def test_a_caller_hears_the_faqs_own_words_or_nothing(philosophy, plumbing):
    answered = {
        "do you take credit cards": "credit card",
        "Is there a warranty?": "one-year warranty",
        "Are you guys licensed?": "licensed",
        "Do I have to be there?": "adult",
        "Is parking a problem?": "driveway",
    }
    for question, words in answered.items():
        said = spoken_answer(question)
        assert words in said
        assert said in FAQ
        assert len(sentences(said)) <= 2
    unknown = [
        "How much is a visit?",
        "Do you take bitcoin?",
        "Do I need a permit?",
        "Are you there?",
        "",
    ]
    assert [spoken_answer(question) for question in unknown] == [""] * len(unknown)


def test_only_collections_marked_for_customers_are_read(plumbing, rival):
    notes = load(plumbing, code="The alarm code for the workshop is 4417. " + "Lock up after. " * 6)
    question = "What is the alarm code for the workshop?"
    assert spoken_answer(question) == ""
    Collection.objects.filter(pk=notes.pk).update(for_customers=True)
    with tenant_scope(rival):
        assert spoken_answer(question) == ""
        assert "4417" in spoken_answer(question, tenant_id=plumbing.pk)


def test_no_model_is_loaded_when_there_is_nothing_to_read(plumbing, monkeypatch):
    monkeypatch.setattr("ori.cross_encoders.cross_encoder", None)
    monkeypatch.setattr("knowledge.answering.spoken.embedder", None)
    assert spoken_answer("Do you take cards?") == ""


def test_a_fact_is_ended_as_a_sentence(plumbing):
    text = "The call-out fee is $89 for any visit in the city, and it is taken off the bill " * 2
    Collection.objects.filter(pk=load(plumbing, fee=text).pk).update(for_customers=True)
    assert spoken_answer("What is the call-out fee?").endswith("off the bill.")


def test_a_link_is_not_read_out(plumbing):
    text = "You can book a visit online at https://example.com/book?x=1. " + "Thank you. " * 6
    Collection.objects.filter(pk=load(plumbing, booking=text).pk).update(for_customers=True)
    assert spoken_answer("Can I book a visit online?") == ""


def test_the_demo_is_made_once_and_its_faq_states_no_figure(philosophy):
    with across_tenants():
        before = set(Passage.objects.values_list("pk", flat=True))
        demo.create()
        assert set(Passage.objects.values_list("pk", flat=True)) == before
    assert not re.search(r"[\d$]", FAQ)


@pytest.mark.parametrize(
    "faq", ["## Are estimates free?\n\nYes.", "Are estimates free? Yes. " + FILLER]
)
def test_a_bare_yes_is_read_with_the_question_that_it_was_written_for(plumbing, faq):
    collection = open_collection(plumbing, "faq")
    save_texts(collection, read("faq.md", f"# Help\n\n{faq}".encode()))
    Collection.objects.update(for_customers=True)
    assert spoken_answer("Do estimates cost money or are they free?") == "Are estimates free? Yes."
