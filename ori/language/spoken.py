"""Values as a person would say them. Nothing here returns a digit."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, time

import phonenumbers

from ori.language.numbers import SCALES, SMALL_WORDS, TENS_WORDS, ordinal_word
from ori.language.words import MONTHS, STREET_TYPES, WEEKDAYS

_FIGURE = re.compile(
    r"""(?P<phone>\(?\d{3}\)?[ .-]?\d{3}[ .-]\d{4}(?!\d))
      | (?P<hour>\d{1,2}):(?P<minute>[0-5]\d)(?!\d)
      | (?P<fraction>(?<=\d)[ -](?:1/2|1/4|3/4))(?![\d/])
      | (?P<ordinal>\d{1,4})(?:st|nd|rd|th)\b
      | (?P<amount>\d{1,3}(?:,\d{3}){1,3})(?!\d)
      | (?P<between>(?<=\d)[ ./-](?=\d))
      | \d+""",
    re.VERBOSE | re.IGNORECASE,
)
# "20 5th Avenue" needs its pause, or it is heard as 25th Avenue.
_BETWEEN_DIGITS = {" ": ", ", "-": " dash ", "/": " slash ", ".": " point "}
_FRACTIONS = {"1/2": "a half", "1/4": "a quarter", "3/4": "three quarters"}
_QUADRANTS = {"NE": "Northeast", "NW": "Northwest", "SE": "Southeast", "SW": "Southwest"}
# Only in a street: after a house number, or after a word such as Avenue.
_QUADRANT = re.compile(
    rf"(\d |\b(?i:{'|'.join(sorted(STREET_TYPES))})\.? )([NS])(?:([EW])\b|\.([EW])\.)"
)

_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,9})(?:\.\d{1,4})?(?!\d)"
_TO = r" ?[-–—] ?"
_SCALE = r"(?: ?(?:thousand|million|billion)|k|m|bn)\b"
_SHORT_SCALES = {"k": "thousand", "m": "million", "bn": "billion"}
_CURRENCIES = {
    "$": ("dollar", "cent", "cents"),
    "£": ("pound", "penny", "pence"),
    "€": ("euro", "cent", "cents"),
    "₹": ("rupee", "paisa", "paise"),
}
_MONEY = re.compile(
    rf"(?P<sign>[$£€₹]) ?(?:(?P<low>{_NUMBER})(?P<low_scale>{_SCALE})?"
    rf"(?:{_TO}(?P=sign)|[-–]|\ to\ (?P=sign)))?(?P<sum>{_NUMBER})(?P<scale>{_SCALE})?",
    re.I,
)
_CLOCK = re.compile(
    r"(?<![\d.:])(1[0-2]|0?[1-9])(?:[.:]([0-5]\d))? ?([ap])(?:\.m\b|m\b)(?:\.(?=,| (?-i:[a-z])))?",
    re.I,
)
_PART_OF_A_UNIT = re.compile(
    r"(?<![\d/])(?:(\d{1,3})[ -])?(\d{1,2})/(2|3|4|8|16|32)"
    r"(?:[ -]?(inch|hour|hp|horsepower|ton|mile|pound|acre|day)(?:e?s)?\b|(\"|″| in\.))",
    re.I,
)


def say_number(value: int) -> str:
    if value < 20:
        return SMALL_WORDS[value]
    if value < 100:
        tens, units = divmod(value, 10)
        return TENS_WORDS[tens - 2] + (f"-{SMALL_WORDS[units]}" if units else "")
    name, scale = next(item for item in reversed(SCALES.items()) if item[1] <= value)
    count, rest = divmod(value, scale)
    return f"{say_number(count)} {name}" + (f" {say_number(rest)}" if rest else "")


def say_ordinal(value: int) -> str:
    return re.sub(r"[a-z]+$", lambda last: ordinal_word(last[0]), say_number(value))


def say_time(at: time) -> str:
    if (at.hour, at.minute) in ((0, 0), (12, 0)):
        return "noon" if at.hour else "midnight"
    part = "morning" if at.hour < 12 else "afternoon" if at.hour < 17 else "evening"
    when = f"in the {part}" if at.hour else "at night"
    return f"{_in_pairs(at.hour % 12 or 12, at.minute)} {when}"


def say_day(day: date, today: date) -> str:
    name = f"{WEEKDAYS[day.weekday()]} {MONTHS[day.month - 1]}".title()
    relative = {0: "today, ", 1: "tomorrow, "}.get((day - today).days, "")
    return f"{relative}{name} {say_ordinal(day.day)}"


def say_phone(e164: str) -> str:
    """Digit by digit, in the groups its country writes. Only +1 goes unsaid."""
    try:
        number = phonenumbers.parse(e164)
    except phonenumbers.NumberParseException:
        return _in_groups(e164)
    written = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.INTERNATIONAL)
    return _in_groups(written[2:]) if number.country_code == 1 else f"plus {_in_groups(written)}"


def say_digits_as_words(text: str) -> str:
    """The digits in an address or a name: "1205 King, 4B" is "twelve oh five King, four B"."""
    text = "".join(str(unicodedata.digit(char)) if char.isdigit() else char for char in text)
    text = _with_plain_fractions(text)
    text = _PART_OF_A_UNIT.sub(_say_part, _CLOCK.sub(_say_clock, _MONEY.sub(_say_money, text)))
    text = _QUADRANT.sub(lambda at: at[1] + _QUADRANTS[at[2] + (at[3] or at[4])], text)
    return _FIGURE.sub(_say_figure, re.sub(r"# ?(?=\d)", "number ", text))


def say_decimal(written: str) -> str:
    whole, _, rest = written.replace(",", "").partition(".")
    digits = " ".join(SMALL_WORDS[int(digit)] for digit in rest.rstrip("0"))
    return say_number(int(whole)) + (f" point {digits}" if digits else "")


def say_fraction(top: int, bottom: int) -> str:
    name = {2: "half", 4: "quarter"}.get(bottom) or say_ordinal(bottom)
    return f"{'an' if bottom == 8 else 'a'} {name}" if top == 1 else f"{say_number(top)} {name}s"


def say_extension(digits: str) -> str:
    return f"extension {_in_groups(digits)}"


def say_list(items: Iterable[str], conjunction: str = "or") -> str:
    said = list(items)
    if len(said) < 3:
        return f" {conjunction} ".join(said)
    return f"{', '.join(said[:-1])}, {conjunction} {said[-1]}"


def _with_plain_fractions(text: str) -> str:
    def plain(sign: re.Match[str]) -> str:
        written = unicodedata.normalize("NFKC", sign[2]).replace("⁄", "/")
        return f"{sign[1]} {written}" if sign[1] else written

    return re.sub(r"(?:(\d) ?)?([½¼¾⅓⅔⅛⅜⅝⅞])", plain, text)


def _say_money(match: re.Match[str]) -> str:
    unit, small, smalls = _CURRENCIES[match["sign"]]

    def in_full(written: str, scale: str | None) -> str:
        whole, _, rest = written.replace(",", "").partition(".")
        if scale or len(rest) > 2:
            scale = (scale or "").strip().lower()
            return f"{say_decimal(written)} {_SHORT_SCALES.get(scale, scale)}".strip() + f" {unit}s"
        large, cents = int(whole), int(rest.ljust(2, "0"))
        parts = [f"{say_number(large)} {unit}{'s' * (large != 1)}"] if large or not cents else []
        parts += [f"{say_number(cents)} {small if cents == 1 else smalls}"] if cents else []
        return " and ".join(parts)

    words = in_full(match["sum"], match["scale"])
    after_an_article = re.search(r"\ban? $", match.string[: match.start()][-4:], re.I)
    if after_an_article and re.match(r" [a-z]", match.string[match.end() :][:2]):
        words = words.replace(f"{unit}s", unit)
    if match["low"]:
        words = f"{in_full(match['low'], match['low_scale']).removesuffix(f' {unit}s')} to {words}"
    return _spaced(words, match)


def _say_clock(match: re.Match[str]) -> str:
    half = f"{match[3].upper()}M"
    return _spaced(f"{_in_pairs(int(match[1]), int(match[2] or 0))} {half}", match)


def _say_part(match: re.Match[str]) -> str:
    part, unit = say_fraction(int(match[2]), int(match[3])), (match[4] or "inch").lower()
    unit = "horsepower" if unit == "hp" else unit
    if match[1]:
        return _spaced(f"{say_number(int(match[1]))} and {part} {unit}", match)
    if re.search(r"\b(?:an?|the|your|my) $", match.string[: match.start()][-6:], re.I):
        return _spaced(f"{re.sub('^an? |s$', '', part)} {unit}", match)
    one = f"{'an' if unit in ('inch', 'hour', 'acre') else 'a'} {unit}"
    return _spaced(f"half {one}" if part == "a half" else f"{part} of {one}", match)


def _say_figure(match: re.Match[str]) -> str:
    if match["between"]:
        return _BETWEEN_DIGITS[match[0]]
    if match["fraction"]:
        return f" and {_FRACTIONS[match[0][1:]]}"
    if match["phone"]:
        words = _in_groups(match["phone"])
    elif match["hour"]:
        words = _in_pairs(int(match["hour"]), int(match["minute"]))
    elif match["ordinal"]:
        words = say_ordinal(int(match["ordinal"]))
    elif match["amount"]:
        words = say_number(int(match["amount"].replace(",", "")))
    else:
        words = _say_label(match[0])
    return _spaced(words, match)


def _spaced(words: str, match: re.Match[str]) -> str:
    """Set words apart from the letter or digit that their figure touched."""
    before = match.string[max(match.start() - 1, 0) : match.start()]
    after = match.string[match.end() : match.end() + 1]
    return f"{' ' * before.isalnum()}{words}{' ' * after.isalpha()}"


def _say_label(digits: str) -> str:
    """A number that names something, as a street number does, rather than counts it."""
    if len(digits) > 4 or digits.startswith("0") or digits == "911":
        return _in_groups(digits)
    value = int(digits)
    if value < 100 or value % 1000 == 0:
        return say_number(value)
    hundreds, rest = divmod(value, 100)
    return _in_pairs(hundreds, rest) if rest else f"{say_number(hundreds)} hundred"


def _in_pairs(first: int, second: int) -> str:
    if not second:
        return say_number(first)
    return f"{say_number(first)} {'oh ' * (second < 10)}{say_number(second)}"


def _in_groups(written: str) -> str:
    groups = re.findall(r"\d+", written)
    return ", ".join(" ".join(SMALL_WORDS[int(digit)] for digit in group) for group in groups)
