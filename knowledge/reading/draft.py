"""What every reader produces, whatever the format."""

import re
import unicodedata
from dataclasses import dataclass

from bs4 import UnicodeDammit

MAX_HEADING = 300
INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\ufeff\ud800-\udfff]")
SECTION_NUMBER = re.compile(r"(\d{1,2}(?:\.\d{1,2})*)[.)]?\s")


class Unreadable(ValueError):
    """A file, a page or a row cannot be used. The message says why, in words for its owner."""


@dataclass(frozen=True)
class Heading:
    """Opens a section. One with no text only closes those at its level and below."""

    level: int
    text: str
    anchor: str = ""


@dataclass(frozen=True)
class Paragraph:
    text: str
    page: int | None = None
    links: tuple[str, ...] = ()
    # A fact stands alone and is evidence however short it is.
    is_fact: bool = False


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


def decode(data: bytes) -> str:
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    # A stray control character or two can be pasted into anything.
    if len(re.findall("[\0-\x08]", text.rstrip("\0"))) > 2 + len(text) / 1000:
        raise Unreadable("it holds binary data, not text")
    return re.sub(r"\r\n?", "\n", INVISIBLE.sub("", text)).replace("\xa0", " ")


def unfenced(text: str) -> str:
    """Data pasted from a chat or a README, without the ``` around it. Lines keep their numbers."""
    fenced = re.fullmatch(r"(\s*)```\w*(\n.*\n)```\s*", text, re.S)
    return fenced[1] + fenced[2] if fenced else text


def tidy(text: str) -> str:
    """One line, single-spaced, with nothing that cannot be seen or stored."""
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())


def section_number(heading: str) -> str:
    """The "1.2" of "1.2. Sense data", or "" for a heading with no number."""
    match = SECTION_NUMBER.match(heading)
    return match[1] if match else ""


def split_title(blocks: list[Block]) -> tuple[str, list[Block]]:
    """Take off the opening heading, if it outranks all the others."""
    headings = [block for block in blocks if isinstance(block, Heading)]
    if headings and blocks[0] is headings[0]:
        first, *others = headings
        if all(other.level > first.level for other in others):
            return first.text, blocks[1:]
    return "", blocks
