import re

from knowledge.answering.ask import answer
from knowledge.answering.customers.entries import entries_in
from knowledge.answering.customers.replies import look_up
from knowledge.hooks import demo
from knowledge.models import Collection, Document, Passage
from ori.dialogue.findings import Certainty, Found
from tenants.scope import tenant_scope
from tests.knowledge.corpus import load


def test_a_price_comes_with_its_item_and_its_conditions(ask):
    expected = {
        "How much is drain cleaning?": "Drain cleaning is $155 on weekdays and $235 on weekends.",
        "What does a new toilet cost on a Sunday?": "To install a new toilet is $380 on weekends.",
        "How much is a 30 kW electric boiler?": (
            "Electric, 30 kW (Boiler prices) is $2,650 installed."
        ),
    }
    for question, said in expected.items():
        assert (ask(question).text, ask(question).certainty) == (said, Certainty.SURE)


def test_replacing_is_neither_repairing_nor_hauling_away(ask):
    found = ask("How much to replace my water heater?")
    assert found.is_sure
    assert re.findall(r"\$[\d,]*\d", found.text) == ["$1,520", "$1,780"]


def test_two_rows_that_fit_are_both_given(ask):
    said = ask("How much is an electric boiler?").text
    assert re.findall(r"\$[\d,]*\d", said) == ["$2,200", "$2,650"]


def test_an_item_that_is_not_listed_draws_no_price(ask):
    for item in ["install a sink", "install a bathtub", "fix a sump pump", "fit a water softener"]:
        assert ask(f"How much to {item}?").certainty in (Certainty.UNLISTED, Certainty.TO_CHECK)
    assert ask("How much is a 40 kW gas boiler?").certainty is not Certainty.SURE


def test_it_stands_for_the_job_in_hand_and_nothing_else_does(ask):
    assert "$570" in ask("How much will that cost?", "replace the sump pump").text
    assert not ask("How much is a water softener?", "replace the sump pump").is_sure


def test_an_answer_is_found_in_other_words_and_loses_a_yes_meant_for_another_question(ask):
    assert ask("Do you take credit cards?").text == "We accept Visa, Mastercard and debit."
    assert ask("Is there a warranty?").text.startswith("All labour is guaranteed")
    assert "$260" in ask("Do you do camera inspections?").text
    assert ask("Do estimates cost anything?").text.endswith("“Are estimates free”: Yes.")


def test_a_near_miss_says_what_it_is_about(ask):
    found = ask("Do you offer a payment plan?")
    assert found.certainty is Certainty.NEAR
    assert found.text.startswith("The closest I have is on the question “What payment methods")


def test_a_link_is_not_read_out(ask):
    assert "example" not in ask("Can I book online?").text


def test_a_cited_answer_is_the_callers_whether_or_not_the_collection_is_theirs(ask):
    heard = ask("How much is drain cleaning?").text
    for for_customers in (True, False):
        Collection.objects.update(for_customers=for_customers)
        shelf = list(Collection.objects.all())
        assert answer(shelf, "How much is drain cleaning?").text == f"{heard} [1]"
        unlisted = answer(shelf, "How much to install a bathtub?")
        assert unlisted.refused and unlisted.text.startswith("There is no price listed")


def test_only_a_businesss_own_collections_for_customers_are_read(plumbing, rival):
    notes = load(plumbing, code="The alarm code for the workshop is 4417.")
    question = "What is the alarm code for the workshop?"
    assert look_up(question, tenant_id=plumbing.pk) == Found()
    Collection.objects.filter(pk=notes.pk).update(for_customers=True)
    with tenant_scope(rival):
        assert look_up(question, tenant_id=rival.pk) == Found()
        assert "4417" in look_up(question, tenant_id=plumbing.pk).text


def test_no_model_is_loaded_when_there_is_nothing_to_read(plumbing, monkeypatch):
    monkeypatch.setattr("ori.ml.cross_encoders.cross_encoder", None)
    monkeypatch.setattr("knowledge.answering.customers.signals.embedder", None)
    assert look_up("Do you take cards?", tenant_id=plumbing.pk) == Found()


def test_the_demos_faq_answers_callers_and_states_no_figure(plumbing):
    faq = demo.TEXTS / "plumbing-faq.md"
    for _ in range(2):
        demo.stock(plumbing, "FAQ", [faq], for_customers=True)
    assert Collection.objects.get().documents.count() == 1
    assert not re.search(r"[\d$]", faq.read_text())
    for question, words in {
        "do you take credit cards": "credit card",
        "Are you guys licensed?": "licensed",
        "Do I have to be there?": "adult",
        "Is parking a problem?": "driveway",
    }.items():
        assert words in look_up(question, tenant_id=plumbing.pk).text
    for question in ["How much is a visit?", "Do I need a permit?", "Are you there?", ""]:
        assert not look_up(question, tenant_id=plumbing.pk).is_sure


def test_a_label_that_opens_a_paragraph_goes_with_that_paragraph():
    text = (
        "1. Licensing. We hold state licence U-31877 for all of our work.\n\n"
        "2. Permits. We apply for every permit and meet the inspector."
    )
    passage = Passage(text=text, path=[], document=Document(title="FAQ"))
    assert [each.text for each in entries_in(passage)] == text.split("\n\n")
