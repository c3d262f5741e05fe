"""The answer when Ori has asked for one piece of a name or an address, and nothing else."""

import re

from ori.dialogue.state import Part, Phase, State
from ori.language.names.parsing import find_name
from ori.language.numbers import digitise
from ori.language.ordinary_words import could_be_proper
from ori.language.places.addresses import STREET_TYPES
from ori.language.places.sounds import sounds_like
from ori.language.spelling import (
    hear_letter_words,
    hear_letters,
    letters_of,
    with_one_letter_changed,
)

_DIGITS = re.compile(r"\d(?:[ ,.-]{0,2}\d){0,4}(?: ?(?-i:[A-HJ-Z])\b)?(?![ ,.-]{0,2}\d)")
_DIRECTIONS = ("North", "South", "East", "West")


def read_piece(text: str, state: State) -> str:
    """Letters, a house number or a kind of street. "" if that is not what was said."""
    match state.phase:
        case Phase.ALPHABET:
            return hear_letter_words(text) or _run_together(text, state)
        case Phase.LETTERS:
            return hear_letters(text) or _run_together(text, state)
        case Phase.LETTERS_HEARD:
            return with_one_letter_changed(text, state.letters) or hear_letters(text)
        case Phase.DIGITS:
            numbers = re.findall(r"\d[\d ,.-]*\w?\b|\d", digitise(text))
            found = _DIGITS.match(numbers[-1]) if numbers else None
            return re.sub(r"\W", "", found[0]) if found else ""
        case Phase.STREET_TYPE:
            return _street_type(text)
        case _:
            return ""


def _run_together(text: str, state: State) -> str:
    """A recogniser may write letters as the word that they make, and a caller may just say it."""
    word = re.sub(r"(?i)^it's ", "", text.strip(" .,!?"))
    if (
        " " in word
        and state.to_spell[0] is not Part.STREET
        and (said := find_name(text, asked=True))
    ):
        word = said.name.split()[0 if state.to_spell[0] is Part.FIRST_NAME else -1]
    return letters_of(word) if len(word) > 1 and could_be_proper(word) else ""


def _street_type(text: str) -> str:
    words = re.findall(r"[a-z]+", text.lower())
    kinds = [STREET_TYPES[word] for word in words if word in STREET_TYPES]
    kind = kinds[-1] if kinds else sounds_like(text, STREET_TYPES.values())
    direction = [each for each in _DIRECTIONS if each.lower() in words]
    return " ".join([kind, *direction[:1]]) if kind else ""
