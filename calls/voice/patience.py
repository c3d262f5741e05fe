"""How long a pause must last before it ends the caller's turn."""

import re

from ori.language.phones import hear_phone, spoken_digits
from ori.language.words import STREET_TYPES, plain, vocabulary

MID_THOUGHT_S = 2.5
SOUNDS_UNFINISHED_S = 1.3
# A town often follows its street, and a "but" its yes, after a breath.
BREATH_S = {"address": 1.0, "confirm": 0.6, "name": 0.5}

_LEADS_ON = vocabulary(
    """and but or because so um uh er the a an my our its it's at of to on in with for unit
    apartment suite double triple spelled actually well"""
)


def patience_s(text: str, *, asking: str, region: str, sounds_finished: bool) -> float:
    """The words decide where they can. Smart Turn, which hears only the tune, decides the rest."""
    words = re.findall(r"[\w']+", plain(text))
    if not words or _stops_midway(text, words, asking, region):
        return MID_THOUGHT_S
    breath_s = BREATH_S.get(asking, 0.0)
    return breath_s if sounds_finished else max(breath_s, SOUNDS_UNFINISHED_S)


def _stops_midway(text: str, words: list[str], asking: str, region: str) -> bool:
    if words[-1] in _LEADS_ON or (words[-1] == "is" and words[-2:] != ["it", "is"]):
        return True
    if len(words) > 1 and all(len(word) == 1 and word.isalpha() for word in words[-2:]):
        return words[-2:] not in (["a", "m"], ["p", "m"])
    digits = spoken_digits(text)
    if not digits:
        return False
    ends_on_a_digit = bool(spoken_digits(words[-1]))
    if asking == "phone" or ("number" in words and ends_on_a_digit):
        return hear_phone(text, region) is None
    return asking == "address" and STREET_TYPES.isdisjoint(words)
