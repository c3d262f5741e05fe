"""A collection's documents, grouped by what they are about and laid out on a plane."""

import math
import warnings
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
from django.core.cache import cache
from django.db.models import Avg, QuerySet
from django.db.models.functions import MD5
from pgvector.django import HalfVectorField
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.manifold import TSNE

from knowledge.models import Collection, Document, Embedding, Passage
from knowledge.retrieval import vectors
from knowledge.retrieval.terms import stem, words
from ori.embeddings import Vectors, unit_rows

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
    by_document = embeddings.filter(passage__document__in=documents).values_list(
        "passage__document"
    )
    means = by_document.annotate(mean=Avg("vector", output_field=HalfVectorField()))
    centres = dict(means.order_by("passage__document"))
    if not centres:
        return []
    mapped = [documents[pk] for pk in centres]
    points = unit_rows(np.array(list(centres.values()), np.float32))
    count = min(round(math.sqrt(len(points))), MAX_TOPICS)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        clusters = KMeans(count, n_init=4, random_state=0).fit(points)
    distances = clusters.transform(points).min(axis=1)

    groups: dict[int, list[Place]] = defaultdict(list)
    plane = _lay_out(points)
    for index in np.argsort(distances, kind="stable"):
        document, (x, y) = mapped[index], plane[index].tolist()
        groups[clusters.labels_[index]].append(
            Place(document.pk, document.key, document.title, x, y)
        )
    ordered = sorted(groups.values(), key=len, reverse=True)
    return [Topic(*pair) for pair in zip(_keywords(ordered), ordered, strict=True)]


def _lay_out(points: Vectors) -> Vectors:
    if len(np.unique(points, axis=0)) < 3:
        return np.linspace([0.3, 0.5], [0.7, 0.5], len(points), dtype=np.float32)
    plane = PCA(min(30, *points.shape), random_state=0).fit_transform(points)
    if len(points) > 30:
        perplexity = min(30, len(points) / 6)
        plane = TSNE(perplexity=perplexity, max_iter=400, random_state=0).fit_transform(plane)
    plane = plane[:, :2] - plane[:, :2].min(axis=0)
    return np.asarray(plane / np.maximum(plane.max(axis=0), 1e-9), dtype=np.float32)


def _keywords(groups: list[list[Place]]) -> list[list[str]]:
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
                if len(word) > 2 and word[0].isalpha() and word not in ENGLISH_STOP_WORDS:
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
