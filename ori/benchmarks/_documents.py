"""Files that are not text, written to a size, with what reads each."""

import io
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import NamedTuple

import docx
import openpyxl
from django.utils.module_loading import import_string

from ori.benchmarks._parsers import NOW, PROSE
from ori.files import spreadsheets

PAGE = b"BT /F 11 Tf 14 TL 72 720 Td %s ET" % (
    b"(Promises bind us, since they raise hopes.) ' " * 30
)


class Document(NamedTuple):
    write: Callable[[int], bytes]
    read: Callable[[bytes], object]
    size: int
    unit: str


def pdf(pages: int, content: bytes = PAGE, filters: bytes = b"") -> bytes:
    font = b"<</Font<</F<</Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%s]>>" % b" ".join(b"%d 0 R" % (4 + n) for n in range(pages)),
        b"<</Length %d/Filter[%s]>>stream\n%s\nendstream" % (len(content), filters, content),
        *[b"<</Type/Page/MediaBox[0 0 612 792]/Contents 3 0 R/Resources%s>>" % font] * pages,
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%%PDF-1.4\n%strailer\n<</Root 1 0 R>>\n%%%%EOF\n" % body


def word(paragraphs: int) -> bytes:
    document, file = docx.Document(), io.BytesIO()
    for number in range(paragraphs):
        document.add_paragraph(PROSE.strip(), "List Number" if number % 5 else None)
    document.save(file)
    return file.getvalue()


def workbook(rows: int) -> bytes:
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in [["name", "rate"], *([f"Dana {number}", number] for number in range(rows))]:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


def calendar(events: int, rule: str = "FREQ=WEEKLY") -> bytes:
    times = "DTSTART:20270104T090000Z\nDTEND:20270104T100000Z"
    each = (f"BEGIN:VEVENT\nUID:{n}\n{times}\nRRULE:{rule}\nEND:VEVENT\n" for n in range(events))
    return f"BEGIN:VCALENDAR\n{''.join(each)}END:VCALENDAR\n".encode()


def _source(suffix: str, data: bytes) -> object:
    return import_string("knowledge.reading.formats.parse")("a", data, suffix)


def _paper(suffix: str, data: bytes) -> object:
    return import_string("referee.drafts.reading.parse")(data, f"a{suffix}")


def _rows(data: bytes) -> object:
    return spreadsheets.parse(data, {"name": ["name"]}, ["name"])


def _busy(data: bytes) -> object:
    read = import_string("tenants.scheduling.calendars.occurrences.busy_occurrences")
    return read([data], (NOW, NOW + timedelta(days=14)), NOW.tzinfo)


DOCUMENTS = {
    "source.pdf": Document(pdf, partial(_source, ".pdf"), 2, "pages"),
    "paper.pdf": Document(pdf, partial(_paper, ".pdf"), 2, "pages"),
    "source.docx": Document(word, partial(_source, ".docx"), 50, "paragraphs"),
    "paper.docx": Document(word, partial(_paper, ".docx"), 50, "paragraphs"),
    "xlsx": Document(workbook, _rows, 500, "rows"),
    "ics": Document(calendar, _busy, 50, "events"),
}
