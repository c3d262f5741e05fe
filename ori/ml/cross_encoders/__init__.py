"""Small local models that judge a pair of texts. Each is fetched when it is first used."""

from dataclasses import dataclass

import numpy as np

from ori.ml.cross_encoders.runtime import cross_encoder
from ori.ml.embeddings import Vectors, unit_rows

RANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
READER = "deepset/tinyroberta-squad2"
JUDGE = "cross-encoder/nli-deberta-v3-small"
CAREFUL_JUDGE = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
ENCODER = "sentence-transformers/all-mpnet-base-v2"

MAX_SPAN_TOKENS = 30


@dataclass(frozen=True)
class Span:
    """The characters of a text that best answer a question."""

    start: int
    end: int
    # Log odds of this span against the text having no answer.
    margin: float


@dataclass(frozen=True)
class Inference:
    """Probabilities that sum to 1."""

    contradiction: float
    entailment: float
    neutral: float


def relevance(question: str, text: str) -> float:
    """Log odds, from about -11 to 11, that the text is what a search for the question wants."""
    return float(cross_encoder(RANKER).run(question, text)[1][0, 0])


def meaning(text: str) -> Vectors:
    """Of unit length. Slower than the usual embedding, but it knows that a couch is a sofa."""
    return unit_rows(cross_encoder(ENCODER).run(text)[1][0])


def find_answer(question: str, text: str) -> Span:
    tokens, logits = cross_encoder(READER).run(question, text)
    inside = np.flatnonzero([which == 1 for which in tokens.sequence_ids])
    if not inside.size:
        return Span(0, 0, -np.inf)
    scores = np.add.outer(logits[inside, 0], logits[inside, 1])
    allowed = np.triu(np.tri(len(inside), k=MAX_SPAN_TOKENS, dtype=bool))
    first, last = np.unravel_index(np.where(allowed, scores, -np.inf).argmax(), scores.shape)
    # The model points at its opening token to say that there is no answer.
    margin = float(scores[first, last] - logits[0].sum())
    offsets = tokens.offsets
    return Span(offsets[inside[first]][0], offsets[inside[last]][1], margin)


def infer(premise: str, hypothesis: str, *, model: str = JUDGE) -> Inference:
    judge = cross_encoder(model)
    odds = np.exp(judge.run(premise, hypothesis)[1][0])
    return Inference(**dict(zip(judge.labels, (odds / odds.sum()).tolist(), strict=True)))
