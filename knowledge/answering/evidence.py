"""For one question, the passages that answer it and how sure that is."""

from collections.abc import Collection as Container
from collections.abc import Sequence
from dataclasses import dataclass, replace

from knowledge.answering import calibration
from knowledge.models import Collection, Passage
from knowledge.retrieval.search import search
from ori.ml.cross_encoders import Span, find_answer, relevance

Collections = Sequence[Collection]

CANDIDATES = 6
KEPT = 3
# A passage this much less relevant than the best is not worth reading.
CLOSE = 4.0
RELEVANCE_WEIGHT = 1.5
SHORTEST_PROSE = 120


@dataclass(frozen=True)
class Evidence:
    passage: Passage
    relevance: float
    # Where the reader found the answer, if it was asked.
    span: Span | None = None
    # What to quote, if that is already chosen.
    words: str = ""

    @property
    def strength(self) -> float:
        """An FAQ's entry is judged by its question, not by holding a phrase of the right kind."""
        is_entry = heading_of(self.passage).endswith("?")
        margin = self.span.margin if self.span and not is_entry else 0
        return RELEVANCE_WEIGHT * self.relevance + margin

    @property
    def is_usable(self) -> bool:
        is_sure = self.span is not None and self.span.margin > calibration.SURE_MARGIN
        return is_sure or self.relevance >= calibration.ON_TOPIC


@dataclass(frozen=True)
class Finding:
    question: str
    # Everything that was weighed, best first.
    retrieved: Sequence[Evidence] = ()
    # The few of those that an answer may use, which for a refusal is none.
    evidence: Sequence[Evidence] = ()
    confidence: float = 0.0
    # Code has worded all its evidence for a customer, which a near miss says that it is.
    is_worded: bool = False
    is_near: bool = False
    # Why there is no answer, if that is known.
    refusal: str = ""
    # Said beside an answer whose evidence is only the nearest that there is.
    warning: str = ""

    @property
    def is_on_topic(self) -> bool:
        return any(each.is_usable for each in self.retrieved)


def rank(within: Collections, question: str, *, limit: int = CANDIDATES) -> list[Evidence]:
    hits = search(within, question, limit=limit)
    ranked = [Evidence(hit.passage, relevance(question, hit.passage.indexed_text)) for hit in hits]
    return sorted(ranked, key=lambda each: -each.relevance)


def find(within: Collections, question: str, *, seen: Container[int] = ()) -> Finding:
    """Passages whose ids are in `seen` are passed over."""
    ranked = rank(within, question, limit=CANDIDATES + len(seen))
    ranked = [each for each in ranked if each.passage.pk not in seen]
    floor = max([calibration.WORTH_READING, *(each.relevance - CLOSE for each in ranked)])
    close = [each for each in ranked[:KEPT] if each.relevance >= floor]
    if calibration.is_open_question(question):
        close = [replace(each, span=find_answer(question, each.passage.text)) for each in close]
    close.sort(key=lambda each: -each.strength)
    retrieved = close + ranked[len(close) :]
    usable = [each for each in close if each.is_usable]
    if not usable:
        return Finding(question, retrieved)
    best = usable[0]
    reader_counts = calibration.asks_for_a_fact(question) and _is_prose(best.passage)
    margin = best.span.margin if best.span and reader_counts else None
    confidence = calibration.confidence(best.relevance, margin)
    evidence = usable if confidence >= calibration.REFUSE_BELOW else []
    return Finding(question, retrieved, evidence, confidence)


def heading_of(passage: Passage) -> str:
    return passage.path[-1] if passage.path else passage.document.title


def _is_prose(passage: Passage) -> bool:
    """A fact or an FAQ's answer has its subject in a heading, which the reader does not see."""
    return len(passage.text) >= SHORTEST_PROSE and not heading_of(passage).endswith("?")
