"""Spreadsheets, with each cell as the sheet shows it."""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from typing import Any

import openpyxl

from knowledge.reading.draft import Block, Draft, Heading
from knowledge.reading.money import SIGNS
from knowledge.reading.tables import MAX_COLUMNS, Grid, table_blocks
from ori.files.plaintext import Unreadable, tidy
from ori.files.spreadsheets import MAX_ROWS, MAX_UNZIPPED_MB, OLD_EXCEL

UNNAMED = re.compile(r"(?:sheet|feuil|hoja|tabelle) ?\d*", re.I)


def read_xlsx(name: str, data: bytes) -> Iterator[Draft]:
    if data.startswith(OLD_EXCEL):
        raise Unreadable("it is encrypted or in Excel's old format; save an unprotected .xlsx")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(each.file_size for each in archive.infolist()) > MAX_UNZIPPED_MB * 2**20:
            raise Unreadable(f"it is too large: it unpacks to over {MAX_UNZIPPED_MB} MB")
    blocks: list[Block] = []
    for sheet in openpyxl.load_workbook(io.BytesIO(data), data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            blocks.append(Heading(1, "" if UNNAMED.fullmatch(sheet.title) else tidy(sheet.title)))
            blocks += table_blocks(_grid(sheet))
    yield Draft(name, "", blocks)


def _grid(sheet: Any) -> Grid:
    # Not `iter_rows`, which would make a cell for every place up to a far, empty, formatted one.
    filled = {place: cell for place, cell in sheet._cells.items() if cell.value is not None}
    texts = {place: _shown(cell) for place, cell in filled.items()}
    for merged in sheet.merged_cells.ranges:
        texts |= dict.fromkeys(merged.cells, texts.get((merged.min_row, merged.min_col), ""))
    folded = {
        column
        for each in sheet.column_dimensions.values()
        if each.hidden
        for column in range(each.min, each.max + 1)
    }
    columns = sorted({column for _, column in texts} - folded)[:MAX_COLUMNS]
    lines = [at for at in sorted({row for row, _ in texts}) if not sheet.row_dimensions[at].hidden]
    if len(lines) > MAX_ROWS:
        raise Unreadable(f"it has more than {MAX_ROWS:,} rows: split it")
    plain = {row for (row, _), cell in filled.items() if not cell.font.b}
    return Grid(
        [[texts.get((row, column), "") for column in columns] for row in lines],
        marked={index for index, row in enumerate(lines) if row not in plain},
    )


def _shown(cell: Any) -> str:
    value, pattern = cell.value, cell.number_format.split(";")[0]
    if cell.font.strike or cell.data_type == "e":
        return ""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, int | float):
        # [$€-407] is a euro sign, and [$-409] only a locale.
        sign = re.search(f"[{SIGNS}]", pattern.replace("[$", "["))
        if sign:
            return f"{sign[0]}{value:,.2f}".removesuffix(".00")
        if "%" in pattern:
            return f"{value * 100:.10g}%"
        return f"{value:.2f}" if re.search(r"\.00(?!0)", pattern) else f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return f"{value:%H:%M}" if isinstance(value, time) else tidy(str(value))
