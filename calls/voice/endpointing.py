"""How long a pause must last before it ends the caller's turn."""

import re

from ori.dialogue.readers.clauses import clauses_of, is_question
from ori.dialogue.readers.consent import hear_consent
from ori.language.lexicon import is_given_name, is_surname
from ori.language.names.parsing import find_name
from ori.language.phones import hear_phone, spoken_digits
from ori.language.places.addresses import find_address
from ori.language.words import STREET_TYPES, plain, vocabulary

# The parsers can tell when an answer to one of these is whole.
ENDS_BY_ITS_WORDS = {"name", "address", "phone", "time"}

SHORTEST_S = 0.25
MID_THOUGHT_S = 2.5
SOUNDS_UNFINISHED_S = 1.3
# An answer that has all that was asked for, said as if there were more to come.
WHOLE_BUT_RISING_S = 0.7
# An hour often follows its day, and "in the morning" its hour.
HALF_A_TIME_S = 0.5
AFTER_A_LONE_WORD_S = {"check": 0.6, "confirm": 0.9}
WHOLE_NUMBER = 10  # digits
# After a breath, a town often follows its street, a surname its given name and a "but" its yes.
BREATH_S = {
    "address": 1.0,
    "alphabet": 1.5,
    "confirm": 0.6,
    "digits": 1.0,
    "name": 0.5,
    "spelling": 1.0,
}

_HALF_A_TIME = re.compile(r"(?:day|tomorrow|\d|\bat \w+)$")
_DAY_AND_PART_OF_DAY = re.compile(
    r"(?:day|tomorrow)\b.*\bat .*(?:morning|noon|evening|[ap]\.?m)\W*$"
)
_LEADS_ON = vocabulary(
    """and but or because so um uh er the a an my our its it's at of to on in with for unit
    apartment suite double triple spelled actually well"""
)


def patience_s(text: str, *, asking: str, region: str, sounds_finished: bool) -> float:
    """The words decide where they can. Smart Turn, which hears only the tune, decides the rest."""
    words = re.findall(r"[\w']+", plain(text))
    if not words or _stops_midway(text, words, asking, region):
        return MID_THOUGHT_S
    if _is_whole(text, asking, region):
        return WHOLE_BUT_RISING_S if text.endswith((",", "...")) else 0.0
    # Enough digits that make no number are not waited on as if some were missing.
    miscounted = len(spoken_digits(text)) >= WHOLE_NUMBER and not hear_phone(text, region)
    breath_s = WHOLE_BUT_RISING_S if miscounted else BREATH_S.get(asking, SHORTEST_S)
    if len(words) == 1:
        breath_s = AFTER_A_LONE_WORD_S.get(asking, breath_s)
    if asking == "job" and len(words) <= 3 and _only_greets(text):
        breath_s = SOUNDS_UNFINISHED_S
    if asking == "time" and _HALF_A_TIME.search(" ".join(words)):
        breath_s = HALF_A_TIME_S
    return breath_s if sounds_finished else max(breath_s, SOUNDS_UNFINISHED_S)


def _is_whole(text: str, asking: str, region: str) -> bool:
    """Whether the dialogue's own parsers find every part of what it asked for."""
    match asking:
        case "name":
            named = find_name(text, asked=True)
            last = named.name.partition(" ")[2].rpartition(" ")[2] if named else ""
            return bool(last) and (is_surname(last) or not is_given_name(last))
        case "address":
            found = find_address(text, asked=True)
            return found is not None and bool(found.address.number and found.address.town)
        case "phone":
            return hear_phone(text, region) is not None
        case "time":
            return bool(_DAY_AND_PART_OF_DAY.search(plain(text)))
    return False


def _stops_midway(text: str, words: list[str], asking: str, region: str) -> bool:
    if words[-1] in _LEADS_ON or (words[-1] == "is" and words[-2:] != ["it", "is"]):
        return True
    if len(words) > 1 and all(len(word) == 1 and word.isalpha() for word in words[-2:]):
        return words[-2:] not in (["a", "m"], ["p", "m"])
    digits = spoken_digits(text)
    if not digits:
        # Digits on their own are easily misheard as words, as "nine oh five" is "Nino hive".
        return asking == "phone" and not _answers_without_a_number(text)
    ends_on_a_digit = bool(spoken_digits(words[-1]))
    if asking == "phone" or ("number" in words and ends_on_a_digit):
        return len(digits) < WHOLE_NUMBER and hear_phone(text, region) is None
    return asking == "address" and STREET_TYPES.isdisjoint(words)


def _only_greets(text: str) -> bool:
    return {clause.kind for clause in clauses_of(text)} <= {"greeting", "chatter", None}


def _answers_without_a_number(text: str) -> bool:
    kinds = {clause.kind for clause in clauses_of(text)}
    return bool(hear_consent(text) or is_question(text) or kinds - {None, "detail", "chatter"})
