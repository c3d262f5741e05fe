"""Figures and mixed text as a Hindi voice should read them."""

import re
from datetime import date

from ori.language import hindi_numbers
from ori.language.hinglish.spellings import listed, look_up

_SCALES = ((10**7, "करोड़"), (10**5, "लाख"), (10**3, "हज़ार"), (100, "सौ"))
_MONTHS = "जनवरी फ़रवरी मार्च अप्रैल मई जून जुलाई अगस्त सितंबर अक्टूबर नवंबर दिसंबर"
_NEAR_DAYS = {0: "आज", 1: "कल", 2: "परसों"}
_ROMAN_SCALES = {"sau": "सौ", "hazaar": "हज़ार", "hazar": "हज़ार", "lakh": "लाख", "crore": "करोड़"}
_LONGEST_NUMBER = 9  # digits; more are read one by one
_PIECE = re.compile(r"[A-Za-z]+|\d+(?:,\d{2,3})*(?:\.\d+)?|%")


def say_number(number: int) -> str:
    for scale, name in _SCALES:
        if number >= scale:
            count, rest = divmod(number, scale)
            return f"{say_number(count)} {name}" + (f" {say_number(rest)}" if rest else "")
    return hindi_numbers.NAMES[number]


def say_rupees(rupees: int) -> str:
    return f"{say_number(rupees)} रुपये"


def say_day(day: date, today: date) -> str:
    written = f"{say_number(day.day)} {_MONTHS.split()[day.month - 1]}"
    near = _NEAR_DAYS.get((day - today).days)
    return f"{near}, {written}" if near else written


def pronounce(text: str) -> str:
    """Digits and known words in Devanagari. An unknown word stays Latin, to be read as English."""
    return _PIECE.sub(_pronounced, re.sub(r"(?<=\d)(?=[A-Za-z%])", " ", text))


def _pronounced(piece: re.Match[str]) -> str:
    word = piece[0].lower()
    if word[0].isdecimal():
        whole, _, decimals = word.replace(",", "").partition(".")
        said = _digits(whole) if len(whole) > _LONGEST_NUMBER else say_number(int(whole))
        return f"{said} दशमलव {_digits(decimals)}" if decimals else said
    if word in hindi_numbers.NUMBERS and not listed(word):
        return hindi_numbers.NAMES[hindi_numbers.NUMBERS[word]]
    # A capital may start a name, and "Pune" must not be read as whatever it sounds like.
    entry = look_up(word) if piece[0].islower() else listed(word)
    return _ROMAN_SCALES.get(word) or (entry and entry.devanagari) or piece[0]


def _digits(digits: str) -> str:
    return " ".join(hindi_numbers.NAMES[int(digit)] for digit in digits)
