"""When a person would like the visit, built up from everything they have said."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from ori.language.when import When
from ori.language.when.reading import DayPart


@dataclass(frozen=True)
class Wish:
    days: frozenset[date] = frozenset()
    at: time | None = None
    earliest: time | None = None
    latest: time | None = None
    not_days: frozenset[date] = frozenset()
    not_times: frozenset[time] = frozenset()
    not_slots: frozenset[datetime] = frozenset()
    # They will take the first that fits, so there is nothing to offer.
    soonest: bool = False
    parts: tuple[DayPart, ...] = ()

    def told(self, when: When) -> "Wish":
        """The latest words win: naming a day or time lifts an earlier "not then"."""
        wish = replace(
            self,
            days=self.days - when.not_days,
            at=None if self.at in when.not_times else self.at,
            not_days=self.not_days | when.not_days,
            not_times=self.not_times | when.not_times,
            soonest=when.soonest,
        )
        if when.soonest or when.time or when.earliest or when.latest or when.parts:
            wish = replace(wish, parts=when.parts)
        if when.soonest:
            wish = replace(wish, at=None, earliest=None, latest=None)
        if when.date:
            wish = replace(wish, days=frozenset([when.date]), not_days=wish.not_days - {when.date})
        elif when.days:
            wish = replace(wish, days=when.days)
        if when.time:
            wish = replace(wish, at=when.time, earliest=None, latest=None)
            return replace(wish, not_times=wish.not_times - {when.time}, not_slots=frozenset())
        if when.earliest or when.latest or when.parts:
            return replace(wish, at=None, earliest=when.earliest, latest=when.latest)
        return wish

    def rules_out(self, slot: datetime) -> bool:
        return (
            slot.date() in self.not_days or slot.time() in self.not_times or slot in self.not_slots
        )

    def fits_day(self, slot: datetime) -> bool:
        return not self.days or slot.date() in self.days

    def fits_time(self, slot: datetime) -> bool:
        if self.at:
            return slot.time() == self.at
        own = [part for part in self.parts if slot.date() in part.days]
        if own and not any(part.earliest <= slot.time() <= part.latest for part in own):
            return False
        return (self.earliest or time.min) <= slot.time() <= (self.latest or time.max)

    def fits(self, slot: datetime) -> bool:
        return self.fits_day(slot) and self.fits_time(slot) and not self.rules_out(slot)


_OTHER_DAY = re.compile(r"\b(?:another|different|other)\s+day|not\s+(?:on\s+)?that\s+day", re.I)
_NEXT_DAY = re.compile(r"\b(?:the\s+)?(?:next|following)\s+day|the\s+day\s+after\b(?!\s+\w)", re.I)
_LATER = re.compile(r"\blater\b(?!\s+one)|too\s+(?:early|soon)", re.I)
_EARLIER = re.compile(r"\b(?:earlier|sooner)\b(?!\s+one)|too\s+late", re.I)
MINUTE = timedelta(minutes=1)


def in_context(
    when: When, text: str, wish: Wish, discussed: Sequence[datetime], *, asked: bool
) -> When:
    """`when` was read from `text`, and `asked` says that a time was expected."""
    days = sorted(wish.days | {slot.date() for slot in discussed[:1]})
    # After "next week", a bare "Tuesday" is next week's.
    if same := [day for day in days if day.weekday() == when.weekday]:
        when = replace(when, date=same[0])
    if not discussed:
        return when
    day = discussed[0].date()
    if not when and asked:
        return _relative(text, discussed)
    if when.time and not (when.date or when.days or day in when.not_days):
        was_offered = any(slot.time() == when.time for slot in discussed)
        if was_offered or wish.days:
            return replace(when, date=day)
    return when


def without(wish: Wish, slots: Sequence[datetime]) -> Wish:
    """After a no to these slots. A no to several, with no day named, is a no to that day."""
    wish = replace(wish, at=None, soonest=False, not_slots=wish.not_slots | set(slots))
    if len(slots) > 1 and not wish.days:
        return wish.told(When(not_days=frozenset([slots[0].date()])))
    return wish


def _relative(text: str, discussed: Sequence[datetime]) -> When:
    day = discussed[0].date()
    if _NEXT_DAY.search(text):
        return When(date=day + timedelta(days=1))
    if _OTHER_DAY.search(text):
        return When(not_days=frozenset([day]))
    if _LATER.search(text):
        return When(earliest=(discussed[-1] + MINUTE).time())
    if _EARLIER.search(text):
        return When(latest=(discussed[0] - MINUTE).time())
    return When()
