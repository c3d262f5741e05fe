"""The ways of naming a day, one small pattern and one function each."""

import re
from collections.abc import Callable, Iterable
from datetime import date, timedelta

from ori.language.when.mentions import FOLLOWERS, Days, horizon, span
from ori.language.when.text import SMALL_ORDINALS
from ori.language.words import MONTHS, WEEKDAYS

Reader = Callable[[re.Match[str], date], Days]
READERS: list[tuple[re.Pattern[str], Reader]] = []

_WEEKDAY = f"(?P<weekday>{'|'.join(WEEKDAYS)})"
_MONTH = f"(?P<month>{'|'.join(MONTHS)})"
_NTH = r"\d{1,2}th|first|second|third"
_YEAR = r"(?: (?:, )?(?P<year>20\d\d))?"
_COUNT = r"(?P<count>\d{1,2}|an?|one|a couple(?: of)?|a few) (?P<unit>days?|weeks?|fortnight)"
_NO_CLOCK = "(?! (?:am|pm|oclock))"


def _reads(*patterns: str) -> Callable[[Reader], Reader]:
    def register(reader: Reader) -> Reader:
        READERS.extend((re.compile(rf"(?:{pattern})(?![^ ])"), reader) for pattern in patterns)
        return reader

    return register


@_reads(r"(?:the )?day after (?:tomorrow|next)", "tomorrow", "today|(?<!the )(?<!that )same day")
def _near(match: re.Match[str], today: date) -> Days:
    ahead = 2 if "after" in match[0] else int(match[0] == "tomorrow")
    return Days(frozenset({today + timedelta(ahead)}), is_ahead=ahead > 0)


@_reads(
    rf"(?:in )?{_COUNT} (?:from|after) (?:this )?(?:(?P<base>now|today|tomorrow)|{_WEEKDAY})",
    rf"(?P<count>a) (?P<unit>week) (?:on )?(?:(?P<base>today|tomorrow)|{_WEEKDAY})",
    rf"in (?:about )?{_COUNT}",
)
def _counted(match: re.Match[str], today: date) -> Days:
    parts = match.groupdict()
    base = today + timedelta(parts.get("base") == "tomorrow")
    if weekday := parts.get("weekday"):
        base = _coming(WEEKDAYS.index(weekday), today)
    step = {"d": 1, "w": 7, "f": 14}[parts["unit"][0]]
    count = parts["count"]
    low, high = (2, 3) if "couple" in count else (2, 4) if "few" in count else (1, 1)
    if count.isdecimal():
        low = high = int(count)
    dates = span(base + timedelta(low * step), base + timedelta(high * step))
    return Days(dates, is_span=low != high, is_ahead=True)


@_reads(rf"(?:(?P<which>this coming|this|next|coming|following) )?{_WEEKDAY}(?P<skip> after next)?")
def _weekday(match: re.Match[str], today: date) -> Days:
    weekday = WEEKDAYS.index(match["weekday"])
    day = _coming(weekday, today)
    if match["skip"] or match["which"] in ("next", "following"):
        day = _monday(today) + timedelta(weekday + (14 if match["skip"] else 7))
    elif match["which"] == "this":
        day = _coming(weekday, today - timedelta(1))
    elif not match["which"]:
        return Days(frozenset({day}), weekday=weekday)
    return Days(frozenset({day}), is_ahead=match["which"] != "this")


@_reads(rf"{_WEEKDAY}s", rf"(?:every|any) {_WEEKDAY}", r"week ?days?|weekends|during the week")
def _recurring(match: re.Match[str], today: date) -> Days:
    if name := match.groupdict().get("weekday"):
        weekdays: Iterable[int] = [WEEKDAYS.index(name)]
    else:
        weekdays = (5, 6) if match[0] == "weekends" else range(5)
    dates = frozenset(day for day in horizon(today) if day.weekday() in weekdays)
    return Days(dates, is_span=True, recurring=True)


_WEEK_PARTS = {"early": (0, 2), "earlier": (0, 2), "start": (0, 1), "beginning": (0, 1)}
_WEEK_PARTS |= {"mid": (1, 3), "middle": (1, 3), "late": (3, 6), "later": (2, 6), "end": (3, 6)}
_PART = rf"(?:(?:the )?(?P<part>{'|'.join(_WEEK_PARTS)}) (?:of |in |on )?)"


@_reads(
    rf"{_PART}?(?:the )?(?P<which>week after)(?: next)?",
    rf"{_PART}?(?:the )?(?P<which>this coming|this|next|coming|following) week",
    rf"{_PART}(?P<which>the) week|(?:the )?rest of the week",
)
def _week(match: re.Match[str], today: date) -> Days:
    weeks = {"week after": 2, "this": 0, "the": 0, None: 0}.get(match["which"], 1)
    monday = _monday(today) + timedelta(weeks=weeks)
    first, last = _WEEK_PARTS.get(match["part"], (0, 6))
    if not weeks and (today.weekday() > last or today.weekday() == 6):
        monday += timedelta(weeks=1)
    dates = span(max(monday + timedelta(first), today), monday + timedelta(last))
    return Days(dates, is_span=True, is_ahead=weeks > 0)


@_reads(r"(?:(?P<which>this|next|the|a) )?weekend")
def _weekend(match: re.Match[str], today: date) -> Days:
    saturday = _monday(today) + timedelta(12 if match["which"] == "next" else 5)
    return Days(span(max(saturday, today), saturday + timedelta(1)), is_span=True)


@_reads(
    rf"{_MONTH} (?:the )?(?P<day>{_NTH}|\d{{1,2}}{_NO_CLOCK}){_YEAR}",
    rf"(?:the )?(?P<day>{_NTH})(?: day)? (?:of |in )?{_MONTH}{_YEAR}",
    rf"(?:the )?(?<!at )(?P<day>\d{{1,2}}) (?:of )?{_MONTH}(?! (?:be|work|i|not|\d\d?th)\b){_YEAR}",
    r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)",
)
def _calendar_date(match: re.Match[str], today: date) -> Days:
    name = match["month"]
    month = int(name) if name.isdecimal() else MONTHS.index(name) + 1
    return _first(_in_years(match["year"], month, _day(match["day"]), today), today)


@_reads(r"(?P<left>\d{1,2})/(?P<right>\d{1,2})(?:/(?P<year>\d{4}|\d\d))?")
def _numeric_date(match: re.Match[str], today: date) -> Days:
    """Month first or day first, whichever alone is possible or alone is near."""
    left, right = int(match["left"]), int(match["right"])
    readings = {
        day
        for month, number in ((left, right), (right, left))
        for day in _first(_in_years(match["year"], month, number, today), today).dates
    }
    if len(readings) > 1:
        readings &= horizon(today)
    return Days(frozenset(readings if len(readings) == 1 else ()))


@_reads(
    rf"(?:the )?(?P<day>{_NTH})(?: day)? (?:of |in )?(?P<which>this|next|the) month",
    rf"(?P<which>this|next) month (?:on )?(?:the )?(?P<day>{_NTH})",
    rf"(?:the )?(?P<day>\d{{1,2}}th){FOLLOWERS}",
    rf"(?:(?<=on )|(?<=day )|(?<=day , ))the (?P<day>{_NTH}){FOLLOWERS}",
    rf"the (?P<day>{_NTH})(?= at \d)",
)
def _day_of_month(match: re.Match[str], today: date) -> Days:
    which = match.groupdict().get("which")
    ahead = {"this": [0], "next": [1]}.get(which or "", [0, 1, 2])
    months = (divmod(today.year * 12 + today.month - 1 + count, 12) for count in ahead)
    return _first(((year, month + 1, _day(match["day"])) for year, month in months), today)


@_reads(r"(?P<month>next month)", rf"(?:(?<=\bin )|(?<=until )|(?<=after )|(?<=before )){_MONTH}")
def _month(match: re.Match[str], today: date) -> Days:
    name = match["month"]
    month = today.month % 12 + 1 if name == "next month" else MONTHS.index(name) + 1
    first = date(today.year + (month < today.month), month, 1)
    dates = span(max(first, today), first + timedelta(30))
    return Days(frozenset(day for day in dates if day.month == month), is_span=True)


def _monday(today: date) -> date:
    return today - timedelta(today.weekday())


def _coming(weekday: int, after: date) -> date:
    return after + timedelta((weekday - after.weekday() - 1) % 7 + 1)


def _day(word: str) -> int:
    return SMALL_ORDINALS.get(word) or int(word.removesuffix("th"))


def _in_years(year: str | None, month: int, day: int, today: date) -> list[tuple[int, int, int]]:
    years = [2000 + int(year) % 100] if year else [today.year, today.year + 1]
    return [(each, month, day) for each in years]


def _first(candidates: Iterable[tuple[int, int, int]], today: date) -> Days:
    """The first candidate that exists and has not passed."""
    for candidate in candidates:
        try:
            day = date(*candidate)
        except ValueError:
            continue
        if day >= today:
            return Days(frozenset({day}))
    return Days(frozenset())
