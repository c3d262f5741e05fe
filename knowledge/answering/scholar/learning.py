"""Small models that are fitted from the files in `examples/`, once on a machine."""

import threading
from collections.abc import Callable, Sequence
from functools import cache
from hashlib import sha256
from inspect import getsourcefile
from pathlib import Path
from typing import TypeVar

import joblib
import numpy as np
import sklearn
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from ori.config import home
from ori.ml.embeddings import DEFAULT, embedder
from ori.ml.weights import converted

EXAMPLES = Path(__file__).parent / "examples"
# High, since a few hundred examples are few beside the number of features.
TRUST_IN_EXAMPLES = 20.0

Model = TypeVar("Model")


class Labeller:
    """Logistic regression on a text's embedding, and on its words for what an embedding blurs."""

    def __init__(self, texts: Sequence[str], labels: Sequence[str]) -> None:
        self._wording = [
            TfidfVectorizer(token_pattern=r"\w+|[?:]", ngram_range=(1, 3), sublinear_tf=True),
            TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 6), sublinear_tf=True),
        ]
        for each in self._wording:
            each.fit(texts)
        self._model = regression(self._features(texts), labels)

    def odds(self, text: str) -> dict[str, float]:
        chances = self._model.predict_proba(self._features([text]))[0]
        return dict(zip(self._model.classes_.tolist(), chances.tolist(), strict=True))

    def _features(self, texts: Sequence[str]) -> sparse.csr_matrix:
        blocks = [each.transform(texts) for each in self._wording]
        blocks.append(sparse.csr_matrix(embedder().embed(texts)))
        return sparse.csr_matrix(sparse.hstack(blocks), dtype=np.float32)


def regression(features: sparse.csr_matrix, labels: Sequence[str]) -> LogisticRegression:
    # On a problem this small, the threads of the linear algebra only get in each other's way.
    with threadpool_limits(1):
        return LogisticRegression(C=TRUST_IN_EXAMPLES, max_iter=300).fit(features, labels)


def examples(topic: str) -> dict[str, list[str]]:
    """The lines of each file of a topic, by the file's name."""
    return {
        path.stem: list(filter(None, path.read_text(encoding="utf-8").splitlines()))
        for path in sorted((EXAMPLES / topic).glob("*.txt"))
    }


def fitted(*topics: str) -> Callable[[Callable[[], Model]], Callable[[], Model]]:
    """Keeps what a function fits, until its examples, its file or this one change."""

    def keep(fit: Callable[[], Model]) -> Callable[[], Model]:
        loading = threading.Lock()

        @cache
        def load() -> Model:
            code = [Path(each).read_bytes() for each in [__file__, getsourcefile(fit) or __file__]]
            recipe = repr([list(map(examples, topics)), code, DEFAULT, sklearn.__version__])
            name = f"{topics[0]}-{sha256(recipe.encode()).hexdigest()[:16]}.joblib"
            stored = converted(
                home.cache_dir() / "scholar" / name, lambda to: joblib.dump(fit(), to)
            )
            model: Model = joblib.load(stored)
            return model

        def once() -> Model:
            with loading:
                return load()

        return once

    return keep
