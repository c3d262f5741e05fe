"""From a reader's message to a finding for each of its parts."""

import math
from collections import Counter
from collections.abc import Collection as Container
from dataclasses import replace

from pydantic import BaseModel

from knowledge.answering import calibration
from knowledge.answering.evidence import Collections, Finding, find, rank
from knowledge.answering.quoting import quote_evidence
from knowledge.answering.splitting import broad_subject, facets
from knowledge.answering.subjects import subject_terms
from ori.ml.chat import Chat, Message
from ori.ml.cross_encoders import Span

MAX_PARTS = 24
OVERVIEW_PARTS = 5
OVERVIEW_CANDIDATES = 12
OVERVIEW_RELEVANCE = 1.0
PER_DOCUMENT = 3
DEADLINE_S = 30

INSTRUCTIONS = (
    "Split the question into the separate short questions that a good answer would cover: usually "
    f"three to five, and at most {MAX_PARTS}. Each must name its subject and stand alone."
)


class SubQuestions(BaseModel):
    questions: list[str]


def research(
    within: Collections, clause: str, chat: Chat | None = None, *, seen: Container[int] = ()
) -> list[Finding]:
    """One finding, or several if the question lists things or asks for an overview."""
    whole = find(within, clause, seen=seen)
    if parts := facets(clause):
        if _covers(whole, parts):
            return [whole]
        findings = [find(within, part) for part in parts[: MAX_PARTS + 1]]
        return findings if any(each.evidence for each in findings) else [whole]
    if whole.evidence and (subject := broad_subject(clause)):
        proposed = [find(within, each) for each in _propose(clause, subject, chat)]
        return [each for each in proposed if each.evidence] or _survey(within, subject) or [whole]
    return [whole]


def _covers(whole: Finding, parts: list[str]) -> bool:
    """Whether one quote speaks of every part, as it will for "checks and balances"."""
    if not whole.evidence:
        return False
    quoted = quote_evidence(whole.question, whole.evidence[0])
    return subject_terms(" ".join(parts)) <= subject_terms(quoted)


def _propose(question: str, subject: str, chat: Chat | None) -> list[str]:
    """The model's sub-questions, less any that wander from the subject."""
    messages: list[Message] = [
        {"role": "system", "content": INSTRUCTIONS},
        {"role": "user", "content": question},
    ]
    reply = chat and chat.structured(messages, SubQuestions, deadline_s=DEADLINE_S, max_tokens=600)
    proposed = dict.fromkeys(each.strip()[:300] for each in reply.questions) if reply else {}
    kept = [each for each in proposed if subject_terms(each) & subject_terms(subject)]
    return kept[:MAX_PARTS] if len(kept) > 1 else []


def _survey(within: Collections, subject: str) -> list[Finding]:
    """With no model, the collection's own sections say what the parts of a subject are."""
    ranked = rank(within, subject, limit=OVERVIEW_CANDIDATES)
    taken: Counter[int] = Counter()
    findings: dict[str, Finding] = {}
    for each in ranked:
        passage = each.passage
        heading = ": ".join([passage.document.title, *passage.path[-1:]])
        is_sure = each.relevance >= OVERVIEW_RELEVANCE
        if is_sure and heading not in findings and taken[passage.document_id] < PER_DOCUMENT:
            taken[passage.document_id] += 1
            opening = [replace(each, span=Span(0, 1, margin=math.inf))]
            confidence = calibration.confidence(each.relevance, None)
            findings[heading] = Finding(heading, opening, opening, confidence)
    documents = list(taken)

    def reading_order(finding: Finding) -> tuple[int, int]:
        passage = finding.evidence[0].passage
        return documents.index(passage.document_id), passage.position

    return sorted(list(findings.values())[:OVERVIEW_PARTS], key=reading_order)
