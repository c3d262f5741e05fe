"""Fit the weights that say whether an entry answers a customer's question.

Prints how each kind of entry scores on businesses left out of the fit, one at a time.
"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.metrics import average_precision_score

from knowledge.answering.customers.matching import WEIGHTS, Match, matches
from knowledge.benchmarks._businesses import BUSINESSES, Case, amounts, cases, folders, stocked
from knowledge.benchmarks._scratch import scratch_tenant

NEEDS_DATABASE = True
PENALTY = 2.0

Floats = NDArray[np.float64]


class Example(NamedTuple):
    business: str
    match: Match
    is_right: bool


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", nargs="?", type=Path, default=BUSINESSES / "fitting")
    parser.add_argument("--write", action="store_true", help=f"replace {WEIGHTS.name}")


def run(options: Namespace) -> Iterator[dict[str, object]]:
    examples = []
    with scratch_tenant("entries", keep=False) as tenant:
        for folder in folders(options.data):
            with stocked(tenant, folder) as collection:
                examples += [
                    Example(folder.name, match, is_right(case, match))
                    for case in cases(folder)
                    for match in matches([collection], case.question)
                ]
    weights = {}
    for kind in ("row", "prose"):
        own = [each for each in examples if each.match.kind == kind]
        weights[kind] = fit(own)
        left_out = [
            (each.is_right, _chance(without, each))
            for business in sorted({each.business for each in own})
            for without in [fit([each for each in own if each.business != business])]
            for each in own
            if each.business == business
        ]
        precision = average_precision_score(*zip(*left_out, strict=True))
        yield {"kind": kind, "examples": len(own), "average_precision": round(precision, 3)}
    if options.write:
        WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n")


def is_right(case: Case, match: Match) -> bool:
    text = match.entry.text
    if match.entry.row:
        return not case.stray_prices(text) and (case.is_met_by(text) or bool(amounts(text)))
    return case.is_met_by(text)


def fit(examples: list[Example]) -> dict[str, float]:
    """Logistic regression. Every signal is one for an entry, so no weight may be negative."""
    names = list(examples[0].match.signals)
    signals = np.array([[each.match.signals[name] for name in names] for each in examples], float)
    truth = np.array([each.is_right for each in examples], float)
    spread = np.maximum(signals.std(axis=0), 0.1)
    table = np.column_stack([np.ones(len(truth)), (signals - signals.mean(axis=0)) / spread])
    penalties = np.array([0, *[PENALTY] * len(names)])

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = table @ weights
        misfit = np.logaddexp(0, odds).sum() - truth @ odds + penalties @ weights**2
        return misfit, table.T @ (expit(odds) - truth) + 2 * penalties * weights

    bounds = [(None, None), *[(0, None)] * len(names)]
    best = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x
    slopes = best[1:] / spread
    fitted = [best[0] - slopes @ signals.mean(axis=0), *slopes]
    return {name: round(float(x), 3) for name, x in zip(["base", *names], fitted, strict=True)}


def _chance(weights: dict[str, float], example: Example) -> float:
    signals = example.match.signals
    return float(expit(weights["base"] + sum(weights[name] * signals[name] for name in signals)))
