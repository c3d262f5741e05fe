"""Reading the `[n]` marks in a model's prose, and telling real ones from invented ones."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from knowledge.answering.sentences import sentences

# Any brackets with a digit in them: [2], [1, 3], [1-3], [Source 2], [^2].
MARK = r"[\[【][^\[\]【】\n]*\d[^\[\]【】\n]*[\]】]"
MARKS = re.compile(rf"(?:[ \t]*{MARK}(?:,(?= ?{MARK}))?)+")
AFTER_THE_STOP = re.compile(rf"([.!?][\"”]?)({MARKS.pattern})[.,]?")
UNCLOSED = re.compile(r"[\[【][^\]】\n]*$")
NUMBER_OR_RANGE = re.compile(r"(\d{1,9})(?:\s*[-\u2013]\s*(\d{1,9}))?")
ORNAMENT = re.compile(r"^(?:[-*•#]+|\d{1,2}\.(?= |$))\s*|\*\*|__")
LONGEST_RANGE = 100


@dataclass(frozen=True)
class Claim:
    """A sentence without its marks, and the numbers that they held."""

    text: str
    numbers: tuple[int, ...]

    def invented(self, offered: int) -> list[int]:
        """The numbers that belong to none of the passages, which were numbered from 1."""
        return [number for number in self.numbers if not 1 <= number <= offered]


def read_claim(sentence: str) -> Claim:
    numbers: list[int] = []
    for first, last in NUMBER_OR_RANGE.findall(" | ".join(MARKS.findall(sentence))):
        low, high = sorted([int(first), int(last or first)])
        numbers += [*range(low, min(high, low + LONGEST_RANGE)), high]
    text = " ".join(ORNAMENT.sub("", MARKS.sub("", sentence)).split())
    return Claim(disarm(text), tuple(dict.fromkeys(numbers)))


def read_claims(pieces: Iterable[str]) -> Iterator[Claim]:
    """Each sentence of a stream, as soon as no more of its marks can follow."""
    pending = ""
    for piece in pieces:
        pending += piece
        unclosed = UNCLOSED.search(pending)
        cut = unclosed.start() if unclosed else len(pending)
        settled = _marks_before_stops(pending[:cut])
        found = sentences(settled)
        if len(found) > 1 and any(map(str.isalnum, found[-1].text)):
            yield from _claims(each.text for each in found[:-1])
            pending = settled[found[-1].start :] + pending[cut:]
    yield from _claims(each.text for each in sentences(_marks_before_stops(pending)))


def disarm(text: str) -> str:
    """Turn a source's own footnote marks into parentheses, so that none passes for a citation."""
    while re.search(MARK, text):
        text = re.sub(MARK, lambda mark: f"({mark[0][1:-1]})", text)
    return text


def _marks_before_stops(text: str) -> str:
    return AFTER_THE_STOP.sub(r"\2\1", text)


def _claims(texts: Iterable[str]) -> Iterator[Claim]:
    return (claim for claim in map(read_claim, texts) if any(map(str.isalpha, claim.text)))
