"""Plain text, whose headings can only be told by their shape."""

import re
from collections.abc import Iterator

from knowledge.reading.draft import (
    QUESTION_LEVEL,
    SECTION_NUMBER,
    Block,
    Draft,
    Heading,
    Paragraph,
    section_number,
    split_title,
)
from knowledge.reading.lists import split_at_prices
from ori.files.plaintext import decode, tidy

UNDERLINE = re.compile(r"={3,}|-{3,}")
LABEL = re.compile(r"[^\W\d_][^\d.,:;!]{1,70}:?")
QUESTION = re.compile(r"(?:Q[:.]\s*)?([^.!?]{5,200}\?)", re.I)
ANSWER_MARK = re.compile(r"^A:\s*", re.I)


def read_text(name: str, data: bytes) -> Iterator[Draft]:
    lines = "\n".join(tidy(line) for line in decode(data).split("\n"))
    groups = [group.split("\n") for group in re.split(r"\n{2,}", lines.strip()) if group]
    title, blocks = split_title(list(_blocks(groups)))
    yield Draft(name, title, blocks)


def paragraphs(text: str) -> list[Block]:
    groups = (group.splitlines(keepends=True) for group in re.split(r"\n\s*\n", text))
    parts = (tidy(part) for lines in groups for part in split_at_prices(lines))
    return [Paragraph(part) for part in parts if part]


def _blocks(groups: list[list[str]]) -> Iterator[Block]:
    for index, lines in enumerate(groups):
        first, rest = lines[0], lines[1:]
        following = groups[index + 1] if index + 1 < len(groups) else None
        if rest and UNDERLINE.fullmatch(rest[0]):
            yield Heading(1 if rest[0].startswith("=") else 2, first)
            lines = rest[1:]
        elif following and not rest and _is_label(first):
            number = section_number(first)
            # A run of short lines is a list, unless it is the title and the first heading.
            if number or index == 0 or following[1:] or not _is_label(following[0]):
                yield Heading(2 + number.count(".") if index or number else 1, first.rstrip(":"))
                continue
        yield from _questions_and_answers(lines, is_last=following is None)


def _is_label(line: str) -> bool:
    words = SECTION_NUMBER.sub("", line, count=1) if section_number(line) else line
    return bool(LABEL.fullmatch(words)) and len(words.split()) <= 8 and not line.endswith("?")


def _questions_and_answers(lines: list[str], *, is_last: bool) -> Iterator[Block]:
    """A group of lines is one paragraph, unless it opens with a question on a line of its own."""
    asks = bool(lines and QUESTION.fullmatch(lines[0])) and (len(lines) > 1 or not is_last)
    words: list[str] = []
    for line in lines:
        if asks and not line[0].islower() and (question := QUESTION.fullmatch(line)):
            yield from paragraphs("\n".join(words))
            yield Heading(QUESTION_LEVEL, question[1])
            words = []
        elif not UNDERLINE.fullmatch(line):
            words.append(ANSWER_MARK.sub("", line))
    yield from paragraphs("\n".join(words))
