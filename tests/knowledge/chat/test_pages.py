import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from uuid import uuid4

import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.test import Client
from django.urls import reverse

from knowledge.chat.readers import Reader, link_for, pseudonym
from knowledge.ingestion.embedding import catch_up
from knowledge.ingestion.store import remove_documents
from knowledge.models import Invitation, Question
from ori.ml.weights import WeightsUnavailable
from tenants.models import Membership
from tenants.scope import tenant_scope
from tests.knowledge.corpus import DRAINS, FROST, HEATERS, load

HEATER = "How long does a tank water heater last?"
TALK = uuid4()


@pytest.fixture
def manual(plumbing):
    return load(plumbing, heaters=HEATERS, drains=DRAINS, frost=FROST)


def invite(collection, name="Ada Quill", **terms):
    invitation = Invitation.objects.create(
        tenant_id=collection.tenant_id, collection=collection, name=name, **terms
    )
    browser = Client()
    browser.get(link_for(invitation))
    return browser, invitation


def page(collection, name="chat", *args):
    return reverse(f"ask:{name}", args=[collection.pk, *args])


def send(browser, collection, text):
    return browser.post(page(collection, "ask", TALK), {"text": text})


@async_to_sync
async def updates(response):
    return [json.loads(line) async for line in response.streaming_content]


def ask(browser, collection, text):
    return updates(send(browser, collection, text))[-1]["html"]


def test_every_page_is_shut_without_an_invitation_to_that_collection(
    manual, plumbing, rival, member
):
    with tenant_scope(rival):
        theirs = load(rival, secret=DRAINS)
        their_reader, _ = invite(theirs)
    next_door, _ = invite(load(plumbing, "other", frost=FROST))
    document = manual.documents.first().pk
    for browser in [Client(), their_reader, next_door]:
        for address in [("chat",), ("topics",), ("like",), ("document", document)]:
            assert browser.get(page(manual, *address)).status_code == 403
        assert send(browser, manual, HEATER).status_code == 403
    assert their_reader.get(page(theirs, "document", document)).status_code == 404
    owner = Client()
    owner.force_login(member)
    assert owner.get(page(manual)).status_code == 200
    assert owner.get(page(theirs)).status_code == 403
    assert not Question.objects.exists()


@pytest.mark.parametrize("change", [{"is_active": False}, {"last_day": date(2020, 1, 1)}])
def test_an_invitation_that_ends_shuts_out_a_browser_that_holds_it(manual, change):
    browser, invitation = invite(manual)
    assert browser.get("/ask/").url == page(manual)
    assert Client().get(link_for(invitation)[:-3] + "/").status_code == 403
    Invitation.objects.update(**change)
    assert browser.get(page(manual)).status_code == 403
    assert Client().get(link_for(invitation)).status_code == 403


def test_an_answer_streams_with_its_sources_under_their_sub_questions(manual):
    browser, _ = invite(manual)
    drain = "How is a blocked drain cleared?"
    first, *middle, last = updates(send(browser, manual, f"{HEATER} {drain}"))
    assert "Searching" in first["html"]
    assert any("twelve years" in each["html"] and "auger" not in each["html"] for each in middle)
    assert (first["done"], last["done"], last["left"]) == (False, True, 99)
    _, heaters, drains = last["html"].split("<h4>")
    assert heaters.startswith(HEATER)
    assert drains.startswith(drain)
    assert "auger" in drains


def test_a_follow_up_uses_only_its_own_readers_conversation(manual):
    (ada, _), (ben, _) = invite(manual), invite(manual, "Ben")
    ask(ada, manual, "What is a tank water heater?")
    assert "Searched as" not in ask(ben, manual, "How long does it last?")
    assert "Searched as: How long does tank water heater" in ask(
        ada, manual, "How long does it last?"
    )
    assert "What is a tank" not in ben.get(page(manual, "chat", TALK)).text


def test_the_log_keeps_passages_under_a_keyed_pseudonym(manual, settings):
    browser, invitation = invite(manual)
    ask(browser, manual, HEATER)
    assert "source" not in ask(browser, manual, "Who won the World Cup?")
    remove_documents(manual, manual.documents.all())
    answered, refused = Question.objects.all()
    assert (answered.retrieved[0]["text"], answered.refused, refused.refused) == (
        HEATERS,
        False,
        True,
    )
    assert "twelve years" in browser.get(page(manual, "chat", TALK)).text
    assert answered.pseudonym == pseudonym(manual.tenant_id, f"invitation:{invitation.pk}")
    settings.SECRET_KEY = "another"
    assert answered.pseudonym != pseudonym(manual.tenant_id, f"invitation:{invitation.pk}")


def test_the_cap_follows_the_person_and_outlasts_the_log(manual):
    browser, invitation = invite(manual, cap=1)
    assert send(browser, manual, " ").status_code == 400
    assert send(browser, manual, "x" * 3001).status_code == 400
    ask(browser, manual, HEATER)
    Question.objects.all().delete()
    elsewhere = Client()
    elsewhere.get(link_for(invitation))
    stopped = send(elsewhere, manual, HEATER)
    assert stopped.status_code == 429
    assert "used all the questions" in stopped.json()["error"]
    Invitation.objects.update(cap=2)
    assert "twelve years" in ask(elsewhere, manual, HEATER)


@pytest.mark.django_db(transaction=True)
def test_racing_requests_cannot_pass_the_cap(manual):
    def spend(_):
        with tenant_scope(manual.tenant_id):
            try:
                return Reader(manual, "racer", cap=3).spend_a_question()
            finally:
                connection.close()

    with ThreadPoolExecutor(10) as pool:
        assert sum(pool.map(spend, range(20))) == 3


def test_a_failure_is_explained_and_not_counted(manual, monkeypatch):
    def offline(_):
        raise WeightsUnavailable("no network")

    monkeypatch.setattr("ori.ml.cross_encoders.cross_encoder", offline)
    browser, _ = invite(manual, cap=1)
    last = updates(send(browser, manual, HEATER))[-1]
    assert "could not be downloaded" in last["html"]
    assert (last["done"], last["left"]) == (True, 1)


def test_answer_and_sources_are_rated_apart_and_only_by_who_asked(manual):
    (ada, _), (ben, _) = invite(manual), invite(manual, "Ben")
    ask(ada, manual, HEATER)
    address = page(manual, "rate", Question.objects.get().pk)
    ada.post(address, {"of": "answer", "rating": 1})
    ada.post(address, {"of": "sources", "rating": -1})
    assert ben.post(address, {"of": "answer", "rating": -1}).status_code == 404
    assert ada.post(address, {"of": "answer", "rating": 5}).status_code == 400
    assert Question.objects.values_list("answer_rating", "sources_rating").get() == (1, -1)
    ada.post(address, {"of": "answer", "rating": ""})
    assert Question.objects.get().answer_rating is None


def test_markup_in_a_question_or_a_document_stays_text(plumbing):
    collection = load(plumbing, heaters=f"<img src=x> {HEATERS}")
    collection.documents.update(title="<img src=y>", url="javascript:void(0)")
    browser, _ = invite(collection)
    html = ask(browser, collection, f"{HEATER} <img src=z>")
    assert "twelve years" in html
    assert "<img" not in html
    assert "javascript:" not in html


def test_the_console_shows_and_exports_the_log_with_no_names(manual, member, client):
    browser, _ = invite(manual)
    ask(browser, manual, HEATER)
    ask(browser, manual, "=1+1")
    client.force_login(member)
    detail = client.get(
        reverse("admin:knowledge_question_change", args=[Question.objects.first().pk])
    )
    table = client.get(reverse("admin:knowledge_question_export_all_csv")).content.decode(
        "utf-8-sig"
    )
    lines = client.get(reverse("admin:knowledge_question_export_all_jsonl")).text
    heater, formula = csv.DictReader(io.StringIO(table))
    assert "twelve years" in heater["answer"]
    assert formula["question"] == "'=1+1"
    assert json.loads(lines.splitlines()[0])["retrieved"][0]["text"] == HEATERS
    assert "relevance" in detail.text
    assert "Quill" not in detail.text + table + lines


@pytest.mark.parametrize("kind", ["csv", "jsonl"])
def test_a_viewer_cannot_export_the_log_even_as_an_owner_elsewhere(
    manual, member, rival, client, kind
):
    manual.questions.create(tenant=manual.tenant, conversation=TALK, text=HEATER)
    export = reverse(f"admin:knowledge_question_export_all_{kind}")
    client.force_login(member)
    assert HEATER in client.get(export).text

    Membership.objects.update(role=Membership.Role.VIEWER)
    assert client.get(export).status_code == 403
    with tenant_scope(rival):
        Membership.objects.create(tenant=rival, user=member, role=Membership.Role.OWNER)
    elsewhere = client.get(export)
    assert elsewhere.status_code == 200 and HEATER not in elsewhere.text


def test_only_those_who_may_invite_see_the_link(manual, member, client):
    _, invitation = invite(manual)
    address = reverse("admin:knowledge_invitation_change", args=[invitation.pk])
    client.force_login(member)
    assert link_for(invitation) in client.get(address).text
    Membership.objects.update(role=Membership.Role.VIEWER)
    assert link_for(invitation) not in client.get(address).text


def test_the_map_leads_to_documents_and_to_more_like_them(manual):
    browser, _ = invite(manual)
    assert "no map yet" in browser.get(page(manual, "topics")).text
    catch_up(manual)
    address = page(manual, "document", manual.documents.get(key="frost").pk)
    assert address in browser.get(page(manual, "topics")).text
    assert len(browser.get(address).context["hits"]) == 2
    pasted = browser.post(page(manual, "like"), {"text": "Our pipes froze in the cold."})
    assert pasted.context["hits"][0].passage.text == FROST
