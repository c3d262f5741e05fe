"""The rows of a CSV or XLSX file under the columns asked for, however a spreadsheet saved it."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache
from itertools import chain, islice
from typing import IO, Any

import openpyxl
from dateutil import parser

from ori.files.confinement import Allowance, ReaderFailed, confined
from ori.files.csv_lines import HEADER_WITHIN, SEPARATORS, Line, csv_lines
from ori.files.plaintext import Unreadable, decode, decoded_blocks, tidy, unfenced

__all__ = [
    "ZIP",
    "Columns",
    "NoHeader",
    "Row",
    "Table",
    "Unreadable",
    "cell_text",
    "days_come_first",
    "places_in",
    "read_date",
    "read_table",
    "stream_table",
    "whole_number",
    "written_out",
]

MAX_MB = 10
MAX_UNZIPPED_MB = 100
MAX_ROWS = 50_000
MAX_COLUMNS = 1000
# A workbook's rows are padded to this, since it keeps no empty cells at their ends.
LEAST_COLUMNS = 200
MAX_READING_S = 120
LONGEST_HEADING = 300
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
IS_OLD_EXCEL = "it is an old or password-protected Excel file: save it as .xlsx or CSV"
TOO_MANY_CELLS = "has more cells than the header: quote text that holds a separator"
NOTHING = {"n/a", "#n/a", "null", "nan", "-", "--", "—", "#value!", "#ref!", "#name?", "#error!"}
# How spreadsheets are told to leave a number alone: ="0123" and '+1416…
KEPT_AS_TEXT = re.compile(r"""="(.*)"|'([-+=@\d].*)""")
NUMERIC_DATE = re.compile(r"(\d{1,2})[-/. ]+(\d{1,2})[-/. ]+(\d{4}|\d{2})\b")
YEAR_FIRST = re.compile(r"(?<![-/.\d])\d{4}(?:[-/. ]+\d\d?[-/. ]+\d|\d{4})")
SCIENTIFIC = re.compile(r"\d(?:[.,](\d+))?e([-+]?\d{1,2})", re.I)
TOTAL = re.compile(r"(grand |sub-?)?totals?:?", re.I)
EXCEL_EPOCH = date(1899, 12, 30)

# Each field, and the headings that may stand for it, best first.
Columns = Mapping[str, Sequence[str]]


class NoHeader(Unreadable):
    """It can be read, but does not have the columns asked for."""


@dataclass(frozen=True)
class Row:
    line: int
    # Every field asked for, "" where there is nothing.
    cells: dict[str, str]
    # If the table was read whole: each cell that holds anything, by its place in the header.
    whole: dict[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Table:
    rows: list[Row] = field(default_factory=list)
    # Lines that could not be read, each with its number and the cause.
    problems: list[str] = field(default_factory=list)
    unused_columns: list[str] = field(default_factory=list)
    # The headings that each field was read from, as they were written.
    headings: dict[str, list[str]] = field(default_factory=dict)
    header: list[str] = field(default_factory=list)


def read_table(
    data: bytes, columns: Columns, *, required: Collection[str], whole: bool = False
) -> Table:
    """Raises Unreadable unless some header names all the `required` fields."""
    if len(data) > MAX_MB * 2**20:
        raise Unreadable(f"it is too large: the limit is {MAX_MB} MB")
    if data.startswith(OLD_EXCEL):
        raise Unreadable(IS_OLD_EXCEL)
    allowance = Allowance.for_file(data, most_s=MAX_READING_S)
    try:
        return confined(allowance, parse, data, dict(columns), list(required), whole)
    except ReaderFailed as error:
        raise Unreadable("it is damaged or not a workbook: save it as .xlsx or CSV") from error


def parse(data: bytes, columns: Columns, required: Collection[str], whole: bool = False) -> Table:
    reader = _Reader(columns, required, whole)
    return reader.workbook(data) if data.startswith(ZIP) else reader.separated(data)


def stream_table(
    file: IO[bytes], columns: Columns, *, required: Collection[str]
) -> Iterator[Row | str]:
    """Each row, or why it cannot be read, of a file of any length. Call it confined.

    Every sheet of a workbook that has the columns is read.
    """
    start, reader = file.read(len(ZIP)), _Reader(columns, required)
    file.seek(0)
    if start == OLD_EXCEL:
        raise Unreadable(IS_OLD_EXCEL)
    return reader.stream_workbook(file) if start == ZIP else reader.stream_separated(file)


def places_in(header: list[str], columns: Columns) -> dict[str, list[int]]:
    """The columns that may hold each field, best first."""
    headings = [_heading(cell) for cell in header[:MAX_COLUMNS]]
    return {
        name: [i for one in map(_heading, names) for i, at in enumerate(headings) if at == one]
        for name, names in columns.items()
    }


def cell_text(cells: Sequence[object], places: list[int]) -> str:
    """The first of these cells that holds anything."""
    for i in places:
        cell = cells[i] if i < len(cells) else ""
        if text := cell and _text_again(cell) if isinstance(cell, str) else _text(cell):
            return text
    return ""


@lru_cache(maxsize=4096)
def _heading(text: str) -> str:
    """A heading with no case, accents, punctuation or remark in brackets."""
    bare = re.sub(r"\(.*\)", "", unicodedata.normalize("NFKD", text[:LONGEST_HEADING])).casefold()
    # "Street #" is not "Street".
    return "".join(filter(str.isalnum, re.sub(r"(?<=street) ?#", "no", bare)))


@dataclass(frozen=True)
class _Reader:
    columns: Columns
    required: Collection[str]
    whole: bool = False

    def separated(self, data: bytes) -> Table:
        text = unfenced(decode(data))
        separator, header = self._layout(text)
        return self._table(csv_lines(text, separator), header)

    def stream_separated(self, file: IO[bytes]) -> Iterator[Row | str]:
        blocks = decoded_blocks(file)
        first = unfenced(next(blocks, ""))
        separator, header = self._layout(first)
        lines = _numbered(chain([first], blocks), separator)
        if len(header) == 1:  # Its commas are its own.
            lines = (
                (n, x if isinstance(x, str) else [", ".join(filter(None, x))]) for n, x in lines
            )
        return self._rows(lines, header)

    def stream_workbook(self, file: IO[bytes]) -> Iterator[Row | str]:
        headers = []
        with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book:
            for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
                lines = _filled(sheet)
                top = list(islice(lines, HEADER_WITHIN))
                headers.append(header := self._header(top))
                if not self._missing(header):
                    yield from self._rows(chain(top, lines), header)
        if all(map(self._missing, headers)):
            raise self._no_header(headers)

    def _layout(self, text: str) -> tuple[str, list[str]]:
        """The separator and the header."""
        headers = {each: self._header(_split(text, each)) for each in SEPARATORS}
        separator = max(headers, key=lambda each: self._fit(headers[each]))
        if self._missing(headers[separator]):
            raise self._no_header(headers.values())
        return separator, headers[separator]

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
        return NoHeader(f"its header, which must be near the top, lacks {wanted}")

    def _places(self, cells: list[str]) -> dict[str, list[int]]:
        return places_in(cells, self.columns)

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
        if any(header[MAX_COLUMNS:]):
            raise Unreadable(f"it has more than {MAX_COLUMNS:,} columns: export fewer")
        places = self._places(header)
        used = {i for each in places.values() for i in each}
        table = Table(
            unused_columns=[each for i, each in enumerate(header) if each and i not in used],
            headings={name: [header[i] for i in where] for name, where in places.items()},
            header=header[:MAX_COLUMNS],
        )
        for row in self._rows(_within_the_limit(lines), header):
            if isinstance(row, str):
                table.problems.append(row)
            else:
                table.rows.append(row)
        return table

    def _rows(self, lines: Iterable[Line], header: list[str]) -> Iterator[Row | str]:
        """A long file has many columns, so only the cells that are used are cleaned."""
        places, in_body = self._places(header), False
        blank, places = dict.fromkeys(places, ""), {k: v for k, v in places.items() if v}
        for line, cells in lines:
            if isinstance(cells, str):
                if in_body:
                    yield f"line {line} {cells}"
            elif _text_again(cells[0]) == header[0] and list(map(_text, cells)) == header:
                in_body = True
            elif not in_body:
                continue
            elif any(map(_text, cells[len(header) :])):
                yield f"line {line} {TOO_MANY_CELLS}"
            else:
                values = {name: cell_text(cells, where) for name, where in places.items()}
                whole = _whole(cells) if self.whole else {}
                if (whole or any(values.values())) and not self._is_a_total(cells, values):
                    yield Row(line, blank | values, whole)

    def _is_a_total(self, cells: list[str], values: dict[str, str]) -> bool:
        is_whole = all(values[name] for name in self.required)
        return not is_whole and bool(TOTAL.fullmatch(next(filter(None, cells)).strip()))


def _whole(cells: list[str]) -> dict[int, str]:
    return {i: text for i, x in enumerate(cells[:MAX_COLUMNS]) if x and (text := _text_again(x))}


def _within_the_limit(lines: Iterable[Line]) -> Iterator[Line]:
    for count, line in enumerate(lines):
        if count > MAX_ROWS:
            raise Unreadable(f"it has more than {MAX_ROWS:,} rows: split it")
        yield line


def _numbered(blocks: Iterable[str], separator: str) -> Iterator[Line]:
    before = 0
    for block in blocks:
        yield from csv_lines(block, separator, after=before)
        before += block.count("\n")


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
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        cells = ["" if value is None else _text(value) for value in values[: MAX_COLUMNS + 1]]
        if any(cells):
            yield line, cells + [""] * (LEAST_COLUMNS - len(cells))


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


@lru_cache(maxsize=8192)
def _remembered_text(text: str) -> str:
    return _text(text)


def _text_again(text: str) -> str:
    """Most cells of a long file have been seen before."""
    return _remembered_text(text) if len(text) <= LONGEST_HEADING else _text(text)


def written_out(cell: str) -> str:
    """A number with no exponent, so that "1.25E+01" is "12.5". Other text stays as it is."""
    is_scientific = SCIENTIFIC.fullmatch(cell)
    return f"{Decimal(cell.replace(',', '.')).normalize():f}" if is_scientific else cell


def whole_number(cell: str) -> str:
    """The same, for a number whose every digit matters."""
    scientific = SCIENTIFIC.fullmatch(cell)
    if scientific and len(scientific[1] or "") < int(scientific[2]):
        raise Unreadable(f'a spreadsheet rounded the number to "{cell}": save that column as text')
    return written_out(cell)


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
