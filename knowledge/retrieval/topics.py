"""A collection's documents, grouped by what they are about and laid out on a plane."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
from django.core.cache import cache
from django.db.models import Avg, QuerySet
from django.db.models.functions import MD5
from pgvector.django import HalfVectorField

from knowledge.models import Collection, Document, Embedding, Passage
from knowledge.retrieval import vectors
from knowledge.retrieval.postings import stem, words
from ori.ml.embeddings import unit_rows

MAX_DOCUMENTS = 2000
MAX_TOPICS = 24
KEYWORDS = 6
OPENING_PASSAGES = 6
TITLE_WEIGHT = 3
CACHE_SECONDS = 7 * 24 * 3600


@dataclass(frozen=True)
class Place:
    """A document on the map. Both coordinates run from 0 to 1, and near means alike."""

    document_id: int
    key: str
    title: str
    x: float
    y: float


@dataclass(frozen=True)
class Topic:
    keywords: list[str]
    # The most typical first.
    documents: list[Place]

    @property
    def label(self) -> str:
        return ", ".join(self.keywords[:3]) or self.documents[0].title


def topic_map(collection: Collection) -> list[Topic]:
    """Largest topic first; empty until there are vectors. Worked out again after any change.

    A collection of more than MAX_DOCUMENTS is mapped by a fixed sample of that many.
    """
    vector_set = vectors.live_set(collection)
    if vector_set is None:
        return []
    revision = Collection.objects.values_list("revision", flat=True).get(pk=collection.pk)
    key = f"topics:{vector_set.pk}:{revision}:{vector_set.embeddings.count()}"
    topics: list[Topic] | None = cache.get(key)
    if topics is None:
        sample = collection.documents.order_by(MD5("key"))[:MAX_DOCUMENTS]
        topics = _build({each.pk: each for each in sample}, vector_set.embeddings.all())
        cache.set(key, topics, CACHE_SECONDS)
    return topics


def _build(documents: dict[int, Document], embeddings: QuerySet[Embedding]) -> list[Topic]:
    # Imported on first use, so that a process which draws no map never loads scikit-learn.
    from knowledge.retrieval.clustering import COMMON_WORDS, clusters, lay_out

    by_document = embeddings.filter(passage__document__in=documents).values_list(
        "passage__document"
    )
    means = by_document.annotate(mean=Avg("vector", output_field=HalfVectorField()))
    centres = dict(means.order_by("passage__document"))
    if not centres:
        return []
    mapped = [documents[pk] for pk in centres]
    points = unit_rows(np.array(list(centres.values()), np.float32))
    places = [
        Place(each.pk, each.key, each.title, x, y)
        for each, (x, y) in zip(mapped, lay_out(points).tolist(), strict=True)
    ]
    count = min(round(math.sqrt(len(points))), MAX_TOPICS)
    groups = [[places[index] for index in group] for group in clusters(points, count)]
    return [Topic(*pair) for pair in zip(_keywords(groups, COMMON_WORDS), groups, strict=True)]


def _keywords(groups: list[list[Place]], common: frozenset[str]) -> list[list[str]]:
    """For each group, the words that many of its documents use and few of the others do."""
    texts = defaultdict(list)
    ids = [place.document_id for group in groups for place in group]
    openings = Passage.objects.filter(document__in=ids, position__lt=OPENING_PASSAGES)
    for document, text in openings.values_list("document", "text"):
        texts[document].append(text)

    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    weights: list[dict[str, float]] = []
    holders: Counter[str] = Counter()
    for group in groups:
        weights.append(defaultdict(float))
        for place in group:
            found = words(" ".join([place.title] * TITLE_WEIGHT + texts[place.document_id]))
            counts: Counter[str] = Counter()
            for word, times in Counter(found).items():
                if len(word) > 2 and word[0].isalpha() and word not in common:
                    counts[stem(word)] += times
                    spellings[stem(word)][word] += times
            del counts[""]
            holders.update(counts.keys())
            for term, times in counts.items():
                weights[-1][term] += math.log1p(times)

    def best(weight: dict[str, float]) -> list[str]:
        ranked = sorted(weight, key=lambda t: -weight[t] * math.log((len(ids) + 1) / holders[t]))
        return [spellings[term].most_common(1)[0][0] for term in ranked[:KEYWORDS]]

    return [best(weight) for weight in weights]
