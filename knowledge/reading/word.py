import io
import re
import zipfile
from collections.abc import Iterator

import docx
from docx.document import Document
from docx.oxml.ns import qn
from docx.table import Table, _Cell
from docx.text.paragraph import Paragraph as WordParagraph
from lxml import etree

from knowledge.reading.draft import Block, Draft, Heading, Paragraph, split_title
from knowledge.reading.markup import table_rows
from ori.plaintext import Unreadable, tidy

MAX_UNPACKED_MB = 200
# Word keeps both encrypted documents and the old .doc format in an OLE container.
OLE = bytes.fromhex("d0cf11e0")
# Insertions, and the containers of form fields and citations. python-docx skips what they hold.
WRAPPERS = ("ins", "moveTo", "sdt", "sdtContent", "smartTag", "fldSimple", "customXml")
# A form field that nobody filled in, and a table of contents.
NOT_WRITTEN = (
    ".//w:sdt[w:sdtPr/w:showingPlcHdr or w:sdtPr//w:docPartGallery/@w:val = 'Table of Contents']"
)


def read_docx(name: str, data: bytes) -> Iterator[Draft]:
    yield read_document(name, open_docx(data))


def open_docx(data: bytes) -> Document:
    """As it reads with its changes accepted."""
    if data.startswith(OLE):
        raise Unreadable("it is encrypted or in Word's old format; save an unprotected .docx")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_MB * 2**20:
            raise Unreadable(f"it is too large: it unpacks to over {MAX_UNPACKED_MB} MB")
    try:
        document = docx.Document(io.BytesIO(data))
    except etree.XMLSyntaxError as error:
        # Confinement words these two, which would otherwise pass for a corrupt file.
        if error.code == etree.ErrorTypes.ERR_NO_MEMORY:
            raise MemoryError from error
        if "Excessive depth" in error.msg:
            raise RecursionError from error
        raise
    body = document.element.body
    for field in body.xpath(NOT_WRITTEN):
        etree.strip_elements(field, qn("w:r"))
    for wrapper in list(body.iter(*(qn(f"w:{name}") for name in WRAPPERS))):
        for child in list(wrapper):
            wrapper.addprevious(child)
    return document


def read_document(name: str, document: Document) -> Draft:
    blocks: list[Block] = []
    for item in document.iter_inner_content():
        if isinstance(item, Table):
            rows = [[_text_of(cell) for cell in row.cells] for row in item.rows]
            # Word rarely marks a header row. One with no figures in it is taken for one.
            has_header = bool(rows) and not any(map(str.isdigit, "".join(rows[0])))
            blocks += table_rows(rows, has_header=has_header)
        elif text := tidy(item.text):
            level = _heading_level(item, text)
            blocks.append(Paragraph(text) if level is None else Heading(level, text))
    note = ""
    if not any(isinstance(block, Heading) for block in blocks):
        note = "No headings were found, so passages follow its paragraphs."
    title, blocks = split_title(blocks)
    return Draft(name, title or tidy(document.core_properties.title), blocks, note=note)


def _text_of(cell: _Cell) -> str:
    """With that of any table inside it."""
    return tidy(" ".join(each.text for each in cell._tc.xpath("w:p | w:tbl//w:tc/w:p")))


def _heading_level(paragraph: WordParagraph, text: str) -> int | None:
    style = (paragraph.style.name if paragraph.style else "") or ""
    if style == "Title":
        return 0
    if numbered := re.fullmatch(r"Heading (\d)", style):
        return int(numbered[1])
    runs = [run for run in paragraph.runs if run.text.strip()]
    is_bold = bool(runs) and all(run.bold for run in runs)
    return 9 if is_bold and len(text) < 100 and not re.search(r"[.!]$|\d{2}", text) else None
