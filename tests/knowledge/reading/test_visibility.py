import io

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from tests.knowledge.corpus import chunks_of

COMPATIBILITY = "http://schemas.openxmlformats.org/markup-compatibility/2006"
ASKED = "What is a visit?"


def seen(body):
    return [(each.path, each.text) for each in chunks_of("a.html", f"<h1>Fees</h1>{body}")]


@pytest.mark.parametrize(
    "written",
    [
        "<p hidden>It is $40.</p><p style='DISPLAY: none'>It is free.</p><p>It is $72.50.</p>",
        "<style>.old, #x {top:0; display:none}</style><p class=old>$40</p><p>It is $72.50.</p>",
        "<p class=d-none>It is $40.</p><p class='hidden md:block'>It is $72.50.</p>",
        "<p>It is <s>$90</s> <span style='text-decoration:line-through'>$80</span>$72.50.</p>",
        "<p>It is <sup>$</sup>72<sup>50</sup>.</p>",
        "<p>It is <span>$72.</span><sup>50</sup><span class=sr-only>72 dollars</span>.</p>",
        "<p>It<br>is $72.50<sup>1</sup>.</p>",
    ],
)
def test_a_price_is_what_a_visitor_sees(written):
    assert seen(f"<h2>{ASKED}</h2>{written}") == [((ASKED,), "It is $72.50.")]


@pytest.mark.parametrize(
    "accordion",
    [
        f"<details><summary>{ASKED} <span>+</span></summary><p>An hour.</p></details>",
        f"<dl><dt>{ASKED}</dt><dd style='display:none'>An hour.</dd></dl>",
        f"<h3><button aria-controls=a>{ASKED}<i>▾</i></button></h3><div id=a hidden>An hour.</div>",
        f"<style>.a{{display:none}}</style><button>{ASKED}</button><b>+</b><div class=a id=a>"
        "An hour.</div><a href=#a></a>",
    ],
)
def test_a_closed_accordion_is_read_without_its_icon(accordion):
    assert seen(accordion) == [((ASKED,), "An hour.")]


def test_questions_that_are_only_paragraphs_head_their_answers():
    body = "".join(f"<p><b>Q: Is {x} extra?</b> A: Not {x}.</p>" for x in ("tax", "fuel", "tea"))
    assert seen(body)[1] == (("Is fuel extra?",), "Not fuel.")


def test_word_and_markdown_lose_struck_text_too():
    document, file = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("A visit is ")
    paragraph.add_run("$90 ").font.strike = True
    paragraph.add_run("$40 ").font.hidden = True
    paragraph.add_run("$72")
    paragraph.add_run("50").font.superscript = True
    document.save(file)
    for name, content in [("a.docx", file.getvalue()), ("a.md", "A visit is ~~$90~~ $72.50")]:
        assert [each.text for each in chunks_of(name, content)] == ["A visit is $72.50"]


def test_a_word_files_text_boxes_and_notes_are_read_once_and_in_place():
    document, file = docx.Document(), io.BytesIO()
    box = "<w:txbxContent><w:p><w:r><w:t>A camera survey is $210.</w:t></w:r></w:p></w:txbxContent>"
    paragraph = document.add_paragraph("A visit is $90.")._p
    # Word writes each box twice, the second time for older readers.
    for run in (
        '<w:footnoteReference w:id="2"/>',
        f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice>"
        f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>",
    ):
        paragraph.append(parse_xml(f'<w:r {nsdecls("w")} xmlns:mc="{COMPATIBILITY}">{run}</w:r>'))
    note = '<w:footnote w:id="2"><w:p><w:r><w:t> Weekdays only.</w:t></w:r></w:p></w:footnote>'
    notes = f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(file)

    read = " ".join(" ".join(each.text.split()) for each in chunks_of("a.docx", file.getvalue()))
    assert read == "A visit is $90. (Weekdays only.) A camera survey is $210."


@pytest.mark.parametrize("line", ["Our office is at 12 King Street #4 by the lift.", "We rank #1."])
def test_a_number_sign_in_yaml_starts_no_comment(line):
    facts = f"facts:\n  - {line}  # checked in May\n  #2 is to come\n"
    assert [each.text for each in chunks_of("a.yaml", facts)] == [line]
