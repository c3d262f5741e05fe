"""More like this: a whole document, held or not, as the query."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from knowledge.models import Collection, Document, Embedding, VectorSet
from knowledge.reading.chunking import chunk
from knowledge.reading.draft import Draft
from knowledge.reading.plain import paragraphs
from knowledge.retrieval import postings, vectors
from knowledge.retrieval.postings import terms
from knowledge.retrieval.search import CANDIDATES, Hit, best_hits, embed_queries, fuse
from ori.ml.embeddings import Vectors, unit_rows

TELLING_TERMS = 25
TERMS_WEIGHED = 300
PASSAGES_EMBEDDED = 16
MAX_TEXT_CHARACTERS = 500_000
MAX_DEPTH = 1000


def similar_to(document: Document, *, limit: int = 10) -> list[Hit]:
    """The closest passage of each of the collection's most similar other documents."""
    passages = list(document.passages.filter(is_evidence=True))
    meaning = None
    if vector_set := vectors.live_set(document.collection):
        held = Embedding.objects.filter(vector_set=vector_set, passage__in=passages)
        if rows := [embedding.vector for embedding in held]:
            meaning = vector_set, np.array(rows, np.float32)
    text = "\n".join([document.title, *(passage.text for passage in passages)])
    return _like(document.collection, text, meaning, {each.pk for each in passages}, limit)


def similar_to_text(
    collection: Collection, text: str, *, limit: int = 10, may_spend: bool = True
) -> list[Hit]:
    """The same, for a document that is not in the collection."""
    text = text[:MAX_TEXT_CHARACTERS]
    pieces = [piece.text for piece in chunk(Draft("", "", paragraphs(text)))]
    if not pieces:
        return []
    spread = pieces[:: math.ceil(len(pieces) / PASSAGES_EMBEDDED)]
    by_words = not may_spend and vectors.is_paid_for(collection)
    meaning = None if by_words else embed_queries(collection, spread)
    return _like(collection, text, meaning, set(), limit)


def _like(
    collection: Collection,
    text: str,
    meaning: tuple[VectorSet, Vectors] | None,
    own: set[int],
    limit: int,
) -> list[Hit]:
    matches = postings.match(collection, _telling_terms(collection, text))
    centre = (meaning[0], unit_rows(meaning[1].mean(axis=0))) if meaning else None
    # A document's nearest passages are its own, and then many from each of a few neighbours.
    depth = min(len(own) + max(3 * CANDIDATES, limit), MAX_DEPTH)
    scored = [each for each in fuse(matches, centre, depth) if each.passage_id not in own]
    hits = best_hits(scored, limit, per_document=1)
    first = {hit.passage.document_id: hit for hit in reversed(hits)}
    return [hit for hit in hits if first[hit.passage.document_id] is hit]


def _telling_terms(collection: Collection, text: str) -> Sequence[str]:
    counts = dict(Counter(terms(text)).most_common(TERMS_WEIGHED))
    rarity = postings.rarity(collection, counts)
    ranked = sorted(rarity, key=lambda term: (-(1 + math.log(counts[term])) * rarity[term], term))
    return ranked[:TELLING_TERMS]
