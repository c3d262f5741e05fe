"""A PDF's lines in reading order, with where and in what type each is set."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pdfminer.high_level import extract_pages
from pdfminer.layout import LAParams, LTChar, LTPage, LTTextLine

from knowledge.reading.pdf import spelled_out, text_boxes, type_of

# A page with this many bare numbers on it has its lines numbered.
NUMBERED_LINES = 8
MARK = re.compile(r"[\d*∗†‡]")
# TeX's older fonts draw an accent and then its letter.
ACCENTS = {"´": "\u0301", "`": "\u0300", "¨": "\u0308", "ˆ": "\u0302"}
LOOSE_ACCENT = re.compile(f"([{''.join(ACCENTS)}])([aeiouAEIOU])")
BOLD = re.compile(r"bold|cmbx|sfbx|-medi", re.I)


@dataclass(frozen=True)
class Line:
    text: str
    page: int
    column: int
    left: float
    right: float
    # Down from the top of the page, in points and as a share of its height.
    y: float
    depth: float
    size: int
    is_bold: bool
    # It opens with a raised number, as a footnote does.
    is_marked: bool


def pages(data: bytes) -> Iterator[list[Line]]:
    layout = LAParams(all_texts=True, boxes_flow=None)
    for number, page in enumerate(extract_pages(io.BytesIO(data), laparams=layout)):
        lines = [_line(each, page, number) for box in text_boxes(page) for each in box]
        lines = [line for line in lines if line.text]
        yield _in_order(_without_line_numbers(lines), page.width / 2)


def _without_line_numbers(lines: list[Line]) -> list[Line]:
    worded = [line for line in lines if not line.text.isdigit()]
    if not worded or len(lines) - len(worded) < NUMBERED_LINES:
        return lines
    left, right = min(line.left for line in worded), max(line.right for line in worded)
    return [line for line in lines if left < line.right and line.left < right]


def _line(line: LTTextLine, page: LTPage, number: int) -> Line:
    size = type_of(line)[0]
    letters = [each for each in line if isinstance(each, LTChar) and each.get_text().strip()]
    foot = min((each.y0 for each in letters if round(each.size) == size), default=line.y0)
    marks = {
        each
        for each in letters
        if MARK.match(each.get_text()) and each.size < 0.9 * size and each.y0 > foot + 0.15 * size
    }
    text = "".join(each.get_text() for each in line if each not in marks)
    y = page.height - foot
    return Line(
        spelled_out(LOOSE_ACCENT.sub(lambda match: match[2] + ACCENTS[match[1]], text)),
        page=number,
        column=0,
        left=line.x0,
        right=line.x1,
        y=y,
        depth=y / page.height,
        size=size,
        is_bold=all(BOLD.search(str(each.fontname)) for each in letters),
        is_marked=bool(letters) and letters[0] in marks,
    )


def _in_order(lines: list[Line], middle: float) -> list[Line]:
    on_the_right = sum(len(line.text) for line in lines if line.left > middle)
    crossing = sum(len(line.text) for line in lines if line.left < middle < line.right)
    if on_the_right > crossing / 2:
        lines = [replace(line, column=int(line.left > middle)) for line in lines]
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: (line.column, line.y)):
        if rows and rows[-1][0].column == line.column and line.y - rows[-1][0].y < line.size / 2:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [_joined(sorted(row, key=lambda line: line.left)) for row in rows]


def _joined(row: list[Line]) -> Line:
    """A wide space, such as the one after a section's number, parts a line into pieces."""
    return replace(
        max(row, key=lambda line: len(line.text)),
        text=" ".join(line.text for line in row),
        left=row[0].left,
        right=row[-1].right,
    )
