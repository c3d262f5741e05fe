"""Amounts in digits, English, Hindi or a mixture: "1.5 lakh", "sadhe teen hazaar", "two grand"."""

import re
from collections.abc import Container, Sequence
from fractions import Fraction
from typing import NamedTuple

from ori.language import hindi_numbers, numbers
from ori.language.numbers import word_at

SCALES = numbers.SCALES | hindi_numbers.SCALES | {"dozen": 12, "trillion": 10**12}
_SCALES_AFTER_A_NUMBER = SCALES | {"k": 1000, "grand": 1000}
_DIGITS = re.compile(r"\d[\d,]*(?:\.\d+)?")
_LONGEST = 30  # characters of a number; Python refuses to convert very long ones


class Amount(NamedTuple):
    value: Fraction
    end: int  # index of the first word after it


def read_amount(words: Sequence[str], start: int, units: Container[str] = ()) -> Amount | None:
    """The amount at `start`. A word like "do" or "teen" counts before a scale or one of `units`."""
    return _scaled(words, start, units, below=10**15)


def _scaled(words: Sequence[str], start: int, units: Container[str], below: int) -> Amount | None:
    amount = _unscaled(words, start, units, continues=below < 10**15)
    while amount:
        scale = _SCALES_AFTER_A_NUMBER.get(word_at(words, amount.end), 0)
        if not amount.value < scale < below:
            break
        rest_at = amount.end + 1 + (word_at(words, amount.end + 1) == "and")
        rest = None if word_at(words, rest_at) in SCALES else _scaled(words, rest_at, units, scale)
        if rest and 0 < rest.value < scale:
            amount = Amount(amount.value * scale + rest.value, rest.end)
        else:
            amount = Amount(amount.value * scale, amount.end + 1)
    return amount


def _unscaled(
    words: Sequence[str], start: int, units: Container[str], *, continues: bool
) -> Amount | None:
    word, following = word_at(words, start), word_at(words, start + 1)
    if word in SCALES:
        return Amount(Fraction(1), start)
    if word == "a" and following in _SCALES_AFTER_A_NUMBER:
        return Amount(Fraction(1), start + 1)
    if word in hindi_numbers.FRACTIONS:
        return Amount(hindi_numbers.FRACTIONS[word], start + 1)
    if word in hindi_numbers.ADJUSTMENTS:
        base = _whole(words, start + 1, expected=True) or Amount(Fraction(1), start + 1)
        return Amount(base.value + hindi_numbers.ADJUSTMENTS[word], base.end)
    expected = following in hindi_numbers.SCALES or following in units
    amount = _whole(
        words, start, expected=expected or (continues and word in hindi_numbers.NUMBERS)
    )
    return amount and _with_fraction(words, amount)


def _whole(words: Sequence[str], start: int, *, expected: bool) -> Amount | None:
    word = word_at(words, start)
    if _DIGITS.fullmatch(word):
        return Amount(Fraction(word.replace(",", "")[:_LONGEST].rstrip(".")), start + 1)
    if english := numbers.below_hundred(words, start):
        return Amount(Fraction(english.value), english.end)
    value = hindi_numbers.number(word, expected=expected)
    return None if value is None else Amount(Fraction(value), start + 1)


def _with_fraction(words: Sequence[str], amount: Amount) -> Amount:
    value, end = amount
    if list(words[end : end + 3]) == ["and", "a", "half"]:
        return Amount(value + Fraction(1, 2), end + 3)
    if word_at(words, end) == "point":
        for place in range(1, 7):
            if (digit := numbers.SMALL.get(word_at(words, amount.end + place), 10)) > 9:
                break
            value, end = value + Fraction(digit, 10**place), amount.end + place + 1
    return Amount(value, end)
