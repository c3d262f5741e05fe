"""Text out of files that people saved."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from typing import IO

from bs4 import UnicodeDammit

INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\ufeff\ud800-\udfff]")
BLOCK = 2**20
# A quoted cell that runs over more lines than this is taken for a stray quotation mark.
MOST_LINES_QUOTED = 200


class Unreadable(ValueError):
    """A file, a page or a row cannot be used. The message says why, in words for its owner."""


def decode(data: bytes) -> str:
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    # A stray control character or two can be pasted into anything.
    if len(re.findall("[\0-\x08]", text.rstrip("\0"))) > 2 + len(text) / 1000:
        raise Unreadable("it holds binary data, not text")
    return re.sub(r"\r\n?", "\n", INVISIBLE.sub("", text)).replace("\xa0", " ")


def decoded_blocks(file: IO[bytes]) -> Iterator[str]:
    """A file of any size, in blocks that end with a line and outside quotation marks."""
    is_utf16 = file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    file.seek(0)
    # This only finds the lines. Their bytes go on to `decode` as they were.
    lines = io.TextIOWrapper(file, "utf-16" if is_utf16 else "utf-8", "surrogateescape")
    while block := lines.read(BLOCK) + lines.readline(BLOCK):
        quotes = block.count('"')
        for _ in range(MOST_LINES_QUOTED):
            if quotes % 2 == 0 or len(block) > 2 * BLOCK:
                break
            block += (line := lines.readline(BLOCK))
            quotes += line.count('"')
        yield decode(block.encode("utf-8", "surrogateescape"))


def unfenced(text: str) -> str:
    """Data pasted from a chat or a README, without the ``` around it. Lines keep their numbers."""
    fenced = re.fullmatch(r"(\s*)```\w*(\n.*\n)```\s*", text, re.S)
    return fenced[1] + fenced[2] if fenced else text


def tidy(text: str) -> str:
    """One line, single-spaced, with nothing that cannot be seen or stored."""
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())
