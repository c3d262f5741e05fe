"""The arithmetic of bookable times. Pure, and in UTC, where every day is 24 hours long."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo

from ori.booking.hours import Shift

# What the diary shows and forms take.
YEARS = range(2000, 2200)


class Span(NamedTuple):
    """From `start` up to but not including `end`."""

    start: datetime
    end: datetime

    @classmethod
    def utc(cls, start: datetime, end: datetime) -> Self:
        return cls(start.astimezone(UTC), end.astimezone(UTC))

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def padded(self, margin: timedelta) -> "Span":
        return Span(self.start - margin, self.end + margin)


@dataclass(frozen=True)
class Rules:
    zone: ZoneInfo
    hours: Sequence[Shift]
    holidays: Collection[date]
    job: timedelta
    step: timedelta
    notice: timedelta
    horizon_days: int


def offered(rules: Rules, now: datetime) -> list[Span]:
    """Every job that the rules allow, in order, before anyone's diary is consulted."""
    today = now.astimezone(rules.zone).date()
    earliest = now.astimezone(UTC) + rules.notice
    days = (today + timedelta(days=ahead) for ahead in range(rules.horizon_days + 1))
    return [job for day in days for job in jobs_on(rules, day) if job.start >= earliest]


def jobs_on(rules: Rules, day: date) -> list[Span]:
    if day in rules.holidays:
        return []
    todays = (hours for hours in rules.hours if hours.weekday == day.weekday())
    return sorted({job for hours in todays for job in _jobs(rules, day, hours)})


def _jobs(rules: Rules, day: date, hours: Shift) -> Iterator[Span]:
    # Steps follow the wall clock. An hour that it repeats is offered once, and one it skips never.
    wall, closing = datetime.combine(day, hours.opens), datetime.combine(day, hours.closes)
    while wall < closing:
        start = wall.replace(tzinfo=rules.zone).astimezone(UTC)
        job = Span(start, start + rules.job)
        if _wall(job.start, rules.zone) == wall and _wall(job.end, rules.zone) <= closing:
            yield job
        wall += rules.step


def _wall(instant: datetime, zone: ZoneInfo) -> datetime:
    return instant.astimezone(zone).replace(tzinfo=None)


def off_duty(
    shifts: Sequence[Shift], days_off: Collection[date], zone: ZoneInfo, window: Span
) -> Iterator[Span]:
    """When someone does not work, on each day that `window` touches. No shifts is all day."""
    first, last = (each.astimezone(zone).date() for each in window)

    def at(day: date, clock: time = time(0)) -> datetime:
        return datetime.combine(day, clock, zone).astimezone(UTC)

    for day in (first + timedelta(days=ahead) for ahead in range((last - first).days + 1)):
        if not shifts and day not in days_off:
            continue
        idle_from = at(day)
        for shift in shifts:
            if shift.weekday == day.weekday() and day not in days_off:
                if idle_from < at(day, shift.opens):
                    yield Span(idle_from, at(day, shift.opens))
                idle_from = max(idle_from, at(day, shift.closes))
        yield Span(idle_from, at(day + timedelta(days=1)))


def clear_of(jobs: Iterable[Span], busy: Iterable[Span]) -> Iterator[Span]:
    """Those of `jobs`, which must be in order, that touch nothing busy."""
    ahead = sorted(busy, reverse=True)
    for job in jobs:
        while ahead and ahead[-1].end <= job.start:
            ahead.pop()
        if not (ahead and ahead[-1].overlaps(job)):
            yield job
