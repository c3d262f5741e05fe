"""Labels a sentence by the examples in `examples/<topic>/<label>.txt`, and says how sure it is.

Each topic is a logistic regression on the sentence's embedding, which knows what words mean, and
on its words and letters, which keep the "not" and the typo that an embedding blurs.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

import joblib
import numpy as np
import sklearn
from scipy import optimize, sparse, special
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import FeatureUnion, make_union
from threadpoolctl import threadpool_limits

from ori import home
from ori.embeddings import DEFAULT, Vectors, embedder
from ori.language.words import uncontracted
from ori.weights import converted

EXAMPLES = Path(__file__).parent.parent / "examples"
EMBEDDING_WEIGHT = 2.0
# A lesson starts to count at the first cosine, and decides alone from the second.
LESSON_REACH = (0.6, 0.8)

_UNPUNCTUATED = str.maketrans(dict.fromkeys('.,;:!?"—…()', " "))


class Topic(StrEnum):
    REASON = "reason"
    URGENCY = "urgency"
    REMARK = "remark"
    TIMING = "timing"
    TRADE = "trade"
    LANGUAGE = "language"
    CONSENT = "consent"
    OPTOUT = "optout"
    PROSPECT = "prospect"


@dataclass(frozen=True)
class Lesson:
    """A business's own example, from a reading that its owner corrected."""

    topic: Topic
    text: str
    label: str


class Odds(dict[str, float]):
    """The probability of each label."""

    @property
    def best(self) -> str:
        return max(self, key=self.__getitem__)

    def of(self, *labels: str) -> float:
        return sum(self[label] for label in labels)

    def sure(self, floor: float) -> str | None:
        return self.best if self[self.best] >= floor else None


def classify(topic: Topic, text: str, lessons: Sequence[Lesson] = ()) -> Odds:
    said = _normalised(text)
    odds = _odds(topic, said)
    taught = [each for each in lessons if each.topic is topic and each.label in odds]
    if not taught:
        return Odds(odds)
    # Refitting would take seconds and drown one lesson in thousands, so the nearest one votes.
    likeness = [float(_vector(_normalised(each.text)) @ _vector(said)) for each in taught]
    lesson = taught[int(np.argmax(likeness))]
    share = float(np.interp(max(likeness), LESSON_REACH, (0, 1)))
    return Odds({
        label: (1 - share) * chance + share * (label == lesson.label)
        for label, chance in odds.items()
    })  # fmt: skip


def labels(topic: Topic) -> list[str]:
    return [path.stem for path in _files(topic)]


def examples(topic: Topic) -> list[tuple[str, str]]:
    """Each example's text and label."""
    return [
        (line, path.stem)
        for path in _files(topic)
        for line in path.read_text(encoding="utf-8").splitlines()
        if line.strip()
    ]


def warm_up() -> None:
    """Fit or load every topic now, so that the first caller does not wait."""
    for topic in Topic:
        classify(topic, "Hello")


@dataclass(frozen=True)
class _Model:
    labels: list[str]
    wording: FeatureUnion
    # A row for each feature: the embedding's first, then the wording's.
    weights: Vectors
    bias: Vectors


def _files(topic: Topic) -> list[Path]:
    return sorted((EXAMPLES / topic).glob("*.txt"))


def _normalised(text: str) -> str:
    """Typed and transcribed words look alike, as a recogniser's punctuation is a guess."""
    return " ".join(uncontracted(text).translate(_UNPUNCTUATED).split())


@lru_cache(maxsize=4096)
def _vector(said: str) -> Vectors:
    return np.asarray(embedder().embed([said])[0])


@lru_cache(maxsize=1024)
def _odds(topic: Topic, said: str) -> dict[str, float]:
    model, vector = _model(topic), _vector(said)
    words = model.wording.transform([said])
    scores = (
        EMBEDDING_WEIGHT * vector @ model.weights[: len(vector)]
        + words.data @ model.weights[len(vector) + words.indices]
        + model.bias
    )
    return dict(zip(model.labels, special.softmax(scores).tolist(), strict=True))


_loaded: dict[Topic, _Model] = {}
_loading = threading.Lock()


def _model(topic: Topic) -> _Model:
    """Fitted once on a machine, and again whenever its examples or this file change."""
    with _loading:
        if topic not in _loaded:
            recipe = repr([examples(topic), DEFAULT, sklearn.__version__]).encode()
            version = sha256(recipe + Path(__file__).read_bytes()).hexdigest()[:16]
            stored = home.cache_dir() / "readers" / f"{topic}-{version}.joblib"
            _loaded[topic] = joblib.load(converted(stored, lambda to: joblib.dump(_fit(topic), to)))
        return _loaded[topic]


def _fit(topic: Topic) -> _Model:
    texts, answers = zip(*examples(topic), strict=True)
    said = [_normalised(text) for text in texts]
    wording = make_union(
        TfidfVectorizer(token_pattern=r"\S+", ngram_range=(1, 2), sublinear_tf=True),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), min_df=3, sublinear_tf=True),
    )
    meaning = sparse.csr_matrix(EMBEDDING_WEIGHT * embedder().embed(said))
    features = sparse.hstack([meaning, wording.fit_transform(said)], format="csr")
    regression = LogisticRegression(C=10, max_iter=500)
    # On a problem this small, the threads of the linear algebra only get in each other's way.
    with threadpool_limits(1):
        temperature = _temperature(regression, features, answers)
        regression.fit(features, answers)
    return _Model(
        regression.classes_.tolist(),
        wording,
        np.ascontiguousarray(regression.coef_.T / temperature, dtype=np.float32),
        (regression.intercept_ / temperature).astype(np.float32),
    )


def _temperature(
    regression: LogisticRegression, features: sparse.csr_matrix, answers: Sequence[str]
) -> float:
    """What to divide scores by so that "80% sure" is right 80% of the time on unseen examples."""
    seen, unseen, taught, expected = train_test_split(
        features, answers, test_size=0.25, stratify=answers, random_state=0
    )
    scores = regression.fit(seen, taught).decision_function(unseen)
    right = np.asarray(expected)[:, None] == regression.classes_

    def surprise(temperature: float) -> float:
        return float(-special.log_softmax(scores / temperature, axis=1)[right].mean())

    return float(optimize.minimize_scalar(surprise, bounds=(0.5, 2), method="bounded").x)
