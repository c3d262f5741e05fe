"""For one question, the passages that answer it and how sure that is."""

from collections.abc import Collection as Container
from collections.abc import Sequence
from dataclasses import dataclass

from knowledge.answering import calibration
from knowledge.models import Collection, Passage
from knowledge.retrieval.search import search
from ori.cross_encoders import Span, find_answer, relevance

Shelf = Sequence[Collection]

CANDIDATES = 6
KEPT = 3
# A passage this much less relevant than the best is not worth reading.
CLOSE = 4.0


@dataclass(frozen=True)
class Evidence:
    passage: Passage
    relevance: float
    # Where the reader found the answer, if it was asked.
    span: Span | None = None

    @property
    def confidence(self) -> float:
        return calibration.confidence(self.relevance, self.span.margin if self.span else None)


@dataclass(frozen=True)
class Finding:
    question: str
    # Everything that was weighed, best first.
    retrieved: Sequence[Evidence]
    # The few of those that an answer may use. None means a refusal.
    evidence: Sequence[Evidence]
    confidence: float

    @property
    def is_on_topic(self) -> bool:
        return any(each.relevance >= calibration.ON_TOPIC for each in self.retrieved)


def rank(within: Shelf, question: str, *, limit: int = CANDIDATES) -> list[Evidence]:
    hits = search(within, question, limit=limit)
    ranked = [Evidence(hit.passage, relevance(question, hit.passage.indexed_text)) for hit in hits]
    return sorted(ranked, key=lambda each: -each.relevance)


def find(within: Shelf, question: str, *, seen: Container[int] = ()) -> Finding:
    """Passages whose ids are in `seen` are passed over."""
    ranked = rank(within, question, limit=CANDIDATES + len(seen))
    ranked = [each for each in ranked if each.passage.pk not in seen]
    if not ranked:
        return Finding(question, [], [], 0.0)
    floor = max(calibration.ON_TOPIC, ranked[0].relevance - CLOSE)
    close = [each for each in ranked[:KEPT] if each.relevance >= floor]
    rest = ranked[len(close) :]
    if calibration.asks_for_a_fact(question):
        close = sorted((_read(question, each) for each in close), key=lambda e: -e.confidence)
    confidence = (close or rest)[0].confidence
    is_answered = confidence >= calibration.REFUSE_BELOW
    return Finding(question, close + rest, close if is_answered else [], confidence)


def _read(question: str, evidence: Evidence) -> Evidence:
    return Evidence(
        evidence.passage, evidence.relevance, find_answer(question, evidence.passage.text)
    )
