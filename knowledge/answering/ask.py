"""Answering: rewrite, split, find, then write or quote. Call it in the tenant's scope."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest

from knowledge.answering.agent import Step, investigate, needs_steps
from knowledge.answering.customers.findings import findings_for
from knowledge.answering.evidence import Collections, Finding
from knowledge.answering.followups import Exchange, already_read, standalone
from knowledge.answering.quoting import quote_evidence
from knowledge.answering.research import MAX_PARTS, research
from knowledge.answering.results import Answer, Statement
from knowledge.answering.scholar.kinds import by_kind, is_one_comparison
from knowledge.answering.splitting import clauses
from knowledge.answering.synthesis import synthesise
from knowledge.models import Passage
from knowledge.reading.money import AMOUNT
from ori.files.plaintext import tidy
from ori.ml.chat import Chat

MAX_QUESTION_CHARACTERS = 3000
PASSAGES_FOR_PROSE = 6

Progress = Finding | Step | Statement


def answer(
    within: Collections,
    question: str,
    *,
    history: Sequence[Exchange] = (),
    chat: Chat | None = None,
    for_customer: bool = False,
) -> Answer:
    result = Answer(question)
    deque(work_out(result, within, history=history, chat=chat, for_customer=for_customer), maxlen=0)
    return result


def work_out(
    result: Answer,
    within: Collections,
    *,
    history: Sequence[Exchange] = (),
    chat: Chat | None = None,
    for_customer: bool = False,
) -> Iterator[Progress]:
    """Fill in an answer that holds only its question, yielding each thing as it is added."""
    lines = result.question[:MAX_QUESTION_CHARACTERS].splitlines()
    typed = "\n".join(filter(None, map(tidy, lines)))
    result.question = standalone(typed, history, chat)
    seen = already_read(typed, history)

    def search(collections: Collections, clause: str) -> list[Finding]:
        scholarly = [] if for_customer else by_kind(collections, clause, seen)
        return scholarly or research(collections, clause, chat, seen=seen)

    asked = clauses(result.question)
    # "Kant thinks so, right? What about Mill?" is one comparison in two questions.
    if len(asked) == 2 and not for_customer and is_one_comparison(result.question, asked):
        asked = [result.question]
    parts = (findings_for(within, each, search, for_customer=for_customer) for each in asked)
    findings = chain.from_iterable(parts)
    for finding in islice(findings, MAX_PARTS):
        result.findings.append(finding)
        yield finding
    result.note = " ".join(each.warning for each in result.findings if each.warning)
    if next(findings, None):
        result.note = f"Only the first {MAX_PARTS} parts were searched. Ask the rest separately."
    if chat and not any(map(_is_settled, result.findings)):
        if len(result.findings) == 1 and needs_steps(result.findings[0]):
            for step in investigate(chat, within, result.findings[0]):
                result.steps.append(step)
                yield step
        yield from _write(result, chat)
    yield from _quote_the_rest(result)


def _is_settled(finding: Finding) -> bool:
    """A model may not reword a price or a near miss, nor look further for an unlisted price."""
    is_priced = any(AMOUNT.search(each.words) or each.passage.row for each in finding.evidence)
    return bool(finding.refusal) or finding.is_near or (finding.is_worded and is_priced)


def _write(result: Answer, chat: Chat) -> Iterator[Statement]:
    sources = _sources(result)
    if not sources:
        return
    for verdict in synthesise(chat, result.question, list(sources), parts=len(result.findings)):
        if verdict.dropped_for:
            result.dropped.append(verdict)
        else:
            cited = {passage: sources[passage] for passage in verdict.passages}
            yield result.say(verdict.text, cited, is_quote=False)


def _sources(result: Answer) -> dict[Passage, str]:
    """Every part's best passage before any part's second, so that none crowds out another."""
    parts = [[(each.passage, f.question) for each in f.evidence] for f in result.findings]
    parts += [[(each, result.question) for each in step.found] for step in result.steps]
    sources: dict[Passage, str] = {}
    for depth, row in enumerate(zip_longest(*parts)):
        for passage, question in filter(None, row):
            if depth == 0 or len(sources) < PASSAGES_FOR_PROSE:
                sources.setdefault(passage, question)
    return sources


def _quote_the_rest(result: Answer) -> Iterator[Statement]:
    """Quote for each part that has evidence and no prose, which with no model is every one."""
    in_prose = {citation.passage for citation in result.citations}
    if in_prose and len(result.findings) == 1:
        return
    for finding in result.findings:
        if finding.evidence and finding.evidence[0].passage not in in_prose:
            for best in finding.evidence if finding.is_worded else finding.evidence[:1]:
                words = quote_evidence(finding.question, best)
                if words and not any(words in each.text for each in result.statements):
                    yield result.say(words, {best.passage: finding.question}, is_quote=True)
