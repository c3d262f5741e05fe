"""One table, saved in each format and drawn in each way, gives the same facts."""

import csv
import io

import docx
import openpyxl
import pytest
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from knowledge.reading.formats import read
from tests.knowledge.corpus import FROST, HEATERS, chunks_of

# A cell that is merged with the one above it, or with the one to its left.
UP, LEFT = "^", "<"


def merges(rows):
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            if cell not in (UP, LEFT):
                down, across = r, c
                while down + 1 < len(rows) and rows[down + 1][c] == UP:
                    down += 1
                while across + 1 < len(row) and row[across + 1] == LEFT:
                    across += 1
                yield cell, (r, c), (down, across)


def blanked(rows):
    return [["" if cell in (UP, LEFT) else cell for cell in row] for row in rows]


def as_html(rows):
    lines = [""] * len(rows)
    for text, (r, c), (down, across) in merges(rows):
        lines[r] += f'<td rowspan="{down - r + 1}" colspan="{across - c + 1}">{text}</td>'
    return "a.html", "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def as_markdown(rows):
    first, *rest = ("| " + " | ".join(row) + " |" for row in blanked(rows))
    return "a.md", "\n".join([first, "|" + "---|" * len(rows[0]), *rest])


def as_csv(rows):
    csv.writer(file := io.StringIO()).writerows(blanked(rows))
    return "a.csv", file.getvalue()


def as_docx(rows):
    document, file = docx.Document(), io.BytesIO()
    table = document.add_table(len(rows), len(rows[0]))
    for text, first, last in merges(rows):
        table.cell(*first).merge(table.cell(*last)).text = text
    document.save(file)
    return "a.docx", file.getvalue()


def as_xlsx(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for text, (r, c), (down, across) in merges(rows):
        cell = book.active.cell(r + 1, c + 1, text)
        if text.startswith("$"):
            cell.value, cell.number_format = float(text[1:].replace(",", "")), '"$"#,##0.00'
        book.active.merge_cells(None, r + 1, c + 1, down + 1, across + 1)
    book.save(file)
    return "a.xlsx", file.getvalue()


def as_pdf(rows, style=(), widths=130, around=()):
    spans = [("SPAN", a[::-1], b[::-1]) for _, a, b in merges(rows) if a != b]
    table = Table(
        blanked(rows), widths, style=[*style, *spans, ("VALIGN", (0, 0), (-1, -1), "TOP")]
    )
    prose = [Paragraph(text, getSampleStyleSheet()["BodyText"]) for text in around]
    SimpleDocTemplate(file := io.BytesIO()).build([*prose[:1], table, *prose[1:]])
    return "a.pdf", file.getvalue()


def as_ruled_pdf(rows):
    return as_pdf(rows, [("GRID", (0, 0), (-1, -1), 0.5, "black")])


def as_underlined_pdf(rows):
    return as_pdf(rows, [("LINEBELOW", (0, 0), (-1, -1), 0.5, "black")])


FORMATS = [as_html, as_markdown, as_csv, as_docx, as_xlsx, as_pdf, as_ruled_pdf, as_underlined_pdf]


def facts(name, content):
    return [(each.row.item, *each.row.prices) for each in chunks_of(name, content) if each.row]


@pytest.mark.parametrize("saved", FORMATS)
class TestEveryFormat:
    def test_a_header_in_plain_cells_labels_each_price(self, saved):
        rows = [["Job", "Day (8-5)", "Night"], ["Tap", "$95", "$140"], ["Pump", "$1,200", "$1,500"]]
        assert facts(*saved(rows)) == [
            ("Tap", ("Day (8-5)", "$95"), ("Night", "$140")),
            ("Pump", ("Day (8-5)", "$1,200"), ("Night", "$1,500")),
        ]

    def test_with_no_header_the_first_row_is_a_fact(self, saved):
        rows = [["Survey", "Free"], ["Tap", "$95"], ["Pump", "$610"]]
        assert facts(*saved(rows)) == [(item, ("", price)) for item, price in rows]

    def test_a_merged_cell_names_every_row_beside_it(self, saved):
        rows = [["Fuel", "Tank", "Price"], ["Oil", "Small", "$700"], [UP, "Large", "$900"]]
        rows += [["Wood", "Small", "$500"], [UP, "Large", "$650"]]
        assert facts(*saved(rows))[1::2] == [
            ("Oil, Large", ("Price", "$900")),
            ("Wood, Large", ("Price", "$650")),
        ]

    def test_a_title_row_and_a_group_row_head_the_rows_under_them(self, saved):
        rows = [["Grooming", LEFT], ["Job", "Price"], ["Bath", "$40"], ["Cats", LEFT]]
        chunks = chunks_of(*saved([*rows, ["Clip", "$55"]]))
        assert "Cats" in chunks[-1].path
        assert "Grooming" in " ".join([*chunks[0].path, chunks[0].text]) or saved in UNTITLED
        assert [each.text for each in chunks if each.row] == [
            "Job: Bath; Price: $40",
            "Job: Clip; Price: $55",
        ]


# A line above a table that has no rules is the page's text, not the table's.
UNTITLED = (as_pdf, as_underlined_pdf)


@pytest.mark.parametrize("saved", [as_html, as_docx, as_xlsx, as_ruled_pdf])
def test_two_lines_of_labels_are_joined_and_a_merged_price_is_said_once(saved):
    rows = [["Job", "Car", LEFT], [UP, "Small", "Large"], ["Wash", "$20", "$30"]]
    assert facts(*saved([*rows, ["Wax", "$45", LEFT]])) == [
        ("Wash", ("Car, Small", "$20"), ("Car, Large", "$30")),
        ("Wax", ("", "$45")),
    ]


def test_a_pdf_keeps_its_prose_and_wrapped_cells_and_its_header_over_the_page():
    rows = [["Job", "Price"], ["Replace a kitchen\nmixer tap", "$180"]]
    rows += [[f"Job {n}", f"${n}5"] for n in range(1, 60)]
    chunks = chunks_of(*as_pdf(rows, around=[HEATERS, FROST]))
    assert [chunks[0].text, chunks[-1].text] == [HEATERS, FROST]
    assert chunks[1].text == "Job: Replace a kitchen mixer tap; Price: $180"
    assert (chunks[-2].text, chunks[-2].page) == ("Job: Job 59; Price: $595", 2)


def test_plans_side_by_side_become_a_row_each():
    rows = [["", "Basic", "Plus"], ["Visits", "1", "2"], ["Price", "$19", "$29"]]
    assert facts(*as_html(rows)) == [("Basic", ("Price", "$19")), ("Plus", ("Price", "$29"))]


def test_a_stock_code_is_not_the_item_and_a_bare_price_takes_its_labels_sign():
    assert facts("a.csv", "SKU;Job;Price (£)\nT-01;Tap, mixer;95\nT-02;Pump;610\n") == [
        ("Tap, mixer", ("Price", "£95")),
        ("Pump", ("Price", "£610")),
    ]


@pytest.mark.parametrize(
    "saved",
    [
        "Job;Price\nTap;95,50 €\nBoiler;1 450 €\n",
        "Job,Price,Time\n,€,min\nTap,95.50,30\nBoiler,1 450,240\n",
        "Minutes;Price (€);Job\n30;95,50;Tap\n240;1 450;Boiler\n",
    ],
)
def test_a_price_reads_the_same_however_a_spreadsheet_laid_it_out(saved):
    assert facts("a.csv", saved) == [("Tap", ("Price", "€95.50")), ("Boiler", ("Price", "€1,450"))]


def test_an_unquoted_thousand_is_reported_and_not_read_as_one_dollar():
    problem, draft = read("a.csv", b"Job,Price\nTap,$95\nBoiler,$1,450\nPump,$610\n")
    assert "line 3 has more cells" in str(problem)
    assert len(draft.blocks) == 2


def test_a_sheets_hidden_rows_and_columns_are_not_read():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [["Job", "Our cost", "Price"], ["Tap", 40, 95], ["Old tap", 30, 70]]:
        book.active.append(row)
    book.active.column_dimensions["B"].hidden = book.active.row_dimensions[3].hidden = True
    book.save(file)
    assert facts("a.xlsx", file.getvalue()) == [("Tap", ("Price", "95"))]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("a.txt", "Tap repair ........ $95\nNew pump ........ from $610\n"),
        ("a.md", "- **Tap repair**: $95\n- New pump – from $610\n"),
        ("a.html", "<p>Tap repair $95<br>New pump from $610</p>"),
        ("a.html", "<h3>Tap repair</h3><p>$95</p><h3>New pump</h3><p>from $610</p>"),
        ("a.html", "<dl><dt>Tap repair<dd>$95<dt>New pump<dd>from $610</dl>"),
        ("a.html", "<li><span>Tap repair</span><span>$95</span><li>New pump: from $610"),
    ],
)
def test_a_price_list_that_is_no_table_is_read_as_one(name, typed):
    assert facts(name, typed) == [("Tap repair", ("", "$95")), ("New pump", ("", "from $610"))]


def test_a_remark_or_a_condition_beside_a_price_is_not_its_item():
    page = """<h2>Doors</h2><dl><dt>New lock<small>Two keys come with it.</small><dd>$70</dl>
    <h3>Lockout</h3><p>$85</p><p>Sundays: $130</p><h3>Club</h3><p>$9</p><p>per month</p>"""
    assert facts("a.html", page) == [
        ("New lock", ("", "$70")),
        ("Lockout", ("", "$85"), ("Sundays", "$130")),
        ("Club", ("", "$9 per month")),
    ]
