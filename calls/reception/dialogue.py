"""The dialogue's one entry point, and what each kind of event does."""

import re
from copy import deepcopy
from datetime import datetime
from typing import assert_never

from calls.reception import events, lines, timing
from calls.reception.agenda import proceed, take_message, wrap_up
from calls.reception.assisted import needs_help, read_with_help
from calls.reception.effects import Interpret, Speak
from calls.reception.outcomes import Disposition, Next
from calls.reception.reading import Reading, read
from calls.reception.rewording import speak_reworded
from calls.reception.rules import respond
from calls.reception.setbacks import MOST_SILENCES, ask_again
from calls.reception.state import Goal, Phase, State, Visit
from calls.reception.turn import Turn
from calls.step import Step
from ori.booking.details import Details
from ori.booking.offers import make_offer, say_slot, say_why_not
from ori.booking.wishes import Wish
from ori.language.intents import Intent
from ori.language.spoken import say_digits_as_words
from ori.language.urgency import Urgency, hear_hazard


def step(state: State | None, event: events.Event, now: datetime) -> Step[State]:
    if isinstance(event, events.Answered):
        state = State(event.business, event.caller, event.line, visits=event.caller.visits)
    assert state is not None, "A call begins with Answered."
    turn = Turn(deepcopy(state), now.astimezone(state.business.zone))
    warns = isinstance(event, events.Said) and hear_hazard(event.text)
    if state.phase is not Phase.ENDED or (warns and state.urgency is not Urgency.DANGER):
        rule = _handle(turn, event)
        return Step(turn.state, tuple(turn.effects), rule)
    # A booking can land just after the caller hangs up. It still counts, though nothing is said.
    if isinstance(event, events.Booked | events.Cancelled):
        _handle(turn, event)
        turn.state.phase = Phase.ENDED
    return Step(turn.state, (Speak("", Next.HANG_UP),), "ended")


def _handle(turn: Turn, event: events.Event) -> str:
    state = turn.state
    match event:
        case events.Said() | events.Keyed() | events.Silence() if state.phase is Phase.TRANSFERRING:
            turn.speak()
            return "on_hold"
        case events.Answered():
            return _greet(turn)
        case events.Said():
            reading = read(event, state, turn.now)
            if needs_help(reading, state):
                turn.effects.append(Interpret(event, reading.question))
                return "interpret"
            return respond(turn, reading)
        case events.Interpreted():
            return respond(turn, read_with_help(event, state, turn.now))
        case events.Keyed(digits):
            reading = read(events.Said(digits, heard_to_end=False), state, turn.now)
            if digits == "0":
                reading = Reading(digits, heard_to_end=False, intents=frozenset([Intent.PERSON]))
            return respond(turn, reading)
        case events.Reworded(text):
            return speak_reworded(turn, text)
        case events.Silence():
            return _silence(turn)
        case events.SlotsFound(slots):
            return _offer(turn, slots)
        case events.Booked(visit):
            return _booked(turn, visit)
        case events.Cancelled():
            return _cancelled(turn)
        case events.SlotLost():
            turn.say(lines.SLOT_LOST)
            timing.turn_down(turn, [state.details.starts_at] if state.details.starts_at else [])
            proceed(turn)
            return "slot_lost"
        case events.CalendarFailed():
            take_message(turn, lines.NO_CALENDAR)
            return "calendar_failed"
        case events.TakenOver():
            state.unsaid = []
            turn.transfer(lines.TAKEN_OVER)
            return "taken_over"
        case events.TransferAccepted():
            turn.conclude(Disposition.TRANSFERRED)
            state.transferred, state.phase = True, Phase.ENDED
            return "transferred"
        case events.TransferFailed():
            return _transfer_failed(turn)
        case events.TimeUp():
            turn.conclude(Disposition.MESSAGE)
            turn.text_dispatch(state.message_reason or "Message: the call ran out of time.")
            turn.hang_up(lines.OUT_OF_TIME)
            return "time_up"
        case events.HungUp():
            _pass_on_loose_ends(turn)
            state.phase = Phase.ENDED
            return "hung_up"
        case _:
            assert_never(event)


def _greet(turn: Turn) -> str:
    state = turn.state
    greeting = state.business.greeting or lines.GREETING.format(business=state.business.name)
    # A tenant's own closing question would come before the disclosure, so Ori asks it instead.
    turn.say(say_digits_as_words(re.sub(r"(?<=[.!])\s+[^.!?]*\?\s*$", "", greeting)))
    kept = "recorded and transcribed for the team" if state.line.is_recorded else "transcribed"
    turn.say(lines.DISCLOSURE.format(kept=kept))
    if state.caller.name:
        turn.keep(name=state.caller.name)
        turn.say(lines.WELCOME_BACK.format(name=state.caller.name.split()[0]))
    turn.ask(Phase.OPENING)
    return "greeting"


def _silence(turn: Turn) -> str:
    state = turn.state
    state.silences += 1
    if state.silences >= MOST_SILENCES:
        _pass_on_loose_ends(turn)
        turn.hang_up(lines.GOODBYE if state.goal is Goal.WRAP_UP else lines.NOBODY_THERE)
        return "gone_silent"
    turn.say(lines.STILL_THERE)
    ask_again(turn)
    return "silence"


def _offer(turn: Turn, slots: tuple[datetime, ...]) -> str:
    state = turn.state
    offer = make_offer(slots, state.wish)
    if offer is None:
        take_message(turn, lines.NO_SLOTS)
        return "no_slots"
    if offer.as_wished and state.wish.at and len(state.wish.days) == 1:
        timing.choose(turn, offer.slots[0])
        proceed(turn)
        return "slot_open"
    if not offer.as_wished and not state.unsaid:
        turn.say(say_why_not(state.wish, state.business, turn.now))
    state.offered = offer.slots
    timing.put_offer(turn)
    return "offer" if offer.as_wished else "offer_nearest"


def _booked(turn: Turn, visit: Visit) -> str:
    state = turn.state
    is_change = state.visit is not None
    earlier_booking = any(each.id == visit.id for each in state.caller.visits)
    turn.conclude(Disposition.MOVED if earlier_booking else Disposition.BOOKED)
    state.visit = visit
    state.visits = (*(each for each in state.visits if each.id != visit.id), visit)
    confirmation = lines.CHANGED if is_change else lines.BOOKED
    turn.say(confirmation.format(slot=say_slot(visit.starts_at, turn.today)))
    wrap_up(turn, lines.WILL_TEXT if state.caller.can_be_texted else lines.CANNOT_TEXT)
    return "changed" if is_change else "booked"


def _cancelled(turn: Turn) -> str:
    state = turn.state
    turn.conclude(Disposition.CANCELLED)
    state.visits = tuple(each for each in state.visits if each != state.visit)
    state.visit, state.wish = None, Wish()
    state.details = Details(state.details.name, state.details.phone)
    wrap_up(turn, lines.CANCELLED)
    return "cancelled"


def _transfer_failed(turn: Turn) -> str:
    state = turn.state
    state.nobody_answered = True
    turn.text_dispatch("Missed transfer.")
    turn.say(lines.NOBODY_ANSWERED)
    if state.goal is Goal.BOOK and not state.details.job:
        take_message(turn, lines.UNANSWERED)
    else:
        turn.conclude(Disposition.MESSAGE)
        proceed(turn)
    return "transfer_failed"


def _pass_on_loose_ends(turn: Turn) -> None:
    """The caller has gone. Whatever Ori had promised to pass on still goes to the owner."""
    state = turn.state
    if state.urgency is Urgency.URGENT and not state.visit:
        turn.alert()
    elif state.goal is Goal.MESSAGE or state.phase is Phase.TRANSFERRING:
        turn.conclude(Disposition.MESSAGE)
        turn.text_dispatch(state.message_reason or "Hung up while waiting for a person.")
