"""Intervals and tests for rates, from SciPy. Nothing here touches the database."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np
import scipy  # Loads scipy.stats on first use, which most of Ori's processes never reach.
from numpy.typing import NDArray

ALPHA = 0.05
# With fewer of either outcome expected in a variant, F is a poor fit for yes-or-no data.
FEWEST_EXPECTED = 5


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float


class Tally(NamedTuple):
    people: int
    successes: int

    def rate(self) -> Interval | None:
        """With Wilson's interval, which holds up near 0% and 100%."""
        if not self.people:
            return None
        test = scipy.stats.binomtest(self.successes, self.people)
        low, high = test.proportion_ci(1 - ALPHA, method="wilson")
        return Interval(self.successes / self.people, float(low), float(high))

    def observations(self) -> NDArray[np.float64]:
        return np.repeat([1.0, 0.0], [self.successes, self.people - self.successes])


class Finding(StrEnum):
    TOO_FEW_PEOPLE = "too_few_people"
    TOO_FEW_OUTCOMES = "too_few_outcomes"
    NO_DIFFERENCE = "no_difference"
    DIFFERENCE = "difference"


@dataclass(frozen=True)
class Analysis:
    finding: Finding
    f: float | None = None
    p: float | None = None


def analyse(tallies: Sequence[Tally], planned: int) -> Analysis:
    """One-way ANOVA, but only at the planned size: testing at every look finds false winners."""
    smallest = min(each.people for each in tallies)
    if smallest < planned:
        return Analysis(Finding.TOO_FEW_PEOPLE)
    overall = sum(each.successes for each in tallies) / sum(each.people for each in tallies)
    if smallest * min(overall, 1 - overall) < FEWEST_EXPECTED:
        return Analysis(Finding.TOO_FEW_OUTCOMES)
    f, p = scipy.stats.f_oneway(*(each.observations() for each in tallies))
    return Analysis(Finding.DIFFERENCE if p < ALPHA else Finding.NO_DIFFERENCE, float(f), float(p))


def leads_of(best: int, tallies: Sequence[Tally]) -> list[Interval]:
    """How far one variant is ahead of each, by Tukey's intervals, which allow for every pair."""
    with np.errstate(divide="ignore", invalid="ignore"):
        pairs = scipy.stats.tukey_hsd(*(each.observations() for each in tallies))
    bounds = pairs.confidence_interval(1 - ALPHA)
    rows = np.stack([pairs.statistic, bounds.low, bounds.high], axis=-1)[best]
    return [Interval(*map(float, row)) for row in rows]
