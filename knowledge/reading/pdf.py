"""PDFs. Headings are told by their type: larger than the body, or bold and on their own."""

import io
import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from pdfminer.high_level import extract_pages
from pdfminer.layout import LAParams, LTChar, LTFigure, LTPage, LTTextBox, LTTextLine
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import stream_value

from knowledge.reading.draft import Block, Draft, Heading, Paragraph, section_number, split_title
from ori.plaintext import Unreadable, tidy

MAX_PAGES = 2000
MAX_PAGE_MB = 20
# The share of a page's height, at the top and at the bottom, where running heads are looked for.
MARGIN = 0.1
SCANNED = "it is a scan with no text in it; run it through OCR first"

logging.getLogger("pdfminer").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Run:
    """Neighbouring lines that are set in the same type."""

    text: str
    page: int
    size: int
    is_bold: bool
    in_margin: bool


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
    pages = extract_pages(io.BytesIO(data), laparams=LAParams(all_texts=True))
    runs = [run for number, page in enumerate(pages, 1) for run in _runs(page, number)]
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


def _runs(page: LTPage, number: int) -> Iterator[Run]:
    for box in text_boxes(page):
        in_margin = box.y0 > page.height * (1 - MARGIN) or box.y1 < page.height * MARGIN
        for (size, is_bold), lines in groupby(box, type_of):
            text = "".join(line.get_text() for line in lines)
            if text := spelled_out(re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", text)):
                yield Run(text, number, size, is_bold, in_margin)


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
        letters[run.size] += len(run.text)
    return max(letters, key=letters.__getitem__, default=0)


def _blocks(runs: list[Run]) -> list[Block]:
    body = _body_size(runs)

    def is_heading(run: Run) -> bool:
        stands_out = run.size > body * 1.1 or (run.is_bold and run.size >= body)
        has_words = any(map(str.isalpha, run.text))
        return stands_out and has_words and len(run.text) < 150 and not run.text.endswith(".")

    sizes = sorted({run.size for run in runs if is_heading(run)}, reverse=True)
    return [
        Heading(10 * sizes.index(run.size) + section_number(run.text).count("."), run.text)
        if is_heading(run)
        else Paragraph(run.text, run.page)
        for run in runs
    ]


def _mend_page_breaks(blocks: list[Block]) -> list[Block]:
    """A sentence that runs over the foot of a page is kept whole, on the page where it began."""
    mended: list[Block] = []
    for block in blocks:
        last = mended[-1] if mended else None
        if (
            isinstance(last, Paragraph)
            and isinstance(block, Paragraph)
            and last.page != block.page
            and block.text[0].islower()
            and last.text[-1] not in ".?!"
        ):
            ending, *rest = re.split(r"(?<=[.?!]) (?=[A-Z])", block.text, maxsplit=1)
            mended[-1] = replace(last, text=f"{last.text} {ending}")
            mended += [replace(block, text=text) for text in rest]
        else:
            mended.append(block)
    return mended
