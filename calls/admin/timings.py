"""Where the time before Ori's replies went."""

from dataclasses import dataclass

import numpy as np
from django.db.models import QuerySet

from calls.models import Turn

STAGES = {
    "waiting": "End of speech",
    "recognition": "Recognition",
    "dialogue": "Dialogue",
    "speech": "Voice",
}


@dataclass(frozen=True)
class Stage:
    name: str
    median: int
    p95: int


@dataclass(frozen=True)
class Timings:
    turns: int
    median: int
    stages: list[Stage]


def stage_times(turns: QuerySet[Turn]) -> Timings:
    timed = list(turns.exclude(stage_ms={}).order_by().values_list("stage_ms", flat=True))
    stages = [
        Stage(name, _percentile(taken, 50), _percentile(taken, 95))
        for key, name in STAGES.items()
        if (taken := [each[key] for each in timed if key in each])
    ]
    return Timings(len(timed), _percentile([sum(each.values()) for each in timed], 50), stages)


def _percentile(values: list[float], rank: int) -> int:
    return round(np.percentile(values, rank, method="inverted_cdf")) if values else 0
