"""The dialogue's one entry point, and what each kind of event does."""

import re
from copy import deepcopy
from dataclasses import replace
from datetime import datetime, timedelta
from typing import assert_never

from ori.booking.offers import make_offer, say_why_not
from ori.booking.wishes import Wish
from ori.dialogue import events, lines
from ori.dialogue.commands import Danger
from ori.dialogue.effects import Book, Cancel, Speak, Step, TextDispatch
from ori.dialogue.flows import safety, timing, verifying
from ori.dialogue.flows.agenda import proceed, take_message, wrap_up
from ori.dialogue.flows.noting import start_afresh
from ori.dialogue.flows.retries import MOST_SILENCES, ask_again
from ori.dialogue.flows.rewording import speak_reworded
from ori.dialogue.flows.rules import respond
from ori.dialogue.flows.turn import Turn
from ori.dialogue.meanings import Urgency
from ori.dialogue.outcomes import Disposition, Next
from ori.dialogue.state import Goal, Phase, State, Visit
from ori.dialogue.summaries import details_of, disposition
from ori.dialogue.trust import weigh
from ori.language.names.likeness import is_one_name
from ori.language.spoken import say_digits_as_words

# How long a thread's next text may still be about what was left unfinished, or just finished.
UNFINISHED_FOR = timedelta(days=3)
FINISHED_FOR = timedelta(hours=1)


def step(state: State | None, event: events.Event, now: datetime) -> Step[State]:
    if isinstance(event, events.Answered):
        state = State(event.business, event.caller, event.line, visits=event.caller.visits)
    assert state is not None, "A call begins with Answered."
    turn = Turn(deepcopy(state), now.astimezone(state.business.zone))
    turn.state.is_closed = not state.business.is_open(now)
    warns = isinstance(event, events.Said) and any(
        isinstance(each, Danger) and each.is_sure for each in event.commands
    )
    if warns and state.phase is Phase.TRANSFERRING:
        turn.state.phase = state.interrupted  # Danger does not wait on hold.
    if state.phase is Phase.ENDED and not (warns and state.urgency is not Urgency.DANGER):
        return _after_the_end(turn, event)
    if isinstance(event, events.Said | events.Keyed | events.SlotLost):
        turn.state.lost_slot = isinstance(event, events.SlotLost)
    rule = _handle(turn, event)
    left_at_read_back = isinstance(event, events.HungUp) and state.phase is Phase.READ_BACK
    if turn.state.phase is Phase.ENDED and not left_at_read_back:
        turn.state.put_to_caller = ""
    return Step(turn.state, tuple(turn.effects), rule)


def as_last_heard(state: State) -> State:
    """Someone who hung up on a read-back may have answered it, in words still to be recognised."""
    is_open = state.phase is Phase.ENDED and state.line.is_spoken and state.put_to_caller
    return replace(state, phase=Phase.READ_BACK) if is_open else state


def _after_the_end(turn: Turn, event: events.Event) -> Step[State]:
    """A yes, and the diary's answer to one, still count once the caller has gone."""
    state = turn.state
    match event:
        case events.Said() if as_last_heard(state).phase is Phase.READ_BACK:
            tried = Turn(deepcopy(as_last_heard(state)), turn.now)
            rule = _handle(tried, event)
            if any(isinstance(each, Book | Cancel) for each in tried.effects):
                tried.state.phase = Phase.ENDED
                return Step(tried.state, tuple(tried.effects), rule)
            state.put_to_caller = ""
        case events.Booked() | events.Cancelled():
            _handle(turn, event)
            state.put_to_caller = ""
            turn.end()
        case events.SlotLost() | events.CalendarFailed():
            turn.conclude(Disposition.MESSAGE)
            is_taken = isinstance(event, events.SlotLost)
            turn.text_dispatch(
                lines.LEFT_WITHOUT_A_SLOT if is_taken else lines.NO_CALENDAR.headline
            )
    notices = (each for each in turn.effects if isinstance(each, TextDispatch))
    return Step(state, (*notices, Speak("", Next.HANG_UP)), "ended")


def resumed(state: State, now: datetime) -> State:
    """A thread's state as its next text finds it. They may also have rung, or days passed."""
    caller, zone = state.caller, state.business.zone
    is_finished = state.goal in (Goal.LISTEN, Goal.WRAP_UP)
    is_stale = now - (state.spoke_at or now) > (FINISHED_FOR if is_finished else UNFINISHED_FOR)
    visit = state.visit and next((x for x in caller.visits if x.id == state.visit.id), None)
    if state.phase is Phase.ENDED or is_stale or bool(state.visit) != bool(visit):
        fruitless = 0 if is_stale else state.fruitless
        state = State(
            state.business, caller, state.line, spoke_at=state.spoke_at, fruitless=fruitless
        )
    else:
        phase = state.interrupted if state.phase is Phase.TRANSFERRING else state.phase
        is_changed = visit != state.visit
        was_renamed = visit and state.visit and visit.name != state.visit.name
        state = replace(state, phase=phase, visit=visit, turns=0)
        if visit and is_changed:  # By a call or a colleague, whose details must not be undone.
            slot = state.details.starts_at if state.goal is Goal.MOVE else visit.starts_at
            state.details = replace(details_of(visit, state.business.towns), starts_at=slot)
            state.given_name = "" if was_renamed else state.given_name
    # Stored times come back with a bare offset, and are written with their zone's name.
    state.offered = tuple(slot.astimezone(zone) for slot in state.offered)
    chosen = state.details.starts_at and state.details.starts_at.astimezone(zone)
    last_day = max(state.wish.days, default=now.astimezone(zone).date())
    if min([*state.offered, chosen or now]) < now or last_day < now.astimezone(zone).date():
        state.wish, state.offered, chosen = Wish(), (), None
    state.visits, known = caller.visits, state.details
    is_on_file = is_one_name(state.speaker, caller.name)
    state.details = replace(
        known,
        name=known.name or caller.name,
        phone=known.phone or caller.number,
        email=known.email or (caller.email if is_on_file else ""),
        starts_at=chosen,
    )
    return state


def to_finish_by_text(state: State, now: datetime) -> State | None:
    """Where a thread can take up a call that was cut off in mid-booking. None if it was not."""
    was_booking = state.goal is Goal.BOOK and state.details.job and state.details.job.is_ours
    if not was_booking or state.visit or disposition(state) is not Disposition.ABANDONED:
        return None
    return State(
        state.business,
        state.caller,
        state.line,
        goal=Goal.BOOK,
        phase=Phase.WANTS_CALL,
        reason=state.reason,
        details=replace(state.details, starts_at=None),
        is_for_another=state.is_for_another,
        spoke_at=now,
    )


def _handle(turn: Turn, event: events.Event) -> str:
    state = turn.state
    match event:
        case events.Said() | events.Keyed() | events.Silence() if state.phase is Phase.TRANSFERRING:
            turn.note(event.text if isinstance(event, events.Said) else "")
            turn.speak()
            return "on_hold"
        case events.Answered():
            return _greet(turn)
        case events.Said(text, to_end, commands, confidence=confidence):
            if state.line.is_thread and state.spoke_at is None:
                turn.say(lines.INTRODUCTION, business=state.business.name)
            return respond(turn, weigh(text, commands, heard_to_end=to_end, confidence=confidence))
        case events.Keyed(digits, commands):
            return respond(turn, weigh(digits, commands, heard_to_end=False, confidence=[1.0]))
        case events.Reworded():
            return speak_reworded(turn, event)
        case events.Silence():
            return _silence(turn)
        case events.AddressChecked(listing, address):
            verifying.take_listing(turn, listing, address)
            proceed(turn)
            return "address_checked"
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
        case events.HandedBack():
            turn.say(lines.BACK)
            state.misses = state.stalls = 0
            state.goal = Goal.LISTEN if state.goal is Goal.WRAP_UP else state.goal
            _repeat_question(turn)
            return "handed_back"
        case events.TransferAccepted():
            turn.conclude(Disposition.TRANSFERRED)
            state.transferred = True
            turn.end()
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
            turn.end()
            return "hung_up"
        case _:
            assert_never(event)


def _greet(turn: Turn) -> str:
    state = turn.state
    if state.caller.is_blocked:
        turn.conclude(Disposition.DECLINED)
        turn.hang_up(lines.BLOCKED)
        return "blocked"
    greeting = state.business.greeting or lines.GREETING.format(business=state.business.name)
    # A tenant's own closing question would come before the disclosure, so Ori asks it instead.
    turn.quote(say_digits_as_words(re.sub(r"(?<=[.!])\s+[^.!?]*\?\s*$", "", greeting)))
    kept = "recorded and transcribed for the team" if state.line.is_recorded else "transcribed"
    turn.say(lines.DISCLOSURE, kept=kept)
    if state.caller.name:
        state.details = replace(state.details, name=state.caller.name)
        turn.say(lines.WELCOME_BACK, name=state.caller.name.split()[0])
    turn.ask(Phase.OPENING)
    return "greeting"


def _silence(turn: Turn) -> str:
    state = turn.state
    if state.patience:
        state.patience -= 1
        turn.speak()
        return "waiting"
    state.silences += 1
    if state.silences >= MOST_SILENCES:
        _pass_on_loose_ends(turn)
        turn.hang_up(lines.GOODBYE if state.goal is Goal.WRAP_UP else lines.NOBODY_THERE)
        return "gone_silent"
    turn.say(lines.STILL_THERE)
    _repeat_question(turn)
    return "silence"


def _repeat_question(turn: Turn) -> None:
    (safety.ask if turn.state.suspected else ask_again)(turn)


def _offer(turn: Turn, slots: tuple[datetime, ...]) -> str:
    state, wish = turn.state, turn.state.wish
    offer = make_offer(slots, wish, state.business.arrival_window_minutes)
    if offer is None:
        take_message(turn, lines.NO_SLOTS)
        return "no_slots"
    if offer.as_wished and (wish.soonest or (wish.at and len(wish.days) == 1)):
        timing.choose(turn, offer.slots[0])
        proceed(turn)
        return "slot_open"
    last_start = max(slots, key=datetime.time)
    if wish.earliest and wish.earliest > last_start.time():
        turn.say(lines.LAST_START, time=turn.wording.time(last_start))
        state.wish = replace(wish, earliest=None, latest=None)
    elif not offer.as_wished and not state.misses and not _has_apologised(state):
        turn.quote(say_why_not(wish, state.business, turn.now))
    state.offered = offer.slots
    timing.put_offer(turn)
    return "offer" if offer.as_wished else "offer_nearest"


def _has_apologised(state: State) -> bool:
    return any(words.text == lines.SLOT_LOST for words in state.unsaid)


def _booked(turn: Turn, visit: Visit) -> str:
    state = turn.state
    is_change = state.visit is not None
    was_moved = state.outcome is not Disposition.BOOKED and is_change
    turn.conclude(Disposition.MOVED if was_moved else Disposition.BOOKED)
    state.visit = visit
    state.visits = (*(each for each in state.visits if each.id != visit.id), visit)
    if not _notice_will_reply(state):
        confirmation = lines.CHANGED if is_change else lines.BOOKED
        turn.say(confirmation, slot=turn.wording.slot(visit.starts_at, visit.arrive_by))
    turn.say(lines.WILL_TEXT if state.caller.can_be_texted else lines.CANNOT_TEXT)
    if waiting := state.next_job:
        done = state.details
        start_afresh(turn)
        turn.keep(address=waiting.address or done.address, job=waiting.job)
        if not waiting.address:
            turn.keep(access=done.access, site_name=done.site_name, site_phone=done.site_phone)
        state.next_job, state.goal = None, Goal.BOOK
        turn.say(lines.NEXT_JOB)
        proceed(turn)
    else:
        wrap_up(turn)
    return "changed" if is_change else "booked"


def _cancelled(turn: Turn) -> str:
    state = turn.state
    turn.conclude(Disposition.CANCELLED)
    # The diary tells nobody of a change to a time that has passed, but a van may still be coming.
    was_overdue = state.visit is not None and state.visit.starts_at <= turn.now
    if was_overdue:
        turn.text_dispatch("CANCELLED the visit that was due.")
    state.visits = tuple(each for each in state.visits if each != state.visit)
    start_afresh(turn)
    if was_overdue or not _notice_will_reply(state):
        turn.say(lines.CANCELLED)
    wrap_up(turn)
    return "cancelled"


def _notice_will_reply(state: State) -> bool:
    """Every change to the diary is texted to the customer, and on a thread once is enough."""
    return state.line.is_thread and state.caller.can_be_texted


def _transfer_failed(turn: Turn) -> str:
    state = turn.state
    state.nobody_answered = True
    has_a_message = bool(state.notes)
    turn.text_dispatch("Missed transfer.")
    turn.say(lines.NOBODY_ANSWERED)
    if state.urgency is Urgency.URGENT:
        turn.say(lines.ON_CALL)
    if state.goal in (Goal.LISTEN, Goal.WRAP_UP):
        state.settled |= {Phase.MESSAGE} if has_a_message else set()
        take_message(turn, lines.UNANSWERED)
    else:
        turn.conclude(Disposition.MESSAGE)
        proceed(turn)
    return "transfer_failed"


def _pass_on_loose_ends(turn: Turn) -> None:
    """The caller has gone. Whatever Ori had promised to pass on still goes to the owner."""
    state = turn.state
    safety.alert_if_unanswered(turn)
    if state.urgency is Urgency.URGENT and not state.visit:
        turn.alert()
    elif state.goal is Goal.MESSAGE or state.phase is Phase.TRANSFERRING:
        turn.conclude(Disposition.MESSAGE)
        turn.text_dispatch(state.message_reason or "Hung up while waiting for a person.")
    elif state.lost_slot or state.phase is Phase.FEE:
        turn.conclude(Disposition.MESSAGE)
        turn.text_dispatch(lines.LEFT_WITHOUT_A_SLOT if state.lost_slot else lines.LEFT_AT_THE_FEE)
