"""From the models' raw scores for each excerpt to the chance of each verdict.

`ori bench verdicts DATA` fits these weights afresh and prints them.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from knowledge.retrieval.terms import terms
from ori.cross_encoders import CAREFUL_JUDGE, infer
from referee.verdicts.excerpts import Excerpt
from referee.verdicts.judgement import Verdict
from referee.verdicts.proposition import Proposition

Weights = dict[Verdict, tuple[float, ...]]

# The intercept, then one for each of `Reading.features`.
WEIGHTS: Weights = {
    Verdict.SUPPORTED: (-2.0, 0.5, 0.2, 2.0),
    Verdict.CONTRADICTED: (-3.5, 0.5, 0.2, 2.0),
}
# An excerpt takes no side that the entailment model gives less than this, however relevant it is.
FAINTEST = 0.2
SUREST = 0.9999
# The log odds left to a side that no excerpt takes, since search can miss.
UNSEEN = -3.0


@dataclass(frozen=True)
class Reading:
    """The side that an excerpt leans to, and the signs that it means it."""

    excerpt: Excerpt
    side: Verdict
    probability: float
    # The share of the claim's terms that the excerpt uses.
    coverage: float

    @classmethod
    def of(cls, claim: Proposition, excerpt: Excerpt) -> Self:
        found = infer(excerpt.text, claim.text, model=CAREFUL_JUDGE)
        wanted = set(terms(claim.text))
        coverage = len(wanted.intersection(terms(excerpt.text))) / max(len(wanted), 1)
        if found.entailment > found.contradiction or claim.is_anyones:
            return cls(excerpt, Verdict.SUPPORTED, found.entailment, coverage)
        return cls(excerpt, Verdict.CONTRADICTED, found.contradiction, coverage)

    @property
    def features(self) -> tuple[float, ...]:
        probability = min(self.probability, SUREST)
        return math.log(probability / (1 - probability)), self.excerpt.relevance, self.coverage

    def strength(self, weights: Weights = WEIGHTS) -> float:
        """Log odds of its side against the claim not being addressed."""
        if self.probability < FAINTEST:
            return -math.inf
        intercept, *slopes = weights[self.side]
        return intercept + sum(a * b for a, b in zip(slopes, self.features, strict=True))


def chances(readings: Sequence[Reading], weights: Weights = WEIGHTS) -> dict[Verdict, float]:
    """Each side is as strong as its best excerpt. A view that is only reported adds nothing."""
    best = {Verdict.NOT_ADDRESSED: 0.0, Verdict.SUPPORTED: UNSEEN, Verdict.CONTRADICTED: UNSEEN}
    for each in readings:
        if not each.excerpt.is_reported:
            best[each.side] = max(best[each.side], each.strength(weights))
    total = sum(map(math.exp, best.values()))
    return {verdict: math.exp(odds) / total for verdict, odds in best.items()}
