"""How likely each entry near a question is to be the one that it asks about."""

import json
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from knowledge.answering.customers import signals
from knowledge.answering.customers.concepts import other_words
from knowledge.answering.customers.entries import Entry, entries_in
from knowledge.answering.customers.signals import Signals
from knowledge.models import Collection, Unanswered
from knowledge.retrieval.search import search

WEIGHTS = Path(__file__).parent / "weights.json"
PASSAGES = 16
MOST_WORDINGS = 12
SHORTLIST, ROWS_WEIGHED, PROSE_WEIGHED = 6, 3, 4
# The judge is slow, so it is spared rows that are not close, or far behind the closest.
CLOSE_ENOUGH, FAR_BEHIND = 0.1, 0.45


@dataclass(frozen=True)
class Match:
    entry: Entry
    signals: Signals

    @property
    def kind(self) -> str:
        return "row" if self.entry.row else "prose"

    @property
    def odds(self) -> float:
        weights = _weights()[self.kind]
        return weights["base"] + sum(weights[name] * x for name, x in self.signals.items())

    @property
    def chance(self) -> float:
        return (1 + math.tanh(self.odds / 2)) / 2


def matches(within: Sequence[Collection], question: str) -> list[Match]:
    query = f"{question} {other_words(question)}"
    hits = search(within, query, limit=PASSAGES, per_document=PASSAGES // 2)
    taught = defaultdict(list)
    for asking in Unanswered.objects.filter(answer__in={hit.passage.document_id for hit in hits}):
        taught[asking.answer_id].append(asking.text)
    entries = [
        entry
        for hit in hits
        for entry in entries_in(hit.passage, taught[hit.passage.document_id][:MOST_WORDINGS])
    ]
    return list(weigh(question, entries))


def weigh(question: str, entries: list[Entry]) -> Iterator[Match]:
    closest = sorted(entries, key=lambda each: signals.closeness(question, each), reverse=True)
    shortlist = [x for x in closest if x.row][:SHORTLIST] + [x for x in closest if not x.row][
        :SHORTLIST
    ]
    closeness = {entry: signals.fitness(question, entry) for entry in shortlist}
    ranked = sorted(closeness, key=closeness.__getitem__, reverse=True)
    rows, prose = [x for x in ranked if x.row], [x for x in ranked if not x.row]

    def lead(entry: Entry, among: list[Entry]) -> float:
        # Two sizes of one item do not compete: both may be what was asked for.
        rivals = [x for x in among if x is not entry and not (x.row and x.name == entry.name)]
        return closeness[entry] - max((closeness[x] for x in rivals), default=0.3)

    for row in rows[:ROWS_WEIGHED]:
        if closeness[row] > max(CLOSE_ENOUGH, closeness[ranked[0]] - FAR_BEHIND):
            yield Match(row, signals.of_row(question, row) | {"lead": lead(row, rows)})
    for entry in prose[:PROSE_WEIGHED]:
        yield Match(entry, signals.of_prose(question, entry) | {"lead": lead(entry, prose)})


@cache
def _weights() -> dict[str, dict[str, float]]:
    return dict(json.loads(WEIGHTS.read_text()))
