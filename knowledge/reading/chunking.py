"""Cuts a document into passages that follow its sections."""

import math
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from knowledge.reading.draft import MAX_HEADING, Draft, Heading, Paragraph, Row
from knowledge.reading.lists import found_in
from knowledge.reading.segments import segments

# In characters. Paragraphs are packed up to TARGET, and one is split only beyond LONGEST.
TARGET = 1200
LONGEST = 3000
SHORTEST = 100
# A business speaks of itself and to its customer, as an essay's scraps seldom do.
STATEMENT = re.compile(r"\b(?:we|our|you|your)\b.*\.$|(?:\S+ ){8}\S.*\.$", re.I | re.S)
BRIEF = 300

POINTER = re.compile(r"\W*(see|cf|figure|fig|table|page|back to|copyright|last updated)\b", re.I)


@dataclass(frozen=True)
class Chunk:
    path: tuple[str, ...]
    anchor: str
    page: int | None
    text: str
    links: tuple[str, ...]
    is_evidence: bool
    row: Row | None


@dataclass
class Section:
    path: tuple[str, ...] = ()
    anchor: str = ""
    paragraphs: list[Paragraph] = field(default_factory=list)


def chunk(draft: Draft) -> list[Chunk]:
    packed = [
        (section, paragraph)
        for section in _sections(draft)
        for paragraph in _pack(section.paragraphs)
    ]
    short = sum(len(paragraph.text) < SHORTEST for _, paragraph in packed)
    is_brief = 2 * sum(len(paragraph.text) < BRIEF for _, paragraph in packed) > len(packed)
    is_fact_sheet = 2 * short > len(packed) or bool(
        re.search(r"\bfaqs?\b|frequently asked", f"{draft.name} {draft.title}", re.I)
    )
    return [
        Chunk(
            section.path,
            section.anchor,
            paragraph.page,
            paragraph.text,
            tuple(dict.fromkeys(paragraph.links)),
            _is_evidence(
                paragraph,
                (draft.title, *section.path)[-1],
                is_fact_sheet or (is_brief and bool(STATEMENT.search(paragraph.text[:SHORTEST]))),
            ),
            paragraph.row,
        )
        for section, paragraph in packed
    ]


def _is_evidence(paragraph: Paragraph, heading: str, is_fact_sheet: bool) -> bool:
    text = paragraph.text
    if paragraph.is_fact or len(text) >= SHORTEST:
        return True
    if text.casefold() == heading.casefold() or POINTER.match(text):
        return False
    says_something = len(text.split()) > 3 or any(map(str.isdigit, text))
    return "?" in heading or (is_fact_sheet and says_something)


def _sections(draft: Draft) -> list[Section]:
    sections = [Section()]
    trail: list[Heading] = []
    for block in found_in(draft.blocks):
        if isinstance(block, Paragraph):
            sections[-1].paragraphs.extend(_split(block))
        elif len(block.text) > MAX_HEADING:
            sections[-1].paragraphs.extend(_split(Paragraph(block.text)))
        else:
            trail = [*(above for above in trail if above.level < block.level), block]
            anchor = next((each.anchor for each in reversed(trail) if each.anchor), "")
            sections.append(Section(tuple(each.text for each in trail if each.text), anchor))
    return sections


def _split(paragraph: Paragraph) -> Iterator[Paragraph]:
    """An overlong paragraph as pieces of about equal length, cut between sentences."""
    text = paragraph.text
    if len(text) <= LONGEST:
        yield paragraph
        return
    size = len(text) / math.ceil(len(text) / TARGET)
    piece = ""
    for sentence in segments(text):
        for part in textwrap.wrap(sentence, TARGET) if len(sentence) > TARGET else [sentence]:
            piece = f"{piece} {part.strip()}".strip()
            if len(piece) >= size:
                yield replace(paragraph, text=piece, row=None)
                piece = ""
    if piece:
        yield replace(paragraph, text=piece, row=None)


def _pack(paragraphs: list[Paragraph]) -> list[Paragraph]:
    packed: list[Paragraph] = []
    for paragraph in paragraphs:
        if packed and _belong_together(packed[-1], paragraph):
            last = packed[-1]
            packed[-1] = Paragraph(
                f"{last.text}\n\n{paragraph.text}",
                # The page to cite is the one that holds most of the words.
                max(last, paragraph, key=lambda each: len(each.text)).page,
                last.links + paragraph.links,
            )
        else:
            packed.append(paragraph)
    return packed


def _belong_together(first: Paragraph, second: Paragraph) -> bool:
    if first.is_fact or second.is_fact:
        return False
    length = len(first.text) + len(second.text)
    if len(first.text) < SHORTEST:
        return True
    if len(second.text) < SHORTEST:
        return length <= LONGEST
    return first.page == second.page and length <= TARGET
