"""JSONL and CSV: a document to a row, or one table. A bad row is reported and the rest go on."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from knowledge.reading.draft import Draft
from knowledge.reading.plain import paragraphs
from knowledge.reading.tables import Grid, table_blocks
from ori.files.csv_lines import HEADER_WITHIN, SEPARATORS, csv_lines
from ori.files.plaintext import Unreadable, decode, tidy, unfenced

# Each field, and the column names that may stand for it, best first.
FIELDS = {
    "id": ["id", "_id"],
    "title": ["title", "question"],
    "text": ["text", "answer", "content", "body"],
    "url": ["url"],
}

Row = tuple[int, dict[str, str]] | Unreadable


def record(name: str, title: str, text: str, url: str = "") -> Draft:
    return Draft(tidy(name), tidy(title), paragraphs(text), tidy(url), is_record=True)


def read_jsonl(name: str, data: bytes) -> Iterator[Draft | Unreadable]:
    return _drafts(name, _json_rows(unfenced(decode(data))))


def read_csv(name: str, data: bytes) -> Iterator[Draft | Unreadable]:
    text = unfenced(decode(data))
    layout = _layout(text)
    return _drafts(name, _csv_rows(text, *layout)) if layout else _table(name, text)


def _table(name: str, text: str) -> Iterator[Draft | Unreadable]:
    """With no column of text, it is a table such as a price list."""

    def agreement(separator: str) -> tuple[int, bool]:
        top = islice(csv_lines(text, separator), HEADER_WITHIN)
        widths = Counter(len(cells) for _, cells in top if isinstance(cells, list) and cells[1:])
        # Commas are also inside names and prices, so any other separator wins a tie.
        return max(widths.values(), default=0), separator != ","

    separator = max(SEPARATORS, key=agreement)
    if not agreement(separator)[0]:
        raise Unreadable('it has one column, and no header that calls it "text"')
    lines = [each for each in csv_lines(text, separator) if each[1] != ["sep=", ""]]
    widths = Counter(len(cells) for _, cells in lines if isinstance(cells, list) and cells[1:])
    width, rows = widths.most_common(1)[0][0], []
    for line, cells in lines:
        if isinstance(cells, str):
            yield Unreadable(f"line {line} {cells}")
        elif any(map(tidy, cells[width:])):
            # An unquoted $1,450 would be read as $1.
            yield Unreadable(
                f"line {line} has more cells than the others: quote text that holds {separator!r}"
            )
        else:
            rows.append(list(map(tidy, cells)))
    yield Draft(name, "", table_blocks(Grid(rows)))


def _drafts(name: str, rows: Iterable[Row]) -> Iterator[Draft | Unreadable]:
    first_seen: dict[str, int] = {}
    for ordinal, row in enumerate(rows, 1):
        if isinstance(row, Unreadable):
            yield row
            continue
        line, cells = row
        values = {
            field: next((cells[column] for column in columns if tidy(cells.get(column, ""))), "")
            for field, columns in FIELDS.items()
        }
        key = tidy(values["id"]) or f"{name}#{ordinal}"
        if not values["text"]:
            yield Unreadable(f'line {line} has no "text"')
        elif first_seen.setdefault(key, line) != line:
            yield Unreadable(f'line {line} repeats the id "{key}" of line {first_seen[key]}')
        else:
            yield record(key, values["title"], values["text"], values["url"])


def _column(name: str) -> str:
    return tidy(name).casefold()


def _json_rows(text: str) -> Iterator[Row]:
    if re.match(r"\s*\[\s*\{", text):
        raise Unreadable("it is a JSON array; put each object on a line of its own, with no commas")
    for number, line in enumerate(text.split("\n"), 1):
        if not tidy(line) or line.startswith(("#", "//")):
            continue
        try:
            row = json.loads(line, parse_int=str, parse_float=str)
        except json.JSONDecodeError as error:
            yield Unreadable(f"line {number} is not one JSON object: {error.msg}")
            continue
        except RecursionError:
            yield Unreadable(f"line {number} is nested too deeply")
            continue
        if isinstance(row, dict):
            yield number, {_column(key): row[key] for key in row if isinstance(row[key], str)}
        else:
            yield Unreadable(f"line {number} is not one JSON object")


def _csv_rows(text: str, separator: str, header: list[str]) -> Iterator[Row]:
    in_body = False
    for line, cells in csv_lines(text, separator):
        if isinstance(cells, list) and list(map(_column, cells)) == header:
            in_body = True
        elif not in_body:
            continue
        elif isinstance(cells, str):
            yield Unreadable(f"line {line} {cells}")
        elif any(map(tidy, cells[len(header) :])):
            yield Unreadable(
                f"line {line} has more cells than the header: quote text that holds {separator!r}"
            )
        else:
            yield line, dict(zip(header, cells, strict=False))


def _layout(text: str) -> tuple[str, list[str]] | None:
    """The separator and the header: whichever reading of the top lines names the most fields."""

    def fields_named(header: list[str]) -> set[str]:
        return {field for field, columns in FIELDS.items() if set(columns) & set(header)}

    readings = [
        (separator, list(map(_column, cells)))
        for separator in SEPARATORS
        for _, cells in islice(csv_lines(text, separator), HEADER_WITHIN)
        if isinstance(cells, list)
    ]
    usable = [reading for reading in readings if "text" in fields_named(reading[1])]
    return max(usable, key=lambda reading: len(fields_named(reading[1])), default=None)
