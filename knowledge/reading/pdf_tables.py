"""The tables on a PDF's page: those drawn with rules, and those that are only lined up."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from pdfplumber.page import Page
from pdfplumber.table import Table
from pdfplumber.utils.clustering import cluster_objects

from knowledge.reading.money import AMOUNT, is_price
from knowledge.reading.tables import Grid

# In ems. A space is about a quarter of one, and stretches in justified text.
COLUMN_GAP = 0.9
ROW_GAP = 2.2
WRAPPED_GAP = 0.45
LEADER = re.compile(r"(?: ?[.…_·]){4,}")


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


@dataclass(frozen=True)
class Phrase:
    text: str
    box: Box
    is_bold: bool

    @property
    def em(self) -> float:
        return self.box.bottom - self.box.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.box.left + self.box.right) / 2, (self.box.top + self.box.bottom) / 2


Line = list[Phrase]


def tables_on(page: Page) -> list[tuple[Box, Grid]]:
    """From the top down."""
    lines = _lines(page)
    found = [each for table in page.find_tables() if (each := _ruled(table, lines))]
    loose = [line for line in lines if not any(box.holds(*line[0].centre) for box, _ in found)]
    found += filter(None, map(_lined_up, _runs(loose)))
    return sorted(found, key=lambda each: each[0].top)


def _lines(page: Page) -> list[Line]:
    words = page.extract_words(return_chars=True, x_tolerance_ratio=0.15)
    lines = []
    for cluster in cluster_objects(words, "bottom", 3):
        line: Line = []
        for word in sorted(cluster, key=lambda each: each["x0"]):
            box = Box(word["x0"], word["top"], word["x1"], word["bottom"])
            is_bold = "bold" in word["chars"][0]["fontname"].lower()
            last = line[-1] if line else None
            if last and box.left - last.box.right < COLUMN_GAP * last.em:
                whole = last.box._replace(right=box.right)
                line[-1] = Phrase(f"{last.text} {word['text']}", whole, is_bold and last.is_bold)
            else:
                line.append(Phrase(word["text"], box, is_bold))
        lines.append([each for each in line if any(map(str.isalnum, each.text))] or line)
    return lines


def _ruled(table: Table, lines: list[Line]) -> tuple[Box, Grid] | None:
    texts = {
        Box(*cell): " ".join((text or "").split())
        for row, read in zip(table.rows, table.extract(), strict=True)
        for cell, text in zip(row.cells, read, strict=True)
        if cell
    }
    lefts, tops = sorted({x.left for x in texts}), sorted({x.top for x in texts})
    # Rules around whole rows, or around whole columns, leave the cells to be found by alignment.
    if len(lefts) < 2 or len(tops) < 2 or _has_rows_inside(texts, lines):
        return None
    rows = [[""] * len(lefts) for _ in tops]
    for cell, text in texts.items():
        for row in (r for r, top in enumerate(tops) if cell.top <= top < cell.bottom - 1):
            for column in (c for c, x in enumerate(lefts) if cell.left <= x < cell.right - 1):
                rows[row][column] = text
    whole = Box(*table.bbox)
    plain = [
        x.centre[1] for line in lines for x in line if not x.is_bold and whole.holds(*x.centre)
    ]
    bands = pairwise([*tops, whole.bottom])
    marked = {r for r, (top, end) in enumerate(bands) if not any(top < y < end for y in plain)}
    return whole, Grid(rows, marked=marked)


def _has_rows_inside(cells: dict[Box, str], lines: list[Line]) -> bool:
    prices = [each for line in lines for each in line if AMOUNT.fullmatch(each.text)]
    return any(sum(cell.holds(*each.centre) for each in prices) > 1 for cell in cells)


def _runs(lines: list[Line]) -> Iterator[list[Line]]:
    """Neighbouring lines that are in columns, with the wrapped text and group names among them."""
    run: list[Line] = []
    for line in lines:
        columned = [each for each in run if len(each) > 1]
        if run:
            is_near = line[0].box.top - run[-1][0].box.bottom < ROW_GAP * line[0].em
            last_column = min(each[-1].box.left for each in columned)
            crosses = (
                line[0].box.left < last_column - line[0].em and line[0].box.right > last_column
            )
            is_larger = line[0].em > 1.1 * columned[-1][0].em
            if not is_near or (len(line) == 1 and (crosses or is_larger)):
                yield _without_tail(run)
                run = []
        if run or len(line) > 1:
            run.append(line)
    if run:
        yield _without_tail(run)


def _without_tail(run: list[Line]) -> list[Line]:
    while len(run[-1]) == 1 and not _is_wrapped(run[-1], run[-2], run):
        run = run[:-1]
    return run


def _is_wrapped(line: Line, above: Line, run: list[Line]) -> bool:
    """Whether it is the rest of the cells above it, and so closer to them than rows are."""
    gap = line[0].box.top - above[0].box.bottom
    widest = max(b[0].box.top - a[0].box.bottom for a, b in pairwise(run))
    is_tight = gap < WRAPPED_GAP * line[0].em and (gap < widest - 1 or line[0].text[0].islower())
    return is_tight and line[0].is_bold == above[0].is_bold


def _lined_up(run: list[Line]) -> tuple[Box, Grid] | None:
    columned = [line for line in run if len(line) > 1]
    valued = [line for line in columned if any(map(_is_value, line[1:]))]
    # Prose set in two columns lines up too, but has no column of figures.
    if len(columned) < 2 or not valued or 2 * len(valued) < len(columned) - 1:
        return None
    columns = _columns(valued)
    if len(columns) < 2:
        return None
    rows: list[list[str]] = []
    marked = set()
    for index, line in enumerate(run):
        cells = [""] * len(columns)
        for phrase in line:
            for column in _covered(phrase, columns, is_alone=len(line) == 1):
                cells[column] = f"{cells[column]} {LEADER.sub('', phrase.text)}".strip()
        is_wrapped = index and _is_wrapped(line, run[index - 1], run)
        if is_wrapped and not (any(map(is_price, cells)) and any(map(is_price, rows[-1]))):
            rows[-1] = [" ".join(pair).strip() for pair in zip(rows[-1], cells, strict=True)]
            continue
        if all(phrase.is_bold for phrase in line):
            marked.add(len(rows))
        rows.append(cells)
    boxes = [phrase.box for line in run for phrase in line]
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms)), Grid(rows, marked=marked)


def _is_value(phrase: Phrase) -> bool:
    is_short = len(phrase.text.split()) <= 5
    return is_price(phrase.text) or (is_short and any(map(str.isdigit, phrase.text)))


def _columns(lines: list[Line]) -> list[tuple[float, float]]:
    """The stretches of the page's width that the fullest lines have text in."""
    most = max(map(len, lines))
    full = [line for line in lines if len(line) == most]
    return [
        (min(line[c].box.left for line in full), max(line[c].box.right for line in full))
        for c in range(most)
    ]


def _covered(phrase: Phrase, columns: list[tuple[float, float]], *, is_alone: bool) -> list[int]:
    overlaps = [min(phrase.box.right, b) - max(phrase.box.left, a) for a, b in columns]
    covered = [c for c, overlap in enumerate(overlaps) if overlap > 0]
    is_merged = len(covered) > 1 and covered[0] > 0 and not is_alone
    return covered if is_merged else [covered[0] if covered else overlaps.index(max(overlaps))]
