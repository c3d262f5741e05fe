"""How often an experiment's verdict finds a difference, on simulated people.

Where every variant has the same rate (an A/A test), each such finding is a false positive.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence

import numpy as np

from tenants.experiments.assignment import arm
from tenants.experiments.statistics import Finding, Tally, analyse

DESIGNS = [
    ([0.3, 0.3], 30),
    ([0.3, 0.3], 200),
    ([0.05, 0.05], 200),
    ([0.1, 0.1, 0.1], 200),
    ([0.5] * 5, 100),
    ([0.3, 0.45], 200),
    ([0.3, 0.35], 1400),
]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--runs", type=int, default=2000)


def run(options: Namespace) -> Iterator[dict[str, object]]:
    for rates, planned in DESIGNS:
        share = share_found_different(rates, planned, options.runs)
        yield {"rates": rates, "people": planned, "found_different": round(share, 4)}


def share_found_different(rates: Sequence[float], planned: int, runs: int) -> float:
    """People arrive in turn and are assigned by the real hash, until every variant is full."""
    chance = np.random.default_rng(0)
    found = 0
    for trial in range(runs):
        draws: list[list[bool]] = [[] for _ in rates]
        person = 0
        while min(map(len, draws)) < planned:
            index = arm(f"trial {trial}", f"person {person}", len(rates))
            draws[index].append(chance.random() < rates[index])
            person += 1
        tallies = [Tally(planned, sum(each[:planned])) for each in draws]
        found += analyse(tallies, planned).finding is Finding.DIFFERENCE
    return found / runs
