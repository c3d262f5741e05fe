"""What the agent may do. Every tool only reads, and only within the collections being asked."""

from collections.abc import Callable
from enum import StrEnum

from knowledge.answering.evidence import Collections, find
from knowledge.models import Passage
from knowledge.retrieval import sections
from knowledge.retrieval.similar import similar_to

MAX_RESULTS = 3


class Tool(StrEnum):
    SEARCH = "search"
    READ_SECTION = "read_section"
    FOLLOW_REFERENCE = "follow_reference"
    FIND_SIMILAR = "find_similar"
    ANSWER_DIRECTLY = "answer_directly"


class NothingThere(Exception):
    """Its message is what the model is told."""


def search(within: Collections, query: str) -> list[Passage]:
    found = [each.passage for each in find(within, query).evidence]
    return _some(found, "Nothing answers that.")


def read_section(passage: Passage, name: str) -> list[Passage]:
    headings = "; ".join(path[-1] for path in sections.outline(passage.document)[:40])
    found = sections.read_section(passage.document, name or passage.section)
    return _some(found, f"No such section. The document has: {headings or 'no sections'}.")


def follow_reference(passage: Passage, name: str) -> list[Passage]:
    """The one that is named, or else the opening of each that the passage makes."""
    targets = sections.referenced_sections(passage)
    for document in sections.linked_documents(passage):
        openings = document.passages.filter(is_evidence=True).order_by("position")
        targets[document.title] = list(openings[:MAX_RESULTS])
    wanted = name.casefold().removeprefix("section").strip()
    named = next((found for key, found in targets.items() if key.casefold() == wanted), None)
    found = named or [each for passages in targets.values() for each in passages[:1]]
    return _some(found, "That passage refers to nothing else.")


def find_similar(passage: Passage, _: str) -> list[Passage]:
    hits = similar_to(passage.document, limit=MAX_RESULTS)
    return _some([hit.passage for hit in hits], "No other document is like it.")


FROM_A_PASSAGE: dict[Tool, Callable[[Passage, str], list[Passage]]] = {
    Tool.READ_SECTION: read_section,
    Tool.FOLLOW_REFERENCE: follow_reference,
    Tool.FIND_SIMILAR: find_similar,
}


def _some(found: list[Passage], otherwise: str) -> list[Passage]:
    if evidence := [each for each in found if each.is_evidence]:
        return evidence[:MAX_RESULTS]
    raise NothingThere(otherwise)
