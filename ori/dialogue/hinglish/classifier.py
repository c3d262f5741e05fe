"""Labels Hinglish by the examples in `examples/<topic>/<label>.txt`, and says how sure it is.

The English classifier's embedding knows no Hindi, so this one has only the words: each as the
lexicon names it and as it sounds, which are the same in both scripts. A denied clause counts
against whatever its words would count for, so "alag nahi hai" needs no example of its own.
"""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from functools import cache, lru_cache
from hashlib import sha256
from itertools import combinations, pairwise
from pathlib import Path
from typing import NamedTuple

import joblib
import sklearn
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from threadpoolctl import threadpool_limits

from ori.config import home
from ori.dialogue.readers.classifier import Odds
from ori.language import hinglish
from ori.language.hinglish.clauses import Clause, Term, about, statements
from ori.language.hinglish.numerals import sound
from ori.language.hinglish.words import Word, normalise
from ori.ml.weights import converted

EXAMPLES = Path(__file__).parent / "examples"
# How far a feature's weight falls with the length of its clause.
DILUTION = 0.3
LONGEST = 120  # words; no reply needs more, and pairs of words grow as the square

# What is learned of tolls holds for GST. Their sounds still tell them apart.
_ALIKE = {"toll": "charge", "gst": "charge", "tax": "charge"}


class Topic(StrEnum):
    CHARGE = "charge"
    ADVANCE = "advance"
    AMOUNT = "amount"
    VERDICT = "verdict"
    STOP = "stop"
    REMARK = "remark"


# These turn on what is spoken of, so a rare word tells most. The rest turn on which way it is put.
_BY_SUBJECT = (Topic.STOP, Topic.REMARK)
_FOLDERS = {Topic.CHARGE: ("tolls", "gst")}
# Files of other topics whose every line is also an example of "other".
_ANSWERS = (
    *("*/included.txt", "*/extra.txt", "amount/quote.txt", "verdict/agrees.txt"),
    *("advance/none.txt", "advance/full.txt", "advance/some.txt"),
)
_BORROWED = {
    Topic.STOP: (*_ANSWERS, "remark/*.txt", "*/unclear.txt", "verdict/refuses.txt"),
    Topic.REMARK: (*_ANSWERS, "stop/*.txt"),
    Topic.VERDICT: tuple(
        f"remark/{name}.txt" for name in ("asks_*", "defers", "call_later", "say_again", "hold_on")
    ),
}


class Example(NamedTuple):
    text: str
    label: str
    term: Term | None  # what had been asked about

    @property
    def words(self) -> Clause:
        words = normalise(self.text)
        return about(self.term, words, asked=True) if self.term else words


def classify(topic: Topic, words: Sequence[Word]) -> Odds:
    return classify_each(topic, [words])[0]


def classify_each(topic: Topic, parts: Sequence[Sequence[Word]]) -> list[Odds]:
    model = _model(topic)
    chances = model.predict_proba([_features(topic, part[-LONGEST:]) for part in parts]).tolist()
    return [Odds(zip(model.classes_.tolist(), each, strict=True)) for each in chances]


def examples(topic: Topic) -> list[Example]:
    own = [
        (path, path.stem, Term(folder) if folder in list(Term) else None)
        for folder in _FOLDERS.get(topic, [topic])
        for path in sorted(EXAMPLES.glob(f"{folder}/*.txt"))
    ]
    borrowed = sorted(path for each in _BORROWED.get(topic, ()) for path in EXAMPLES.glob(each))
    return [
        Example(line, label, term)
        for path, label, term in [*own, *((path, "other", None) for path in borrowed)]
        for line in path.read_text(encoding="utf-8").splitlines()
    ]


def warm_up() -> None:
    """Fit or load every topic now, so that the first transporter does not wait."""
    for topic in Topic:
        _model(topic)


def fit(topic: Topic, taught: Sequence[Example]) -> Pipeline:
    """Each penalty was chosen by cross-validation on the examples."""
    if topic in _BY_SUBJECT:
        # Balanced, or the many examples of "other" would drown a label that has twenty.
        learner = LogisticRegression(C=100, class_weight="balanced", solver="newton-cg")
        model = make_pipeline(DictVectorizer(), TfidfTransformer(), learner)
    else:
        model = make_pipeline(DictVectorizer(), LogisticRegression(C=5, solver="newton-cg"))
    features = [_features(topic, each.words) for each in taught]
    with threadpool_limits(1):
        return model.fit(features, [each.label for each in taught])


@cache
def _model(topic: Topic) -> Pipeline:
    """Fitted once on a machine, and again when its examples or the way they are read change."""
    sources = [Path(__file__), *sorted(Path(hinglish.__file__).parent.glob("*.py"))]
    recipe = repr([examples(topic), sklearn.__version__, *map(Path.read_bytes, sources)])
    version = sha256(recipe.encode()).hexdigest()[:16]
    stored = home.cache_dir() / "readers" / f"hinglish-{topic}-{version}.joblib"
    return joblib.load(converted(stored, lambda to: joblib.dump(fit(topic, examples(topic)), to)))


def _features(topic: Topic, words: Sequence[Word]) -> dict[str, float]:
    found: dict[str, float] = defaultdict(float)

    def add(kind: str, features: Sequence[str], weight: float) -> None:
        for feature in features:
            found[f"{kind} {feature}"] += weight / len(features) ** DILUTION

    said = statements(words)
    for index, (clause, is_denied, is_aside) in enumerate(said):
        names = [_name(word) for word in clause]
        kind, sign = ("denied", -1) if is_denied else ("stated", 1)
        if is_aside:
            add(f"aside {kind}", names, 0.5)
            continue
        pairs = [f"{one} & {other}" for one, other in combinations(sorted(set(names)), 2)]
        neighbours = [" ".join(each) for each in pairwise(["^", *names, "$"])]
        letters = [run for word in clause if word.meaning != "#" for run in _runs(word.written)]
        # People correct themselves, so the last clause has the most say.
        say = 1 if index == len(said) - 1 else 0.7
        for group, weight in ((names, 1), (pairs, 1), (neighbours, 1), (letters, 0.35)):
            add("signed", group, say * weight * sign)
            add(kind, group, say * weight * 0.6)
        add("any", names, 2 if topic in _BY_SUBJECT else 0.5)
    add("mark", ["?" for word in words if word.meaning == "?"], 1)
    return found


def _name(word: Word) -> str:
    return _sound(word.written) if word.meaning == "_" else _ALIKE.get(word.meaning, word.meaning)


def _runs(written: str) -> list[str]:
    """Runs of letters, which carry what is known of a word over to its other forms."""
    letters = f"<{_sound(written)}>"
    return [f"~{letters[start : start + 3]}" for start in range(len(letters) - 2)]


_sound = lru_cache(maxsize=8192)(sound)
