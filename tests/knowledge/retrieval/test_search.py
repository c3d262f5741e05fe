import numpy as np
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from knowledge.ingestion.embedding import catch_up
from knowledge.ingestion.sources import open_collection, remove_collection
from knowledge.ingestion.texts import save_texts
from knowledge.models import Collection, Embedding
from knowledge.reading.formats import read
from knowledge.retrieval import postings, vectors
from knowledge.retrieval.search import search, search_words
from ori.ml.embeddings import unit_rows
from tenants.scope import ScopeError, tenant_scope
from tests.knowledge.corpus import DRAINS, ENTRY, FROST, HEATERS, found, load

FACTS = b"""
websites: A five-page website is $1,500.
seo: Our SEO plan has a monthly price of $400.
support: We answer support email the same day.
"""


@pytest.fixture
def guide(plumbing):
    collection = load(plumbing, heaters=f"{HEATERS} Part ZX81.", drains=DRAINS, frost=FROST)
    catch_up(collection)
    return collection


def test_meaning_finds_what_words_cannot_and_words_what_meaning_cannot(guide):
    by_meaning, by_words = search(guide, "clogged toilet")[0], search(guide, "zx81")[0]
    assert (by_meaning.passage.text, by_meaning.bm25) == (DRAINS, 0)
    assert by_words.passage.document.key == "heaters"
    assert by_words.bm25 > 0


@pytest.mark.parametrize("query", ["", "  ?! ", "\0"])
def test_a_query_with_no_words_finds_nothing(guide, query):
    assert search(guide, query) == []


def test_any_text_is_only_a_query(guide):
    assert found(guide, "auger'); -- %s {x} \0 \ud800 " + "drain " * 9000)[0] == "drains"


def test_one_document_cannot_crowd_out_the_rest(plumbing):
    long = "\n\n".join(f"Chapter {n}. {DRAINS * 5}" for n in range(8))
    collection = load(plumbing, long=long, other=f"{FROST} Use an auger.")
    assert found(collection, "auger sewer", limit=5) == ["long"] * 4 + ["other"]


def test_scraps_are_never_found(plumbing):
    collection = open_collection(plumbing, "entries")
    save_texts(collection, read("tides.html", ENTRY.encode()))
    catch_up(collection)
    assert [hit.passage.section for hit in search(collection, "Afterword Figure 3")].count(
        "Afterword"
    ) == 0
    assert collection.passages.filter(text="Figure 3").exists()


@pytest.mark.parametrize(
    ("question", "section"),
    [
        ("How much does a website cost?", "Websites"),
        ("Hi, do you guys offer SEO?", "Seo"),
        ("What's the price?", "Seo"),
        ("What's the price of bitcoin?", None),
        ("What day is Easter?", None),
        ("Who won the cup?", None),
        ("Is it?", None),
    ],
)
def test_words_only_finds_nothing_off_topic(plumbing, question, section):
    facts = open_collection(plumbing, "facts")
    save_texts(facts, read("facts.yaml", FACTS))
    facts.mode = Collection.Mode.LEXICAL
    for hits in (search(facts, question), search_words(facts, question)):
        assert (hits[0].passage.section if hits else None) == section


def test_several_collections_are_ranked_together(plumbing, guide):
    other = load(plumbing, "other", sump=f"A sump pump keeps the cellar dry. {FROST}")
    assert found([guide, other], "sump pump")[0] == "sump"


def test_another_tenant_cannot_search_it(guide, rival):
    with tenant_scope(rival), pytest.raises((ScopeError, Collection.DoesNotExist)):
        search(guide, "auger")
    with tenant_scope(rival), pytest.raises(ScopeError):
        postings.update(guide, added={}, removed={})


def scattered(tenant, name, points):
    collection = load(tenant, name, **{f"n{n}": f"Fact {n}" for n in range(len(points))})
    vector_set = collection.vector_sets.create(tenant=tenant, model="test", dimensions=8)
    Embedding.objects.bulk_create(
        Embedding(tenant=tenant, vector_set=vector_set, passage=passage, vector=point)
        for passage, point in zip(collection.passages.order_by("pk"), points, strict=True)
    )
    vectors.ensure_index(vector_set)
    return vector_set


@pytest.mark.django_db(transaction=True)
def test_a_crowd_in_another_tenant_cannot_starve_the_vector_index(plumbing, rival, monkeypatch):
    monkeypatch.setattr(vectors, "INDEX_FROM", 50)
    monkeypatch.setattr(vectors, "EF_SEARCH", 20)
    random, query = np.random.default_rng(0), unit_rows(np.ones(8))
    with tenant_scope(rival):
        scattered(rival, "near", unit_rows(query + 0.05 * random.normal(size=(200, 8))))
    points = unit_rows(random.normal(size=(60, 8)) - query)
    ours = scattered(plumbing, "far", points)

    with connection.cursor() as cursor, CaptureQueriesContext(connection) as queries:
        cursor.execute("SET enable_sort = off")
        cosines = vectors.nearest(ours, query, 10)
        cursor.execute("EXPLAIN " + next(q["sql"] for q in queries if "ORDER BY" in q["sql"]))
        assert f"knowledge_hnsw_{ours.pk}" in str(cursor.fetchall())
        cursor.execute("RESET enable_sort")
    assert sorted(cosines.values()) == pytest.approx(np.sort(points @ query)[-10:], abs=0.002)

    remove_collection(ours.collection)
    vectors.drop_unused_indexes()
    with connection.cursor() as cursor:
        cursor.execute("SELECT to_regclass(%s)", [f"knowledge_hnsw_{ours.pk}"])
        assert cursor.fetchone() == (None,)
