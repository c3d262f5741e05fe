"""Prices, times, phone numbers and other numbers in a line."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ori.language import hindi_numbers
from ori.language.amounts import Amount, read_amount
from ori.language.gate.dates import Found
from ori.language.gate.figure import Figure, Meaning, Rule, figure
from ori.language.numbers import REPEATS, ZEROS, is_pronoun, word_at
from ori.language.words import STREET_TYPES, UNIT_WORDS, vocabulary


def _words(row: str) -> frozenset[str]:
    return vocabulary(hindi_numbers.normalised(row))


CURRENCIES = {
    word: currency
    for currency, row in {
        "dollar": "$ dollar dollars buck bucks cad usd डॉलर",
        "rupee": "₹ rs inr rupee rupees rupaye rupay rupaya rupye rupiya rupiye"
        " रुपये रुपए रुपया रूपये रूपए रु",
        "euro": "€ euro euros eur",
        "pound": "£ pound pounds quid gbp",
    }.items()
    for word in _words(row)
}
CENTS = vocabulary("¢ cent cents")
# Each measure's kind, and its size in that kind's smallest unit.
MEASURES = {
    word: measure
    for row, measure in {
        "second seconds sec secs": ("duration", 1),
        "minute minutes min mins minat मिनट": ("duration", 60),
        "hour hours hr hrs ghanta ghante ghanton घंटा घंटे घण्टे घंटों": ("duration", 3600),
        "day days din dino dinon दिन दिनों": ("duration", 86400),
        "week weeks hafta hafte हफ़्ता हफ़्ते सप्ताह": ("duration", 7 * 86400),
        "month months mahina mahine महीना महीने": ("months", 1),
        "year years yr yrs saal साल": ("months", 12),
        "% percent pratishat प्रतिशत फ़ीसदी परसेंट": ("percent", 1),
        "km kms kilometre kilometres kilometer kilometers किलोमीटर": ("km", 1),
        "mile miles": ("mile", 1),
        "kg kilo kilos किलो": ("kg", 1),
        "ton tons tonne tonnes टन": ("kg", 1000),
        "tarikh tareekh taarikh तारीख़": ("nth", 1),
    }.items()
    for word in _words(row)
}
OCLOCK = _words("oclock baje bje baja बजे बजा")
MORNING = _words("am morning subah subha सुबह")
LATER = _words("pm afternoon evening night tonight dopahar shaam sham raat दोपहर शाम रात")
PRICE_WORDS = _words(
    """cost costs price priced fee fees charge charges rate rates total pay quote budget ceiling
    bhada bhaada kiraya daam keemat भाड़ा किराया दाम क़ीमत रेट"""
)
# Before one of these, "do", "teen" and "ek" are numbers. English plurals are left out: "do days".
HINDI_UNITS = (
    {word for word in (*CURRENCIES, *MEASURES) if not word.isascii()}
    | OCLOCK
    | _words(
        """rupaye rupay rupaya rupye rupiya rupiye rupees dollar minat ghanta ghante din hafta
        hafte mahina mahine saal pratishat percent ton tarikh tareekh gaadi gadi baar गाड़ी
        गाड़ियां ट्रक"""
    )
)


_LONGEST_RUN = 16  # groups of digits read as one number
_RANGE = vocabulary("to - or and se से")
_BEFORE_AN_HOUR = vocabulary("at by until till from before after around between")
_LINKING = vocabulary("is are be of about around only just you us will would hai है")
_ENDS_A_PHRASE = vocabulary(". , ; ! ? to - or and for plus if is hai है mein में")
_VAGUE = vocabulary("hundreds thousands millions dozens twice thrice")
_NUMBERS_AMID_HINDI = vocabulary("teen tin char che das sola bees bis tees tis artis")
_HINDI = vocabulary(
    """hai hain hoga honge mein tak ka ke ki ko se par sirf bas kareeb lagbhag lagega lagenge denge
    dunga milega milenge chahiye log aur ya"""
)
_ONES = vocabulary("one ek एक")


class _Run(NamedTuple):
    """Numbers said one after another: "twelve oh five", "416-555-0100"."""

    groups: list[Fraction]
    digits: str
    end: int


def read_quantity(words: Sequence[str], at: int) -> Found | None:
    if words[at] in _VAGUE:
        return figure(Rule.NUMBER, ("word", words[at])), at + 1
    if found := _clock_phrase(words, at) or _unnumbered_measure(words, at):
        return found
    run = _run(words, at, across=(",", ".", "-"))
    if run and len(run.digits) < 10:
        run = _run(words, at, across=("-",))
    if run and len(run.digits) < 7:
        run = _run(words, at, across=())
    if not run:
        return None
    value = run.groups[0] if len(run.groups) == 1 else Fraction(run.digits[:30] or 0)
    if found := _priced(words, at, value, run.end) or _measured(words, at, value, run.end):
        return found
    if len(run.digits) >= 7 and (len(run.groups) > 1 or len(run.digits) >= 10):
        local = ("phone", run.digits[-7:])
        return figure(Rule.PHONE, ("phone", run.digits[-10:]), implies=(local,)), run.end
    return _timed(words, at, run) or _counted(words, at, value, run)


def _amount(words: Sequence[str], at: int) -> Amount | None:
    word, following = word_at(words, at), word_at(words, at + 1)
    if word in hindi_numbers.AMBIGUOUS and (
        word_at(words, at - 1) in CURRENCIES
        or following in ("minute", "truck")
        or (word != "do" and word_at(words, at - 1) in PRICE_WORDS)
        or (word in _NUMBERS_AMID_HINDI and not _HINDI.isdisjoint(words[max(at - 1, 0) : at + 2]))
        or (word != "do" and word not in _ONES and hindi_numbers.number(following) is not None)
        or (word == "दो" and not following.isascii() and following not in ("ना", "न", "जी", "भाई"))
    ):
        return read_amount(words, at, units={following})
    return read_amount(words, at, units=HINDI_UNITS)


def _run(words: Sequence[str], at: int, *, across: tuple[str, ...]) -> _Run | None:
    groups: list[Fraction] = []
    digits, end = "", at
    while len(groups) < _LONGEST_RUN:
        index = end + (bool(groups) and word_at(words, end) in across)
        times = REPEATS.get(word_at(words, index), 1)
        index += times > 1
        word = word_at(words, index)
        if word in ZEROS and groups and (index == end or times > 1 or _amount(words, index + 1)):
            amount: Amount | None = Amount(Fraction(0), index + 1)
        elif (
            groups
            and word in hindi_numbers.NUMBERS
            and hindi_numbers.number(words[end - 1], expected=True) is not None
        ):
            amount = read_amount(words, index, units={word_at(words, index + 1)})
        else:
            amount = _amount(words, index)
        if not amount or (groups and (amount.value.denominator > 1 or groups[0].denominator > 1)):
            break
        groups.append(amount.value)
        is_written = word.isdecimal() and amount.end == index + 1
        digits += (word if is_written else str(int(amount.value))) * times
        end = amount.end
    if len(groups) == 1 and words[at] in REPEATS:
        groups = [Fraction(digits[:30])]
    return _Run(groups, digits, end) if groups else None


def _unit_after(words: Sequence[str], end: int) -> str:
    """The word that gives the kind, which the two ends of "two to three hours" share."""
    if word_at(words, end) in _RANGE and (other := _amount(words, end + 1)):
        end = other.end
    return word_at(
        words, end + (word_at(words, end) in ("business", "working", "more", "canadian"))
    )


def _priced(words: Sequence[str], at: int, value: Fraction, end: int) -> Found | None:
    unit = _unit_after(words, end)
    sign = word_at(words, at - 1)
    if sign in ("-", "to"):
        sign = word_at(words, at - 3)
    currency = CURRENCIES.get(sign) or CURRENCIES.get(unit)
    if unit in CENTS:
        currency, value = "dollar", value / 100
    if not currency:
        return None
    if word_at(words, end) in CURRENCIES and not word_at(words, end + 1)[:1].isdigit():
        end += 1
        cents = _amount(words, end + (word_at(words, end) == "and"))
        if cents and word_at(words, cents.end) in CENTS:
            value, end = value + cents.value / 100, cents.end + 1
    needs = frozenset({(currency, value), ("any currency", value), ("anything", value)})
    return Figure(Rule.PRICE, needs, frozenset({(currency, value), ("price", value)})), end


def _measured(words: Sequence[str], at: int, value: Fraction, end: int) -> Found | None:
    unit = "%" if list(words[end : end + 2]) == ["per", "cent"] else _unit_after(words, end)
    if unit not in MEASURES:
        return None
    kind, size = MEASURES[unit]
    asks_patience = value == 1 and kind == "duration" and size <= 60 and words[at] in _ONES
    if asks_patience and word_at(words, at - 1) not in ("in", "within"):
        return None
    needs = frozenset({(kind, value * size), ("anything", value)})
    return Figure(Rule.NUMBER, needs, frozenset({(kind, value * size)})), end


def _unnumbered_measure(words: Sequence[str], at: int) -> Found | None:
    """A measure with no number word: "half an hour", "a few days", "$90 an hour"."""
    match = _UNNUMBERED.match(" ".join(words[at : at + 5]))
    if not match:
        return None
    kind, size = MEASURES[match["unit"]]
    count, before = match["count"], word_at(words, at - 1)
    end = at + len(match[0].split())
    if count in ("per", "/") or (count in ("a", "an") and _follows_a_figure(before)):
        return figure(Rule.PRICE, ("per", kind, size)), end
    if size <= 60 and kind == "duration" and before not in ("in", "within"):
        return None  # "just a minute"
    if "couple" in count or "few" in count:
        return figure(Rule.NUMBER, ("a few", kind, size)), end
    length = Fraction(size, 2 if "half" in count else 1)
    if list(words[end : end + 3]) == ["and", "a", "half"]:
        length, end = length * 3 / 2, end + 3
    if count in ("a", "an") and match["unit"] == "day" and before not in _BEFORE_A_DURATION:
        return None  # "pick a day"
    return figure(Rule.NUMBER, (kind, length)), end


_UNNUMBERED = re.compile(
    r"(?P<count>half an?|an? half|half|a couple(?: of)?|a few|an?|per|/|within the)"
    r" (?P<unit>(?:minute|hour|day|week|month|year)s?|hr)(?![^ ])"
)
_BEFORE_A_DURATION = vocabulary("in within take takes about under")


def _follows_a_figure(word: str) -> bool:
    return word in CURRENCIES or word in MEASURES or bool(read_amount([word], 0))


def _clock_phrase(words: Sequence[str], at: int) -> Found | None:
    word = words[at]
    if written := re.fullmatch(r"(\d\d?):(\d\d)(?::00)?", word):
        return _clock(words, at, at + 1, int(written[1]) * 60 + int(written[2]))
    way = word_at(words, at + 1)
    if word in ("half", "quarter") and way in ("past", "after", "to"):
        hour = _amount(words, at + 2)
        minutes = (30 if word == "half" else 15) * (-1 if way == "to" else 1)
        return hour and _clock(words, at, hour.end, int(hour.value * 60) + minutes)
    return None


def _minutes(words: Sequence[str], run: _Run) -> int | None:
    """The run as a time of day, if it could be one."""
    first = run.groups[0]
    if len(run.groups) == 1 and re.fullmatch(r"\d\d?\.[0-5]\d", words[run.end - 1]):
        return int(first) * 60 + int(first % 1 * 100)
    if len(run.groups) == 1 and first <= 24:
        return int(first * 60)
    if len(run.digits) in (3, 4) and int(run.digits[:-2]) <= 24 and int(run.digits[-2:]) < 60:
        return int(run.digits[:-2]) * 60 + int(run.digits[-2:])
    return None


def _timed(words: Sequence[str], at: int, run: _Run) -> Found | None:
    minutes = _minutes(words, run)
    if minutes is None:
        return None
    unit = word_at(words, run.end)
    after_a_preposition = word_at(words, at - 1) in _BEFORE_AN_HOUR and minutes < 13 * 60
    counts_something = unit == "of" or not STREET_TYPES.isdisjoint(words[run.end : run.end + 3])
    if unit in OCLOCK or _half(words, at, run.end):
        return _clock(words, at, run.end, minutes)
    if after_a_preposition and not counts_something and len(run.digits) < 3:
        found, end = _clock(words, at, run.end, minutes)
        number = {("number", run.groups[0])}
        return Figure(Rule.TIME, found.needs | number, found.grants | number), end
    return None


def _half(words: Sequence[str], at: int, end: int) -> str:
    """Whether the words around an hour put it before noon ("am") or after ("pm")."""
    following = [word for word in words[end : end + 4] if word not in _BEFORE_A_HALF]
    leading = [word for word in words[max(at - 2, 0) : at] if word not in ("ko", "ke", "को", "के")]
    for word in (*following[:1], *(word for word in leading[-1:] if word != "am")):
        if word in MORNING or word in LATER:
            return "am" if word in MORNING else "pm"
    return ""


_BEFORE_A_HALF = OCLOCK | vocabulary("in the at this tomorrow")


def _clock(words: Sequence[str], at: int, end: int, minutes: int) -> Found:
    half, early = _half(words, at, end), minutes % 720
    if half and minutes < 13 * 60:
        return figure(Rule.TIME, ("clock", early + 720 * (half == "pm"))), end
    if minutes >= 13 * 60 or words[at].startswith("0"):
        return figure(Rule.TIME, ("clock", minutes)), end
    # Said with no half, it matches either. As a fact it means the working hour.
    needs = frozenset({("clock", early), ("clock", early + 720)})
    working = early + 720 * (early < 7 * 60)
    return Figure(Rule.TIME, needs, frozenset({("clock", working)})), end


def _counted(words: Sequence[str], at: int, value: Fraction, run: _Run) -> Found | None:
    before = [word for word in words[max(at - 4, 0) : at] if word not in _LINKING]
    following = word_at(words, run.end)
    stands_alone = not following or following in _ENDS_A_PHRASE
    if before and before[-1] in PRICE_WORDS and (stands_alone or value > 1):
        needs = frozenset({("price", value), ("anything", value)})
        return Figure(
            Rule.PRICE, needs, needs - {("anything", value)} | {("any currency", value)}
        ), run.end
    if run.end == at + 1 and words[at] in _ONES and not _is_a_count_of_one(words, at):
        return None
    meanings: set[Meaning] = {("number", value)}
    grants = meanings | ({("anything", value)} if run.end - at == len(words) else set())
    if stands_alone:
        meanings.add(("price", value))
    if (minutes := _minutes(words, run)) is not None:
        clock = _clock(words, at, run.end, minutes)[0]
        in_a_range = following in ("to", "-") or word_at(words, at - 1) in ("to", "-")
        if stands_alone or len(run.groups) > 1 or following in ("on", "works", "tomorrow", "today"):
            meanings |= clock.needs
        if in_a_range or (len(run.groups) > 1 and stands_alone):
            grants |= clock.grants
    return Figure(Rule.NUMBER, frozenset(meanings), frozenset(grants)), run.end


def _is_a_count_of_one(words: Sequence[str], at: int) -> bool:
    """Most ones are pronouns or articles, but not in "unit one" or "One King Street"."""
    return not is_pronoun(words, at) and (
        word_at(words, at - 1) in UNIT_WORDS | {"number", "press", "dial", "say", "about"}
        or word_at(words, at + 2) in STREET_TYPES - {"way", "place", "close"}
    )
