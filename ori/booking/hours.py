"""Weekly hours as an owner types them: "Mon-Fri 8-5, Sat 9:00-13:00"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, time
from functools import lru_cache
from itertools import groupby

from ori.language.words import WEEKDAYS

MIDNIGHT = time(23, 59)
EXAMPLE = "Mon-Fri 08:00-17:00, Sat 09:00-13:00"

_RUNS = {"daily": range(7), "everyday": range(7), "weekdays": range(5), "weekends": range(5, 7)}
_TO = r"\s*(?:[-–—]|to)\s*"
_TIME = r"(?:\d{1,2}(?:[:.h]?\d\d)?\s*(?:[ap]\.?m\.?)?|noon|midnight)"
_PIECE = re.compile(
    rf"(?P<opens>{_TIME}){_TO}(?P<closes>{_TIME})|(?P<closed>closed|off)\b|and\b|[\s,;:&/]+"
    rf"|(?P<first>[a-z]+)\.?(?:\s*(?:[-–—]|to\b)\s*(?P<last>[a-z]+)\.?)?"
)


@dataclass(frozen=True)
class Shift:
    """One that closes no later than it opens runs into the next day."""

    weekday: int
    opens: time
    closes: time

    @property
    def is_overnight(self) -> bool:
        return self.closes <= self.opens

    def covers(self, moment: datetime) -> bool:
        day, now = moment.weekday(), moment.time()
        if day == self.weekday and self.opens <= now:
            return self.is_overnight or now < self.closes or self.closes == MIDNIGHT
        return self.is_overnight and day == (self.weekday + 1) % 7 and now < self.closes


@lru_cache(maxsize=1024)
def read_hours(text: str) -> tuple[Shift, ...]:
    """Days with no times are whole days. Raises ValueError with words for the owner."""
    shifts: list[Shift] = []
    days: list[int] = []
    text, at, has_times = text.casefold().replace("every day", "daily"), 0, False
    while at < len(text):
        piece = _PIECE.match(text, at)
        if piece is None or (piece["opens"] and not days):
            raise ValueError(f"Cannot read “{text[at:]}”. Write hours as {EXAMPLE}.")
        at = piece.end()
        if piece["first"]:
            days, has_times = [*([] if has_times else days), *_days(piece)], False
        elif piece["opens"]:
            shifts += [Shift(day, *_times(piece["opens"], piece["closes"])) for day in days]
        elif piece["closed"]:
            shifts = [shift for shift in shifts if shift.weekday not in days]
        has_times = has_times or bool(piece["opens"] or piece["closed"])
    shifts += [] if has_times else [Shift(day, time(0), MIDNIGHT) for day in days]
    return tuple(sorted(set(shifts), key=lambda each: (each.weekday, each.opens)))


def hours_by_days(shifts: Iterable[Shift]) -> dict[str, str]:
    """As {"mon-fri": "08:00-17:00"}, which `read_hours` reads back."""
    times: dict[int, list[str]] = {day: [] for day in range(7)}
    for shift in shifts:
        # Without it, "10:00-10:00" would be read back as ending that evening.
        half = "am" * (
            shift.is_overnight and shift.opens.hour <= 12 and 10 <= shift.closes.hour < 12
        )
        times[shift.weekday].append(f"{shift.opens:%H:%M}-{shift.closes:%H:%M}{half}")
    written = {}
    for spans, run in groupby(times, times.__getitem__):
        first, *others = (WEEKDAYS[day][:3] for day in run)
        if spans:
            written["-".join([first, *others[-1:]])] = ", ".join(spans)
    return written


def write_hours(shifts: Iterable[Shift]) -> str:
    return ", ".join(f"{days.title()} {times}" for days, times in hours_by_days(shifts).items())


def _days(piece: re.Match[str]) -> Iterable[int]:
    if piece["first"] in _RUNS:
        return _RUNS[piece["first"]]
    first, last = _weekday(piece["first"]), _weekday(piece["last"] or piece["first"])
    return [(first + ahead) % 7 for ahead in range((last - first) % 7 + 1)]


def _weekday(word: str) -> int:
    named = [day for day, name in enumerate(WEEKDAYS) if f"{name}s".startswith(word)]
    if len(named) != 1:
        raise ValueError(f"“{word}” is not a day of the week. Write hours as {EXAMPLE}.")
    return named[0]


def _times(opens: str, closes: str) -> tuple[time, time]:
    start, end = _time(opens), _time(closes)
    # "8-5" is a working day. "17-8" and "08:00-05:00" say that they run overnight.
    is_bare = re.fullmatch(r"[1-9][\d:.]*\s*", closes) and start.hour <= 12 and 0 < end.hour < 12
    if is_bare and end <= start:
        end = end.replace(hour=end.hour + 12)
    return start, MIDNIGHT if end == time(0) else end


def _time(written: str) -> time:
    written = {"noon": "12pm", "midnight": "12am"}.get(written, written)
    digits = re.sub(r"\D", "", written)
    hour, minute = divmod(int(digits), 100) if len(digits) > 2 else (int(digits), 0)
    has_half = "m" in written
    if hour > (12 if has_half else 24) or minute > 59:
        raise ValueError(f"“{written.strip()}” is not a time of day.")
    return time((hour % 12 + 12 * ("p" in written) if has_half else hour) % 24, minute)
