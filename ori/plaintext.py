"""Text out of files that people saved."""

import re
import unicodedata

from bs4 import UnicodeDammit

INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\ufeff\ud800-\udfff]")


class Unreadable(ValueError):
    """A file, a page or a row cannot be used. The message says why, in words for its owner."""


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
