"""Putting back together what the ends of lines and pages took apart."""

import re
from collections import Counter
from collections.abc import Iterable

from knowledge.reading.draft import Block, Paragraph

# "1.", "(2)", "P3:", "(C)", "Premise 1." and the like, at the start of a line.
LABEL = re.compile(
    r"(?:\((?:[A-Z]{0,2}\d{1,2}[a-z*′']?|[A-Za-z]|[ivx]{1,4})\)[.:]?"
    r"|(?:[PC]?\d{1,2}|C(?!\. [A-Z]\.)|(?i:premise|conclusion)(?: \d{1,2})?)[.:)])\s+"
)
BULLET = re.compile(r"[•◦▪*–-]\s+")
FINISHED = re.compile(r"[.?!:][\"”’')\]]*[\d⁰¹²³⁴-⁹]{0,2}$")
PAGE_NUMBER = re.compile(r"[-–—\[ ]*(?:page |p\. ?)?\d{1,4}(?: ?(?:of|/) ?\d+)?[-–—\] ]*", re.I)
STANDARD_HEADING = re.compile(
    r"(?:[\dIVX]+\.? )?(?:abstract|introduction|conclusions?|(?:end|foot)?notes|references|"
    r"bibliography|works cited|acknowledge?ments)[.:]?",
    re.I,
)
BROKEN_WORD = re.compile(r"\b([^\W\d_]{1,40})[-‐][ \t]*\n[ \t]*([^\W\d_]+)")
KEEPS_ITS_HYPHEN = {"self", "non", "well", "quasi", "neo", "so"}


class Spelling:
    """Tells a hyphen that broke a word from one that belongs to it, by the paper's own usage."""

    def __init__(self, text: str) -> None:
        whole = BROKEN_WORD.sub(" ", text).lower()
        self._words = set(re.findall(r"[^\W\d_]+(?:-[^\W\d_]+)*", whole))

    def mend(self, text: str) -> str:
        return re.sub(r"(?<=\w[—–])\n", "", BROKEN_WORD.sub(self._joined, text))

    def _joined(self, match: re.Match[str]) -> str:
        head, tail = match[1].lower(), match[2].lower()
        if head + tail in self._words:
            return match[1] + match[2]
        if tail in {"and", "or"}:
            return f"{match[1]}- {match[2]}"
        is_compound = (
            f"{head}-{tail}" in self._words
            or head in KEEPS_ITS_HYPHEN
            or match[2][0].isupper()
            or all(len(part) > 3 and part in self._words for part in (head, tail))
        )
        return f"{match[1]}{'-' if is_compound else ''}{match[2]}"


def shape(line: str) -> str:
    """What a running head has in common from page to page."""
    return re.sub(r"[\d\s]+", " ", line).strip().casefold()


def repeated(lines: Iterable[str], *, times: int) -> set[str]:
    return {each for each, count in Counter(map(shape, lines)).items() if count >= times}


def runs_on(before: str, after: str) -> bool:
    """Whether a sentence carries on across what looked like the end of a paragraph."""
    return after[:1].islower() and not FINISHED.search(before) and not LABEL.match(after)


def mend_paragraphs(blocks: Iterable[Block], spelling: Spelling) -> list[Block]:
    joined: list[Block] = []
    for block in blocks:
        match joined[-1:], block:
            case [Paragraph(text=before)], Paragraph(text=after) if runs_on(before[-9:], after):
                joined[-1] = Paragraph(f"{before}\n{after}")
            case _:
                joined.append(block)
    return [
        Paragraph(spelling.mend(each.text)) if isinstance(each, Paragraph) else each
        for each in joined
    ]
