"""The lines of a CSV file. One with a stray quotation mark is reported, and the rest go on."""

import csv
import io
import re
from collections.abc import Iterator

from ori.files.plaintext import tidy

SEPARATORS = ",;\t|"
# How many lines may come before the header, as a title and remarks do.
HEADER_WITHIN = 30

# A line's number, and its cells or why they cannot be told apart.
Line = tuple[int, list[str] | str]

csv.field_size_limit(2**31 - 1)


def csv_lines(text: str, separator: str, *, after: int = 0) -> Iterator[Line]:
    """Without those that are empty or only rule a table. `after` lines came before this text."""
    file = io.StringIO(_unpadded(text, separator))
    reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        line = after + reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            last = after + reader.line_num
            lost = f", which hides lines up to {last}" if last > line else ""
            yield line, f"has a quotation mark that is unclosed or misplaced{lost}"
        else:
            if any(tidy(cell).strip("-: ") for cell in cells):
                yield line, cells


def _unpadded(text: str, separator: str) -> str:
    """Columns that line up have spaces after a closing quotation mark, which `csv` refuses."""
    if '" ' not in text:
        return text
    inside = f"[^{re.escape(separator)}\n]"
    return re.sub(rf'(?<!{inside})( *"[^"]*(?:""[^"]*)*")(?: +(?!{inside}))?', r"\1", text)
