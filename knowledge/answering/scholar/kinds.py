"""Questions that want a certain kind of answer, each taken to the code that makes it."""

from collections.abc import Container, Sequence

from knowledge.answering.calibration import SURE_MARGIN
from knowledge.answering.evidence import Collections, Evidence, Finding, find
from knowledge.answering.scholar.accounts import finding_of, run_from
from knowledge.answering.scholar.comparing import compare
from knowledge.answering.scholar.defining import definitions, is_definition
from knowledge.answering.scholar.names import Name
from knowledge.answering.scholar.objections import View, candidates_in, likeliest, sources_on
from knowledge.answering.scholar.questions import Asked, Kind, read_question

OBJECTIONS = 3
# Fewer sentences than the referee reads, since somebody is waiting.
READ = 10
# Lower for the first, since whoever asks has reason to think that there is one.
FIRST, FURTHER = 0.1, 0.25


def by_kind(within: Collections, question: str, seen: Container[int] = ()) -> list[Finding]:
    """Nothing for a question of no such kind, or one that is better searched for as it stands."""
    asked = read_question(question)
    if asked.kind is Kind.OTHER or not (asked.is_sure or _wants_more_than_a_fact(within, question)):
        return []
    if asked.kind is Kind.COMPARISON:
        findings = compare(within, asked.things, asked.subject)
        return findings if any(each.evidence for each in findings) else []
    if asked.kind is Kind.DEFINITION:
        return _definition(within, question, asked, seen)
    return _objections(within, question, asked)


def is_one_comparison(message: str, parts: Sequence[str]) -> bool:
    """Whether only the parts together make a comparison."""
    whole = read_question(message)
    is_comparison = whole.kind is Kind.COMPARISON and whole.is_sure
    return is_comparison and all(read_question(x).kind is not Kind.COMPARISON for x in parts)


def _wants_more_than_a_fact(within: Collections, question: str) -> bool:
    """Whether the collection speaks of it, yet has no phrase that plainly answers it."""
    plain = find(within, question)
    is_answered = any(each.span and each.span.margin > SURE_MARGIN for each in plain.evidence[:1])
    return bool(plain.evidence) and not is_answered


def _definition(
    within: Collections, question: str, asked: Asked, seen: Container[int]
) -> list[Finding]:
    # "What does Hume mean by a miracle?" asks for more than any definition of a miracle.
    if len(asked.things) > 1:
        return []
    term = Name.of(asked.last_in_full, within)
    found = list(definitions(within, term, seen))
    return [finding_of(question, found)] if found and is_definition(found[0], term) else []


def _objections(within: Collections, question: str, asked: Asked) -> list[Finding]:
    name = Name.of(asked.last_in_full, within)
    view = View(f"{name.text[0].upper()}{name.text[1:]} is correct.", name.text)
    sources = sources_on(within, view)
    if not any(name.is_in(each.passage.indexed_text) for each in sources):
        return []
    found = likeliest(list(candidates_in(sources, view, name)), at_least=FIRST, read=READ)
    findings = []
    for each in found[:1] + [x for x in found[1:OBJECTIONS] if x.chance >= FURTHER]:
        words = run_from(each.paragraph, each.sentences, each.at)
        evidence = [Evidence(each.source.passage, each.source.relevance, words=words)]
        findings.append(Finding(question, evidence, evidence, each.chance))
    # An ordinary search would answer with what the view says.
    return findings or [Finding(question)]
