"""Files that a person saves from a page."""

import csv
from collections.abc import Iterable, Sequence
from io import StringIO

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def download(content: str | bytes, name: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=content_type, headers=headers)


def csv_of(columns: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    file = StringIO()
    file.write("\ufeff")  # With no byte order mark, Excel reads it as Latin-1.
    csv.writer(file).writerows([columns, *(map(_inert, row) for row in rows)])
    return file.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run "=…" and drop the plus from a number."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
