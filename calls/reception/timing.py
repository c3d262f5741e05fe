"""Agreeing on a time: what the caller's words mean given the slots just discussed."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from calls.reception import lines
from calls.reception.reading import Reading, expects_a_time
from calls.reception.state import Phase, State
from calls.reception.turn import Turn
from ori.booking.offers import say_offer
from ori.language.when import When

_OTHER_DAY = re.compile(r"\b(?:another|different|other)\s+day|not\s+(?:on\s+)?that\s+day", re.I)
_NEXT_DAY = re.compile(r"\b(?:the\s+)?(?:next|following)\s+day|the\s+day\s+after\b(?!\s+\w)", re.I)
_LATER = re.compile(r"\blater\b(?!\s+one)|too\s+(?:early|soon)", re.I)
_EARLIER = re.compile(r"\b(?:earlier|sooner)\b(?!\s+one)|too\s+late", re.I)
MINUTE = timedelta(minutes=1)


def take_down(turn: Turn, reading: Reading) -> None:
    state = turn.state
    if reading.picked and state.phase is Phase.TIME:
        choose(turn, reading.picked)
        return
    when = _in_context(reading, state)
    if not when or when.unclear:
        return
    before, state.wish = state.wish, state.wish.told(when)
    chosen = state.details.starts_at
    if chosen and not state.wish.fits(chosen):
        turn.keep(starts_at=None)
    still_fit = state.offered and all(map(state.wish.fits, state.offered))
    if state.phase is Phase.TIME and still_fit:
        only_rules_out = replace(when, not_days=frozenset(), not_times=frozenset()) == When()
        if state.wish == before or not only_rules_out:
            agree(turn)
    elif state.wish != before:
        state.offered = ()


def agree(turn: Turn) -> None:
    """The caller is happy with what was offered. With several, propose the first alone."""
    state = turn.state
    if len(state.offered) == 1:
        choose(turn, state.offered[0])
    else:
        state.offered = state.offered[:1]


def choose(turn: Turn, slot: datetime) -> None:
    state = turn.state
    state.wish = state.wish.told(When(date=slot.date(), time=slot.time()))
    state.offered = ()
    turn.keep(starts_at=slot)


def turn_down(turn: Turn, slots: Sequence[datetime]) -> None:
    state = turn.state
    state.wish = replace(state.wish, at=None, not_slots=state.wish.not_slots | set(slots))
    if len(slots) > 1 and not state.wish.days:
        state.wish = state.wish.told(When(not_days=frozenset([slots[0].date()])))
    state.offered = ()
    turn.keep(starts_at=None)


def put_offer(turn: Turn) -> None:
    offered = turn.state.offered
    choice = lines.ONE_SLOT if len(offered) == 1 else lines.SEVERAL_SLOTS
    turn.ask(Phase.TIME, offer=say_offer(offered, turn.today), choice=choice)


def _in_context(reading: Reading, state: State) -> When:
    when = reading.when
    chosen = state.details.starts_at
    discussed = (chosen,) if chosen else state.offered
    days = sorted(state.wish.days | {slot.date() for slot in discussed[:1]})
    # After "next week", a bare "Tuesday" is next week's.
    if same := [day for day in days if day.weekday() == when.weekday]:
        when = replace(when, date=same[0])
    if not discussed:
        return when
    day = discussed[0].date()
    if not when and expects_a_time(state):
        return _relative(reading.text, discussed)
    if when.time and not (when.date or when.days or day in when.not_days):
        was_offered = any(slot.time() == when.time for slot in discussed)
        if was_offered or state.wish.days:
            return replace(when, date=day)
    return when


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
