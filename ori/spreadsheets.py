"""The rows of a CSV or XLSX file under the columns asked for, however a spreadsheet saved it."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import Any

import openpyxl
from dateutil import parser

from ori.confinement import Allowance, ReaderFailed, confined
from ori.csv_lines import HEADER_WITHIN, SEPARATORS, Line, csv_lines
from ori.plaintext import Unreadable, decode, tidy, unfenced

__all__ = ["Columns", "Row", "Table", "Unreadable", "days_come_first", "read_date", "read_table"]

MAX_MB = 10
MAX_UNZIPPED_MB = 100
MAX_ROWS = 50_000
MAX_COLUMNS = 200
MAX_READING_S = 120
LONGEST_HEADING = 300
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
NOTHING = {"n/a", "#n/a", "null", "nan", "-", "--", "—", "#value!", "#ref!", "#name?", "#error!"}
# How spreadsheets are told to leave a number alone: ="0123" and '+1416…
KEPT_AS_TEXT = re.compile(r"""="(.*)"|'([-+=@\d].*)""")
NUMERIC_DATE = re.compile(r"(\d{1,2})[-/. ]+(\d{1,2})[-/. ]+(\d{4}|\d{2})\b")
YEAR_FIRST = re.compile(r"(?<![-/.\d])\d{4}(?:[-/. ]+\d\d?[-/. ]+\d|\d{4})")
EXCEL_EPOCH = date(1899, 12, 30)

# Each field, and the headings that may stand for it, best first.
Columns = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Row:
    line: int
    # Every field asked for, "" where there is nothing.
    cells: dict[str, str]


@dataclass(frozen=True)
class Table:
    rows: list[Row] = field(default_factory=list)
    # Lines that could not be read, each with its number and the cause.
    problems: list[str] = field(default_factory=list)
    unused_columns: list[str] = field(default_factory=list)
    # The headings that each field was read from, as they were written.
    headings: dict[str, list[str]] = field(default_factory=dict)


def read_table(data: bytes, columns: Columns, *, required: Collection[str]) -> Table:
    """Raises Unreadable unless some header names all the `required` fields."""
    if len(data) > MAX_MB * 2**20:
        raise Unreadable(f"it is too large: the limit is {MAX_MB} MB")
    if data.startswith(OLD_EXCEL):
        raise Unreadable("it is an old or password-protected Excel file: save it as .xlsx or CSV")
    allowance = Allowance.for_file(data, most_s=MAX_READING_S)
    try:
        return confined(allowance, parse, data, dict(columns), list(required))
    except ReaderFailed as error:
        raise Unreadable("it is damaged or not a workbook: save it as .xlsx or CSV") from error


def parse(data: bytes, columns: Columns, required: Collection[str]) -> Table:
    reader = _Reader(columns, required)
    return reader.workbook(data) if data.startswith(ZIP) else reader.separated(data)


def _heading(text: str) -> str:
    """A heading with no case, accents, punctuation or remark in brackets."""
    bare = re.sub(r"\(.*\)", "", unicodedata.normalize("NFKD", text[:LONGEST_HEADING])).casefold()
    return "".join(filter(str.isalnum, bare))


@dataclass(frozen=True)
class _Reader:
    columns: Columns
    required: Collection[str]

    def separated(self, data: bytes) -> Table:
        text = unfenced(decode(data))
        headers = {each: self._header(_split(text, each)) for each in SEPARATORS}
        separator = max(headers, key=lambda each: self._fit(headers[each]))
        if self._missing(headers[separator]):
            raise self._no_header(headers.values())
        return self._table(_split(text, separator), headers[separator])

    def workbook(self, data: bytes) -> Table:
        sheets = _sheets(data)
        headers = {name: self._header(lines) for name, lines in sheets.items()}
        tables = {
            name: self._table(sheets[name], header)
            for name, header in headers.items()
            if not self._missing(header)
        }
        if not tables:
            raise self._no_header(headers.values())
        filled = [name for name, table in tables.items() if table.rows or table.problems]
        if len(filled) > 1:
            raise Unreadable(f"several sheets hold a list ({', '.join(filled)}): import one a file")
        return tables[(filled or list(tables))[0]]

    def _no_header(self, headers: Iterable[list[str]]) -> Unreadable:
        missing = self._missing(max(headers, key=self._fit, default=[]))
        wanted = "; ".join(
            " or ".join(f'"{each}"' for each in self.columns[name][:3]) for name in missing
        )
        return Unreadable(f"its header, which must be near the top, lacks {wanted}")

    def _places(self, cells: list[str]) -> dict[str, list[int]]:
        headings = [_heading(cell) for cell in cells[:MAX_COLUMNS]]
        return {
            name: [i for one in map(_heading, names) for i, at in enumerate(headings) if at == one]
            for name, names in self.columns.items()
        }

    def _missing(self, header: list[str]) -> list[str]:
        places = self._places(header)
        return [name for name in self.required if not places[name]]

    def _fit(self, header: list[str]) -> tuple[int, int]:
        """How many required fields it names, and how many in all."""
        named = {name for name, places in self._places(header).items() if places}
        return len(named & set(self.required)), len(named)

    def _header(self, lines: Iterable[Line]) -> list[str]:
        top = (cells for _, cells in islice(lines, HEADER_WITHIN) if isinstance(cells, list))
        return max(top, key=self._fit, default=[])

    def _table(self, lines: Iterable[Line], header: list[str]) -> Table:
        places = self._places(header)
        used = {i for each in places.values() for i in each}
        table = Table(
            unused_columns=[each for i, each in enumerate(header) if each and i not in used],
            headings={name: [header[i] for i in where] for name, where in places.items()},
        )
        in_body = False
        for count, (line, cells) in enumerate(lines):
            if count > MAX_ROWS:
                raise Unreadable(f"it has more than {MAX_ROWS:,} rows: split it")
            if cells == header:
                in_body = True
            elif not in_body:
                continue
            elif isinstance(cells, str):
                table.problems.append(f"line {line} {cells}")
            elif any(cells[len(header) :]):
                table.problems.append(
                    f"line {line} has more cells than the header: quote text that holds a separator"
                )
            else:
                padded = cells + [""] * (len(header) - len(cells))
                values = {
                    name: next((padded[i] for i in where if padded[i]), "")
                    for name, where in places.items()
                }
                if any(values.values()):
                    table.rows.append(Row(line, values))
        return table


def _split(text: str, separator: str) -> Iterator[Line]:
    for line, cells in csv_lines(text, separator):
        yield line, cells if isinstance(cells, str) else list(map(_text, cells))


def _sheets(data: bytes) -> dict[str, list[Line]]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(each.file_size for each in archive.infolist()) > MAX_UNZIPPED_MB * 2**20:
            raise Unreadable(f"it is too large: the limit is {MAX_UNZIPPED_MB} MB unzipped")
    with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
        return {
            sheet.title: list(islice(_filled(sheet), MAX_ROWS + 2))
            for sheet in book.worksheets
            if sheet.sheet_state == "visible"
        }


def _filled(sheet: Any) -> Iterator[Line]:
    # Some programs record a sheet's size wrongly, and openpyxl would believe them.
    sheet.reset_dimensions()
    for line, values in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), 1):
        cells = ["" if value is None else _text(value) for value in values]
        if any(cells):
            yield line, cells


def _text(value: object) -> str:
    """A cell as a clean CSV file would hold it."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, datetime) and value.time() == time():
        value = value.date()
    text = tidy(str(value))
    if kept := KEPT_AS_TEXT.fullmatch(text):
        text = kept[1] or kept[2] or ""
    return "" if text.casefold() in NOTHING else text


def days_come_first(column: Iterable[str]) -> bool | None:
    """What a column's own dates show, as 25/03/2026 does. None if they do not settle it."""
    pairs = [(int(m[1]), int(m[2])) for text in column if (m := NUMERIC_DATE.match(text))]
    shown = {first > 12 for first, second in pairs if max(first, second) > 12}
    return shown.pop() if len(shown) == 1 else None


def read_date(text: str, *, day_first: bool | None) -> date:
    """Raises Unreadable rather than guess a missing part, or which part is the month."""
    if re.fullmatch(r"\d{5}(?:[.,]\d+)?", text):
        return EXCEL_EPOCH + timedelta(int(text[:5]))
    if YEAR_FIRST.search(text):
        day_first = False
    orders = [True, False] if day_first is None else [day_first]
    readings = {read for order in orders if (read := _whole_date(text, day_first=order))}
    if len(readings) == 1:
        return readings.pop()
    cause = "could be day or month first" if readings else "is not a whole date"
    raise Unreadable(f'"{text[:40]}" {cause}: write it as year-month-day')


def _whole_date(text: str, *, day_first: bool) -> date | None:
    # Two different defaults give the same date only when none of it came from them.
    defaults = (datetime.combine(each, time()) for each in (date(2000, 1, 1), date(2004, 3, 2)))
    try:
        first, second = (
            parser.parse(text, default=each, ignoretz=True, dayfirst=day_first).date()
            for each in defaults
        )
    except (ValueError, ArithmeticError):
        return None
    return first if first == second else None
