"""What "ten", "Tuesday" or "later" means, given the slots just discussed."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from ori.booking.wishes import Wish
from ori.language.when import When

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
