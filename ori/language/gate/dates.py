"""Days, dates and named times in a line."""

import re
from collections.abc import Sequence
from datetime import date

from ori.language import hindi_numbers
from ori.language.amounts import read_amount
from ori.language.gate.figure import Figure, Meaning, Rule, figure
from ori.language.numbers import ordinal, word_at
from ori.language.words import MONTHS, WEEKDAYS, vocabulary

Found = tuple[Figure, int]  # and the index of the first word after it


def _numbered(rows: str) -> dict[str, int]:
    numbered = enumerate(hindi_numbers.normalised(rows).split())
    return {word: index for index, row in numbered for word in row.split("/")}


_WEEKDAYS = (
    _numbered(" ".join(f"{day}/{day}s" for day in WEEKDAYS))
    | _numbered("mon tue/tues wed/weds thu/thur/thurs fri")
    | _numbered("सोमवार मंगलवार बुधवार गुरुवार/गुरूवार/बृहस्पतिवार/वीरवार शुक्रवार शनिवार रविवार/इतवार")
    | _numbered("मंडे ट्यूसडे वेडनसडे थर्सडे फ्राइडे सैटरडे संडे")
    | _numbered("somvar mangalvar budhvar guruvar/virvar shukravar shanivar ravivar/itvar")
)
_MONTHS = (
    _numbered(" ".join(f"{month}/{month[:3]}" for month in MONTHS))
    | _numbered(
        "जनवरी फ़रवरी मार्च अप्रैल मई जून जुलाई अगस्त सितंबर/सितम्बर अक्टूबर/अक्तूबर नवंबर/नवम्बर दिसंबर/दिसम्बर"
    )
    | {"sept": 8}
)
_ALSO_NAMES = vocabulary("april may june august jan mar march")
_RELATIVE_DAYS = _numbered(
    "today/aaj/आज tomorrow/tmrw/kal/कल parso/parson/परसों tonight yesterday weekend/weekends"
    " weekday/weekdays overnight fortnight christmas easter thanksgiving diwali"
)
_BEFORE_A_MONTH = vocabulary("in by until till before after from since early late mid next")
_SHIFTS = {"next": "next", "this": "this", "last": "last", "same": "same", "coming": "next"}
_SHIFTS |= dict.fromkeys(("agle", "agla", "अगले", "अगला"), "next")
_PERIODS = {word: word for word in vocabulary("week month year morning afternoon evening day")}
_PERIODS |= dict.fromkeys(("hafte", "हफ्ते", "सप्ताह"), "week")
_PERIODS |= dict.fromkeys(("mahine", "महीने"), "month")
_NAMED_TIMES = {"noon": 720, "midday": 720, "midnight": 0}


def read_date(words: Sequence[str], at: int) -> Found | None:
    return _written(words, at) or _with_month(words, at) or _named(words, at) or _nth(words, at)


def _written(words: Sequence[str], at: int) -> Found | None:
    word = words[at]
    if re.fullmatch(r"\d\d?/\d\d?(/\d+)?", word):
        month, day, *year = map(int, word.split("/"))
        return figure(Rule.DATE, ("date", month, day, *year)), at + 1
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", word):
        return None
    try:
        on = date.fromisoformat(word)
    except ValueError:
        return figure(Rule.DATE, ("date", word)), at + 1
    return _calendar_day(on.month, on.day, on.year, ("weekday", on.weekday())), at + 1


def _calendar_day(month: int, day: int, year: int | None, *implies: Meaning) -> Figure:
    implies += (("date", month, day), ("nth", day), ("month", month))
    if not year:
        return figure(Rule.DATE, ("date", month, day), implies=implies)
    return figure(Rule.DATE, ("date", month, day, year), implies=(*implies, ("number", year)))


def _with_month(words: Sequence[str], at: int) -> Found | None:
    if words[at] in _MONTHS:
        month, day = words[at], _day(words, at + 1 + (word_at(words, at + 1) == "the"))
        if not day or (month == "may" and words[day[1] - 1] in ("one", "first") and not at):
            return None
        end = day[1]
    elif day := _day(words, at):
        end = day[1] + (word_at(words, day[1]) == "of") + 1
        month = word_at(words, end - 1)
        if month not in _MONTHS or (
            month == "may" and word_at(words, end) in ("be", "not", "have")
        ):
            return None
    else:
        return None
    year_at = end + (word_at(words, end) == ",")
    if re.fullmatch(r"(19|20)\d\d", word_at(words, year_at)):
        return _calendar_day(_MONTHS[month] + 1, day[0], int(words[year_at])), year_at + 1
    return _calendar_day(_MONTHS[month] + 1, day[0], None), end


def _day(words: Sequence[str], at: int) -> tuple[int, int] | None:
    if found := _ordinal(words, at):
        return found
    amount = read_amount(words, at)
    is_day = amount and amount.value.denominator == 1 and 1 <= amount.value <= 31
    return (int(amount.value), amount.end) if amount and is_day else None


def _ordinal(words: Sequence[str], at: int) -> tuple[int, int] | None:
    if written := re.fullmatch(r"(\d+)(?:st|nd|rd|th)", word_at(words, at)):
        return int(written[1][:9]), at + 1
    return ordinal(words, at)


def _nth(words: Sequence[str], at: int) -> Found | None:
    if not (found := _ordinal(words, at)):
        return None
    if words[at] in ("first", "second", "third"):
        leads = word_at(words, at - 1) == "the" and word_at(words, at - 2) in _BEFORE_A_DAY
        if not (leads and word_at(words, at + 1) in ("", ".", ",", "?", "!", "at", "of", "if")):
            return None
    return figure(Rule.DATE, ("nth", found[0])), found[1]


_BEFORE_A_DAY = vocabulary("on by for until before after ,") | _WEEKDAYS.keys()


def _named(words: Sequence[str], at: int) -> Found | None:
    word, following = words[at], word_at(words, at + 1)
    if word in _NAMED_TIMES:
        return figure(Rule.TIME, ("clock", _NAMED_TIMES[word])), at + 1
    if (word, following) == ("first", "thing") and word_at(words, at - 1) != "the":
        return figure(Rule.TIME, ("first thing",)), at + 2
    if word in ("sat", "sun") and following in ("at", "morning", "afternoon", "evening"):
        return figure(Rule.DATE, ("weekday", 5 + (word == "sun"))), at + 1
    if word in _SHIFTS and following in _PERIODS and (word, following) != ("this", "day"):
        if not _is_pleasantry(words, at):
            return figure(Rule.DATE, (_SHIFTS[word], _PERIODS[following])), at + 2
    elif word in ("next", "last") and following in _WEEKDAYS:
        day = _WEEKDAYS[following]
        return figure(Rule.DATE, (word, day), implies=(("weekday", day),)), at + 2
    elif (first := _weekday(word)) is not None:
        skip = 2 if following in ("to", "through", "se", "से") else 1
        last = _weekday(word_at(words, at + skip)) if skip == 2 or len(word) == 3 else None
        covered = range(first, first if last is None else last)
        days = tuple(("weekday", day) for day in covered)
        everyday = (("relative", _RELATIVE_DAYS["weekday"]),) * (covered == range(4))
        return figure(Rule.DATE, ("weekday", first), implies=days + everyday), at + 1
    elif list(words[at : at + 3]) == ["day", "after", "tomorrow"]:
        return figure(Rule.DATE, ("relative", _RELATIVE_DAYS["parso"])), at + 3
    elif word in _RELATIVE_DAYS and not _is_pleasantry(words, at):
        return figure(Rule.DATE, ("relative", _RELATIVE_DAYS[word])), at + 1
    elif word in _MONTHS and (word not in _ALSO_NAMES or word_at(words, at - 1) in _BEFORE_A_MONTH):
        return figure(Rule.DATE, ("month", _MONTHS[word] + 1)), at + 1
    return None


def _weekday(word: str) -> int | None:
    return _WEEKDAYS.get(re.sub(r"[vw]aa?r$", "var", word))


def _is_pleasantry(words: Sequence[str], at: int) -> bool:
    """No day is named by "how can I help you today?" or "have a good weekend"."""
    before = " ".join(words[max(at - 9, 0) : at])
    if words[at] == "weekend":
        return bool(re.search(r"(have an? \w+|enjoy (the|your))$", before))
    if words[at] in ("aaj", "आज"):
        return not {"kaise", "कैसे", "kya", "क्या"}.isdisjoint(words[max(at - 4, 0) : at + 6]) and (
            not {"madad", "मदद", "सहायता", "hain", "हैं"}.isdisjoint(words[max(at - 4, 0) : at + 8])
        )
    return words[at] in ("today", "tonight", "this") and bool(_PLEASANTRIES.search(before))


_PLEASANTRIES = re.compile(
    r"\b(?:(?:how|what|anything)\b[^.,!?]{0,40} (?:help|assist|do for)(?: you)?(?: with)?"
    r"|how are you(?: doing)?|for (?:calling|your call|your patience|your time)(?: us)?"
    r"|(?:brings you|calling about|going on|the (?:problem|trouble|issue|matter)"
    r"|anything (?:else|more)|(?:that|be) (?:all|everything)|speaking (?:to|with))"
    r"(?: \w+){0,2})$"
)
