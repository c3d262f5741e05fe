"""A Word file with its lists numbered and its notes at hand."""

from collections import Counter

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph

from knowledge.reading.word import open_docx, read_document
from ori.files.plaintext import Unreadable
from referee.drafts.draft import Manuscript, check_length

NOTE_PARTS = (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)


def read_word(data: bytes) -> Manuscript:
    document = open_docx(data)
    body = document.element.body
    characters = sum(len(each.text or "") for each in body.iter(qn("w:t")))
    check_length(characters=characters)
    if not characters and body.xpath(".//w:drawing | .//w:pict"):
        raise Unreadable("it holds only pictures; if they are scans, run them through OCR first")
    _number_lists(document)
    read = read_document("", document)
    return Manuscript(read.title, read.blocks, _notes(document))


def _number_lists(document: Document) -> None:
    """Word draws a list's numbers without storing them, and arguments refer to them."""
    if all(link.reltype != RELATIONSHIP_TYPE.NUMBERING for link in document.part.rels.values()):
        return
    counts: Counter[int] = Counter()
    for paragraph in document.paragraphs:
        if (number := _list_of(paragraph)) and _is_numbered(document, number) and paragraph.runs:
            counts[number] += 1
            paragraph.runs[0].text = f"{counts[number]}. {paragraph.runs[0].text}"


def _list_of(paragraph: Paragraph) -> int:
    numbers = paragraph._p.xpath("w:pPr/w:numPr/w:numId/@w:val")
    if not numbers and paragraph._p.style and paragraph.style:
        numbers = paragraph.style.element.xpath("w:pPr/w:numPr/w:numId/@w:val")
    return int(numbers[0]) if numbers and numbers[0].isdecimal() else 0


def _is_numbered(document: Document, number: int) -> bool:
    formats = document.part.numbering_part.element.xpath(
        f"w:abstractNum[@w:abstractNumId = ../w:num[@w:numId = {number}]/w:abstractNumId/@w:val]"
        "/w:lvl[1]/w:numFmt/@w:val"
    )
    return bool(formats) and formats[0] not in {"bullet", "none"}


def _notes(document: Document) -> list[str]:
    return [
        text
        for link in document.part.rels.values()
        if link.reltype in NOTE_PARTS
        for paragraph in parse_xml(link.target_part.blob).iter(qn("w:p"))
        if (text := "".join(each.text or "" for each in paragraph.iter(qn("w:t"))).strip())
    ]
