"""Changing model, against a loopback stand-in for OpenAI's /embeddings."""

import json
from decimal import Decimal

import pytest
from werkzeug import Response

from knowledge.ingestion import embedding
from knowledge.ingestion.embedding import catch_up, is_behind
from knowledge.models import Collection, EmbeddingService
from knowledge.retrieval import vectors
from knowledge.retrieval.search import search
from tenants.business.spend import spent_today
from tests.knowledge.corpus import DRAINS, FROST, HEATERS, found, load

NO_SHARED_WORDS = "clogged toilet"


class Service:
    def __init__(self):
        self.faults, self.inputs = [], []

    def __call__(self, request):
        if request.headers["Authorization"] != "Bearer sk-test":
            return Response(status=401)
        if self.faults and (fault := self.faults.pop(0)):
            return fault
        texts = request.json["input"]
        self.inputs += texts
        data = [
            {"index": index, "embedding": [text.count(word) for word in ("anode", "auger", "tap")]}
            for index, text in enumerate(texts)
        ]
        del data[0]["index"]  # As Gemini does, whose JSON leaves out every zero.
        return Response(json.dumps({"data": data[::-1], "usage": {"total_tokens": len(texts)}}))


@pytest.fixture
def service(httpserver, settings):
    settings.ORI_ALLOW_PRIVATE_URLS = True
    httpserver.expect_request("/v1/embeddings", "POST").respond_with_handler(handler := Service())
    return handler


@pytest.fixture
def switching(plumbing, httpserver, service):
    """A collection embedded locally, which has just been given a hosted model."""
    collection = load(plumbing, heaters=HEATERS, drains=DRAINS, frost=FROST)
    catch_up(collection)
    collection.embedding_service = EmbeddingService.objects.create(
        tenant=plumbing, url=httpserver.url_for("/v1"), model="tiny", key="sk-test", price=1000
    )
    collection.save()
    return collection


def test_the_old_model_answers_until_the_new_one_is_whole(switching, service, monkeypatch):
    monkeypatch.setattr(embedding, "BATCH", 1)
    service.faults = [None, None, Response(status=400)]
    assert "HTTP 400" in catch_up(switching)
    assert is_behind(switching)
    assert found(switching, NO_SHARED_WORDS)[0] == "drains"

    assert catch_up(switching) == ""
    assert [(each.model, each.dimensions) for each in switching.vector_sets.all()] == [("tiny", 3)]
    assert sum(HEATERS in text for text in service.inputs) == 1
    best = search(switching, "auger")[0]
    assert (best.passage.text, best.cosine) == (DRAINS, 1)
    assert not is_behind(switching)


def test_a_busy_service_is_tried_again_and_only_what_it_did_is_paid_for(
    switching, service, plumbing
):
    service.faults = [Response(status=429, headers={"Retry-After": "0"})]
    assert catch_up(switching) == ""
    assert spent_today(plumbing) == Decimal("0.001") * len(service.inputs)


def test_the_budget_and_the_address_guard_stop_it(switching, service, plumbing, settings):
    settings.ORI_ALLOW_PRIVATE_URLS = False
    assert "private address" in catch_up(switching)
    plumbing.daily_budget = 0
    plumbing.save()
    assert "budget" in catch_up(switching)
    assert service.inputs == []


@pytest.mark.parametrize(
    "fault",
    [
        Response(status=503),
        Response("<html>"),
        Response('{"data": []}'),
        Response('{"data": [{"index": 0, "embedding": [1]}]}'),
    ],
)
def test_search_goes_on_by_words_when_the_service_fails(switching, service, fault):
    catch_up(switching)
    service.faults = [fault]
    assert [(hit.passage.text, hit.cosine) for hit in search(switching, "auger")] == [
        (DRAINS, None)
    ]


def test_going_back_to_the_local_model_clears_the_problem(switching, service):
    service.faults = [Response(status=401)]
    catch_up(switching)
    Collection.objects.update(embedding_service=None)
    switching.refresh_from_db()
    assert is_behind(switching)
    catch_up(switching)
    assert Collection.objects.get().embedding_problem == ""


def test_an_index_that_a_crash_left_unbuilt_is_noticed(plumbing, monkeypatch):
    collection = load(plumbing, heaters=HEATERS, drains=DRAINS)
    catch_up(collection)
    monkeypatch.setattr(vectors, "INDEX_FROM", 2)
    assert is_behind(collection)
