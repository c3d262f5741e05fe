"""Sentences as ranges of their text, so that any run of them is a verbatim quote."""

import re
from typing import NamedTuple

from knowledge.reading.segments import segments

LINE = re.compile(r"[^\n]+")
LEANS_BACK = re.compile(
    r"(?:he|she|it|they|his|her|its|their|this|that|these|those|such|but|however|otherwise|"
    r"so|thus|therefore|instead|also|and)\b",
    re.I,
)


class Sentence(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def is_question(self) -> bool:
        return self.text.endswith("?")

    @property
    def leans_back(self) -> bool:
        """Whether it needs the sentence before it to be understood."""
        return bool(LEANS_BACK.match(self.text))


def sentences(text: str) -> list[Sentence]:
    found = []
    for line in LINE.finditer(text):
        end = line.start()
        for piece in filter(None, map(str.strip, segments(line[0]))):
            if (start := text.find(piece, end)) >= 0:
                end = start + len(piece)
                found.append(Sentence(piece, start, end))
    return found
