"""Files that are not text, made around a text, so that fuzzing reaches what is inside them."""

import io
import traceback
import zipfile
from functools import cache, partial

from docx.oxml.ns import nsdecls
from lxml import etree

from ori.benchmarks._documents import DOCUMENTS, pdf, word, workbook
from ori.benchmarks._parsers import Parser
from ori.files.plaintext import Unreadable
from tests.fuzz import OURS

# The styles that a new Word file comes with take far longer to parse than the text.
STYLES = f"""<w:styles {nsdecls("w")}><w:style w:type="paragraph" w:styleId="H">
    <w:name w:val="heading 1"/></w:style></w:styles>"""
SHEET = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'

USUAL = {
    "docx": '<w:p> <w:pPr> <w:numPr> <w:numId w:val="5"/> </w:numPr> </w:pPr> <w:r> <w:t> Luck '
    "</w:t> </w:r> </w:p> <w:tbl> <w:tr> <w:tc> <w:p> <w:ins> <w:r> <w:t> is </w:t> </w:r> "
    "</w:ins> </w:p> </w:tc> </w:tr> </w:tbl>",
    "xlsx": '<row> <c t="str"> <v> name </v> </c> </row> <row> <c> <v> 46106.5 </v> </c> </row>',
    "pdf": "BT /F 18 Tf 30 TL 72 720 Td (On Luck) ' /F 11 Tf 14 TL (Luck is never de-) ' "
    "(served, says Nagel.) ' 0 -600 Td /F 8 Tf (1 He may be right.) ' ET",
    "ics": "BEGIN:VCALENDAR BEGIN:VEVENT UID:a DTSTART:20270104T090000Z DURATION:PT1H "
    "RRULE:FREQ=WEEKLY END:VEVENT END:VCALENDAR",
}
# A ~ stands for a space.
RARER = {
    "docx": """<w:del> <w:sdt> <w:sdtPr> <w:sdtContent> <w:showingPlcHdr/> <w:hyperlink> <w:tab/>
        <w:rPr><w:b/></w:rPr> <w:drawing/> <w:br/> <w:p/> <w:tr/> <w:tc/> <w:numId/>
        <w:tcPr><w:vMerge/></w:tcPr> <w:tcPr><w:gridSpan~w:val="2"/></w:tcPr>
        <w:pPr><w:pStyle~w:val="H"/></w:pPr> <w:pPr><w:numPr><w:numId~w:val="99"/>""",
    "xlsx": """<c~t="b"> <c~t="e"> <c~t="d"> <c~t="s"> <c~r="ZZ9"> <row~r="9"> <f>A1</f> <c/> #N/A
        <c~t="inlineStr"><is><t>a</t></is></c> 2027-03-01T00:00:00 1e308 -1 inf nan""",
    "pdf": """Tj TJ Tm Tz Ts Tc T* cm q Q [ ] ( ) (1) (2.) (-) (•) (a) (Notes) (References) () (~)
        (P1:~So) -1 0.01 300 792 0~0~0~0~0~0~Tm 0~1~-1~0~300~300~Tm /F~0~Tf 250~0~Td 0~40~Td""",
    "ics": """DTSTART;VALUE=DATE:20270302 DTSTART;TZID=America/Toronto:20270302T023000
        DTSTART:20270302T090000 DTEND:20270101T000000Z DTEND:99991231T235959Z DURATION:-P1D
        DTEND;VALUE=DATE:20270303 DTSTART;TZID=Nowhere:20270302T090000 EXDATE:20270308T090000Z
        RECURRENCE-ID:20270301T090000Z RDATE;VALUE=PERIOD:20270302T090000Z/PT1H STATUS:CANCELLED
        RRULE:FREQ=DAILY;UNTIL=20270305 RRULE:FREQ=MONTHLY;BYDAY=1MO;COUNT=9 BEGIN:VTODO""",
}


def vocabulary(kind):
    return USUAL[kind].split() + [each.replace("~", " ") for each in RARER[kind].split()]


@cache
def _parts(write):
    with zipfile.ZipFile(io.BytesIO(write(0))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _packed(write, changed):
    """The changed parts are mended into XML, or the search would rarely get past its parser."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in _parts(write).items():
            if name in changed:
                mended = etree.fromstring(changed[name], etree.XMLParser(recover=True))
                content = etree.tostring(mended)
            archive.writestr(name, content)
    return file.getvalue()


def _docx(text):
    document = f"<w:document {nsdecls('w')}><w:body>{text}"
    return _packed(word, {"word/document.xml": document, "word/styles.xml": STYLES})


def _xlsx(text):
    return _packed(workbook, {"xl/worksheets/sheet1.xml": f"<worksheet {SHEET}><sheetData>{text}"})


AROUND = {
    "docx": _docx,
    "xlsx": _xlsx,
    "pdf": lambda text: pdf(2, text.encode()),
    "ics": lambda text: text.replace(" ", "\n").encode(),
}


def _read(name, kind, text):
    """What a library raises, confinement turns into a refusal. Ori's own code may raise nothing."""
    data = AROUND[kind](text)
    try:
        return DOCUMENTS[name].read(data)
    except Unreadable:
        return None
    except Exception as error:
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        if frame.f_globals["__name__"].partition(".")[0] in OURS:
            raise
        return None


KINDS = {name: name.rpartition(".")[2] for name in DOCUMENTS}
FILES = {name: Parser(partial(_read, name, kind), USUAL[kind]) for name, kind in KINDS.items()}
