"""Plain text: typed, hard-wrapped, or copied out of a PDF with its page numbers still in it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from knowledge.reading.draft import Block, Heading, Paragraph
from knowledge.reading.pdf import spelled_out
from knowledge.reading.plain import UNDERLINE
from referee.drafts.draft import Manuscript
from referee.drafts.lines import (
    BULLET,
    FINISHED,
    LABEL,
    PAGE_NUMBER,
    STANDARD_HEADING,
    Spelling,
    mend_paragraphs,
    repeated,
    runs_on,
    shape,
)

WIDEST_WRAP = 140
LONGEST_HEADING = 12
# Copying flattens a raised footnote number onto the punctuation before it.
FLATTENED_MARK = re.compile(r"(?:(?<=[a-z)]{3}[.,;?])|(?<=[a-z][.,?][”’\"]))\d{1,2}(?=\s|$)")


def read_typed(text: str) -> Manuscript:
    groups = list(_paragraphs(_without_furniture(text.splitlines())))
    blocks: list[Block] = []
    for group, following in pairwise([*groups, ""]):
        group = FLATTENED_MARK.sub("", group)
        is_heading = _is_heading(group, following, blocks[-1] if blocks else None)
        blocks.append(Heading(1, group.rstrip(":")) if is_heading else Paragraph(group))
    blocks = mend_paragraphs(blocks, Spelling(text))
    match blocks:
        case [Heading(text=title), *rest] if not (
            STANDARD_HEADING.fullmatch(title) or title[0].isdigit()
        ):
            return Manuscript(title, rest)
    return Manuscript("", blocks)


def _without_furniture(lines: list[str]) -> list[str]:
    """Drops page numbers, and the lines that keep recurring beside them or with them."""
    filled = [index for index, line in enumerate(lines) if line.strip()]
    numbers = {at for at, index in enumerate(filled) if PAGE_NUMBER.fullmatch(lines[index].strip())}
    suspects = {
        index: line
        for at, index in enumerate(filled)
        if len(line := lines[index].strip()) < 100
        and not FINISHED.search(line)
        and not LABEL.match(line)
        and (numbers & {at - 1, at + 1} or re.search(r"^\d+ {1,}\D|\D \d+$", line))
    }
    heads = repeated(suspects.values(), times=2)
    dropped = {filled[at] for at in numbers}
    # The first line is the title, even if the running head repeats it.
    dropped |= {index for index in suspects if shape(lines[index]) in heads and index != filled[0]}
    return [line for index, line in enumerate(lines) if index not in dropped]


def _paragraphs(lines: list[str]) -> Iterator[str]:
    width = _wrapped_at([line.strip() for line in lines if line.strip()])
    group: list[str] = []
    margin = 0
    for raw in lines:
        line, indent = spelled_out(raw), len(raw.expandtabs()) - len(raw.expandtabs().lstrip())
        if UNDERLINE.fullmatch(line):
            line = ""
        if group and (not line or _breaks(group[-1], line, width, is_indented=indent > margin)):
            yield "\n".join(group)
            group = []
        if line:
            group.append(line if group else BULLET.sub("", line, count=bool(BULLET.match(line))))
        margin = indent
    if group:
        yield "\n".join(group)


def _wrapped_at(lines: list[str]) -> int | None:
    """The length of a full line, or None if lines end only where their author ended them."""
    cut = sorted(len(line) for line, after in pairwise(lines) if runs_on(line, after))
    if not cut or 10 * len(cut) < len(lines) or cut[len(cut) // 2] > WIDEST_WRAP:
        return None
    return cut[len(cut) // 2]


def _breaks(before: str, line: str, width: int | None, *, is_indented: bool) -> bool:
    if runs_on(before, line):
        return False
    if width is None or STANDARD_HEADING.fullmatch(before) or STANDARD_HEADING.fullmatch(line):
        return True
    if len(before) + len(line.split()[0]) < 0.85 * width:
        return True
    opens = is_indented or bool(LABEL.match(line) or BULLET.match(line))
    return opens and bool(FINISHED.search(before) or before.endswith((")", "]")))


def _is_heading(text: str, following: str, previous: Block | None) -> bool:
    if STANDARD_HEADING.fullmatch(text):
        return True
    is_label = len(text.split()) <= LONGEST_HEADING and "\n" not in text and not text[0].islower()
    if not is_label or not following or following[0].islower():
        return False
    if re.search(r"[.,;:!][\"”’)]?$", text) or (text.endswith("?") and not _is_title_like(text)):
        return False
    if LABEL.match(text):
        # A numbered premise follows its lead-in or another premise, or has one after it.
        after_lead_in = isinstance(previous, Paragraph) and previous.text.endswith(":")
        in_list = LABEL.match(following) or (
            isinstance(previous, Paragraph)
            and LABEL.match(previous.text)
            and not FINISHED.search(previous.text)
        )
        return text[0].isdigit() and not after_lead_in and not in_list
    return previous is None or len(following) > 80 or _is_title_like(following)


def _is_title_like(text: str) -> bool:
    long_words = [word for word in text.split() if len(word) > 3]
    return text[0].isdigit() or all(word[0].isupper() for word in long_words)
