import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st
from reportlab.pdfgen.canvas import Canvas

from knowledge.reading import formats
from knowledge.reading.chunking import chunk
from knowledge.reading.draft import Draft
from knowledge.reading.formats import READERS, read
from ori.files.plaintext import Unreadable
from tests.knowledge.corpus import DRAINS, ENTRY, FROST, HEATERS, chunks_of, pdf


def test_an_encyclopedia_entry_keeps_its_sections_and_loses_the_rest():
    [draft] = read("tides/index.html", ENTRY.encode())
    chunks = chunk(draft)

    assert (draft.title, draft.note) == ("Tides", "")
    assert [(each.path, each.anchor, each.is_evidence) for each in chunks] == [
        ((), "", True),
        (("1. The Moon", "1.1 Its pull"), "Pull", True),
        (("1. The Moon", "1.2. The lag"), "Lag", True),
        (("1. The Moon", "1.2. The lag", "1.2.1 Friction"), "Lag", True),
        (("Afterword",), "", False),
    ]
    assert chunks[0].text == HEATERS
    assert chunks[2].text.endswith(r"It is restated as \(x^2\).")


def test_an_entry_in_another_layout_says_that_it_fell_back():
    [draft] = read("tides.html", ENTRY.replace("main-text", "body").encode())
    assert "read as a plain page" in draft.note


def test_a_web_page_loses_its_chrome_and_keeps_its_tables_and_questions():
    chunks = chunks_of(
        "prices.html",
        f"""<header>Call us now</header><nav>Home</nav><script>track()</script><h1>Prices</h1>
        <!-- draft --><p>{HEATERS}</p><h2 id="fees">Fees</h2>
        <table><tr><th>Job<th>Price<tr><td>Café tap<td>$120</table>
        <details><summary>Is parking extra?</summary>No.</details><footer>Legal</footer>""",
    )
    assert [(each.path, each.text) for each in chunks] == [
        ((), HEATERS),
        (("Fees",), "Job: Café tap; Price: $120"),
        (("Fees", "Is parking extra?"), "No."),
    ]


def test_markdown_takes_its_title_from_front_matter_and_ignores_headings_in_code():
    text = f"---\ntitle: Care\n---\n## Hot *water*\n{HEATERS}\n```\n# not a heading\n```\n"
    [draft] = read("care.md", text.encode())
    [only] = chunk(draft)
    assert (draft.title, only.path, only.anchor) == ("Care", ("Hot water",), "hot-water")


def test_text_finds_headings_and_questions_and_rejoins_wrapped_lines():
    wrapped = HEATERS.replace(". ", ".\n")
    chunks = chunks_of(
        "notes.txt",
        f"Home care\n\nHeaters\n\n{wrapped}\n\nPhone: 416 555 0100\n\n"
        "Q: Do you take cards?\nA: Yes.\nQ: Cheques?\nA: No.",
    )
    assert [(each.path, each.text) for each in chunks] == [
        (("Heaters",), f"{HEATERS}\n\nPhone: 416 555 0100"),
        (("Heaters", "Do you take cards?"), "Yes."),
        (("Heaters", "Cheques?"), "No."),
    ]


def test_a_pdf_keeps_headings_and_pages_and_drops_running_heads():
    [draft] = read(
        "handbook.pdf",
        pdf(
            *[("Title", "Handbook"), ("Heading2", "Heaters"), ("BodyText", HEATERS), None],
            *[("Heading2", "Drains"), ("BodyText", f"{DRAINS} The jet is"), None],
            ("BodyText", f"very loud. {FROST}"),
        ),
    )
    assert (draft.title, draft.note) == ("Handbook", "")
    assert [(each.path, each.page, each.text) for each in chunk(draft)] == [
        (("Heaters",), 1, HEATERS),
        (("Drains",), 2, f"{DRAINS} The jet is very loud."),
        (("Drains",), 3, FROST),
    ]


def test_a_pdf_with_no_headings_or_with_unread_pages_says_so():
    [draft] = read("flat.pdf", pdf(("BodyText", HEATERS), None, None, ("BodyText", FROST)))
    assert "No headings" in draft.note
    assert "1 of its 3 pages" in draft.note


def test_a_word_document_keeps_headings_and_tables():
    document, file = docx.Document(), io.BytesIO()
    document.add_heading("Handbook", 0)
    document.add_heading("Heaters", 1)
    document.add_heading("Life", 2)
    document.add_paragraph(HEATERS)
    cells = [cell for row in document.add_table(2, 2).rows for cell in row.cells]
    for cell, text in zip(cells, ["Part", "Price", "Anode", "$60"], strict=True):
        cell.text = text
    document.save(file)

    assert [(each.path, each.text) for each in chunks_of("handbook.docx", file.getvalue())] == [
        (("Heaters", "Life"), HEATERS),
        (("Heaters", "Life"), "Part: Anode; Price: $60"),
    ]


def test_a_word_document_reads_as_its_author_left_it():
    def run(text):
        return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'

    def field(kind, content):
        return f"<w:sdt><w:sdtPr>{kind}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"

    contents = '<w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj>'
    written = f"""<w:body {nsdecls("w")}>
        {field(contents, f"<w:p>{run('Prices 1')}</w:p>")}
        <w:p>{run("A visit is ")}<w:del>{run("$70")}</w:del><w:ins>{run("$89")}</w:ins></w:p>
        <w:p>{field("", run("Ask for Sam."))}{field("<w:showingPlcHdr/>", run("Click here"))}</w:p>
    </w:body>"""
    document, file = docx.Document(), io.BytesIO()
    document.element.body[:0] = parse_xml(written)
    part, price = document.add_table(1, 2).rows[0].cells
    part.text = "Anode"
    price.add_table(1, 1).cell(0, 0).text = "$60"
    document.save(file)

    [draft] = read("prices.docx", file.getvalue())
    assert [each.text for each in draft.blocks] == ["A visit is $89", "Ask for Sam.", "Anode; $60"]


def test_yaml_facts_are_kept_as_typed_one_to_a_passage():
    chunks = chunks_of(
        "facts.yaml",
        """
        hours: {opens: 08:00, sundays: no}
        areas: [Toronto, York]
        facts:
          - {question: Is there a contract, answer: No}
          - {name: Starter, monthly_price: 99.50}
          - Every job has a one-year warranty.
        """.replace("\n        ", "\n"),
    )
    assert [(each.path, each.text) for each in chunks] == [
        (("Hours", "Opens"), "Opens: 08:00"),
        (("Hours", "Sundays"), "Sundays: no"),
        (("Areas",), "Areas: Toronto, York"),
        (("Is there a contract",), "No"),
        (("Starter",), "Name: Starter; Monthly price: 99.50"),
        ((), "Every job has a one-year warranty."),
    ]
    assert all(each.is_evidence for each in chunks)


def blank_pdf():
    file = io.BytesIO()
    canvas = Canvas(file)
    canvas.rect(10, 10, 200, 200, fill=1)
    canvas.save()
    return file.getvalue()


ALIASES = "a0: &a0 [[], []]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(30)
)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("scan.pdf", blank_pdf(), "scan"),
        ("locked.pdf", pdf(("BodyText", FROST), encrypt="secret"), "encrypted"),
        ("cut.pdf", pdf(("BodyText", FROST))[:300], "corrupt"),
        ("locked.docx", bytes.fromhex("d0cf11e0a1b11ae1"), "encrypted"),
        ("cut.docx", b"PK\x03\x04", "corrupt"),
        ("photo.txt", b"\x89PNG\0\0\0\rIHDR", "binary"),
        ("photo.png", b"\x89PNG", "not supported"),
        ("empty.md", b"", "empty"),
        ("heading.md", b"# Only a heading", "no text"),
        ("bad.yaml", b"a: 1\nb: [2\n", "line 3"),
        ("aliases.yaml", ALIASES.encode(), "too many"),
        ("prices.csv", b"job\ntap\n", 'calls it "text"'),
        ("locked.xlsx", bytes.fromhex("d0cf11e0a1b11ae1"), "encrypted"),
        ("cut.xlsx", b"PK\x03\x04", "corrupt"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_names_the_cause(name, content, cause):
    [problem] = read(name, content)
    assert isinstance(problem, Unreadable)
    assert cause in str(problem)


def test_an_oversized_file_is_refused_unread(monkeypatch):
    monkeypatch.setattr(formats, "MAX_FILE_BYTES", 10)
    assert "too large" in str(read("big.md", HEATERS.encode())[0])


@given(st.sampled_from(sorted(READERS)), st.binary() | st.text().map(str.encode))
def test_any_bytes_give_storable_text_or_a_reason(suffix, data):
    results = read(f"file{suffix}", data)
    assert results
    for draft in results:
        if isinstance(draft, Draft):
            assert b"\0" not in "".join(each.text for each in chunk(draft)).encode()


@pytest.mark.parametrize(
    "typed",
    ["fees:\n\tvisit: $89\n", "fees:\r\n  visit:\xa0$89", "```yaml\nfees: {visit: $89}\n```"],
)
def test_yaml_reads_the_same_however_it_was_typed(typed):
    [only] = chunks_of("facts.yml", typed)
    assert (only.path, only.text) == (("Fees", "Visit"), "Visit: $89")
