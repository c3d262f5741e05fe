"""English number words."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ori.language.words import vocabulary

SMALL_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
TENS_WORDS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
SMALL = {word: value for value, word in enumerate(SMALL_WORDS)}
TENS = {word: 20 + 10 * index for index, word in enumerate(TENS_WORDS)} | {"fourty": 40}
SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
REPEATS = {"double": 2, "triple": 3, "treble": 3}
ZEROS = vocabulary("oh o")

_IRREGULAR_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}


def ordinal_word(cardinal: str) -> str:
    return _IRREGULAR_ORDINALS.get(cardinal) or re.sub("y$", "ie", cardinal) + "th"


ORDINALS = {ordinal_word(word): value for word, value in (SMALL | TENS).items() if value}

_BEFORE_PRONOUN = ORDINALS.keys() | vocabulary(
    """the this that which no any every some each either neither another other last next new old
    same right wrong earlier later earliest latest early late good big small different only
    morning afternoon"""
)
_AFTER_PRONOUN = vocabulary("of moment second sec more thing question other last")


class Number(NamedTuple):
    value: int
    end: int  # index of the first word after it


def word_at(words: Sequence[str], index: int) -> str:
    return words[index] if 0 <= index < len(words) else ""


def below_hundred(words: Sequence[str], start: int) -> Number | None:
    word = word_at(words, start)
    if word in TENS:
        unit = SMALL.get(word_at(words, start + 1), 0)
        return (
            Number(TENS[word] + unit, start + 2) if 0 < unit < 10 else Number(TENS[word], start + 1)
        )
    return Number(SMALL[word], start + 1) if word in SMALL else None


def cardinal(words: Sequence[str], start: int, below: int = 10**12) -> Number | None:
    """The longest number at `start` that uses only scale words smaller than `below`."""
    if word_at(words, start) == "a" and word_at(words, start + 1) in SCALES:
        number: Number | None = Number(1, start + 1)
    else:
        number = below_hundred(words, start)
    while number and number.value < (scale := SCALES.get(word_at(words, number.end), 0)) < below:
        rest_at = number.end + 1 + (word_at(words, number.end + 1) == "and")
        rest = cardinal(words, rest_at, below=scale)
        if rest and 0 < rest.value < scale:
            number = Number(number.value * scale + rest.value, rest.end)
        else:
            number = Number(number.value * scale, number.end + 1)
    return number


def ordinal(words: Sequence[str], start: int) -> Number | None:
    word = word_at(words, start)
    if word in TENS and (unit := ORDINALS.get(word_at(words, start + 1), 10)) < 10:
        return Number(TENS[word] + unit, start + 2)
    return Number(ORDINALS[word], start + 1) if word in ORDINALS else None


def is_pronoun(words: Sequence[str], index: int) -> bool:
    """Whether this is the "one" of "the first one" or "one moment"."""
    return words[index] == "one" and (
        word_at(words, index - 1) in _BEFORE_PRONOUN or word_at(words, index + 1) in _AFTER_PRONOUN
    )


def digitise(text: str) -> str:
    """Rewrite spoken numbers as digits: "one twenty three King" becomes "123 King"."""
    return re.sub(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*", lambda run: _digitise_run(run[0]), text)


def _digitise_run(run: str) -> str:
    pieces = re.split(r"([ -])", run)
    written, gaps = pieces[::2], [*pieces[1::2], ""]
    words = [word.lower() for word in written]
    out, index = [], 0
    while index < len(words):
        digits, end = _digits_at(words, index)
        if not digits or (end == index + 1 and is_pronoun(words, index)):
            digits, end = written[index], index + 1
        out.append(digits + gaps[end - 1])
        index = end
    return "".join(out)


def _digits_at(words: Sequence[str], index: int) -> tuple[str, int]:
    """Numbers said one after another, joined: "twelve oh five" is 1205."""
    groups: list[str] = []
    while not ordinal(words, index):
        word, following = word_at(words, index), word_at(words, index + 1)
        if number := cardinal(words, index):
            groups.append(str(number.value))
            index = number.end
        elif word in REPEATS and (following in ZEROS or SMALL.get(following, 10) < 10):
            groups.append(str(SMALL.get(following, 0)) * REPEATS[word])
            index += 2
        elif word in ZEROS and groups and following not in ("clock", "wait", "sorry", "no"):
            groups.append("0")
            index += 1
        else:
            break
    return "".join(groups), index
