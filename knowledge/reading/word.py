import io
import re
import zipfile
from collections.abc import Iterator

import docx
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.document import CT_Body
from docx.oxml.ns import qn
from docx.table import Table, _Cell
from docx.text.paragraph import Paragraph as WordParagraph
from docx.text.run import Run
from lxml import etree

from knowledge.reading.draft import Block, Draft, Heading, Paragraph, split_title
from knowledge.reading.lists import split_at_prices
from knowledge.reading.money import with_cents
from knowledge.reading.tables import Grid, table_blocks
from ori.files.plaintext import Unreadable, tidy

MAX_UNPACKED_MB = 200
# Word keeps both encrypted documents and the old .doc format in an OLE container.
OLE = bytes.fromhex("d0cf11e0")
# Insertions, and the containers of form fields and citations. python-docx skips what they hold.
WRAPPERS = ("ins", "moveTo", "sdt", "sdtContent", "smartTag", "fldSimple", "customXml")
# A form field that nobody filled in, and a table of contents.
NOT_WRITTEN = (
    ".//w:sdt[w:sdtPr/w:showingPlcHdr or w:sdtPr//w:docPartGallery/@w:val = 'Table of Contents']"
)
NOTES = {RELATIONSHIP_TYPE.FOOTNOTES: "footnote", RELATIONSHIP_TYPE.ENDNOTES: "endnote"}
# Word writes each shape a second time, for older programs.
OLDER_COPY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
SET_APART = "w:rPr[w:vanish or w:strike or w:dstrike or w:vertAlign]"


def read_docx(name: str, data: bytes) -> Iterator[Draft]:
    document = open_docx(data)
    _inline_notes(document)
    yield read_document(name, document)


def _inline_notes(document: Document) -> None:
    """A note may hold a price's conditions, so it ends the paragraph or cell that refers to it."""
    for link in document.part.rels.values():
        if kind := NOTES.get(link.reltype):
            notes = {
                note.get(qn("w:id")): tidy(
                    " ".join(each.text or "" for each in note.iter(qn("w:p")))
                )
                for note in parse_xml(link.target_part.blob)
            }
            for mark in document.element.body.xpath(f".//w:p/w:r/w:{kind}Reference"):
                # Taken out, so that one long note cannot be repeated without end.
                if text := notes.pop(mark.get(qn("w:id")), ""):
                    WordParagraph(mark.getparent().getparent(), document).add_run(f" ({text})")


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
    _unbox(body)
    return document


def _unbox(body: CT_Body) -> None:
    """Put what each text box holds after the paragraph that it is anchored to."""
    etree.strip_elements(body, OLDER_COPY)
    for box in reversed(body.xpath(".//w:p//w:txbxContent")):
        anchor = next(box.iterancestors(qn("w:p")))
        for block in reversed(list(box)):
            anchor.addnext(block)


def read_document(name: str, document: Document) -> Draft:
    blocks: list[Block] = []
    _as_seen(document)
    for item in document.iter_inner_content():
        if isinstance(item, Table):
            blocks += table_blocks(_grid(item))
        elif not (text := tidy(item.text)):
            continue
        elif (level := _heading_level(item, text)) is not None:
            blocks.append(Heading(level, text))
        else:
            parts = map(tidy, split_at_prices(item.text.splitlines(keepends=True)))
            blocks += [Paragraph(part) for part in parts if part]
    note = ""
    if not any(isinstance(block, Heading) for block in blocks):
        note = "No headings were found, so passages follow its paragraphs."
    title, blocks = split_title(blocks)
    return Draft(name, title or tidy(document.core_properties.title), blocks, note=note)


def _as_seen(document: Document) -> None:
    """Without hidden or struck-out text, and with raised cents as cents."""
    for element in document.element.body.xpath(f".//w:r[{SET_APART}]"):
        run = Run(element, document)
        if run.font.hidden or run.font.strike or run.font.double_strike:
            run.text = ""
        elif run.font.superscript:
            before = "".join(each.text for each in element.xpath("preceding-sibling::w:r")[-4:])
            run.text = with_cents(before, run.text).removeprefix(before.rstrip())


def _grid(table: Table) -> Grid:
    rows, marked = [], set()
    for index, row in enumerate(table.rows):
        cells = row.cells
        rows.append([""] * row.grid_cols_before + [_text_of(cell) for cell in cells])
        written = [each for cell in cells for each in cell.paragraphs if each.text.strip()]
        if row._tr.xpath("w:trPr/w:tblHeader") or all(map(_is_bold, written)):
            marked.add(index)
    return Grid(rows, marked=marked)


def _is_bold(paragraph: WordParagraph) -> bool:
    runs = [run for run in paragraph.runs if run.text.strip()]
    return bool(runs) and all(run.bold for run in runs)


def _text_of(cell: _Cell) -> str:
    """With that of any table inside it."""
    return tidy(" ".join(each.text for each in cell._tc.xpath("w:p | w:tbl//w:tc/w:p")))


def _heading_level(paragraph: WordParagraph, text: str) -> int | None:
    style = (paragraph.style.name if paragraph.style else "") or ""
    if style == "Title":
        return 0
    if numbered := re.fullmatch(r"Heading (\d)", style):
        return int(numbered[1])
    is_label = len(text) < 100 and not re.search(r"[.!]$|\d{2}.*(?<!\?)$", text)
    return 9 if is_label and _is_bold(paragraph) else None
