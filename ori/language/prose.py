"""A business's writing, read out. Here 8-17 is a range, as it is not in an address."""

import re

from ori.language.spoken import say_decimal, say_digits_as_words, say_fraction
from ori.language.words import WEEKDAYS

_UNITS = {
    "hr": "hour",
    "h": "hour",
    "min": "minute",
    "mo": "month",
    "yr": "year",
    "wk": "week",
    "kg": "kilogram",
    "lb": "pound",
    "km": "kilometre",
    "mi": "mile",
    "ft": "foot",
    "cm": "centimetre",
    "mm": "millimetre",
    "gal": "gallon",
    "ea": "item",
    "kw": "kilowatt",
    "sq ft": "square foot",
    "sq. ft": "square foot",
    "sqft": "square foot",
}
_UNIT = "|".join(map(re.escape, sorted(_UNITS, key=len, reverse=True)))
_COUNTED = (
    rf"{_UNIT}|minute|hour|day|week|month|year|mile|gallon|amp|volt|watt|pound|square|percent"
)
_DAY = r"\b(?:Mon|Tues?|Wed|Thu(?:rs?)?|Fri|Sat|Sun)\b"
_ANY_DAY = rf"(?:{_DAY}|(?i:{'|'.join(WEEKDAYS)})s?\b)"
_DASH = r" ?[-–—] ?"
_NUMBER = r"(?<![\d.,])(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,9})(?:\.\d{1,4})?(?![\d,]?\d)"
# Not part of a sum of money, a phone number, a date or a code such as 5W-30.
_ALONE = r"(?<![\w$£€₹.,:/-])(?<![$£€₹] )"
_HOUR = r"([01]?\d|2[0-4])(?:[:.]([0-5]\d))?"
_HOURS = re.compile(rf"{_ALONE}{_HOUR}(?:{_DASH}| to ){_HOUR}(?![\w:/-]|\.\d| ?[ap]\.?m\b)", re.I)
_IS_COUNTED = re.compile(rf"[ -]?(?:%|(?:{_COUNTED})s?\b)", re.I)
_ABOUT_HOURS = re.compile(rf"{_ANY_DAY}|(?i:open|hours|week(?:day|end)|daily)")
_RANGE = re.compile(
    rf"{_ALONE}(?!\d{{3}}-\d{{4}}\b|\d+-0\d\d)(\d[\d,.:]{{0,8}}(?: ?[ap]\.?m\b\.?)?)"
    rf"{_DASH}(?=\d[\d,.:]*(?![\d-])|noon)",
    re.I,
)


def say_prose(text: str) -> str:
    text = re.sub(rf"({_ANY_DAY})\.?{_DASH}(?={_ANY_DAY})", r"\1 to ", text)
    text = re.sub(rf"({_ANY_DAY})/(?={_ANY_DAY})", r"\1 or ", text)
    text = re.sub(
        rf"{_DAY}(?=\.?(?:[:,]| to| and| or| &| \d|$))|(?<= to | or ){_DAY}", _say_day, text
    )
    text = _RANGE.sub(r"\1 to ", _HOURS.sub(_say_hours, text))
    text = re.sub(r"\b24/7\b", "twenty-four seven", text)
    text = re.sub(rf"(?<=\d) ?(?:/|per )({_UNIT}|[a-z]+)\b", _say_rate, text, flags=re.I)
    text = re.sub(r"(?<=\d)\+(?! ?[\w$£€₹])", " and up", text)
    text = re.sub(r"< ?(?=\d)", "under ", re.sub(r"> ?(?=\d)", "over ", text))
    text = re.sub(r" ?\+ ?(?!\d{10}|1[ (-])", " plus ", text).replace(" & ", " and ")
    text = re.sub(rf"({_NUMBER}) ?({_UNIT})s?\b", _say_measure, text, flags=re.I)
    text = re.sub(
        rf"{_ALONE}(?<!\d )([1-7])/([2-8])(?![\d/\"″]|[ -]?(?:in|h|ton))", _say_share, text
    )
    text = re.sub(rf"{_ALONE}({_NUMBER})(?={_IS_COUNTED.pattern})", _say_count, text, flags=re.I)
    return say_digits_as_words(re.sub(" ?%", " percent", text)).strip()


def _say_day(match: re.Match[str]) -> str:
    return next(day for day in WEEKDAYS if day.startswith(match[0].lower())).title()


def _say_hours(match: re.Match[str]) -> str:
    """Hours on the 24-hour clock are given their halves of the day."""
    start, end = int(match[1]), int(match[3])
    is_a_time = match[2] or match[4] or _ABOUT_HOURS.search(match.string[: match.start()][-40:])
    if not is_a_time or max(start, end) <= 12 or _IS_COUNTED.match(match.string, match.end()):
        return match[0]
    times = [(start, match[2]), (end, match[4])]
    return " to ".join(
        f"{hour % 12 or 12}:{minutes or '00'} {'pm' if 12 <= hour < 24 else 'am'}"
        for hour, minutes in times
    )


def _say_rate(match: re.Match[str]) -> str:
    return f" per {_UNITS.get(match[1].lower(), match[1])}"


def _say_measure(match: re.Match[str]) -> str:
    unit = _UNITS[match[2].lower()]
    if unit == "item":
        return f"{match[1]} each"
    plural = unit.replace("foot", "feet") if "foot" in unit else f"{unit}s"
    return f"{match[1]} {unit if match[1] == '1' else plural}"


def _say_share(match: re.Match[str]) -> str:
    top, bottom = int(match[1]), int(match[2])
    return say_fraction(top, bottom) if top < bottom else match[0]


def _say_count(match: re.Match[str]) -> str:
    return say_decimal(match[1])
