"""Search: BM25 and vectors each propose passages, and every proposal is scored by both."""

import logging
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from knowledge.models import Collection, Passage, VectorSet
from knowledge.retrieval import postings, vectors
from knowledge.retrieval.encoders import EmbeddingFailed, embed_for
from knowledge.retrieval.postings import Matches, terms
from ori.files.plaintext import tidy
from ori.ml.embeddings import Vectors
from ori.ml.weights import WeightsUnavailable

# Words that frame a question without saying what it is about. A fact need not repeat them.
FRAMING = frozenset(
    terms(
        """
        actually anyone anything ask available average charge come cost curious exactly explain get
        give go got guys happen hello help hey hi include interested kind know let like long look
        maybe mean mind need normally offer often ok okay please price provide quick really roughly
        say something sort sounds still sure take tell thanks think typically use usually want way
        well will wondering work yeah yes
        """
    )
)


def on_topic(matches: Matches, query: list[str]) -> Matches:
    """The matches that hold at least half of what the question is about.

    None do unless the collection knows more than half of it: "the price of bitcoin" is not a
    question about prices.
    """
    subject = set(query) - FRAMING or set(query) & matches.holders.keys()
    known = subject & matches.holders.keys()
    held = np.zeros(len(matches.passages))
    if 2 * len(known) > len(subject):
        for term in known:
            held += np.isin(matches.passages, matches.holders[term])
    keep = (held > 0) & (2 * held >= len(subject))
    return replace(matches, passages=matches.passages[keep], bm25=matches.bm25[keep])


log = logging.getLogger(__name__)

CANDIDATES = 100
MAX_QUERY_CHARACTERS = 2000
MEANING_WEIGHT = 0.45


@dataclass(frozen=True)
class Hit:
    passage: Passage
    # At most 1, and on one scale for every query and collection.
    score: float
    bm25: float
    # None when the search was by words only, or the passage is not embedded yet.
    cosine: float | None


class Scored(NamedTuple):
    passage_id: int
    score: float
    bm25: float
    cosine: float | None


def search(
    within: Collection | Iterable[Collection],
    query: str,
    *,
    limit: int = 10,
    per_document: int = 3,
) -> list[Hit]:
    """The best passages, best first. Each collection is searched in its own mode.

    A document gets more than `per_document` places only if no other has a use for them.
    """
    query = tidy(query[:MAX_QUERY_CHARACTERS])
    if not any(map(str.isalnum, query)):
        return []
    depth = max(CANDIDATES, limit)
    scored = []
    for collection in _each(within):
        if collection.mode == Collection.Mode.LEXICAL:
            scored += _by_words(collection, query, depth)
        else:
            embedded = embed_queries(collection, [query])
            meaning = (embedded[0], embedded[1][0]) if embedded else None
            scored += fuse(postings.match(collection, terms(query)), meaning, depth)
    return best_hits(scored, limit, per_document)


def search_words(
    within: Collection | Iterable[Collection], query: str, *, limit: int = 10
) -> list[Hit]:
    """By words only, whatever the collection's mode. An off-topic question finds nothing."""
    query, depth = query[:MAX_QUERY_CHARACTERS], max(CANDIDATES, limit)
    scored = [each for one in _each(within) for each in _by_words(one, query, depth)]
    return best_hits(scored, limit, per_document=limit)


def embed_queries(collection: Collection, queries: list[str]) -> tuple[VectorSet, Vectors] | None:
    vector_set = vectors.live_set(collection)
    if vector_set is None:
        return None
    try:
        return vector_set, embed_for(vector_set, queries)
    except (EmbeddingFailed, WeightsUnavailable) as error:
        log.warning("Searching %s by words only: %s", collection.slug, error)
        return None


def fuse(
    matches: postings.Matches, meaning: tuple[VectorSet, Vectors] | None, depth: int = CANDIDATES
) -> list[Scored]:
    by_words = set(matches.best(depth))
    cosines: dict[int, float] = {}
    if meaning:
        cosines = vectors.nearest(*meaning, depth)
        cosines |= vectors.cosines(*meaning, by_words - cosines.keys())
    scored = []
    for passage in by_words | cosines.keys():
        bm25, cosine = matches.score(passage), cosines.get(passage)
        score = bm25 / matches.ceiling
        if cosine is not None:
            score += MEANING_WEIGHT * (cosine - score)
        scored.append(Scored(passage, score, bm25, cosine))
    return scored


def best_hits(scored: list[Scored], limit: int, per_document: int) -> list[Hit]:
    ranked = sorted(scored, key=_rank)
    candidates = Passage.objects.filter(pk__in=[each.passage_id for each in ranked])
    documents = dict(candidates.values_list("pk", "document_id"))
    taken: Counter[int] = Counter()
    fair: list[Scored] = []
    surplus: list[Scored] = []
    for each in ranked:
        if document := documents.get(each.passage_id):
            taken[document] += 1
            (fair if taken[document] <= per_document else surplus).append(each)
    chosen = sorted((fair + surplus)[:limit], key=_rank)
    passages = Passage.objects.select_related("document").in_bulk(
        [each.passage_id for each in chosen]
    )
    return [
        Hit(passages[each.passage_id], *each[1:]) for each in chosen if each.passage_id in passages
    ]


def _by_words(collection: Collection, query: str, depth: int) -> list[Scored]:
    matches = postings.match(collection, terms(query))
    return fuse(on_topic(matches, terms(query)), None, depth)


def _rank(scored: Scored) -> tuple[float, int]:
    return -scored.score, scored.passage_id


def _each(within: Collection | Iterable[Collection]) -> Iterable[Collection]:
    return [within] if isinstance(within, Collection) else within
