"""Labels a sentence by the examples in `examples/<topic>/<label>.txt`, and says how sure it is.

Each topic is a kernel ridge regression. Two sentences are alike by their embeddings, which know
what words mean, and by their words and letters, which keep the "not" and the typo that an
embedding blurs.
"""

import re
import threading
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

import joblib
import numpy as np
import sklearn
from scipy import linalg, optimize, sparse, special
from sklearn.feature_extraction.text import TfidfVectorizer
from threadpoolctl import threadpool_limits

from ori.config import home
from ori.language.words import uncontracted
from ori.ml.embeddings import DEFAULT, Vectors, embedder, unit_rows
from ori.ml.weights import converted

EXAMPLES = Path(__file__).parent.parent / "examples"
# How fast an example's say falls away with the distance between embeddings.
FALLOFF = 2.0
RIDGE = 0.3
UNUSED_FOR_S = 7 * 24 * 3600
# A lesson starts to count at the first cosine, and decides alone from the second.
LESSON_REACH = (0.6, 0.8)

_UNPUNCTUATED = str.maketrans(dict.fromkeys('.,;:!?"—…()', " "))
# A denial and the few words that it reaches. "Will not stop" and "No, I smell gas" deny nothing.
_DENIAL = re.compile(
    r"(?<!will )(?<!can )"
    r"\b(not(?! sure| know| stop)|never|nothing|nobody|nowhere|without"
    r"|no(?! (?:i|it|we|there|the|my|no|that)\b))"
    r"((?: (?!(?:but|and|just|only|so|if|the|not|no)\b)\S+){1,5})"
)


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
    EQUIPMENT = "equipment"
    WORK = "work"
    JOBS = "jobs"
    PARTY = "party"
    FEE = "fee"
    WAITING = "waiting"
    CLAIM = "claim"


# Files of other topics whose every line is also an example of one label.
_BORROWED = {
    Topic.URGENCY: ("routine", ("work/*/repair.txt",)),
    Topic.JOBS: ("one", ("work/*/repair.txt", "work/renovations/*.txt")),
    Topic.EQUIPMENT: ("other", ("trade/unclear.txt", "remark/book.txt")),
}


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
    cosines = [likeness(each.text, text) for each in taught]
    lesson = taught[int(np.argmax(cosines))]
    share = float(np.interp(max(cosines), LESSON_REACH, (0, 1)))
    return Odds({
        label: (1 - share) * chance + share * (label == lesson.label)
        for label, chance in odds.items()
    })  # fmt: skip


def likeness(one: str, other: str) -> float:
    """The cosine between two sentences, as the classifier sees them."""
    return float(_vector(_normalised(one)) @ _vector(_normalised(other)))


def labels(topic: Topic) -> list[str]:
    return sorted({label for _, label in _files(topic)})


def examples(topic: Topic) -> list[tuple[str, str]]:
    """Each example's text and label."""
    return [
        (line, label)
        for path, label in _files(topic)
        for line in path.read_text(encoding="utf-8").splitlines()
        if line.strip()
    ]


def warm_up() -> None:
    """Fit or load every topic now, so that the first caller does not wait."""
    for topic in Topic:
        classify(topic, "Hello")


@dataclass(frozen=True)
class _Terms:
    """Words or letters as a fitted vectoriser weighs them, and each one's say in each label."""

    vectoriser: TfidfVectorizer
    weights: Vectors

    def scores(self, said: str) -> Vectors:
        """As `transform` would give, whose checks take ten times as long as its arithmetic."""
        known, terms = self.vectoriser.vocabulary_, self.vectoriser.build_analyzer()(said)
        counts = Counter(known[term] for term in terms if term in known)
        rows = list(counts)
        tfidf = (1 + np.log(list(counts.values()))) * self.vectoriser.idf_[rows]
        return np.asarray(unit_rows(tfidf) @ self.weights[rows])


@dataclass(frozen=True)
class _Model:
    labels: list[str]
    # A row for each example: its embedding, and its say in each label's score.
    vectors: Vectors
    votes: Vectors
    wording: list[_Terms]


def _files(topic: Topic) -> list[tuple[Path, str]]:
    """Each file and its label. Those in `work/<equipment>/<work>.txt` have two labels."""
    pattern = "work/*/*.txt" if topic in (Topic.EQUIPMENT, Topic.WORK) else f"{topic}/*.txt"
    own = [
        (path, path.parent.name if topic is Topic.EQUIPMENT else path.stem)
        for path in EXAMPLES.glob(pattern)
    ]
    label, patterns = _BORROWED.get(topic, ("", ()))
    return sorted([*own, *((path, label) for each in patterns for path in EXAMPLES.glob(each))])


def _normalised(text: str) -> str:
    """Typed and transcribed words look alike, as a recogniser's punctuation is a guess."""
    whole = text.encode(errors="ignore").decode()  # The tokeniser refuses half of an emoji.
    return " ".join(uncontracted(whole).translate(_UNPUNCTUATED).split())


@lru_cache(maxsize=4096)
def _vector(said: str) -> Vectors:
    return np.asarray(embedder().embed([said])[0])


def _nearness(cosines: Vectors) -> Vectors:
    """The 1 is shared by every pair, and so stands for how common each label is."""
    return np.asarray(1 + np.exp(FALLOFF * (cosines - 1)))


@lru_cache(maxsize=1024)
def _odds(topic: Topic, said: str) -> dict[str, float]:
    model = _model(topic)
    by_meaning = _nearness(np.einsum("ij,j", model.vectors, _vector(said))) @ model.votes
    scores = by_meaning + sum(each.scores(said) for each in model.wording)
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
            _prune(stored)
        return _loaded[topic]


def _prune(in_use: Path) -> None:
    """By age, since another checkout may be using another version. The cache may be read-only."""
    with suppress(OSError):
        in_use.touch()
        for path in in_use.parent.glob("*.joblib*"):
            if path.is_file() and time.time() - path.stat().st_mtime > UNUSED_FOR_S:
                path.unlink()


def _fit(topic: Topic) -> _Model:
    texts, answers = zip(*examples(topic), strict=True)
    said, names = [_normalised(text) for text in texts], sorted(set(answers))
    right = np.equal.outer(answers, names).astype(np.float32)
    vectorisers = [
        _tfidf(token_pattern=r"\S+", ngram_range=(1, 2)),
        _tfidf(analyzer="char", ngram_range=(2, 6), min_df=2),
    ]
    blocks = [each.fit_transform(said) for each in vectorisers]
    words, vectors = sparse.csr_matrix(sparse.hstack(blocks)), embedder().embed(said)
    # On a problem this small, the threads of the linear algebra only get in each other's way.
    with threadpool_limits(1):
        likeness = np.add(_nearness(vectors @ vectors.T), _overlap(words))
        likeness[np.diag_indices(len(said))] += RIDGE
        inverse = linalg.inv(likeness, overwrite_a=True)
        votes = inverse @ right
    # What each example would score, had it been left out. Ridge regression gives this exactly.
    unseen = np.asarray(right - votes / inverse.diagonal()[:, None], np.float32)
    votes /= _temperature(unseen, right)
    wording = [
        _Terms(each, block.T @ votes) for each, block in zip(vectorisers, blocks, strict=True)
    ]
    return _Model(names, vectors, votes, wording)


def _tfidf(**terms: object) -> TfidfVectorizer:
    return TfidfVectorizer(preprocessor=_with_denials, sublinear_tf=True, dtype=np.float32, **terms)


def _with_denials(said: str) -> str:
    """Denied words in capitals, so that "no smoke" is neither evidence of smoke nor against it."""
    return _DENIAL.sub(lambda denial: denial[1] + denial[2].upper(), said)


def _overlap(words: sparse.csr_matrix) -> Vectors:
    """`words @ words.T`. The few terms that most sentences hold are far quicker to do densely."""
    is_common = words.getnnz(axis=0) > words.shape[0] / 20
    common, rare = words[:, is_common].toarray(), words[:, ~is_common]
    return np.asarray(common @ common.T + (rare @ rare.T).toarray())


def _temperature(scores: Vectors, right: Vectors) -> float:
    """What to divide scores by so that "80% sure" is right 80% of the time on unseen examples."""

    def surprise(temperature: float) -> float:
        return float(-special.log_softmax(scores / temperature, axis=1)[right > 0].mean())

    return float(optimize.minimize_scalar(surprise, bounds=(0.07, 1), method="bounded").x)
