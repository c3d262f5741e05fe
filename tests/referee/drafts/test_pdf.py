import io
import textwrap

import pytest
from reportlab.pdfgen.canvas import Canvas

from referee.drafts import UnusableDraft, read_draft
from referee.drafts.draft import MAX_PAGES
from tests.referee.drafts.test_text import FIRST, SECOND

BODY = [FIRST, SECOND] * 3
NOTE = ["Scanlon grounds the duty in assur-", "ance instead."]


def typeset(*, leading=13, columns=1, numbered_lines=False, **options):
    """A paper as TeX sets one: only an indent shows where a paragraph begins."""
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(612, 792), **options)
    lines = [
        line
        for paragraph in BODY
        for line in textwrap.wrap(paragraph, 76 // columns, initial_indent="   ")
    ]

    def write(x, y, text, size=10, font="Courier"):
        canvas.setFont(font, size)
        canvas.drawString(x + 6 * (len(text) - len(text.lstrip())), y, text.strip())

    write(72, 700, "On Promising", 18, "Times-Bold")
    write(72, 670, "1", 12, "Times-Bold")
    write(100, 670, "Reliance", 12, "Times-Bold")
    for page, start in enumerate(range(0, len(lines), 7 * columns), 1):
        write(72, 750, f"Journal of Examples 12, page {page}", 9)
        write(300, 40, str(page))
        for at, line in enumerate(lines[start : start + 7 * columns]):
            x, y = 72 + 250 * (at // 7), 640 - leading * (at % 7)
            write(x, y, line)
            if line.endswith("so.") and page == 1:
                write(x + 6 * len(line), y + 4, "1", 7)
        for at in range(12 if numbered_lines else 0):
            write(30, 640 - leading * at, str(at + 1), 8)
        if page == 1:
            write(72, 103, "1", 6)
            write(76, 100, NOTE[0], 8)
            write(72, 90, NOTE[1], 8)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


@pytest.mark.parametrize("layout", [{}, {"leading": 26}, {"columns": 2}, {"numbered_lines": True}])
def test_a_typeset_paper_reads_as_it_was_written(layout):
    draft = read_draft(typeset(**layout), "paper.pdf")
    assert draft.title == "On Promising"
    assert draft.text.split("\n\n") == [
        "# 1 Reliance",
        *BODY,
        "# Notes",
        "Scanlon grounds the duty in assurance instead.",
    ]


def pages(*texts):
    file = io.BytesIO()
    canvas = Canvas(file)
    for text in texts:
        canvas.rect(50, 50, 400, 600, fill=not text)
        canvas.drawString(72, 400, text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: pages("", ""), "scan"),
        (lambda: pages("Downloaded from an archive.", "", "", ""), "3 of its 4 pages are scans"),
        (lambda: pages(*[""] * (MAX_PAGES + 1)), "150 pages"),
        (lambda: typeset(encrypt="secret"), "encrypted"),
    ],
)
def test_a_pdf_that_cannot_be_read_is_refused(make, cause):
    with pytest.raises(UnusableDraft, match=cause):
        read_draft(make(), "paper.pdf")


def test_the_author_is_told_of_a_page_that_was_not_read():
    assert "1 of its 3 pages" in read_draft(pages("Luck is real.", "", "It is."), "a.pdf").note
