"""Which word a spelling is, in either script."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ori.language.hindi_numbers import normalised
from ori.language.hinglish.lexicon import ENDINGS, STEMS, WORDS


class Entry(NamedTuple):
    meaning: str
    devanagari: str  # empty for an English word with no settled Hindi pronunciation


_SAME_IN_ROMAN = (
    *(("ee", "i"), ("oo", "u"), ("w", "v"), ("z", "j"), ("ph", "f"), ("q", "k"), ("chh", "ch")),
    *(("iye", "ie"), ("aye", "ae"), ("ayi", "ai"), ("ey$", "e"), (r"(.)\1+", r"\1")),
)
_SAME_IN_DEVANAGARI = str.maketrans("ीूईऊॉशष", "िुइउासस", "ं")


def _sound(spelling: str) -> str:
    if not spelling.isascii():
        return spelling.replace("ये", "ए").replace("यी", "ई").translate(_SAME_IN_DEVANAGARI)
    for written, sound in _SAME_IN_ROMAN:
        spelling = re.sub(written, sound, spelling)
    return spelling


def _listed() -> Iterator[tuple[str, Entry]]:
    for row in re.split(r"[;\n]", WORDS):
        synonyms = [word.split("/") if word != "/" else [word] for word in row.split()]
        for spellings in synonyms:
            devanagari = next((each for each in spellings if not each.isascii()), "")
            yield from ((each, Entry(synonyms[0][0], devanagari)) for each in spellings)


def _conjugated() -> Iterator[tuple[str, Entry]]:
    forms = [[ending.split("/") for ending in row.split()] for row in ENDINGS.strip().splitlines()]
    for stem, written in (each.split("/") for each in STEMS.split()):
        yield from ((each, Entry(stem, written)) for each in (stem, written))
        for endings in forms:
            for roman, after_consonant, after_vowel in endings:
                ends_in_vowel = stem.endswith("a")
                devanagari = written + (after_vowel if ends_in_vowel else after_consonant)
                spelling = stem + ("ya" if ends_in_vowel and roman == "a" else roman)
                entry = Entry(stem + endings[0][0], devanagari)
                yield from ((each, entry) for each in (spelling, devanagari))


# Where two words share a spelling or a sound, the one listed first has it.
_ENTRIES = [(normalised(each), entry) for each, entry in (*_listed(), *_conjugated())][::-1]
CONJUGATED = frozenset(entry.meaning for _, entry in _conjugated())
_BY_SPELLING = dict(_ENTRIES)
_BY_SOUND = {_sound(spelling): entry for spelling, entry in _ENTRIES}


def listed(spelling: str) -> Entry | None:
    return _BY_SPELLING.get(spelling)


def look_up(spelling: str) -> Entry | None:
    return _BY_SPELLING.get(spelling) or _BY_SOUND.get(_sound(spelling))
