"""Loads' quotes as an XLSX workbook."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from calls.loads.quotes import QuoteRow, quotes_for
from calls.models import Load

# Each heading, and its column's width.
COLUMNS = {
    "Reference": 12,
    "From": 14,
    "To": 14,
    "Truck": 18,
    "Tonnes": 8,
    "Goods": 18,
    "Loading date": 13,
    "Ceiling (₹)": 12,
    "Transporter": 26,
    "Phone": 16,
    "Status": 18,
    "Per trip (₹)": 12,
    "Per ton (₹)": 12,
    "Confirmed": 11,
    "Saving (₹)": 12,
    "Advance": 10,
    "Tolls": 10,
    "GST": 10,
    "Truck available": 15,
    "Conditions": 40,
    "Awarded at (₹)": 15,
    "In all (₹)": 12,
    "Not known": 14,
    "Said of tolls": 30,
    "Said of GST": 30,
    "Said of the advance": 30,
}


def workbook_of(loads: Iterable[Load]) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Quotes", "A2"
    _append(sheet, list(COLUMNS))
    for column, width in enumerate(COLUMNS.values(), 1):
        sheet.cell(1, column).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(column)].width = width
    for load in loads:
        for row in quotes_for(load):
            _append(sheet, _cells(load, row))
    saved = BytesIO()
    book.save(saved)
    return saved.getvalue()


def _cells(load: Load, row: QuoteRow) -> list[Any]:
    quote = row.negotiation
    return [
        *(load.reference, load.origin, load.destination, load.truck, load.tonnes, load.goods),
        *(load.loading_on, load.ceiling, quote.transporter.name, quote.transporter.phone),
        *(row.status, quote.per_trip, quote.per_ton),
        ("Yes" if quote.confirmed else "No") if quote.per_trip else None,
        row.saving,
        *row.terms.values(),
        load.award.rupees if row.won else None,
        *(row.total, row.unpriced),
        *(each.words for each in row.stated),
    ]


def _append(sheet: Worksheet, values: Sequence[Any]) -> None:
    sheet.append(
        [ILLEGAL_CHARACTERS_RE.sub("", each) if isinstance(each, str) else each for each in values]
    )
    for cell in sheet[sheet.max_row]:
        if isinstance(cell.value, str):
            # Otherwise "=…" would be a formula, now or when someone next edits the cell.
            cell.data_type, cell.number_format = "s", "@"
        elif isinstance(cell.value, int):
            cell.number_format = "#,##0"
