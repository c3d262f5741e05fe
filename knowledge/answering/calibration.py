"""From the models' raw scores to the chance that the collection answers a question.

`ori bench answers DATA --only fit` fits these weights on one half of its questions.
"""

import math
import re

# Logistic weights: the intercept, then one for each score.
BY_RELEVANCE = (1.5, 0.5)
BY_RELEVANCE_AND_MARGIN = (-0.69, 0.027, 0.147)
# A passage under this relevance is not evidence, whatever the reader makes of it.
ON_TOPIC = -2.5
# Low, because a quote that is beside the point shows itself to be, and a wrong refusal does not.
REFUSE_BELOW = 0.2

QUESTION_WORD = re.compile(r"\b(?:who|whom|whose|what|which|when|where|why|how)(?:'?s)?\b", re.I)
WANTS_AN_ACCOUNT = re.compile(
    r"^(?:please )?(?:explain|describe|tell|summari[sz]e|outline|discuss)\b"
    r"|\bwhy\b|\bhow (?:do|does|can|could|should|would|is|are)\b"
    r"|\b(?:(?<!war )i|me|my|we|our|you|your)\b",
    re.I,
)


def is_open_question(question: str) -> bool:
    """Not a yes or no, and not a bare topic."""
    return bool(QUESTION_WORD.search(question))


def asks_for_a_fact(question: str) -> bool:
    """Only then does it count against a passage that the reader finds no phrase to point at."""
    return is_open_question(question) and not WANTS_AN_ACCOUNT.search(question)


def confidence(relevance: float, margin: float | None) -> float:
    """`margin` is the reader's, for a question that asks for a fact."""
    if relevance < ON_TOPIC:
        return 0.0
    if margin is None:
        intercept, *weights = BY_RELEVANCE
        scores = [relevance]
    else:
        intercept, *weights = BY_RELEVANCE_AND_MARGIN
        scores = [relevance, margin]
    odds = intercept + sum(weight * score for weight, score in zip(weights, scores, strict=True))
    return (1 + math.tanh(odds / 2)) / 2
