"""Whether a rewording says more than the written line that it replaces.

No list of false things can be complete, so this goes by a list of harmless ones. Any other word
must be in the written line, or mean the same as one there.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ori.language.gate.harmless import ENGLISH, HINDI, Language
from ori.language.gate.text import readings
from ori.language.hinglish.words import normalise

_CLAUSE = re.compile(r"[^.,;:!?।—–…()]+[.,;:!?।—–…()]*")
_JOIN = re.compile(r" (?:and|but|so(?= (?:i|we|you|it|that|what)\b)|-) | (?=we (?:are|have)\b)")
_IS_HINDI = re.compile(r"[\u0900-\u097f]|\b(?:kya|hai|hain|aapka|kitna|kitne|chalega)\b", re.I)
# "Leaky" is "leaking" if they begin with this many of the same letters.
_ROOT = 4


class Clause(NamedTuple):
    asks: bool
    words: list[str]


def says_more(
    line: str, written: str, facts: Sequence[str] = (), courtesies: Sequence[str] = ()
) -> bool:
    """`facts` are names and the like, which may be mentioned, though nothing is said of them.

    `courtesies` are clauses of the line that a reader has found to be no more than polite.
    """
    language = HINDI if _IS_HINDI.search(written) else ENGLISH
    source = list(_clauses(readings(written)[0], language))
    asked = {word for clause in source for word in clause.words}
    asked |= {word for cues, more in language.subjects if cues & asked for word in cues | more}
    stated = {word for clause in source if not clause.asks for word in clause.words}
    if language is HINDI:  # An offer that was put as a question may be stated.
        figure = {word.written for word in normalise(written) if word.meaning == "#"}
        stated |= figure and {*figure, "offer"}
        asked |= stated
    named = {word for fact in facts for word in language.words(readings(fact)[0])}
    excused = [each.words for text in courtesies for each in _clauses(readings(text)[0], language)]
    return any(
        _adds(clause, asked if clause.asks else stated, named, language)
        for reading in readings(line)
        for clause in _clauses(reading, language)
        if clause.words not in excused
    )


def split_clauses(text: str) -> list[str]:
    parts = (part.strip() for stretch in _CLAUSE.findall(text) for part in _JOIN.split(stretch))
    return [part for part in parts if part]


def _adds(clause: Clause, written: set[str], named: set[str], language: Language) -> bool:
    said = " ".join(clause.words)
    rest = set(language.courtesies.sub("", said).split())
    if clause.asks:
        rest &= set(language.asking.sub("", said).split())
    if not all(_is_named(word, named) for word in rest - language.grammar - written):
        return True
    if clause.asks:
        return False
    repeats = rest & written - language.grammar
    if repeats and rest & language.negations - written:
        return True
    # "We are on it" is made of harmless words, but is neither a courtesy nor the written line.
    return not (repeats or language.courtesies.search(said) or rest <= named)


def _is_named(word: str, named: set[str]) -> bool:
    """In any form but the past: a tap that needs fixing has not been fixed."""
    roots = {each[:_ROOT] for each in named if len(each) >= _ROOT}
    return word in named or (word[:_ROOT] in roots and not word.endswith("ed"))


def _clauses(reading: str, language: Language) -> Iterator[Clause]:
    asks = False
    for part in split_clauses(reading):
        said = " ".join(language.words(part))
        asks = asks or "?" in part or bool(language.opens_a_question.search(said))
        for name, wordings in language.synonyms.items():
            said = wordings.sub(name, said)
        if said:
            yield Clause(asks or bool(language.fragment.fullmatch(said)), said.split())
        # A question runs on past a comma or an "and", and no further.
        asks = asks and (part[-1] == "," or part[-1].isalpha())
