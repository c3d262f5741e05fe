"""What every reader produces, whatever the format."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

MAX_HEADING = 300
# Below any heading of a document's own: a question, a table's title, and a group of its rows.
QUESTION_LEVEL, TABLE_LEVEL, GROUP_LEVEL = 900, 901, 902
SECTION_NUMBER = re.compile(r"(\d{1,2}(?:\.\d{1,2})*)[.)]?\s")


@dataclass(frozen=True)
class Heading:
    """Opens a section. One with no text only closes those at its level and below."""

    level: int
    text: str
    anchor: str = ""


@dataclass(frozen=True)
class Row:
    """A line of a table or a price list. Each value comes with its column's label, or ""."""

    item: str
    prices: Sequence[tuple[str, str]] = ()
    details: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True)
class Paragraph:
    text: str
    page: int | None = None
    links: tuple[str, ...] = ()
    # A fact stands alone and is evidence however short it is.
    is_fact: bool = False
    row: Row | None = None


Block = Heading | Paragraph


@dataclass(frozen=True)
class Draft:
    """A document, read but not yet cut into passages."""

    name: str
    title: str
    blocks: list[Block]
    url: str = ""
    note: str = ""
    # A record's name is an id, which means the same document whichever file it arrives in.
    is_record: bool = False


def section_number(heading: str) -> str:
    """The "1.2" of "1.2. Sense data", or "" for a heading with no number."""
    match = SECTION_NUMBER.match(heading)
    return match[1] if match else ""


def split_title(blocks: list[Block]) -> tuple[str, list[Block]]:
    """Take off the opening heading, if it outranks all the others."""
    headings = [block for block in blocks if isinstance(block, Heading)]
    if headings and blocks[0] is headings[0]:
        first, *others = headings
        if first.level < QUESTION_LEVEL and all(other.level > first.level for other in others):
            return first.text, blocks[1:]
    return "", blocks
