"""Runs of number words and their values: "sawa do lakh", "1.5 lakh", "forty five thousand"."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ori.language import hindi_numbers
from ori.language.hinglish import numerals
from ori.language.hinglish.words import Word
from ori.language.words import vocabulary

# "45 hazaar 20 ton" is two figures, where "ek hazaar bees kilometre" is one.
_COUNTED_IN_TENS = vocabulary(
    "ton foot baje din ghanta minute percent gaadi trip baar tareekh piece"
)
_BEFORE_DO_OR_SAATH = vocabulary("kar de ka bata laga bol can will")
_AFTER_GIVE = vocabulary("bhai na to ji phir tab")
_OPENS_AN_AMOUNT = vocabulary(". , ? rate rupaye bas sab bhai arre ji haan a kam")
_EDGE = Word("", ".")
_LONGEST = 40  # words of one number


class Figure(NamedTuple):
    value: Fraction | None  # None if the words make no one number: "chalis paintalis hazaar"
    start: int
    end: int
    scaled: bool


def at(words: Sequence[Word], index: int) -> Word:
    return words[index] if 0 <= index < len(words) else _EDGE


def figures(words: Sequence[Word]) -> Iterator[Figure]:
    start = 0
    while start < len(words):
        end = _end_of_run(words, start)
        if end > start:
            run = words[start:end]
            is_one = len(run) <= _LONGEST and _is_whole(words, start, end)
            value = _value(run) if is_one else None
            yield Figure(value, start, end, any(word.scale for word in run))
        start = max(end, start + 1)


def _is_number(word: Word) -> bool:
    return bool(word.scale) or word.value is not None


def _end_of_run(words: Sequence[Word], start: int) -> int:
    first, second = at(words, start), at(words, start + 1)
    # "Kar do 45 hazaar" and "toll ke saath 45 hazaar" begin at the 45.
    is_another_word = first.meaning in ("do", "saath") and second.value is not None
    if is_another_word and at(words, start - 1).meaning in _BEFORE_DO_OR_SAATH:
        return start
    end = start
    while _is_number(at(words, end)) or (end > start and _links(words, end)):
        if end > start and at(words, end - 1).scale >= 1000 and _starts_anew(words, end):
            break
        end += 1
    return end


def _links(words: Sequence[Word], index: int) -> bool:
    word = at(words, index)
    joins = word.meaning == "point" or (word.written == "and" and at(words, index - 1).scale)
    return bool(joins) and _is_number(at(words, index + 1))


def _starts_anew(words: Sequence[Word], index: int) -> bool:
    word, following = at(words, index), at(words, index + 1).meaning
    gives = word.meaning == "do" and following in _AFTER_GIVE
    return gives or (following in _COUNTED_IN_TENS and not word.scale)


def _is_whole(words: Sequence[Word], start: int, end: int) -> bool:
    """Whether nothing at its edges may belong to the number, or may not."""
    before, last, after = at(words, start - 1), words[end - 1], at(words, end)
    if words[start].scale and before.meaning not in _OPENS_AN_AMOUNT:
        return False
    if before.meaning == "point":
        return False
    if any(each.meaning == "_" and _garbled(each) for each in (before, after)):
        return False
    if end - start == 1 or not last.may_be_a_number or after.meaning == "rupaye":
        return True
    # "Pachaas hazaar do" is nearly always "give fifty thousand".
    asks = last.meaning == "do" and words[end - 2].scale == 1000
    return after.meaning == "." and last.meaning != "_" and not asks


def _garbled(word: Word) -> bool:
    return numerals.resembles_a_number(word.written)


def _value(run: Sequence[Word]) -> Fraction | None:
    """What comes before the largest scale multiplies it, and what comes after must be less."""
    run = [word for word in run if word.written != "and"]
    scale = max(word.scale for word in run)
    if not scale:
        return _unscaled(run)
    split = [word.scale for word in run].index(scale)
    count = _value(run[:split]) if split else Fraction(1)
    rest = _value(run[split + 1 :]) if run[split + 1 :] else Fraction(0)
    if not count or rest is None or rest >= scale or count >= min(scale, 1000):
        return None
    if rest and (count.denominator > 1 and rest >= scale / 4):
        return None
    return count * scale + rest


def _unscaled(run: Sequence[Word]) -> Fraction | None:
    first, *others = run
    value = first.value or Fraction(0)
    if first.written in hindi_numbers.ADJUSTMENTS:
        if not others:  # "sawa lakh" and "paune lakh", but there is no "saadhe lakh"
            return None if value == Fraction(1, 2) else 1 + value
        base = _unscaled(others)
        return base + value if base and base.denominator == 1 else None
    if not others:
        return value
    written = [word.written for word in run]
    if "point" in written:
        return _decimal(run, written.index("point"))
    unit = numerals.ENGLISH.get(others[0].written, 0)
    is_tens = first.written in numerals.ENGLISH and value >= 20
    return value + unit if is_tens and len(others) == 1 and 0 < unit < 10 else None


def _decimal(run: Sequence[Word], point: int) -> Fraction | None:
    whole = _unscaled(run[:point]) if point else None
    digits = "".join(str(word.value) for word in run[point + 1 :])
    is_digits = digits.isdecimal() and len(digits) <= 2
    return whole + Fraction(f"0.{digits}") if whole is not None and is_digits else None
