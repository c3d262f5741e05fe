from dataclasses import dataclass

MAX_MB = 20
MAX_BYTES = MAX_MB * 2**20
MAX_PAGES = 100
MAX_WORDS = 30_000
MAX_CHARACTERS = 10 * MAX_WORDS


class UnusableDraft(ValueError):
    """The message tells the author what is wrong and what to do about it."""


@dataclass(frozen=True)
class Draft:
    title: str
    # Paragraphs of one line each, split by a blank line. A heading begins with "# ".
    text: str
    # How the reading fell short, if it did, in words for the author.
    note: str = ""
