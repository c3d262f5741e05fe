"""From the models' raw scores to the chance that the collection answers a question.

`ori bench answers DATA --only fit` fits weights afresh on one half of its questions, to compare.
"""

import math
import re

# Logistic weights: the intercept, then one for each score.
BY_RELEVANCE = (-0.473, 0.121)
BY_RELEVANCE_AND_MARGIN = (-0.462, 0.018, 0.141)
ON_TOPIC = -2.5
# A passage between these two relevances is evidence only if the reader is sure of it.
WORTH_READING = -5.0
SURE_MARGIN = 3.0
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
    if margin is None:
        intercept, *weights = BY_RELEVANCE
        scores = [relevance]
    else:
        intercept, *weights = BY_RELEVANCE_AND_MARGIN
        scores = [relevance, margin]
    odds = intercept + sum(weight * score for weight, score in zip(weights, scores, strict=True))
    return (1 + math.tanh(odds / 2)) / 2
