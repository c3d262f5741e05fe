"""From the models' raw scores for each excerpt to the chance of each verdict.

`ori bench verdicts DATA` fits these weights afresh and prints them.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from knowledge.retrieval.postings import terms
from ori.ml.cross_encoders import CAREFUL_JUDGE, infer
from referee.verdicts.excerpts import Excerpt, Passages, excerpts_of
from referee.verdicts.judgement import Verdict
from referee.verdicts.proposition import Proposition

Weights = dict[Verdict, tuple[float, ...]]

# The intercept, then one for each of `Reading.features`.
WEIGHTS: Weights = {
    Verdict.SUPPORTED: (-1.49, 0.24, -1.02, 0.32, 2.0),
    Verdict.CONTRADICTED: (-2.58, 0.39, 1.24, 0.29, 0.99),
}
# However relevant it is, an excerpt is weak if the entailment model gives its side less than this.
FAINTEST = 0.25
SUREST = 0.9999
# In log odds: the most that a weak excerpt counts for, and the least, since search can miss.
WEAK = -0.5
UNSEEN = -3.5


@dataclass(frozen=True)
class Reading:
    """The side that an excerpt leans to, and the signs that it means it."""

    excerpt: Excerpt
    side: Verdict
    probability: float
    # The most that the other side got, in any reading of the same voice.
    doubt: float
    # The share of the claim's terms that the excerpt uses.
    coverage: float

    @classmethod
    def of(cls, claim: Proposition, excerpt: Excerpt) -> Self:
        found = infer(excerpt.text, claim.text, model=CAREFUL_JUDGE)
        wanted = set(terms(claim.text))
        coverage = len(wanted.intersection(terms(excerpt.text))) / max(len(wanted), 1)
        if found.contradiction > found.entailment and not claim.is_anyones:
            return cls(
                excerpt, Verdict.CONTRADICTED, found.contradiction, found.entailment, coverage
            )
        # The model will accept a true description of something else.
        entailment = found.entailment if claim.is_subject_of(excerpt.passage.indexed_text) else 0.0
        return cls(excerpt, Verdict.SUPPORTED, entailment, found.contradiction, coverage)

    @cached_property
    def features(self) -> tuple[float, ...]:
        probability = min(max(self.probability, 1 - SUREST), SUREST)
        log_odds = math.log(probability / (1 - probability))
        return log_odds, self.doubt, self.excerpt.relevance, self.coverage

    @property
    def ceiling(self) -> float:
        return math.inf if self.probability >= FAINTEST else WEAK

    def strength(self, weights: Weights = WEIGHTS) -> float:
        """Log odds of its side against the claim not being addressed."""
        intercept, *slopes = weights[self.side]
        odds = intercept + sum(a * b for a, b in zip(slopes, self.features, strict=True))
        return min(odds, self.ceiling)


def read(claim: Proposition, passages: Passages) -> list[Reading]:
    readings = [Reading.of(claim, each) for each in excerpts_of(claim, passages)]
    return [replace(each, doubt=_doubt(each, readings)) for each in readings]


def chances(readings: Sequence[Reading], weights: Weights = WEIGHTS) -> dict[Verdict, float]:
    """Each side is as strong as its best excerpt. A view that is only reported adds nothing."""
    best = {Verdict.NOT_ADDRESSED: 0.0, Verdict.SUPPORTED: UNSEEN, Verdict.CONTRADICTED: UNSEEN}
    for each in readings:
        if not each.excerpt.is_reported:
            best[each.side] = max(best[each.side], each.strength(weights))
    total = sum(map(math.exp, best.values()))
    return {verdict: math.exp(odds) / total for verdict, odds in best.items()}


def _doubt(reading: Reading, readings: Sequence[Reading]) -> float:
    return max(
        each.doubt if each.side == reading.side else each.probability
        for each in readings
        if each.excerpt.voice == reading.excerpt.voice
    )
