"""The lines of a CSV file. One with a stray quotation mark is reported, and the rest go on."""

import csv
import io
import re
from collections.abc import Iterator

from ori.plaintext import tidy

SEPARATORS = ",;\t|"
# How many lines may come before the header, as a title and remarks do.
HEADER_WITHIN = 30

# A line's number, and its cells or why they cannot be told apart.
Line = tuple[int, list[str] | str]

csv.field_size_limit(2**31 - 1)


def csv_lines(text: str, separator: str) -> Iterator[Line]:
    """Without those that are empty or only rule a table."""
    file = io.StringIO(_unpadded(text, separator))
    reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        line = reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            lost = f", which hides lines up to {reader.line_num}" if reader.line_num > line else ""
            yield line, f"has a quotation mark that is unclosed or misplaced{lost}"
        else:
            if any(tidy(cell).strip("-: ") for cell in cells):
                yield line, cells


def _unpadded(text: str, separator: str) -> str:
    """Columns that line up have spaces after a closing quotation mark, which `csv` refuses."""
    inside = f"[^{re.escape(separator)}\n]"
    return re.sub(rf'(?<!{inside})( *"[^"]*(?:""[^"]*)*")(?: +(?!{inside}))?', r"\1", text)
