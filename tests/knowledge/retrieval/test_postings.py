import math
from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from knowledge.ingestion.store import remove_documents
from knowledge.retrieval import postings
from knowledge.retrieval.postings import terms
from tests.knowledge.corpus import load

WORDS = st.sampled_from(["tap", "taps", "pipe", "drain", "the", "Gödel", "पानी"])
TEXTS = st.lists(WORDS, min_size=4, max_size=12).map(" ".join)
names = count()


def textbook_bm25(texts, query):
    bags = {pk: terms(text) for pk, text in texts.items()}
    scores = {}
    for term in set(query):
        holders = {pk: bag for pk, bag in bags.items() if term in bag}
        idf = math.log(1 + (len(bags) - len(holders) + 0.5) / (len(holders) + 0.5))
        for pk, bag in holders.items():
            length = len(bag) * len(bags) / sum(map(len, bags.values()))
            gain = bag.count(term) * 2.2 / (bag.count(term) + 1.2 * (0.25 + 0.75 * length))
            scores[pk] = scores.get(pk, 0) + idf * gain
    return scores


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.sampled_from("xyz"), TEXTS | st.none()), min_size=1), TEXTS)
def test_scores_are_textbook_bm25_after_any_edits(plumbing, monkeypatch, edits, query):
    monkeypatch.setattr(postings, "BLOCK", 3)
    collection = load(plumbing, name := f"edits-{next(names)}")
    for key, text in edits:
        if text:
            load(plumbing, name, **{key: text})
        else:
            remove_documents(collection, collection.documents.filter(key=key))

    texts = {each.pk: each.indexed_text for each in collection.passages.all()}
    matches = postings.match(collection, terms(query))
    scores = dict(zip(matches.passages.tolist(), matches.bm25.tolist(), strict=True))
    assert scores == pytest.approx(textbook_bm25(texts, terms(query)))
    assert all(score < matches.ceiling for score in scores.values())


def test_terms_ignore_case_accents_and_endings():
    assert terms("GÖDEL’s leaking pipes") == terms("godel leaks pipe") == ["godel", "leak", "pipe"]
    assert terms("free will, पानी") == ["free", "will", "पानी"]
