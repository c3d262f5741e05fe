"""Fitting the verdicts' weights, and judging claims by weights that never saw them."""

import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import softmax

from referee.benchmarks._cases import Case
from referee.verdicts import Judgement, Verdict
from referee.verdicts.judging import decide
from referee.verdicts.weighing import UNSEEN, WEIGHTS, Reading, Weights

Studied = Sequence[tuple[Case, Sequence[Reading]]]

FOLDS = 5
SHRINKAGE = 0.05


def fit(studied: Studied) -> Weights:
    """By maximum likelihood, from zero. The loss is `weighing.chances`, for all cases at once."""
    sides = list(WEIGHTS)
    asserted = [
        (case, each)
        for case, (_, readings) in enumerate(studied)
        for each in readings
        if not each.excerpt.is_reported
    ]
    cases = np.array([case for case, _ in asserted], dtype=int)
    side = np.array([sides.index(each.side) for _, each in asserted], dtype=int)
    width = len(WEIGHTS[sides[0]])
    features = np.array([(1, *each.features) for _, each in asserted]).reshape(-1, width)
    ceilings = np.array([each.ceiling for _, each in asserted])
    verdicts = [*sides, Verdict.NOT_ADDRESSED]
    right = np.array([[each in case.right for each in verdicts] for case, _ in studied])

    def loss(flat: NDArray[np.float64]) -> float:
        strengths = np.minimum((features * flat.reshape(-1, width)[side]).sum(axis=1), ceilings)
        best = np.tile([UNSEEN, UNSEEN, 0.0], (len(studied), 1))
        np.maximum.at(best, (cases, side), strengths)
        likelihoods = (softmax(best, axis=1) * right.reshape(best.shape)).sum(axis=1)
        return float(SHRINKAGE * flat @ flat - np.log(likelihoods).sum())

    return _as_weights(minimize(loss, np.zeros(len(sides) * width), method="L-BFGS-B").x.round(2))


def held_out(studied: Studied) -> dict[Case, Judgement]:
    judged: dict[Case, Judgement] = {}
    for fold in range(FOLDS):
        weights = fit([each for each in studied if _fold(each[0]) != fold])
        judged |= {case: decide(read, weights) for case, read in studied if _fold(case) == fold}
    return judged


def _fold(case: Case) -> int:
    return zlib.crc32(case.source.encode()) % FOLDS


def _as_weights(flat: NDArray[np.float64]) -> Weights:
    rows = flat.reshape(len(WEIGHTS), -1).tolist()
    return dict(zip(WEIGHTS, map(tuple, rows), strict=True))
