"""A citation key in words. The .bib file is not sent, so the key is all there is to go on."""

import re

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
