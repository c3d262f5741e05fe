import csv
import io
import zipfile
from datetime import date, datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ori.files.spreadsheets import Unreadable, days_come_first, read_date, read_table

COLUMNS = {"name": ["name"], "phone": ["mobile", "phone"], "day": ["day"]}


def cells(data):
    return [row.cells for row in read_table(data, COLUMNS, required=["phone"]).rows]


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@given(
    names=st.lists(st.from_regex(r"[A-Z][a-zé]{1,5}[,;|\"]? [A-Z]", fullmatch=True), max_size=4),
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "windows-1252"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
    top=st.sampled_from([[], [["Phone list, March"], []], [["Phone"], ["", ""]]]),
    header=st.sampled_from([["Name", "Phone"], [" NAME ", "Phone # (cell)"]]),
)
def test_a_list_reads_the_same_however_it_was_saved(
    names, separator, encoding, ending, quoting, top, header
):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=ending, quoting=quoting)
    writer.writerows([*top, header, *([name, "416"] for name in names), ["", ""]])

    expected = [{"name": name, "phone": "416", "day": ""} for name in names]
    assert cells(text.getvalue().encode(encoding)) == expected


def test_a_workbook_reads_like_its_csv():
    rows = [["My list"], [], [None, "Name", "Phone", "Day"]]
    rows.append([None, "Zoë", 4165550142.0, datetime(2026, 3, 4)])  # noqa: DTZ001

    assert cells(workbook(Notes=[["Nothing"]], List=rows)) == cells(
        'name,phone,day\nZoë,"=""4165550142""",2026-03-04'.encode()
    )
    assert cells(workbook(List=rows))[0]["phone"] == "4165550142"


def test_the_best_column_that_has_a_value_is_used():
    assert [row["phone"] for row in cells(b"Phone,Mobile\n1,2\n3,N/A\n")] == ["2", "3"]


def test_bad_lines_are_reported_and_the_rest_are_read():
    data = b'name,phone,notes\nA, B,1,x\nC,2\n"D,3\nE,4\n'
    table = read_table(data, COLUMNS, required=["phone"])

    assert [(row.line, row.cells["name"]) for row in table.rows] == [(3, "C")]
    assert table.problems[0].startswith("line 2 has more cells")
    assert table.problems[1].startswith("line 4 has a quotation mark")
    assert table.problems[1].endswith("up to 5")
    assert table.unused_columns == ["notes"]


def other_zip():
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", "<a/>")
    return saved.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: b"", '"mobile" or "phone"'),
        (lambda: b"Dana,4165550142", '"mobile" or "phone"'),
        (lambda: b"\xd0\xcf\x11\xe0", "save it as .xlsx"),
        (other_zip, "not a workbook"),
        (lambda: workbook(A=[["phone"], [1]])[:900], "damaged"),
        (lambda: workbook(A=[["phone"], [1]], B=[["phone"], [2]]), r"several sheets .*\(A, B\)"),
        (lambda: b"x" * (11 * 2**20), "too large"),
    ],
)
def test_a_file_that_cannot_be_used_names_the_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        cells(data())


@pytest.mark.parametrize(
    "text",
    ["2026-03-25", "2026/3/25 14:00", "25/03/2026", "3/25/26", "25.03.2026", "25-Mar-26", "46106"],
)
def test_dates_as_spreadsheets_write_them(text):
    assert read_date(text, day_first=None) == date(2026, 3, 25)


def test_an_ambiguous_date_is_settled_by_its_column_or_not_at_all():
    assert read_date("03/04/2026", day_first=days_come_first(["25/03/2026"])) == date(2026, 4, 3)
    assert read_date("03/04/2026", day_first=days_come_first(["3/25/2026"])) == date(2026, 3, 4)
    assert read_date("2026-03-04", day_first=True) == date(2026, 3, 4)
    with pytest.raises(Unreadable, match="day or month first"):
        read_date("03/04/2026", day_first=days_come_first(["25/03/2026", "3/25/2026"]))
    with pytest.raises(Unreadable, match="not a whole date"):
        read_date("March 2026", day_first=None)


@pytest.mark.parametrize("text", ["Fri 03/04/2026", "14:00 3.4.26", "03, 04, 2026", "030426"])
def test_a_date_is_as_ambiguous_whatever_is_around_its_figures(text):
    assert read_date(text, day_first=True) == date(2026, 4, 3)
    with pytest.raises(Unreadable, match="day or month first"):
        read_date(text, day_first=None)


@pytest.mark.parametrize("day_first", [True, False, None])
@pytest.mark.parametrize(
    "text", ["Wed 2026-03-04", "20260304", "2026 Mar 4", "4-Mar-26", "Mar 4, 26", "4th March 2026"]
)
def test_a_leading_year_or_a_month_s_name_settles_the_order(text, day_first):
    assert read_date(text, day_first=day_first) == date(2026, 3, 4)
