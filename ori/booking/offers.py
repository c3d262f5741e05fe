"""Which open slots to put to a person, and the sentence that does it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import groupby
from operator import itemgetter

from ori.booking.business import Business
from ori.booking.wishes import Wish
from ori.language.spoken import say_day, say_digits_as_words, say_time

MOST_OFFERED = 3
TOO_SOON = "That's too short notice."

_ORDINALS = {
    r"first|earliest|earlier one|sooner one|soonest|former": 0,
    r"second|middle": 1,
    r"third": 2,
    r"last|latest|later one|latter": -1,
}
_PICK = (
    r"(?:^|\b(?:the|that|take|do|with|ok|okay|sure|yes|yeah|um|uh|well|maybe|probably),?\s+)"
    r"(?:{})(?:\s+(?:one|option|slot|choice)\b|(?:\s+time)?{})"
)
# "The last time your man came" picks nothing.
_PICK_ENDS = r"\s*(?:$|[,.!]|(?:please|is|works|sounds|would|you (?:said|offered|mentioned))\b)"


@dataclass(frozen=True)
class Offer:
    """Slots on one day, so that a bare "ten" can mean only one of them."""

    slots: tuple[datetime, ...]
    as_wished: bool


def make_offer(open_slots: Sequence[datetime], wish: Wish, window_minutes: int = 0) -> Offer | None:
    """What was wished for, else the nearest thing to it, but never what was ruled out."""
    allowed = [slot for slot in open_slots if not wish.rules_out(slot)]
    if fitting := [slot for slot in allowed if wish.fits(slot)]:
        return Offer(_pick_day(_apart(fitting, window_minutes), None), as_wished=True)
    same_day = [slot for slot in allowed if wish.days and wish.fits_day(slot)]
    same_time = [slot for slot in allowed if wish.fits_time(slot)]
    # A window ("after three") is a need; an exact time is a preference.
    choices = (same_day, same_time, allowed) if wish.at else (same_time, same_day, allowed)
    nearest = next(filter(None, choices), None)
    if nearest is None:
        return None
    first_wished = min(wish.days, default=date.min)
    from_then = [slot for slot in nearest if slot.date() >= first_wished]
    on_last_day = [slot for slot in nearest if slot.date() == nearest[-1].date()]
    near = None if nearest is same_time else wish.at or wish.earliest or wish.latest
    return Offer(_pick_day(from_then or on_last_day, near), as_wished=False)


def picked_by_position(text: str, offered: Sequence[datetime]) -> datetime | None:
    for words, index in _ORDINALS.items():
        match = re.search(_PICK.format(words, _PICK_ENDS), text, re.I)
        if match and -len(offered) <= index < len(offered):
            refused = re.search(r"(?:not|n't|n't do|but)\s*$", text[: match.start()], re.I)
            return None if refused else offered[index]
    return None


def say_slot(slot: datetime, today: date, until: datetime | None = None) -> str:
    when = say_window(slot, until) if until else f"at {say_time(slot.time())}"
    return f"{say_day(slot.date(), today)}, {when}"


def say_window(start: datetime, end: datetime) -> str:
    """As "between eight and ten in the morning", and "between ten and noon"."""
    opens, _, part = say_time(start.time()).partition(" in the ")
    closes = say_time(end.time())
    if part == "afternoon" and end.hour <= 18:
        closes = closes.replace("evening", part)
    return f"between {opens} and {closes}"


def say_offer(slots: Sequence[datetime], today: date) -> str:
    """As "eight or eleven in the morning". With a comma, that would be heard as 8:11."""
    times = [say_time(slot.time()).partition(" in the ") for slot in slots]
    parts = [
        " or ".join(hour for hour, _, _ in group) + (f" in the {part}" if part else "")
        for part, group in groupby(times, key=itemgetter(2))
    ]
    return f"{say_day(slots[0].date(), today)}, at {', or '.join(parts)}"


def say_why_not(wish: Wish, business: Business, now: datetime) -> str:
    today = now.date()
    last_day = today + timedelta(days=business.horizon_days)
    if wish.days and min(wish.days) > last_day:
        return say_digits_as_words(f"I can only book up to {business.horizon_days} days ahead.")
    if wish.earliest and all(wish.earliest >= shift.closes for shift in business.shifts):
        return "That's outside our hours."
    if len(wish.days) != 1:
        return "I don't have anything open then."
    (day,) = wish.days
    shifts = business.shifts_on(day)
    if day < today:
        return "That day has already passed."
    if not shifts:
        return f"We're closed {on_day(day, today)}."
    if wish.at is None:
        then = "then " if wish.earliest or wish.latest else ""
        return f"I have nothing open {then}{on_day(day, today)}."
    if not any(shift.opens <= wish.at < shift.closes for shift in shifts):
        return "That's outside our hours."
    if datetime.combine(day, wish.at, now.tzinfo) < now + timedelta(hours=business.notice_hours):
        return "That's sooner than we can get there." if business.makes_visits else TOO_SOON
    return "That time isn't available."


def on_day(day: date, today: date) -> str:
    return {0: "today", 1: "tomorrow"}.get((day - today).days, f"on {say_day(day, today)}")


def _apart(slots: Sequence[datetime], minutes: int) -> list[datetime]:
    """Arrival windows that overlap are no real choice. Any of them can still be asked for."""
    kept: list[datetime] = []
    for slot in slots:
        if not kept or slot - kept[-1] >= timedelta(minutes=minutes):
            kept.append(slot)
    return kept


def _pick_day(slots: Sequence[datetime], near: time | None) -> tuple[datetime, ...]:
    day = [slot for slot in slots if slot.date() == slots[0].date()]
    if near:
        wanted = datetime.combine(day[0].date(), near, day[0].tzinfo)
        return tuple(sorted(sorted(day, key=lambda slot: abs(slot - wanted))[:2]))
    if len(day) <= MOST_OFFERED:
        return tuple(day)
    return tuple(day[i * len(day) // MOST_OFFERED] for i in range(MOST_OFFERED))
