import pytest

from knowledge.ingestion.embedding import catch_up
from knowledge.ingestion.sources import open_collection
from knowledge.ingestion.texts import save_texts
from knowledge.reading.formats import read
from knowledge.retrieval.sections import linked_documents, read_section, referenced_sections
from knowledge.retrieval.similar import similar_to, similar_to_text
from knowledge.retrieval.topics import topic_map
from tests.knowledge.corpus import DRAINS, ENTRY, FROST, load

MIXED = {
    "loaf": "Knead flour, yeast and water into a dough, let it rise, and bake the bread.",
    "rolls": "Shape the risen dough into rolls, dust them with flour and bake in a hot oven.",
    "mars": "Mars is a cold planet whose orbit around the sun takes nearly two years.",
    "venus": "The planet Venus keeps an orbit close to the sun, under thick clouds of acid.",
}


@pytest.fixture
def tides(plumbing):
    collection = open_collection(plumbing, "entries")
    save_texts(collection, read("moon/index.html", f"<h1>Moon</h1>{FROST}".encode()))
    return save_texts(collection, read("tides/index.html", ENTRY.encode()))[0][0]


@pytest.fixture
def mixed(plumbing):
    collection = load(plumbing, **MIXED)
    catch_up(collection)
    return collection


@pytest.mark.parametrize("name", ["1.2", "Section 1.2.", "the lag", "1. The Moon > 1.2. The lag"])
def test_a_section_is_read_with_its_subsections(tides, name):
    headings = [passage.path[-1] for passage in read_section(tides, name)]
    assert headings == ["1.2. The lag", "1.2.1 Friction"]


def test_references_and_links_resolve(tides):
    passage = tides.passages.get(text__startswith=DRAINS)
    assert referenced_sections(passage) == {"1.2": read_section(tides, "1.2")}
    assert [each.title for each in linked_documents(passage)] == ["Moon"]
    assert read_section(tides, "7") == []


def test_a_whole_document_is_a_query(mixed):
    like_loaf = [hit.passage.document.key for hit in similar_to(mixed.documents.get(key="loaf"))]
    assert like_loaf[0] == "rolls"
    assert "loaf" not in like_loaf
    like_text = similar_to_text(mixed, "Jupiter is a gas giant.\n\nIt has many moons.", limit=2)
    assert {hit.passage.document.key for hit in like_text} == {"mars", "venus"}


def test_topics_group_documents_and_follow_changes(plumbing, mixed):
    topics = {frozenset(place.key for place in each.documents): each for each in topic_map(mixed)}
    assert topics.keys() == {frozenset({"loaf", "rolls"}), frozenset({"mars", "venus"})}
    assert "mars" in topics[frozenset({"mars", "venus"})].keywords

    catch_up(load(plumbing, frost=FROST))
    places = [place for topic in topic_map(mixed) for place in topic.documents]
    assert len(places) == 5
    assert all(0 <= place.x <= 1 and 0 <= place.y <= 1 for place in places)


@pytest.mark.parametrize("size", [0, 1, 2, 4])
def test_a_tiny_or_repetitive_collection_still_has_a_map(plumbing, size):
    collection = load(plumbing, **{f"copy{n}": FROST for n in range(size)})
    catch_up(collection)
    assert sum(len(topic.documents) for topic in topic_map(collection)) == size
