"""The assistant as a pure function: what it knew and what happened give what it does next."""

from copy import deepcopy
from datetime import datetime, timedelta
from typing import assert_never

from ori.booking.offers import make_offer, say_why_not
from ori.booking.timing import without
from ori.booking.written import write_slot
from outreach.assistant import asides, lines
from outreach.assistant.agenda import choose, proceed, put_offer
from outreach.assistant.events import (
    CalendarFailed,
    Done,
    Event,
    LookUp,
    SlotLost,
    SlotsFound,
    Wrote,
)
from outreach.assistant.heard import Heard
from outreach.assistant.noting import take_down
from outreach.assistant.reading import read
from outreach.assistant.rules import MISSES, RULES
from outreach.assistant.state import Facts, Goal, State
from outreach.assistant.turn import Turn

# A booking left unfinished for this long is not what their next text is about.
FORGET_AFTER = timedelta(days=3)


def step(state: State, facts: Facts, event: Event, now: datetime) -> Turn:
    """While the turn holds a request, the host carries it out and steps again with the result."""
    turn = Turn(deepcopy(state), facts, now.astimezone(facts.business.zone))
    match event:
        case Wrote():
            _catch_up(turn)
            _respond(turn, event)
        case SlotsFound(slots):
            _offer(turn, slots)
        case Done():
            _wrap_up(turn)
        case SlotLost():
            _lose_slot(turn)
        case CalendarFailed():
            turn.rule = "calendar_failed"
            turn.say(lines.NO_CALENDAR)
            turn.fetch_a_person("The calendar failed, so nothing was confirmed.")
        case _:
            assert_never(event)
    return turn


def summary(state: State) -> str:
    return " ".join(state.notes)


def _catch_up(turn: Turn) -> None:
    """Days may have passed, in which they may also have rung, or a colleague changed things."""
    state, facts = turn.state, turn.facts
    turn.keep(name=facts.name, phone=state.details.phone or facts.number)
    state.email = facts.email
    is_old = state.spoke_at is not None and turn.now - state.spoke_at > FORGET_AFTER
    if is_old or (state.booking and state.booking not in facts.bookings):
        turn.drop_goal()
    # Stored times come back with a bare offset, and are written with their zone's name.
    state.offered = tuple(slot.astimezone(turn.now.tzinfo) for slot in state.offered)
    if chosen := state.details.starts_at:
        turn.keep(starts_at=chosen.astimezone(turn.now.tzinfo))
    has_passed = any(slot < turn.now for slot in [*state.offered, chosen or turn.now])
    if has_passed or max(state.wish.days, default=turn.now.date()) < turn.now.date():
        turn.forget_times()


def _respond(turn: Turn, wrote: Wrote) -> None:
    state = turn.state
    reading = read(wrote, state, turn.facts, turn.now)
    if wrote.answers is None and (questions := asides.to_look_up(reading, state)):
        turn.rule, turn.request = "look_up", LookUp(wrote, tuple(questions))
        return
    opening = []
    if state.spoke_at is None and not wrote.to_book:
        opening.append(lines.INTRODUCTION.format(business=turn.facts.business.name))
    if reading.has_attachment:
        turn.say(lines.NO_ATTACHMENTS)
    if reading.urgent:
        turn.alert = f'URGENT: "{reading.text[:200]}"'
        turn.say(lines.URGENT)
    learned = take_down(turn, reading)
    unknown = asides.answer(turn, reading, wrote.answers or {})
    heard = Heard(turn, reading, learned, bool(turn.words), unknown)
    turn.rule, act = next((name, act) for name, applies, act in RULES if applies(heard))
    state.misses = state.misses + 1 if turn.rule in MISSES else 0
    act(heard)
    turn.words[:0] = opening
    state.spoke_at = turn.now


def _offer(turn: Turn, slots: tuple[datetime, ...]) -> None:
    state, wish = turn.state, turn.state.wish
    offer = make_offer(slots, wish)
    if offer is None:
        turn.rule = "no_slots"
        turn.say(lines.NO_SLOTS)
        turn.fetch_a_person("No open slot suited them.")
        turn.forget_times()
    elif offer.as_wished and wish.at and len(wish.days) == 1:
        turn.rule = "slot_is_open"
        choose(turn, offer.slots[0])
        proceed(turn)
    else:
        turn.rule, state.offered = "slots_offered", offer.slots
        if state.wish_is_new and not offer.as_wished:
            why_not = say_why_not(wish, turn.facts.business, turn.now)
            turn.say(lines.TOO_SOON if "sooner" in why_not else why_not)
        put_offer(turn)
    state.wish_is_new = False


def _wrap_up(turn: Turn) -> None:
    state = turn.state
    turn.rule = {Goal.BOOK: "booked", Goal.MOVE: "moved", Goal.CANCEL: "cancelled"}[state.goal]
    if turn.facts.gets_notices:
        pass  # The booking's own confirmation is the reply, as it is after a phone call.
    elif state.goal is Goal.CANCEL or state.details.starts_at is None:
        turn.say(lines.CANCELLED)
    else:
        turn.say(lines.YOUR_BOOKINGS, bookings=write_slot(state.details.starts_at))
    turn.drop_goal()
    turn.keep(job=None)


def _lose_slot(turn: Turn) -> None:
    state = turn.state
    turn.rule = "slot_lost"
    turn.say(lines.SLOT_LOST)
    state.wish = without(state.wish, [state.details.starts_at] if state.details.starts_at else [])
    turn.keep(starts_at=None)
    proceed(turn)
