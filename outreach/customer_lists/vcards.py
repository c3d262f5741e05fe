"""A vCard file as the table that a spreadsheet of the same contacts would be."""

import re
from collections.abc import Iterator
from typing import Any

import vobject

from ori.files.confinement import Allowance, ReaderFailed, confined
from ori.files.plaintext import Unreadable, decode, tidy
from ori.files.spreadsheets import MAX_READING_S, MAX_ROWS, Row, Table

_ADDRESS = ("Street", "Unit", "City", "Region", "Postal code")
HEADER = [
    *("Name", "First name", "Last name", "Company", "Mobile", "Phone", "Email"),
    *_ADDRESS,
    *("Note", "Categories"),
]
_BEGINS = re.compile(r"^(?=BEGIN:VCARD)", re.I | re.M)
# Spaces at the end of a line that is not folded, which the library refuses.
_PADDING = re.compile(r"(?<![ \t])[ \t]++$(?!\n[ \t]++\S)", re.M)
# Nothing here is kept, and it is most of a phone's export.
_PICTURE = re.compile(r"^(?:PHOTO|LOGO|SOUND)[;:].*\n(?:[ \t].*\n|[\w+/=]+\n)*", re.I | re.M)


def is_vcard(data: bytes) -> bool:
    return b"BEGIN:VCARD" in data[:1000].replace(b"\0", b"").upper()


def read_vcards(data: bytes) -> Table:
    try:
        return confined(Allowance.for_file(data, most_s=MAX_READING_S), parse, data)
    except ReaderFailed as error:
        raise Unreadable("it is damaged: export the contacts again") from error


def parse(data: bytes) -> Table:
    """Card by card, so that a damaged one loses only itself."""
    before, *cards = _BEGINS.split(decode(data))
    if len(cards) > MAX_ROWS:
        raise Unreadable(f"it has more than {MAX_ROWS:,} contacts: split it")
    table, line = Table(header=HEADER), 1 + before.count("\n")
    for text in cards:
        try:
            bare = _PICTURE.sub("", _PADDING.sub("", text))
            cells = dict(_cells(vobject.readOne(bare, allowQP=True)))
        except Exception:  # The library raises many kinds.
            table.problems.append(f"line {line} begins a card that is damaged or cut short")
        else:
            whole = {HEADER.index(name): kept for name, x in cells.items() if (kept := _text(x))}
            table.rows.append(Row(line, {}, whole))
        line += text.count("\n")
    return table


def _cells(card: Any) -> Iterator[tuple[str, Any]]:
    def every(name: str) -> list[Any]:
        return list(card.contents.get(name, []))

    for each in every("fn")[:1]:
        yield "Name", each.value
    for each in every("n")[:1]:
        yield from (("First name", each.value.given), ("Last name", each.value.family))
    for each in every("org")[:1]:
        yield "Company", each.value[:1]
    phones = [each for each in every("tel") if not re.search("fax|pager", _kinds(each))]
    for heading, is_mobile in (("Mobile", True), ("Phone", False)):
        numbers = (x.value for x in phones if ("cell" in _kinds(x)) == is_mobile)
        yield heading, " ; ".join(each.removeprefix("tel:") for each in numbers)
    yield "Email", " ".join(each.value for each in every("email"))
    for each in sorted(every("adr"), key=lambda each: "home" not in _kinds(each))[:1]:
        at = each.value
        yield from zip(_ADDRESS, (at.street, at.extended, at.city, at.region, at.code), strict=True)
    yield "Note", [each.value for each in every("note")]
    yield "Categories", [name for each in every("categories") for name in each.value]


def _kinds(line: Any) -> str:
    """Version 2.1 gives them bare, and later ones as TYPE."""
    return " ".join([*line.params.get("TYPE", []), *line.singletonparams]).casefold()


def _text(value: str | list[str]) -> str:
    lines = value.splitlines() if isinstance(value, str) else value
    return ", ".join(filter(None, map(tidy, lines)))
