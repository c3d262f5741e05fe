import io

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from referee.drafts import UnusableDraft, read_draft

W = nsdecls("w")


def read(document):
    file = io.BytesIO()
    document.save(file)
    return read_draft(file.getvalue(), "paper.docx")


def test_a_word_file_reads_with_changes_accepted_lists_numbered_and_notes_at_the_end():
    document = docx.Document()
    document.add_heading("On Luck", 0)
    document.add_heading("Desert", 1)
    edited = document.add_paragraph("Luck is ")._p
    edited.append(parse_xml(f"<w:del {W}><w:r><w:delText>always</w:delText></w:r></w:del>"))
    edited.append(parse_xml(f"<w:ins {W}><w:r><w:t>never</w:t></w:r></w:ins>"))
    cited = '<w:r><w:t xml:space="preserve"> earned (Nagel 1979).</w:t></w:r>'
    edited.append(parse_xml(f"<w:sdt {W}><w:sdtContent>{cited}</w:sdtContent></w:sdt>"))
    document.add_paragraph("Talent is luck.", "List Number")
    document.add_paragraph("So talent is unearned.", "List Number")
    document.add_paragraph("A loose thought.", "List Bullet")
    note = "<w:footnote><w:p><w:r><w:t>Nozick disagrees.</w:t></w:r></w:p></w:footnote>"
    xml = f"<w:footnotes {W}>{note}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, xml)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)

    draft = read(document)

    assert draft.title == "On Luck"
    assert draft.text.split("\n\n") == [
        "# Desert",
        "Luck is never earned (Nagel 1979).",
        "1. Talent is luck.",
        "2. So talent is unearned.",
        "A loose thought.",
        "# Notes",
        "Nozick disagrees.",
    ]


def test_a_list_whose_numbering_was_lost_is_still_read():
    document = docx.Document()
    document.add_paragraph("Talent is luck.", "List Number")
    [link] = (at for at, to in document.part.rels.items() if to.reltype.endswith("/numbering"))
    del document.part.rels[link]
    assert read(document).text == "Talent is luck."


def test_a_word_file_of_scans_is_refused():
    document = docx.Document()
    document.add_paragraph()._p.append(parse_xml(f"<w:r {W}><w:drawing/></w:r>"))
    with pytest.raises(UnusableDraft, match="OCR"):
        read(document)
