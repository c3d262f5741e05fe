"""What to do next. Each goal is a list of steps, and the first that is not yet done runs."""

from collections.abc import Callable
from dataclasses import replace

from ori.booking.business import AfterHours, Booking
from ori.booking.details import UNCLEAR, Fit
from ori.dialogue import lines
from ori.dialogue.effects import FindSlots
from ori.dialogue.flows import mishearing, timing, verifying
from ori.dialogue.flows.turn import Turn
from ori.dialogue.meanings import Reason, Urgency
from ori.dialogue.outcomes import Disposition
from ori.dialogue.state import Goal, Phase, State, Visit
from ori.dialogue.summaries import details_of
from ori.language.places.addresses import Address, find_address
from ori.language.spoken import say_list

MOST_JOB_QUESTIONS = 3

Step = tuple[Callable[[State], object], Callable[[Turn], None]]


def proceed(turn: Turn) -> None:
    state = turn.state
    books_a_call = state.goal is Goal.BOOK and state.business.books_calls
    steps = _BOOKING_A_CALL if books_a_call else AGENDAS[state.goal]
    next(act for is_due, act in steps if is_due(state))(turn)


def take_message(turn: Turn, cause: lines.Cause, *, is_told: bool = True) -> None:
    """`is_told` says that what they have said so far is the message."""
    state = turn.state
    state.misses = state.stalls = 0
    if cause.is_failure and state.line.is_thread:
        state.fruitless = 0
        turn.transfer(cause.spoken, headline=cause.headline)
        return
    turn.say(cause.spoken)
    state.goal, state.message_reason, state.to_spell = Goal.MESSAGE, cause.headline, []
    if is_told and (state.details.job or state.owed):
        state.settled.add(Phase.MESSAGE)
    proceed(turn)


def wrap_up(turn: Turn) -> None:
    turn.state.goal, turn.state.stalls = Goal.WRAP_UP, 0
    proceed(turn)


def take_up(turn: Turn, visit: Visit) -> None:
    """Make one of the caller's visits the subject of the conversation."""
    state = turn.state
    known = details_of(visit, state.business.towns)
    state.visit, state.details = visit, replace(known, starts_at=None, email=state.details.email)
    wish, day = state.wish, visit.starts_at.date()
    # "Make it two" keeps the visit's day, and "later in the week" leaves it.
    names_only_a_time = (wish.at or wish.earliest or wish.latest) and not wish.days
    days = (
        {day} if names_only_a_time and day not in wish.not_days else wish.days - {day} or wish.days
    )
    state.wish = replace(wish, days=frozenset(days), not_slots=frozenset([visit.starts_at]))


def address_on_file(state: State) -> Address:
    found = find_address(state.caller.address, asked=True, towns=state.business.towns)
    return found.address if found else Address()


def read_back(turn: Turn) -> str:
    """What a yes would commit to, or "" while there is nothing to commit."""
    state, wording = turn.state, turn.wording
    visit, slot = state.visit, state.details.starts_at
    booked = wording.on_slot(visit.starts_at, visit.arrive_by) if visit else ""
    if visit and state.goal is Goal.CANCEL:
        return turn.worded(lines.CANCEL_READ_BACK, slot=booked)
    if slot is None:
        return ""
    if visit and _only_moves(state):
        new = wording.slot(slot, state.business.arrive_by(slot))
        return turn.worded(lines.MOVE_READ_BACK, old=booked, new=new)
    return wording.read_back(state.details, state.business)


def say_visits(turn: Turn, conjunction: str) -> str:
    slots = [turn.wording.slot(visit.starts_at, visit.arrive_by) for visit in turn.state.visits]
    return say_list(slots, conjunction)


def _only_moves(state: State) -> bool:
    if state.visit is None:
        return False
    before = details_of(state.visit, state.business.towns)
    return replace(state.details, starts_at=before.starts_at, email="") == before


def _asks(phase: Phase) -> Callable[[Turn], None]:
    return lambda turn: turn.ask(phase)


def _asks_once(phase: Phase, is_wanted: Callable[[State], object]) -> Step:
    """For what can be done without: whatever they answer, it is not asked again."""

    def ask(turn: Turn) -> None:
        turn.state.settled.add(phase)
        turn.ask(phase)

    return lambda state: phase not in state.settled and is_wanted(state), ask


def _ask_reason(turn: Turn) -> None:
    state = turn.state
    if state.line.is_thread and state.reason is Reason.QUESTION:
        _rest(turn)
    else:
        turn.ask(Phase.REASON)


def _rest(turn: Turn) -> None:
    """A text that has been answered needs no question after it."""
    turn.wait_for(Phase.REASON)
    turn.speak()


def _ask_job(turn: Turn) -> None:
    state = turn.state
    turn.wait_for(Phase.JOB)
    state.stalls = max(state.stalls, state.job_questions - state.misses)  # For a new wording.
    state.job_questions += 1
    turn.ask(Phase.JOB)


def _ask_phone(turn: Turn) -> None:
    state = turn.state
    if state.caller.number and Phase.CALLER_ID not in state.settled:
        turn.ask(Phase.CALLER_ID)
    else:
        turn.ask(Phase.PHONE, keypad=lines.KEYPAD if state.line.has_keypad else "")


def _ask_address(turn: Turn) -> None:
    state = turn.state
    is_elsewhere = Phase.SAME_ADDRESS in state.settled or state.is_for_another
    street = "" if is_elsewhere else address_on_file(state).street
    if street and not state.details.address:
        turn.ask(Phase.SAME_ADDRESS, street=turn.wording.figures(street))
    else:
        turn.ask(Phase.ADDRESS)


def _ask_house_number(turn: Turn) -> None:
    turn.ask(Phase.HOUSE_NUMBER, street=turn.wording.figures(turn.state.details.address.street))


def _ask_town(turn: Turn) -> None:
    if Phase.HOME_TOWN in turn.state.settled:
        turn.ask(Phase.TOWN)
    else:
        turn.ask(Phase.HOME_TOWN, town=turn.state.business.towns[0])


def _check_far_town(turn: Turn) -> None:
    """Nobody is turned away on a town that Ori may have misheard."""
    turn.ask(Phase.FAR_TOWN, town=place_of(turn))


def place_of(turn: Turn) -> str:
    address = turn.state.details.address
    return address.town or turn.wording.figures(address.postal_code)


def _check_trade(turn: Turn) -> None:
    job = turn.state.details.job
    assert job
    listed = turn.state.business.service(job.service).in_a_sentence
    work = listed or lines.WORK.get(job.trade, lines.OTHER_WORK)
    turn.ask(Phase.OTHER_TRADE, work=turn.wording.figures(work))


def _ask_which_service(turn: Turn) -> None:
    both = turn.state.services_in_question
    one, other = (turn.wording.figures(each.in_a_sentence) for each in both)
    if [each.booking for each in both] == [Booking.BOOK, Booking.ESTIMATE]:
        # "Water heaters, or an estimate for water heater replacement" would be no choice.
        one = lines.A_REPAIR if both[0].is_standard else one
        other = lines.AN_ESTIMATE.format(work=other)
    turn.ask(Phase.WHICH_SERVICE, one=one, other=other)


def _ask_own_question(turn: Turn) -> None:
    turn.ask(Phase.OWN_QUESTION, question=turn.wording.prose(turn.state.own_question))


def _ask_who_opens(turn: Turn) -> None:
    state, name = turn.state, turn.state.details.site_name
    state.settled.add(Phase.AT_THE_DOOR)
    question = lines.THEIR_NUMBER.format(name=name) if name else lines.WHO_OPENS
    turn.ask(Phase.AT_THE_DOOR, question=question)


def _ask_fee(turn: Turn) -> None:
    turn.ask(Phase.FEE, fee=turn.wording.prose(turn.state.business.call_out_fee))


def _leave_to_the_office(turn: Turn) -> None:
    job = turn.state.details.job
    assert job
    take_message(turn, replace(lines.OFFICE_ARRANGES, headline=f"Lead: {job.service}."))


def _offer_person(turn: Turn) -> None:
    if turn.state.urgency is Urgency.URGENT:
        turn.alert()
    turn.ask(Phase.PUT_THROUGH)


def _find_time(turn: Turn) -> None:
    state = turn.state
    if state.urgency is Urgency.URGENT:
        turn.alert()
    if any(map(state.wish.fits, state.offered)):
        timing.put_offer(turn)
    else:
        turn.effects.append(FindSlots(state.visit.id if state.visit else None, state.work))


def _confirm(turn: Turn) -> None:
    state = turn.state
    statement = read_back(turn)
    if statement != state.heard_in_full or state.line.is_written:
        turn.quote(statement)
        if state.line.is_spoken and state.goal is Goal.BOOK and not _only_moves(state):
            mishearing.spell_back(turn)
    if state.goal is Goal.CANCEL:
        # Carriers take a reply of CANCEL as an opt-out, so a text must not invite one.
        action = "call it off" if state.line.is_thread else "cancel it"
    elif state.visit:
        action = "move it" if _only_moves(state) else turn.worded("change your {visit} to that")
    else:
        action = "book that"
    turn.ask(Phase.READ_BACK, about=statement, action=action)


def _deliver_message(turn: Turn) -> None:
    state = turn.state
    turn.conclude(Disposition.MESSAGE)
    turn.text_dispatch(state.message_reason)
    reachable = state.details.phone or state.caller.number
    turn.say(lines.MESSAGE_TAKEN if reachable else lines.MESSAGE_WITHOUT_NUMBER)
    turn.hang_up(lines.GOODBYE)


def _job_is(fit: Fit) -> Callable[[State], object]:
    """Whatever the work, someone with an emergency is helped."""
    return lambda state: (
        state.urgency is Urgency.ROUTINE and (job := state.details.job) and job.fit is fit
    )


def _job_is_unclear(state: State) -> bool:
    """In the end "I just need to be seen" will do."""
    job = state.details.job
    if job and job.fit is Fit.UNKNOWN:
        return job.trade == UNCLEAR and not state.job_questions
    return job is None or (job.fit is Fit.VAGUE and state.job_questions < MOST_JOB_QUESTIONS)


def _is_far(state: State) -> bool:
    address, business = state.details.address, state.business
    is_placed = address.town or (address.postal_code and not business.towns)
    awaits_code = _lacks_a_postal_code(state) and Phase.POSTAL_CODE not in state.settled
    return bool(is_placed) and _is_uncovered(state) and not awaits_code


def _is_uncovered(state: State) -> bool:
    return state.business.makes_visits and not state.business.covers(state.details.address)


def _lacks_a_postal_code(state: State) -> bool:
    """It is asked for only where the town does not settle the matter."""
    has_prefixes = bool(state.business.postal_prefixes)
    return has_prefixes and _is_uncovered(state) and not state.details.address.postal_code


def _is_new_and_routine(state: State) -> bool:
    return state.visit is None and state.urgency is Urgency.ROUTINE


def _is_for_the_office(state: State) -> bool:
    is_message = state.business.booking_of(state.details.job) is Booking.MESSAGE
    return is_message and _is_new_and_routine(state)


def _waits_for_opening(state: State) -> bool:
    takes_messages = state.business.after_hours is AfterHours.MESSAGE
    return state.is_closed and takes_messages and _is_new_and_routine(state)


def _needs_the_door(state: State) -> bool:
    is_open = not state.details.site_phone and Phase.AT_THE_DOOR not in state.settled
    return state.is_for_another and is_open and state.visit is None


def _fee_is_due(state: State) -> bool:
    business, details = state.business, state.details
    is_charged = business.booking_of(details.job) is not Booking.ESTIMATE and business.makes_visits
    return bool(business.call_out_fee) and is_charged and not (details.fee or state.visit)


def _lacks(part: str) -> Callable[[State], bool]:
    return lambda state: state.business.makes_visits and not getattr(state.details.address, part)


def _could_use_a_person(state: State) -> bool:
    is_on_call = state.is_closed and state.business.after_hours is AfterHours.ON_CALL
    return (
        (state.urgency is Urgency.URGENT or (is_on_call and not state.line.is_written))
        and state.line.can_transfer
        and not state.nobody_answered
        and Phase.PUT_THROUGH not in state.settled
    )


def _always(state: State) -> bool:
    return True


_WHICH_VISIT: Step = (
    lambda state: state.visit is None,
    lambda turn: turn.ask(Phase.WHICH_VISIT, visits=say_visits(turn, "or")),
)
_NAME: Step = (lambda state: not state.details.name, _asks(Phase.NAME))
_PHONE: Step = (lambda state: not state.details.phone, _ask_phone)
_TIME: Step = (lambda state: not state.details.starts_at, _find_time)
_EMAIL = _asks_once(
    Phase.EMAIL,
    lambda state: state.business.books_calls and state.details.name and not state.details.email,
)
_CONFIRM: Step = (_always, _confirm)

_BOOKING: tuple[Step, ...] = (
    (lambda state: state.maybe_urgent, _asks(Phase.CAN_WAIT)),
    (lambda state: state.services_in_question and _is_new_and_routine(state), _ask_which_service),
    (_job_is(Fit.OTHER_TRADE), _check_trade),
    (_is_far, _check_far_town),
    (lambda state: state.to_spell, mishearing.ask),
    (_job_is_unclear, _ask_job),
    (_job_is(Fit.UNKNOWN), lambda turn: take_message(turn, lines.UNLISTED_JOB)),
    _NAME,
    (verifying.part_in_doubt, verifying.ask),
    (_lacks("street"), _ask_address),
    (_lacks("number"), _ask_house_number),
    (verifying.is_unchecked, verifying.check_address),
    (lambda state: state.business.towns and _lacks("town")(state), _ask_town),
    _asks_once(Phase.POSTAL_CODE, _lacks_a_postal_code),
    (_is_uncovered, lambda turn: take_message(turn, lines.AREA_UNKNOWN)),
    _PHONE,
    (_could_use_a_person, _offer_person),
    (_needs_the_door, _ask_who_opens),
    (lambda state: state.own_question, _ask_own_question),
    (_is_for_the_office, _leave_to_the_office),
    (_waits_for_opening, lambda turn: take_message(turn, lines.CLOSED_NOW)),
    (_fee_is_due, _ask_fee),
    _TIME,
    _CONFIRM,
)
_BOOKING_A_CALL: tuple[Step, ...] = (_TIME, _NAME, _EMAIL, _PHONE, _CONFIRM)

AGENDAS: dict[Goal, tuple[Step, ...]] = {
    Goal.LISTEN: ((_always, _ask_reason),),
    Goal.BOOK: _BOOKING,
    Goal.MOVE: (
        _WHICH_VISIT,
        (lambda state: _only_moves(state) and not state.details.starts_at, _find_time),
        (lambda state: _only_moves(state) and not state.to_spell, _confirm),
        *_BOOKING,
    ),
    Goal.CANCEL: (_WHICH_VISIT, _CONFIRM),
    Goal.MESSAGE: (
        (lambda state: Phase.MESSAGE not in state.settled, _asks(Phase.MESSAGE)),
        (lambda state: not (state.details.name or Phase.NAME in state.settled), _asks(Phase.NAME)),
        _asks_once(
            Phase.ADDRESS,
            lambda state: state.reason is Reason.COMPLAINT and _lacks("street")(state),
        ),
        (lambda state: not (state.details.phone or Phase.PHONE in state.settled), _ask_phone),
        (_always, _deliver_message),
    ),
    # Someone who is interested in a business that books calls, but has not asked for one.
    Goal.LEAD: (
        _asks_once(Phase.NAME, lambda state: not state.details.name),
        _EMAIL,
        _asks_once(Phase.WANTS_CALL, lambda state: not state.visits),
        (_always, _rest),
    ),
    Goal.WRAP_UP: ((_always, _asks(Phase.ANYTHING_ELSE)),),
}
