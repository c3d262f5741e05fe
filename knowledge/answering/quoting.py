"""Choosing the words of a passage that answer a question."""

import re

from knowledge.answering.evidence import Evidence, heading_of
from knowledge.answering.sentences import Sentence, sentences
from knowledge.models import Passage
from ori.ml.cross_encoders import Span, relevance

MAX_SENTENCES_WEIGHED = 24
# With its citation, a quoted answer is at most 400 characters.
MAX_CHARACTERS = 394
YES_OR_NO = re.compile(
    r"(?:yes|no|not|sure|of course|absolutely|never|always|we do(?:n't| not)?)\b", re.I
)


def quote_evidence(question: str, evidence: Evidence) -> str:
    if evidence.words:
        return evidence.words
    span = evidence.span
    if span is None or span.margin < 0:
        span = best_sentence(question, evidence.passage)
    return quote_passage(evidence.passage, span, characters=MAX_CHARACTERS)


def quote_passage(passage: Passage, span: Span, *, characters: int, most: int = 3) -> str:
    """A yes or no comes with its own question, which may be the opposite of the one asked."""
    words = quote(passage.text, span, characters=characters, most=most)
    if not YES_OR_NO.match(words):
        return words
    verbatim = words.rstrip("…")
    start = passage.text.rfind(verbatim, 0, span.start + len(verbatim))
    before = sentences(passage.text[:start])
    asked = before[-1].text if before else heading_of(passage)
    if not asked.endswith("?"):
        return words
    asked = asked[-characters // 2 :]
    room = characters - len(asked) - 1
    reply = quote(passage.text[start:], Span(0, 1, 0), characters=room, most=most - 1)
    return f"{asked} {reply}"


def best_sentence(question: str, passage: Passage) -> Span:
    """The most relevant sentence. A question, as in an FAQ, stands for the sentence after it."""
    found = sentences(passage.text)[:MAX_SENTENCES_WEIGHED]
    lead_in = heading_of(passage)
    candidates = []
    for each in found:
        if not each.is_question:
            text = f"{lead_in} {each.text}" if lead_in.endswith("?") else each.text
            candidates.append(Span(each.start, each.end, relevance(question, text)))
        lead_in = each.text
    return max(candidates, key=lambda span: span.margin, default=Span(0, len(passage.text), 0))


def quote(text: str, span: Span, *, characters: int, most: int = 3) -> str:
    """The sentences around a span, as many as fit. One that is too long is cut at words."""
    found = sentences(text)
    held = [i for i, each in enumerate(found) if each.start < span.end and span.start < each.end]
    if not held:
        return ""
    first, last = held[0], held[-1]
    if found[last].end - found[first].start > characters:
        return _excerpt(text, span, found[first].start, found[last].end, characters)

    def fits(start: int, end: int) -> bool:
        is_inside = start >= 0 and end < len(found) and end - start < most
        return is_inside and _reads_on(text, found[start : end + 1], characters)

    while found[first].leans_back and fits(first - 1, last):
        first -= 1
    while fits(first, last + 1):
        last += 1
    if fits(first - 1, last) and not found[first - 1].leans_back:
        first -= 1
    return text[found[first].start : found[last].end]


def _reads_on(text: str, run: list[Sentence], characters: int) -> bool:
    whole = text[run[0].start : run[-1].end]
    is_one_paragraph = "\n" not in whole or run[0].text.endswith(":")
    return len(whole) <= characters and is_one_paragraph and not any(s.is_question for s in run)


def _excerpt(text: str, span: Span, low: int, high: int, characters: int) -> str:
    room = characters - len("……")
    spare = max(room - (span.end - span.start), 0)
    start = max(low, min(span.start - spare // 2, high - room))
    end = min(start + room, high)
    if start > low:
        start = text.find(" ", start, span.start) + 1 or start
    if end < high:
        end = max(text.rfind(" ", min(span.end, end), end), 0) or end
    return "…" * (start > low) + text[start:end] + "…" * (end < high)
