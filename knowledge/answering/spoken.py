"""A short answer for a caller: the business's own words, or nothing."""

import logging
import re

from knowledge.answering.quoting import best_sentence, quote_passage
from knowledge.models import Collection, Passage
from knowledge.retrieval.search import search
from ori.cross_encoders import relevance
from ori.embeddings import embedder
from ori.weights import WeightsUnavailable
from tenants.scope import tenant_scope

log = logging.getLogger(__name__)

CANDIDATES = 5
MAX_QUESTION_CHARACTERS = 300
MAX_CHARACTERS = 260
# The ranker alone is too taken with shared words, such as a permit to park and one to build.
MEANING_WEIGHT = 20
SURE = 3.5
# Excerpts, links, tables and markup mean nothing when read out.
UNSPEAKABLE = re.compile(r"https?://|www\.|[…|\[\]{}<>\\*_=`#]")
FINISHED = re.compile(r"[.!?]\W*$")


def spoken_answer(question: str, *, tenant_id: int | None = None) -> str:
    """At most two sentences, verbatim, from the collections open to customers. "" when unsure."""
    if tenant_id is not None:
        with tenant_scope(tenant_id):
            return spoken_answer(question)
    try:
        return _answer(question[:MAX_QUESTION_CHARACTERS])
    except WeightsUnavailable as error:
        log.warning("A caller's question went unanswered: %s", error)
        return ""


def warm_up() -> None:
    relevance("ready", "ready")
    embedder()


def is_sure_enough(question: str, passage: Passage, ranked: float) -> bool:
    """`ranked` is the passage's relevance to the question."""
    return ranked + MEANING_WEIGHT * _cosine(question, passage) >= SURE


def _answer(question: str) -> str:
    hits = search(Collection.objects.filter(for_customers=True), question, limit=CANDIDATES)
    scores = {hit.passage: relevance(question, hit.passage.indexed_text) for hit in hits}
    passage = max(scores, key=scores.__getitem__, default=None)
    if passage is None or not is_sure_enough(question, passage, scores[passage]):
        return ""
    span = best_sentence(question, passage)
    words = quote_passage(passage, span, characters=MAX_CHARACTERS, most=2)
    said = " ".join(words.split())
    if not said or UNSPEAKABLE.search(said) or said.endswith("?"):
        return ""
    # A fact may have no full stop, and would run into Ori's next sentence.
    return said if FINISHED.search(said) else f"{said}."


def _cosine(question: str, passage: Passage) -> float:
    asked, written = embedder().embed([question, passage.indexed_text])
    return float(asked @ written)
