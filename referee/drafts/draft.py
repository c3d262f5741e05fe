"""What every reader of a paper produces, and how a citation's key is put into words."""

import re
from dataclasses import dataclass, field

from knowledge.reading.draft import Block
from ori.files.plaintext import Unreadable

MAX_MB = 20
MAX_BYTES = MAX_MB * 2**20
MAX_PAGES = 150
MAX_READING_S = 120
MAX_WORDS = 30_000
# Room for markup and comments around the longest paper.
MAX_CHARACTERS = 20 * MAX_WORDS

NOTES = "Notes"
REFERENCES = "References"


class UnusableDraft(ValueError):
    """The message tells the author what is wrong and what to do about it."""


@dataclass(frozen=True)
class Draft:
    title: str
    # Paragraphs of one line each, split by a blank line. A heading begins with "# ".
    text: str
    # How the reading fell short, if it did, in words for the author.
    note: str = ""


@dataclass(frozen=True)
class Manuscript:
    """What each format's reader finds."""

    title: str
    blocks: list[Block]
    footnotes: list[str] = field(default_factory=list)
    note: str = ""


def check_length(*, words: int = 0, characters: int = 0) -> None:
    if words > MAX_WORDS or characters > MAX_CHARACTERS:
        raise Unreadable(
            f"it is too long: the limit is {MAX_WORDS:,} words, so send it a part at a time"
        )


AUTHOR_AND_YEAR = re.compile(r"([A-Za-z]{2,})[-_:]?(?:[A-Za-z_]*_)?(\d{4}|\d{2}(?!\d))")


def author_of(key: str) -> str:
    name = match[1] if (match := AUTHOR_AND_YEAR.match(key)) else key
    return name[:1].upper() + name[1:]


def year_of(key: str) -> str:
    return match[2] if (match := AUTHOR_AND_YEAR.match(key)) else ""


def cited(key: str, *, in_text: bool) -> str:
    """For hume1739, "Hume (1739)" as part of a sentence and "Hume 1739" inside brackets."""
    if not (year := year_of(key)):
        return author_of(key)
    return f"{author_of(key)} ({year})" if in_text else f"{author_of(key)} {year}"
