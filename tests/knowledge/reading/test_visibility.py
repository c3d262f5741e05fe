import io

import docx
import pytest

from tests.knowledge.corpus import chunks_of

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
