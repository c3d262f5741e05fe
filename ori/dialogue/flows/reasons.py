"""How each reason for getting in touch is dealt with."""

from datetime import timedelta

from ori.booking.business import AfterHours, Booking
from ori.dialogue import lines
from ori.dialogue.flows import timing
from ori.dialogue.flows.agenda import (
    address_on_file,
    proceed,
    say_visits,
    take_message,
    take_up,
    wrap_up,
)
from ori.dialogue.flows.turn import Turn
from ori.dialogue.meanings import ABOUT_A_VISIT, TURNED_AWAY, Cue, Reason, Urgency
from ori.dialogue.outcomes import Disposition
from ori.dialogue.state import Goal, Phase, State, Visit
from ori.dialogue.trust import Understood

FOR_THE_OFFICE = tuple(lines.FOR_THE_OFFICE)
# Someone who asks after a visit this close to its time wants to know where the van is.
IMMINENT = timedelta(minutes=45)


def start_job(turn: Turn, heard: Understood) -> None:
    state = turn.state
    state.reason, state.misses, state.stalls = Reason.JOB, 0, 0
    wants_a_time = heard.says(Cue.BOOK) or bool(heard.when)
    has_one = state.visits and not (state.visit or heard.says(Cue.ANOTHER))
    if state.business.books_calls and wants_a_time and has_one:
        offer_move(turn, heard)
        return
    state.goal = Goal.LEAD if state.business.books_calls and not wants_a_time else Goal.BOOK
    state.message_reason = ""
    if state.business.books_calls and wants_a_time:
        turn.note("Asked to book a call.")
    turn.conclude(Disposition.ABANDONED)
    acknowledge_job(turn)
    proceed(turn)


def acknowledge_job(turn: Turn) -> None:
    job = turn.state.details.job
    if job and job.rival:
        return
    if turn.state.business.booking_of(job) is Booking.ESTIMATE:
        turn.say(lines.FOR_AN_ESTIMATE)
    elif job and job.is_ours and not turn.state.unsaid:
        turn.say(lines.CAN_HELP, conversational=True)


def offer_move(turn: Turn, heard: Understood) -> None:
    turn.say(lines.YOUR_VISITS, visits=say_visits(turn, "and"))
    turn.ask(Phase.WANTS_MOVE)


def find_visit(turn: Turn, heard: Understood) -> None:
    state = turn.state
    reason = next(each for each in ABOUT_A_VISIT if heard.wants(each))
    state.reason = reason
    if not state.visits:
        _promise_all_of(turn, heard.text)
        take_message(turn, lines.NO_VISIT)
    elif reason is Reason.CHECK_VISIT:
        _say_when(turn, heard)
    else:
        state.goal = Goal.MOVE if reason is Reason.MOVE_VISIT else Goal.CANCEL
        state.visit = None
        pick_visit(turn, heard)


def visits_meant(state: State, heard: Understood) -> list[Visit]:
    named = heard.mentioned
    meant = [
        visit
        for visit in state.visits
        if heard.picked in (None, visit.starts_at)
        and (
            named.date in (None, visit.starts_at.date())
            or named.weekday == visit.starts_at.weekday()
        )
        and named.time in (None, visit.starts_at.time())
    ]
    return list(state.visits) if len(state.visits) == 1 else meant


def pick_visit(turn: Turn, heard: Understood) -> None:
    if len(meant := visits_meant(turn.state, heard)) == 1:
        take_up(turn, meant[0])
    proceed(turn)


def _say_when(turn: Turn, heard: Understood) -> None:
    state, first = turn.state, turn.state.visits[0]
    turn.say(lines.YOUR_VISITS, visits=say_visits(turn, "and"))
    is_due = first.starts_at - turn.now <= IMMINENT and not state.business.at_premises
    is_late = (first.arrive_by or first.starts_at) <= turn.now
    if is_due or len(state.visits) == 1:
        take_up(turn, first)
        timing.choose(turn, first.starts_at)
    if first.is_on_the_way:
        turn.say(lines.ON_THE_WAY)
    elif is_due:
        turn.say(lines.RUNNING_LATE if is_late else lines.DUE_SOON)
        turn.note(f'Said: "{heard.text}"')
        turn.conclude(Disposition.MESSAGE)
        if not state.needs_follow_up:
            headline = "LATE: call them with a time." if is_late else "Asks where the van is."
            turn.text_dispatch(headline)
    wrap_up(turn)


def pass_to_the_office(turn: Turn, heard: Understood) -> None:
    """The message is what they have said already, unless all they said was that they had one."""
    state = turn.state
    reason = state.reason = next(each for each in heard.reasons if each in FOR_THE_OFFICE)
    if reason is Reason.QUOTE and state.business.books_calls:
        take_lead(turn, heard)
        return
    _promise_all_of(turn, heard.text)
    has_quote = reason is Reason.QUOTE and heard.says(Cue.HAS_QUOTE)
    cause = lines.QUOTED_BEFORE if has_quote else lines.FOR_THE_OFFICE[reason]
    is_told = reason is not Reason.MESSAGE or bool(heard.leftover or state.details.job)
    if reason is Reason.COMPLAINT and not state.details.address:
        turn.keep(address=address_on_file(state))
    if heard.wants(Reason.PERSON) and _can_put_through(state):
        state.goal, state.message_reason = Goal.MESSAGE, cause.headline
        state.settled.add(Phase.MESSAGE)
        turn.say(lines.SORRY if reason is Reason.COMPLAINT else "")
        _put_through(turn, state.message_reason)
    else:
        take_message(turn, cause, is_told=is_told)


def take_lead(turn: Turn, heard: Understood) -> None:
    state = turn.state
    state.goal = Goal.LEAD
    turn.note(f'Asked: "{heard.text}"')
    if not state.unsaid or (heard.wants(Reason.QUOTE) and not heard.is_answered):
        turn.say(lines.NO_PRICES)
        turn.promise(f'Asked: "{heard.text}"')
    proceed(turn)


def hand_over(turn: Turn) -> None:
    state = turn.state
    state.reason = state.reason or Reason.PERSON
    if _can_put_through(state):
        _put_through(turn, f"They asked for {state.asked_for or 'a person'}.")
    else:
        turn.note(state.asked_for and f"Asked for {state.asked_for}.")
        take_message(turn, lines.NO_PERSON)


def _can_put_through(state: State) -> bool:
    takes_messages = state.is_closed and state.business.after_hours is AfterHours.MESSAGE
    can_wait = takes_messages and state.urgency is Urgency.ROUTINE and not state.line.is_thread
    return state.line.can_transfer and not (state.nobody_answered or can_wait)


def _put_through(turn: Turn, headline: str) -> None:
    name = turn.state.asked_for
    turn.say(lines.PUTTING_THROUGH_TO if name else lines.PUTTING_THROUGH, name=name)
    turn.transfer("", headline=headline)


def screen(turn: Turn, heard: Understood) -> None:
    """Ori may be wrong, so they get one chance to say that they are a customer."""
    state = turn.state
    turn.conclude(Disposition.DECLINED)
    turn.note(f'Said: "{heard.text}"')
    if state.reason in TURNED_AWAY:
        turn.hang_up(lines.GOODBYE)
        return
    state.reason = next(each for each in heard.reasons if each in TURNED_AWAY)
    turn.say(lines.SCREENED[state.reason], business=state.business.name)
    wrap_up(turn)


def after_a_question(turn: Turn, heard: Understood) -> None:
    """Many ask one thing before they say why they rang. After a second, that was why."""
    state = turn.state
    has_asked_before, state.reason = state.reason is Reason.QUESTION, Reason.QUESTION
    if state.business.books_calls and not state.visits:
        take_lead(turn, heard)
    elif has_asked_before and not state.line.is_thread:
        wrap_up(turn)
    else:
        state.stalls = 0
        proceed(turn)


def ask_why_they_rang(turn: Turn, heard: Understood) -> None:
    """One short question. If that does not settle it, a person can."""
    state = turn.state
    if state.unplaced:
        pass_on_unplaced(turn, heard.text)
        return
    state.unplaced, state.goal = heard.text, Goal.LISTEN
    turn.note(heard.text)
    turn.wait_for(Phase.REASON)
    state.stalls = 2  # For the wording that lists the choices.
    turn.ask(Phase.REASON)


def pass_on_unplaced(turn: Turn, more: str = "") -> None:
    _promise_all_of(turn, more)
    take_message(turn, lines.UNPLACED)


def _promise_all_of(turn: Turn, said: str) -> None:
    whole = f"{turn.state.unplaced} {said}".strip()
    turn.promise(f'Said: "{whole}"')


def speak_their_language(turn: Turn, heard: Understood) -> None:
    state = turn.state
    language = state.language = state.language or heard.language
    assert language
    passed_on, asks_for_number = lines.IN_THEIR_LANGUAGE[language]
    turn.promise(f'Said: "{heard.text}"')
    state.unsaid, state.goal = [], Goal.MESSAGE
    state.message_reason = f"Speaks {language.title()}, so needs someone who does."
    if state.caller.number or state.details.phone or state.phase is Phase.PHONE:
        turn.conclude(Disposition.MESSAGE)
        turn.text_dispatch(state.message_reason)
        turn.hang_up(passed_on if state.caller.number or state.details.phone else "")
    else:
        turn.say(asks_for_number)
        turn.wait_for(Phase.PHONE)
        turn.speak()
