"""From the models' raw scores to the chance that the collection answers a question.

`ori bench answers DATA` fits these weights again on one half of its questions and prints them.
"""

import math
import re

# Logistic weights: the intercept, then one for each score.
BY_RELEVANCE = (1.0, 1.0)
BY_RELEVANCE_AND_MARGIN = (-1.0, 0.2, 0.3)
REFUSE_BELOW = 0.25
# No passage under this is evidence, whatever the reader makes of it.
ON_TOPIC = -3.0

FACT_WORD = re.compile(r"\b(?:who|whom|whose|what|which|when|where|why|how)(?:'?s)?\b", re.I)
ASKS_FOR_MORE = re.compile(
    r"^(?:please |can you |could you )?(?:explain|describe|tell|summari[sz]e|outline|discuss)\b"
    r"|\b(?:i|me|my|we|our|you|your)\b",
    re.I,
)


def asks_for_a_fact(question: str) -> bool:
    """The reader looks for a phrase. It finds none for a yes or no, a topic or a favour."""
    return bool(FACT_WORD.search(question)) and not ASKS_FOR_MORE.search(question)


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
