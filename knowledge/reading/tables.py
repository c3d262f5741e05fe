"""A table of any format as one fact for each row, with its item, its labels and its title."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from knowledge.reading.draft import (
    GROUP_LEVEL,
    TABLE_LEVEL,
    Block,
    Heading,
    Paragraph,
    Row,
)
from knowledge.reading.money import AMOUNT, BARE_NUMBER, PRICE_LABEL, SIGNS, in_english, is_price

MAX_COLUMNS = 200
LONGEST_NAME = 12  # words
BLANK = re.compile(r"[-–—]*|n/?a", re.I)
VALUE = re.compile(r"(?:yes|no|closed|open)\b|[✓✔✗\d]", re.I)
STOCK_CODE = re.compile(r"[A-Z]{0,5}[-_. ]?\d+[-\w.]*")
CODE_LABEL = re.compile(r"\b(?:code|sku|id|ref|no|number)\b|#|^$", re.I)

Cells = list[str]


@dataclass
class Grid:
    """A table as it is seen. A merged cell's text is in every place that it covers."""

    rows: list[Cells]
    title: str = ""
    # The rows that the file itself sets apart, as header cells or in bold.
    marked: set[int] = field(default_factory=set)
    page: int | None = None


def table_blocks(grid: Grid) -> list[Block]:
    numbered = [(i, row[:MAX_COLUMNS]) for i, row in enumerate(grid.rows) if any(row)]
    width = max((len(row) for _, row in numbered), default=0)
    padded = [(i, row + [""] * (width - len(row))) for i, row in numbered]
    used = [c for c in range(width) if any(row[c] for _, row in padded)]
    rows = [([row[c] for c in used], i in grid.marked) for i, row in padded]

    blocks: list[Block] = [Heading(TABLE_LEVEL, grid.title)] if grid.title else []
    if len(used) == 1:
        return [*blocks, *(Paragraph(row[0], grid.page) for row, _ in rows)]
    for part in _parts(rows):
        blocks += _banners(part.banners, grid.page, is_titled=bool(blocks))
        for labels, body in _side_by_side(*_upright(part.labels, part.body)):
            blocks += _facts(labels, body, grid.page)
    has_headings = any(isinstance(block, Heading) for block in blocks)
    return [*blocks, Heading(TABLE_LEVEL, "")] if has_headings else blocks


def continued(grids: list[Grid]) -> list[Grid]:
    """A table that runs over the foot of a page keeps its header on the next."""
    for above, grid in pairwise(grids):
        header = next((row for row in above.rows if not _banner(row)), [])
        goes_on = grid.page != above.page and len(header) == len(grid.rows[0])
        if goes_on and any(map(is_price, grid.rows[0])) and not any(map(is_price, header)):
            grid.rows, grid.marked = [header, *grid.rows], {0}
    return grids


@dataclass
class _Part:
    """The rows under one header or one group's name."""

    labels: Cells
    banners: list[str] = field(default_factory=list)
    body: list[Cells] = field(default_factory=list)
    has_own_header: bool = False


def _parts(rows: list[tuple[Cells, bool]]) -> list[_Part]:
    parts = [_Part([""] * len(rows[0][0]))] if rows else []
    for index, (row, is_marked) in enumerate(rows):
        part = parts[-1]
        below = [each for each, _ in rows[index + 1 : index + 9] if not _banner(each)]
        is_first = len(parts) == 1 and not part.body
        banner = _banner(row)
        is_header = not banner and _is_header(row, below, part, is_marked, is_first)
        if (banner or is_header) and part.body:
            parts.append(part := _Part(part.labels))
        if banner:
            part.banners.append(banner)
        elif is_header:
            above = part.labels if part.has_own_header else [""] * len(row)
            part.labels = [_stacked(*pair) for pair in zip(above, row, strict=True)]
            part.has_own_header = True
        else:
            part.body.append(row)
    return parts


def _banner(row: Cells) -> str:
    """The text of a row that has only one: a title, a group's name or a note."""
    texts = set(filter(None, row))
    return texts.pop() if len(texts) == 1 and (row[0] or not is_price(max(row))) else ""


def _is_header(row: Cells, below: list[Cells], part: _Part, marked: bool, is_first: bool) -> bool:
    if not below or any(is_price(cell) and not PRICE_LABEL.fullmatch(cell) for cell in row[1:]):
        # "Free" may head a plan's column, but Markdown marks a first row whatever it holds.
        is_plans = marked and is_first and len(row) > 2
        return is_plans and bool(below) and not any(map(AMOUNT.match, row))
    if row == part.labels or (marked and not part.body):
        return True
    if part.has_own_header and not part.body:
        # A second line of labels sits beside a merged or empty corner, and divides a merged label.
        is_divided = any(a == b or not b for a, b in pairwise(part.labels[1:]))
        is_units = not row[0] and not any(map(VALUE.match, row))
        is_beside = row[0] in ("", part.labels[0]) or any(map(PRICE_LABEL.fullmatch, row))
        return is_units or (is_divided and is_beside)
    over_prices = [
        bool(row[c]) and not BARE_NUMBER.fullmatch(row[c]) and not BLANK.fullmatch(row[c])
        for c in range(1, len(row))
        if _mostly([is_price(each[c]) or bool(BARE_NUMBER.fullmatch(each[c])) for each in below])
    ]
    if not is_first:
        # Further down, "Crown | Ask the dentist" is a row, unless it is set apart like a header.
        is_set_apart = marked or (bool(part.banners) and not part.body)
        names_prices = any(PRICE_LABEL.search(cell) and len(cell.split()) < 4 for cell in row[1:])
        return bool(over_prices) and all(over_prices) and (is_set_apart or names_prices)
    if over_prices:
        return any(over_prices) and not any(map(BARE_NUMBER.fullmatch, row[1:]))
    has_values_below = any(VALUE.match(cell) for each in below for cell in each[1:])
    return not any(map(VALUE.match, row)) and (len(row) > 2 or has_values_below)


def _mostly(tests: Sequence[bool]) -> bool:
    return 2 * sum(tests) >= len(tests) > 0


def _stacked(above: str, below: str) -> str:
    return ", ".join(dict.fromkeys(filter(None, [above, below])))


def _banners(texts: list[str], page: int | None, *, is_titled: bool) -> Iterator[Block]:
    """Of the names above a table's first rows, the first is its title."""
    for text in texts:
        if len(text.split()) > LONGEST_NAME or text.endswith(".") or AMOUNT.search(text):
            yield Paragraph(text, page, is_fact=True)
        else:
            is_title = not is_titled and text == texts[0]
            yield Heading(TABLE_LEVEL if is_title and texts[1:] else GROUP_LEVEL, text)


def _upright(labels: Cells, body: list[Cells]) -> tuple[Cells, list[Cells]]:
    """Plans set side by side, with a row for their prices, are turned so that each is a row."""
    priced = [row for row in body if all(map(AMOUNT.search, row[1:]))]
    is_plans = len(labels) > 2 and all(labels[1:]) and 0 < 2 * len(priced) <= len(body)
    if is_plans and any(PRICE_LABEL.search(row[0]) or "month" in row[0].lower() for row in priced):
        turned = [list(column) for column in zip(labels, *body, strict=True)]
        return turned[0], turned[1:]
    return labels, body


def _side_by_side(labels: Cells, body: list[Cells]) -> Iterator[tuple[Cells, list[Cells]]]:
    """Item, price, item, price is two lists."""
    half = len(labels) // 2
    alternates = half == 2 and all(
        _mostly([is_price(row[c]) for row in body]) == (c % 2 == 1) for c in range(4)
    )
    if half > 1 and labels[:half] == labels[half:] and (any(labels) or alternates):
        yield labels[:half], [row[:half] for row in body]
        yield labels[half:], [row[half:] for row in body if any(row[half:])]
    else:
        yield labels, body


def _facts(labels: Cells, body: list[Cells], page: int | None) -> Iterator[Block]:
    columns = range(len(labels))
    priced = [c for c in columns if _holds_prices(labels[c], [row[c] for row in body])]
    if len(priced) == len(labels):
        priced = priced[1:]
    naming = _naming_columns(labels, body, priced)
    above = [""] * len(labels)
    for row in body:
        # A cell left empty under another, beside one that is filled, repeats it.
        first = next((c for c in naming if row[c]), 0)
        row = above = [above[c] if c in naming and c < first else row[c] for c in columns]
        if row[0].endswith("?") and len(row) == 2:
            yield from (Heading(GROUP_LEVEL + 1, row[0]), Paragraph(row[1], page, is_fact=True))
        else:
            yield _fact(labels, row, naming, priced, page)


def _holds_prices(label: str, cells: Cells) -> bool:
    filled = [cell for cell in cells if not BLANK.fullmatch(cell)]
    is_labelled = bool(PRICE_LABEL.search(label))
    return _mostly(
        [is_price(cell) or (is_labelled and bool(BARE_NUMBER.fullmatch(cell))) for cell in filled]
    )


def _naming_columns(labels: Cells, body: list[Cells], priced: list[int]) -> list[int]:
    """Those that say which item a row is about: the first, and more until no two rows are alike."""
    others = [c for c in range(len(labels)) if c not in priced]
    wordy = [
        c for c in others if not _mostly([_is_a_code(labels[c], row[c]) for row in body])
    ] or others
    wordy.sort(key=lambda c: all(BARE_NUMBER.fullmatch(row[c]) for row in body))
    naming = wordy[:1]
    for c in wordy[1:]:
        names = [tuple(row[each] for each in naming) for row in body]
        is_settled = len(set(names)) == len(names) and all(map(all, names))
        is_group = bool(re.search(r"categor|section|group|depart", labels[naming[-1]], re.I))
        if is_settled and not is_group:
            break
        naming.append(c)
    return naming


def _is_a_code(label: str, text: str) -> bool:
    return bool(CODE_LABEL.search(label) and STOCK_CODE.fullmatch(text) and text == text.upper())


def _fact(
    labels: Cells, row: Cells, naming: list[int], priced: list[int], page: int | None
) -> Paragraph:
    def kind(c: int) -> tuple[str, str]:
        # "Ask us" stands for a price in the first column of them, and is a remark in a later one.
        is_a_price = c in priced[:1] or is_price(row[c]) or (c in priced and len(row[c]) < 10)
        return row[c], "name" if c in naming else "price" if is_a_price else "detail"

    # A cell merged across columns is said once, under all their labels.
    cells = [
        (role, _across([labels[c] for c in run], len(priced)), text)
        for (text, role), run in groupby(range(len(row)), kind)
        if not BLANK.fullmatch(text)
    ]
    names = [
        f"{label} {text}".strip() if BARE_NUMBER.fullmatch(text) else text
        for role, label, text in cells
        if role == "name"
    ]
    return Paragraph(
        "; ".join(f"{label}: {text}" if label else text for _, label, text in cells),
        page,
        is_fact=True,
        row=Row(
            ", ".join(dict.fromkeys(names)),
            [_with_sign(label, text) for role, label, text in cells if role == "price"],
            [
                (label, text)
                for role, label, text in cells
                if role == "detail" and text not in names and not _is_a_code(label, text)
            ],
        ),
    )


def _across(labels: Cells, price_columns: int) -> str:
    """A price that spans every column of them holds on no condition."""
    distinct = dict.fromkeys(filter(None, labels))
    return "" if len(labels) == price_columns > 1 else " and ".join(distinct)


def _with_sign(label: str, text: str) -> tuple[str, str]:
    """160 under "Price ($)" is $160."""
    text = in_english(text)
    sign = re.search(rf"[\s,]*\(?(?:in )?([{SIGNS}])\)?", label)
    if sign and BARE_NUMBER.fullmatch(text):
        return label.replace(sign[0], "").strip(), re.sub(r"(?=\d)", sign[1], text, count=1)
    return label, text
