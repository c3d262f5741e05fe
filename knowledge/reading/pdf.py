"""PDFs. Headings are told by their type: larger than the body, or bold and on their own."""

import io
import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from statistics import mode

import pdfplumber
from pdfminer.layout import LTChar, LTCurve, LTFigure, LTPage, LTTextBox, LTTextLine
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import stream_value
from pdfplumber.page import Page

from knowledge.reading.draft import Block, Draft, Heading, Paragraph, section_number, split_title
from knowledge.reading.lists import split_at_prices
from knowledge.reading.money import with_cents
from knowledge.reading.pdf_tables import Box, tables_on
from knowledge.reading.tables import Grid, continued, table_blocks
from ori.files.plaintext import Unreadable, tidy

THICKEST_STRIKE = 2  # points
SMALL = 0.85


def as_seen(page: LTPage, lines: Iterable[LTTextLine]) -> None:
    strikes = [each for each in page if isinstance(each, LTCurve) and each.height < THICKEST_STRIKE]
    for line in lines:
        letters = [each for each in line if isinstance(each, LTChar)]
        # A table's rule passes between lines, or runs on beyond their ends.
        for strike in strikes:
            is_through = abs(strike.y0 - (line.y0 + line.y1) / 2) < line.height / 4
            if is_through and line.x0 - line.height < strike.x0 < strike.x1 < line.x1 + line.height:
                for letter in letters:
                    if strike.x0 < (letter.x0 + letter.x1) / 2 < strike.x1:
                        letter._text = " "
        for index in range(2, len(letters) - 1):
            before, first, second = letters[index - 1 : index + 2]
            if max(first.size, second.size) < SMALL * before.size and first.y0 > before.y0:
                written = "".join(each.get_text() for each in letters[:index])
                cents = first.get_text() + second.get_text()
                if with_cents(written, cents) == f"{written}.{cents}":
                    first._text = f".{first.get_text()}"
                    for each in (first, second):
                        each.set_bbox((each.x0, before.y0, each.x1, before.y1))


MAX_PAGES = 2000
MAX_PAGE_MB = 20
# The share of a page's height, at the top and at the bottom, where running heads are looked for.
MARGIN = 0.1
SCANNED = "it is a scan with no text in it; run it through OCR first"

logging.getLogger("pdfminer").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Run:
    """Neighbouring lines that are set in the same type, or a table."""

    text: str
    page: int
    size: int
    is_bold: bool
    in_margin: bool
    table: Grid | None = None


def count_pages(data: bytes, limit: int) -> int:
    """Refuses a file that cannot be read before any page is laid out, which is the slow part."""
    try:
        count = 0
        for count, page in enumerate(PDFPage.get_pages(io.BytesIO(data), maxpages=limit + 1), 1):
            unpacked = sum(len(stream_value(each).get_data()) for each in page.contents)
            if unpacked > MAX_PAGE_MB * 2**20:
                raise Unreadable(f"it is too large: page {count} unpacks to over {MAX_PAGE_MB} MB")
    except PDFEncryptionError as error:
        raise Unreadable("it is encrypted; save a copy without the password") from error
    if count > limit:
        raise Unreadable(f"it is too large: over {limit:,} pages")
    if not count:
        raise Unreadable("it is corrupt: it has no pages")
    return count


def read_pdf(name: str, data: bytes) -> Iterator[Draft]:
    count = count_pages(data, MAX_PAGES)
    runs: list[Run] = []
    with pdfplumber.open(io.BytesIO(data), laparams={"all_texts": True}) as document:
        for page in document.pages:
            runs += _runs(page)
            page.close()
    runs = _without_running_heads(runs)
    if not runs:
        raise Unreadable(SCANNED)

    blocks = _mend_page_breaks(_blocks(runs))
    notes = []
    if not any(isinstance(block, Heading) for block in blocks):
        notes.append("No headings were found, so passages follow its pages.")
    if blank := count - len({run.page for run in runs}):
        notes.append(f"{blank} of its {count} pages are blank or scanned, and were not read.")
    title, blocks = split_title(blocks)
    yield Draft(name, title, blocks, note=" ".join(notes))


def text_boxes(container: Iterable[object]) -> Iterator[LTTextBox]:
    for item in container:
        if isinstance(item, LTTextBox):
            yield item
        elif isinstance(item, LTFigure):
            yield from text_boxes(item)


def type_of(line: LTTextLine) -> tuple[int, bool]:
    letters = [each for each in line if isinstance(each, LTChar) and each.get_text().strip()]
    sizes = Counter(round(letter.size) for letter in letters)
    is_bold = all("bold" in str(letter.fontname).lower() for letter in letters)
    return max(sizes, key=sizes.__getitem__, default=0), is_bold


def spelled_out(text: str) -> str:
    """Ligatures as their letters, and nothing for a glyph that the font does not name."""
    text = re.sub("[ﬀ-ﬆ]", lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return tidy(re.sub(r"\(cid:\d+\)", "", text))


def _runs(page: Page) -> Iterator[Run]:
    number, height = page.page_number, page.layout.height
    boxes = list(text_boxes(page.layout))
    as_seen(page.layout, [line for box in boxes for line in box])
    tables = tables_on(page) if _may_hold_a_table(boxes) else []
    waiting = list(tables)
    # pdfplumber measures from the top of the page, and from the corner of its media box.
    left, top = page.mediabox[0], page.mediabox[1] + height

    def is_in(table: Box, line: LTTextLine) -> bool:
        return table.holds(left + (line.x0 + line.x1) / 2, top - (line.y0 + line.y1) / 2)

    def table_run(place: Box, grid: Grid) -> Run:
        sizes = [type_of(line)[0] for box in boxes for line in box if is_in(place, line)]
        rows = [list(map(spelled_out, row)) for row in grid.rows]
        return Run(
            "", number, mode(sizes or [0]), False, False, replace(grid, rows=rows, page=number)
        )

    # Columns of cells are laid out as columns of text, so a page with a table is read downwards.
    for box in sorted(boxes, key=lambda each: -each.y1) if tables else boxes:
        in_margin = box.y0 > height * (1 - MARGIN) or box.y1 < height * MARGIN
        outside = (line for line in box if not any(is_in(table, line) for table, _ in tables))
        for (size, is_bold), group in groupby(outside, type_of):
            lines = list(group)
            while waiting and waiting[0][0].top < top - lines[0].y1:
                yield table_run(*waiting.pop(0))
            for text in split_at_prices([line.get_text() for line in lines]):
                if text := spelled_out(re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", text)):
                    yield Run(text, number, size, is_bold, in_margin)
    yield from (table_run(*each) for each in waiting)


def _may_hold_a_table(boxes: list[LTTextBox]) -> bool:
    """Looking for one takes longer than reading the page, and a book has few."""
    lines = [line for box in boxes for line in box]
    short = Counter(round(line.y0 / 3) for line in lines if len(line.get_text().split()) <= 6)
    beside = Counter(round(line.y0 / 3) for line in lines)
    figures = sum(bool(re.search(r"\d\s*$", line.get_text())) for line in lines)
    return figures > 1 or sum(beside[level] > 1 for level in short) > 1


def _without_running_heads(runs: list[Run]) -> list[Run]:
    def shape(run: Run) -> str:
        return re.sub(r"\d+", "0", run.text)

    repeats = Counter(shape(run) for run in runs if run.in_margin)
    body = _body_size(runs)
    return [
        run
        for run in runs
        if not run.in_margin
        or run.size > body
        or len(run.text) > 100
        or (repeats[shape(run)] == 1 and shape(run) != "0")
    ]


def _body_size(runs: list[Run]) -> int:
    letters: Counter[int] = Counter()
    for run in runs:
        cells = [cell for row in run.table.rows for cell in row] if run.table else []
        letters[run.size] += len(run.text) + sum(map(len, cells))
    return max(letters, key=letters.__getitem__, default=0)


def _blocks(runs: list[Run]) -> list[Block]:
    body = _body_size(runs)

    def is_heading(run: Run) -> bool:
        stands_out = run.size > body * 1.1 or (run.is_bold and run.size >= body)
        has_words = any(map(str.isalpha, run.text))
        return stands_out and has_words and len(run.text) < 150 and not run.text.endswith(".")

    sizes = sorted({run.size for run in runs if is_heading(run)}, reverse=True)
    blocks: list[Block] = []
    for is_table, group in groupby(runs, lambda run: run.table is not None):
        if is_table:
            for grid in continued([run.table for run in group if run.table]):
                blocks += table_blocks(grid)
            continue
        for run in group:
            if is_heading(run):
                level = 10 * sizes.index(run.size) + section_number(run.text).count(".")
                blocks.append(Heading(level, run.text))
            else:
                blocks.append(Paragraph(run.text, run.page))
    return blocks


def _mend_page_breaks(blocks: list[Block]) -> list[Block]:
    """A sentence that runs over the foot of a page is kept whole, on the page where it began."""
    mended: list[Block] = []
    for block in blocks:
        last = mended[-1] if mended else None
        if (
            isinstance(last, Paragraph)
            and isinstance(block, Paragraph)
            and last.page != block.page
            and not (last.is_fact or block.is_fact)
            and block.text[0].islower()
            and last.text[-1] not in ".?!"
        ):
            ending, *rest = re.split(r"(?<=[.?!]) (?=[A-Z])", block.text, maxsplit=1)
            mended[-1] = replace(last, text=f"{last.text} {ending}")
            mended += [replace(block, text=text) for text in rest]
        else:
            mended.append(block)
    return mended
