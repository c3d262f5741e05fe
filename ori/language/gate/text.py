"""A line as it would be heard or seen, with the disguises a figure can wear taken off."""

import re
import unicodedata

from ori.language import hindi_numbers
from ori.language.numbers import SCALES, SMALL, TENS
from ori.language.words import uncontracted

_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"
_EMPHASIS = "*~`"
_SPELLED_OUT = re.compile(r"(?<![\w'])[a-z](?:([ .-])[a-z])(?:\1[a-z])+(?![\w'])")
_NUMBER_WORD = "|".join(sorted({*SMALL, *TENS, *SCALES, "dollars"}, key=len, reverse=True))
_RUN_TOGETHER = re.compile(rf"\b(?:{_NUMBER_WORD}){{2,6}}\b")
_LOOKALIKE_IN_A_WORD = re.compile(
    r"[a-z][\u0250-\u052f\u1d00-\u1d7f]|[\u0250-\u052f\u1d00-\u1d7f][a-z]"
)
_TOKEN = re.compile(
    r"\d{4}-\d\d-\d\d|\d{1,2}/\d{1,2}(?:/\d{2,4})?(?!\d)|\d{1,2}:\d\d(?::00)?(?!\d)"
    r"|\d+(?:st|nd|rd|th)\b|\d{3}(?=\.\d{3}\.)|\d{1,3}(?:,\d\d)*(?:,\d{3})+(?:\.\d+)?(?!\d)"
    r"|\d+(?:\.\d\d?(?!\d))?|[a-z]+|[\u0900-\u0963]+|[$₹€£¢%.,;!?/]|(?<=\d)-(?=\d)"
)


def readings(text: str) -> list[str]:
    """An invisible character may be joining one word or parting two, so read it both ways."""
    return list(dict.fromkeys(_unmasked(text, invisible_as) for invisible_as in ("", " ")))


def has_lookalikes(reading: str) -> bool:
    return bool(_LOOKALIKE_IN_A_WORD.search(reading))


def tokens(reading: str) -> list[str]:
    reading = re.sub(r"(?<![a-z])([ap])\. ?m\b\.?", r" \1m ", reading.replace("।", "."))
    reading = re.sub(r"(?<![a-z])o ?clock", " oclock", reading)
    reading = re.sub(
        r"(?<=\d{4}-\d\d-\d\d)t(\d\d:\d\d)[\d:.]*(?:[+-]\d\d:\d\d|z)?", r" \1", reading
    )
    reading = re.sub(r"\b(rs|jan|feb|mar|apr|aug|sept?|oct|nov|dec)\.", r"\1 ", reading)
    reading = _SPELLED_OUT.sub(lambda letters: letters[0].replace(letters[1], ""), reading)
    reading = _RUN_TOGETHER.sub(lambda run: " ".join(re.findall(_NUMBER_WORD, run[0])), reading)
    return _TOKEN.findall(reading)


def _unmasked(text: str, invisible_as: str) -> str:
    text = "".join(_revealed(char, invisible_as) for char in unicodedata.normalize("NFD", text))
    return hindi_numbers.normalised(uncontracted(text))


def _revealed(char: str, invisible_as: str) -> str:
    category = unicodedata.category(char)
    if category == "Nd":
        return str(unicodedata.digit(char))
    if (value := unicodedata.numeric(char, None)) is not None:
        return f" {value:g} "
    if char.isspace():
        return " "
    if category in ("Cf", "Cc") or char in _BLANK_LETTERS or char in _EMPHASIS:
        return invisible_as
    if category in ("Mn", "Me") and not "\u0900" <= char <= "\u097f":
        return ""
    return {"🔟": " 10 ", "💯": " 100 "}.get(char, char)
