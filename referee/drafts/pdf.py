"""A typeset paper: its running heads dropped, its footnotes set aside, its paragraphs rejoined."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Self

from knowledge.reading.draft import Block, Heading, Paragraph, section_number
from knowledge.reading.pdf import SCANNED, count_pages
from ori.files.plaintext import Unreadable
from referee.drafts.draft import MAX_PAGES, Manuscript, check_length
from referee.drafts.lines import (
    BULLET,
    FINISHED,
    LABEL,
    PAGE_NUMBER,
    STANDARD_HEADING,
    Spelling,
    mend_paragraphs,
    repeated,
    shape,
)
from referee.drafts.pdf_lines import Line, pages

# The share of a page's height, at the top and at the bottom, where running heads are looked for.
MARGIN = 0.17
NOTE_NUMBER = re.compile(r"(?:\d{1,3}\.?|[*∗†‡]) ?(?=[A-Z“‘\"])")


@dataclass(frozen=True)
class Setting:
    """How the body of the paper is set."""

    size: int
    leading: int

    @classmethod
    def of(cls, lines: list[Line]) -> Self:
        size = _commonest(line.size for line in lines for _ in line.text.split())
        body = [line for line in lines if line.size == size]
        gaps = [round(b.y - a.y) for a, b in pairwise(body) if b.y > a.y and b.text[0].islower()]
        return cls(size, _commonest(gaps) or round(1.2 * size))


def read_pdf(data: bytes) -> Manuscript:
    count = count_pages(data, MAX_PAGES)
    found, words = [], 0
    for page in pages(data):
        words += sum(len(line.text.split()) for line in page)
        check_length(words=words)
        found.append(page)
    lines = _without_furniture(found)
    if not lines:
        raise Unreadable(SCANNED)
    unread = count - len({line.page for line in lines})
    if unread > count / 2:
        raise Unreadable(f"{unread} of its {count} pages are scans; run it through OCR first")
    setting, spelling = Setting.of(lines), Spelling("\n".join(line.text for line in lines))
    body, footnotes = _split_footnotes(lines, setting)
    groups = list(_paragraphs(body, setting))
    title = _text(groups.pop(0)) if _is_title(groups, setting) else ""
    return Manuscript(
        title,
        mend_paragraphs((_block(group, setting) for group in groups), spelling),
        list(map(spelling.mend, footnotes)),
        f"{unread} of its {count} pages are blank or scanned, and were not read." if unread else "",
    )


def _commonest(values: Iterable[int]) -> int:
    return next((value for value, _ in Counter(values).most_common(1)), 0)


def _without_furniture(found: list[list[Line]]) -> list[Line]:
    lines = [line for page in found for line in page]
    size = Setting.of(lines).size
    edges = []
    for page in found:
        by_height = sorted(page, key=lambda line: line.y)
        edges += [line for line in by_height[:2] if line.depth < MARGIN and line.size <= size]
        edges += [line for line in by_height[-3:] if line.depth > 1 - MARGIN]
    # A footnote may well recur, as "Ibid." does.
    edges = [line for line in edges if not line.is_marked]
    heads = repeated((line.text for line in edges), times=2)
    furniture = {
        line for line in edges if shape(line.text) in heads or PAGE_NUMBER.fullmatch(line.text)
    }
    return [line for line in lines if line not in furniture]


def _split_footnotes(lines: list[Line], setting: Setting) -> tuple[list[Line], list[str]]:
    """Footnotes are the small type that ends a column, from its first numbered line on."""
    body: list[Line] = []
    notes: list[str] = []
    for _, group in groupby(lines, lambda line: (line.page, line.column)):
        column = list(group)
        start = max((at + 1 for at, x in enumerate(column) if x.size >= setting.size), default=0)
        carried_over = bool(start and notes) and not FINISHED.search(notes[-1])
        if not carried_over:
            opening = (at for at in range(start, len(column)) if _opens_note(column[at]))
            start = next(opening, len(column))
        if not start or STANDARD_HEADING.fullmatch(column[start - 1].text):
            start = len(column)
        body += column[:start]
        for line in column[start:]:
            if _opens_note(line):
                number = None if line.is_marked else NOTE_NUMBER.match(line.text)
                notes.append(line.text[number.end() if number else 0 :])
            else:
                notes[-1] += f"\n{line.text}"
    return body, notes


def _opens_note(line: Line) -> bool:
    return line.is_marked or bool(NOTE_NUMBER.match(line.text))


def _paragraphs(lines: list[Line], setting: Setting) -> Iterator[list[Line]]:
    group: list[Line] = []
    was_full = False
    for _, each in groupby(lines, lambda line: (line.page, line.column)):
        column = list(each)
        left = _commonest(round(line.left) for line in sorted(column, key=lambda line: line.left))
        right = max(line.right for line in column)
        for line in column:
            is_indented = line.left > left + line.size / 2
            if group and _breaks(group[-1], line, setting, was_full, is_indented):
                yield group
                group = []
            group.append(line)
            was_full = line.right > right - 0.15 * (right - left)
    yield group


def _breaks(before: Line, line: Line, setting: Setting, was_full: bool, is_indented: bool) -> bool:
    if (before.size, before.is_bold) != (line.size, line.is_bold):
        return True
    if STANDARD_HEADING.fullmatch(before.text) or STANDARD_HEADING.fullmatch(line.text):
        return True
    if (before.page, before.column) == (line.page, line.column):
        if line.y - before.y > 1.25 * setting.leading * max(1, line.size / (setting.size or 1)):
            return True
        is_indented = line.left > before.left + line.size / 2 and not LABEL.match(before.text)
    opens = bool(LABEL.match(line.text) or BULLET.match(line.text))
    if FINISHED.search(before.text) or (opens and before.text.endswith((")", "]"))):
        return opens or is_indented or not was_full
    return not was_full and line.size <= setting.size and (opens or line.text[0].isupper())


def _text(group: list[Line]) -> str:
    return "\n".join(line.text for line in group)


def _is_title(groups: list[list[Line]], setting: Setting) -> bool:
    first, text = groups[0][0], _text(groups[0])
    return (
        isinstance(_block(groups[0], setting), Heading)
        and first.size == max(group[0].size for group in groups)
        and not (section_number(text) or STANDARD_HEADING.fullmatch(text))
    )


def _block(group: list[Line], setting: Setting) -> Block:
    text, first = _text(group), group[0]
    stands_out = first.size > 1.1 * setting.size or (first.is_bold and first.size >= setting.size)
    if STANDARD_HEADING.fullmatch(text) or (stands_out and len(text) < 200 and text[-1] != "."):
        return Heading(1, text)
    return Paragraph(text[bullet.end() :] if (bullet := BULLET.match(text)) else text)
