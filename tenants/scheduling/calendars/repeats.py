"""The times at which a rule repeats, by the clock on the wall. dateutil does the counting."""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from itertools import takewhile

from dateutil.rrule import rrulestr

from tenants.scheduling.calendars.moments import Moment, Zones, instants, on_the_wall, read_moment

DAY = timedelta(days=1)
_FREQUENCIES = {"HOURLY", "DAILY", "WEEKLY", "MONTHLY", "YEARLY"}
_TOO_OFTEN = {"SECONDLY": timedelta(seconds=1), "MINUTELY": timedelta(minutes=1)}
_PATTERN = re.compile(
    r"FREQ|INTERVAL|WKST|BY(SECOND|MINUTE|HOUR|(MONTH|YEAR)?DAY|WEEKNO|MONTH|SETPOS)"
)
# A date in these stays within a month of the same Gregorian one.
_LUNISOLAR = {"CHINESE", "DANGI", "HEBREW"}


class Rule:
    """An RRULE. Where it cannot be followed, it gives every time that it may mean."""

    def __init__(self, text: str, start: Moment, zones: Zones) -> None:
        written = re.sub(r"[\s\\]", "", text.upper()).split(";")
        self.parts = {k: v.strip(",") for k, _, v in (x.partition("=") for x in written) if v}
        self.start = start.wall
        self.is_doubtful = False
        self.count = self._number("COUNT")
        self.until = self._until(start, zones)
        if not self._number("INTERVAL"):
            self.parts.pop("INTERVAL", None)

    def unbroken_until(self, last: datetime) -> datetime | None:
        """When its last repeat may start, if they come too often to be told apart."""
        if not (step := _TOO_OFTEN.get(self.parts.get("FREQ", ""))):
            return None
        if self.count and not any(name.startswith("BY") for name in self.parts):
            steps = (self.count - 1) * (self._number("INTERVAL") or 1)
            return self.start + step * min(steps, (last - self.start) // step)
        return min(self.until or last, last)

    def between(self, first: datetime, last: datetime) -> list[datetime]:
        if not self.count:
            last = min(self.until or last, last)
        if last < max(first, self.start):
            return []
        try:
            return [each for each in self._up_to(last) if each >= first]
        except (ValueError, IndexError, TypeError, OverflowError):
            self.is_doubtful = True
            return list(filter(self._may_fall_on, self._every_day(first, last)))

    def _up_to(self, last: datetime) -> Iterator[datetime]:
        for n, each in enumerate(takewhile(lambda each: each <= last, self._endless())):
            # With both a count and a last day, programs differ, so the later one holds.
            if self.count and n >= self.count and not (self.until and each <= self.until):
                return
            yield each

    def _endless(self) -> Iterator[datetime]:
        parts = {name: value for name, value in self.parts.items() if _PATTERN.fullmatch(name)}
        is_gregorian = self.parts.get("RSCALE", "GREGORIAN") == "GREGORIAN"
        if parts.get("FREQ") not in _FREQUENCIES or not is_gregorian:
            raise ValueError("not a rule that can be followed")
        if self.parts.get("SKIP", "OMIT") != "OMIT" and parts["FREQ"] in ("MONTHLY", "YEARLY"):
            return self._moved_to_real_days(parts)
        if "BYMONTHDAY" in parts:
            # dateutil would look for a 30th of February until the year 9999.
            months = map(int, parts.get("BYMONTH", "1").split(","))
            soonest = min(abs(int(each)) for each in parts["BYMONTHDAY"].split(","))
            if soonest > max(monthrange(2000, each)[1] for each in months):
                return iter(())
        return _counted(parts, self.start)

    def _moved_to_real_days(self, parts: dict[str, str]) -> Iterator[datetime]:
        """RFC 7529: in a month with no such day, it falls on the day before or after."""
        day = int(parts.get("BYMONTHDAY", self.start.day))
        if day <= 28 or "BYDAY" in parts:
            yield from _counted(parts, self.start)
            return
        if parts["FREQ"] == "YEARLY":
            parts.setdefault("BYMONTH", str(self.start.month))
        for end in _counted(parts | {"BYMONTHDAY": "-1"}, self.start):
            is_forward = self.parts["SKIP"] == "FORWARD"
            yield end.replace(day=day) if day <= end.day else end + DAY * is_forward

    def _every_day(self, first: datetime, last: datetime) -> Iterator[datetime]:
        days = range(max(0, (first - self.start).days), (last - self.start).days + 1)
        return (self.start + DAY * each for each in days)

    def _may_fall_on(self, day: datetime) -> bool:
        if self.parts.get("RSCALE") in _LUNISOLAR and self.parts.get("FREQ") == "YEARLY":
            return not 31 < (day - self.start).days % 365.2425 < 334
        return True

    def _number(self, name: str) -> int | None:
        """Some programs write a count of 0 or -1 for no end."""
        text = self.parts.get(name, "0")
        if not re.fullmatch(r"[+-]?[0-9]{1,10}", text):
            self.is_doubtful = True
            return None
        return max(int(text), 0) or None

    def _until(self, start: Moment, zones: Zones) -> datetime | None:
        if not (until := read_moment(self.parts.get("UNTIL", ""))):
            self.is_doubtful |= "UNTIL" in self.parts
            return None
        if until.is_date:
            return datetime.combine(until.wall, time.max)
        walls = [
            on_the_wall(at, zone) for at in instants(until.wall, until.zones) for zone in zones
        ]
        # For whole days, some programs mean the date as written and some their own midnight.
        return max([*walls, until.wall] if start.is_date or not walls else walls)


def _counted(parts: dict[str, str], start: datetime) -> Iterator[datetime]:
    return iter(rrulestr(";".join(map("=".join, parts.items())), dtstart=start))
