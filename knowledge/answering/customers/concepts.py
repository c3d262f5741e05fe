"""What a text speaks of: its words, with those that mean the same thing taken as one."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from knowledge.retrieval.postings import stem, words
from ori.dialogue.readers.clauses import is_question
from ori.language.numbers import digitise

GLOSSARY = Path(__file__).parent / "glossary"
LONGEST_PHRASE = 5
PRICE = "things:price"
# The one way of asking a price that has the item in its middle.
RUNS_TO = re.compile(r"\b(what(?:.s| does| do| would| will) [\w '-]{1,50}) run\b", re.I)
PLACE = re.compile(
    r" (?:(?<!put )(?:in|at|near|under|before|after) (?:the|my|our) |where ).*", re.I
)
ADJUNCT = re.compile(r" (?:in|on|at|for|with|from|out of|where|that|which|you) ", re.I)
PAUSE = re.compile(
    r"(?<=[,.;?!]) (?:and |but |so )?| (?:and |but |so )(?=how much|what)"
    r"| (?=(?:because|since|if) (?:i|we)\b)",
    re.I,
)


class Concept(NamedTuple):
    written: str
    # Its last word's stem, and each line of the glossary that it is on.
    senses: frozenset[str]

    @property
    def work(self) -> frozenset[str]:
        return frozenset(sense for sense in self.senses if sense.startswith("work:"))

    @property
    def is_a_thing(self) -> bool:
        return not (self.work or self.written.isdigit())

    def is_among(self, others: "Concepts") -> bool:
        return any(self.senses & other.senses for other in others)


Concepts = tuple[Concept, ...]


@lru_cache(maxsize=4096)
def concepts(text: str) -> Concepts:
    """Without filler. The longest phrase that the glossary knows is taken first."""
    written = words(digitise(RUNS_TO.sub(r"\1 cost", text)))
    stems = tuple(stem(word) or word for word in written)
    found, start = [], 0
    while start < len(stems):
        ends = range(min(start + LONGEST_PHRASE, len(stems)), start, -1)
        end = next((end for end in ends if stems[start:end] in _senses()), start + 1)
        senses = _senses().get(stems[start:end], set())
        meant = {sense for sense in senses if not sense.startswith("filler:")}
        if meant or (stem(written[start]) and not senses):
            # A water heater is a heater, but a payment plan is no payment.
            own = [each for each in stems[start:end] if stem(each) and not _is_filler(each)][-1:]
            found.append(Concept(" ".join(written[start:end]), frozenset({*meant, *own})))
        start = end
    return tuple(dict.fromkeys(found))


def asks_a_price(text: str) -> bool:
    return any(PRICE in each.senses for each in concepts(text))


def subject_of(text: str) -> Concepts:
    return tuple(each for each in concepts(text) if PRICE not in each.senses)


def focus_of(text: str) -> str:
    """The part of "My tap drips, how much is a new one?" that asks, without what leads up to it."""
    parts = [each for each in PAUSE.split(text) if words(each)]
    start = next((i for i, each in enumerate(parts) if asks_a_price(each)), None)
    if start is None:
        parts = re.split(r"(?<=[,.;?!]) ", text)
        return next((each for each in reversed(parts) if is_question(each)), text)
    # "I need a new pump, how much?"
    has_a_subject = subject_of(parts[start])
    return parts[start] if has_a_subject else ", ".join(parts[max(start - 1, 0) : start + 2])


def in_words_of(text: str, other: str) -> str:
    """Text with the other's word wherever the glossary says that they mean the same."""
    text = " ".join(words(text))
    for each in subject_of(text):
        if same := next((x for x in subject_of(other) if each.is_among((x,))), None):
            shares_a_stem = any(":" not in sense for sense in each.senses & same.senses)
            text = text if shares_a_stem else text.replace(each.written, same.written, 1)
    return text


def without_places(text: str) -> str:
    """A charger in the garage is a charger, wherever it goes."""
    return PLACE.sub("", text)


def head_of(text: str) -> Concepts:
    """The thing asked about, which of "a backup for my pump" is the backup."""
    parts = (subject_of(part) for part in ADJUNCT.split(focus_of(text)))
    return next(filter(None, (tuple(x for x in part if x.is_a_thing) for part in parts)), ())


def other_words(text: str) -> str:
    """How else the things in it may be written, for a search by words."""
    lines = _lines()
    meant = [sense for each in subject_of(text) for sense in sorted(each.senses) if sense in lines]
    return " ".join(lines[sense][0] for sense in dict.fromkeys(meant))


def _is_filler(word: str) -> bool:
    return any(sense.startswith("filler:") for sense in _senses().get((word,), ()))


@cache
def _lines() -> dict[str, list[str]]:
    lines: dict[str, list[str]] = {}
    for file in sorted(GLOSSARY.glob("*.txt")):
        for line in file.read_text(encoding="utf-8").splitlines():
            if line and not line.startswith("#"):
                phrases = line.split(", ")
                lines[f"{file.stem}:{phrases[0]}"] = phrases
    return lines


@cache
def _senses() -> dict[tuple[str, ...], set[str]]:
    senses = defaultdict(set)
    for sense, phrases in _lines().items():
        for phrase in phrases:
            senses[tuple(stem(word) or word for word in phrase.split())].add(sense)
    return dict(senses)
