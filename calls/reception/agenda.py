"""What to do next. Each goal is a list of steps, and the first that is not yet done runs."""

from collections.abc import Callable
from dataclasses import replace

from calls.reception import lines, mishearing, timing
from calls.reception.effects import FindSlots
from calls.reception.outcomes import Disposition
from calls.reception.state import Goal, Phase, State, Visit
from calls.reception.turn import Turn
from ori.booking.details import Details, say_read_back
from ori.booking.offers import say_slot
from ori.language.addresses import Address, find_address, match_town
from ori.language.jobs import Fit, Job
from ori.language.spoken import say_digits_as_words, say_list
from ori.language.urgency import Urgency

Step = tuple[Callable[[State], object], Callable[[Turn], None]]


def proceed(turn: Turn) -> None:
    next(act for is_due, act in AGENDAS[turn.state.goal] if is_due(turn.state))(turn)


def take_message(turn: Turn, reason: lines.Reason) -> None:
    state = turn.state
    turn.say(reason.spoken)
    state.goal, state.message_reason = Goal.MESSAGE, reason.headline
    state.misses = state.stalls = 0
    state.to_spell = []
    if state.details.job and reason not in (lines.ASKED_TO, lines.NO_VISIT):
        state.settled.add(Phase.MESSAGE)
    proceed(turn)


def wrap_up(turn: Turn, words: str) -> None:
    turn.say(words)
    turn.state.goal, turn.state.stalls = Goal.WRAP_UP, 0
    proceed(turn)


def take_up(turn: Turn, visit: Visit) -> None:
    """Make one of the caller's visits the subject of the call."""
    state = turn.state
    found = find_address(visit.address, asked=True, towns=state.business.towns)
    state.visit = visit
    state.details = Details(
        visit.name, visit.phone, found.address if found else Address(), Job(visit.job, Fit.OURS)
    )
    state.wish = replace(state.wish, not_slots=frozenset([visit.starts_at]))


def read_back(turn: Turn) -> str:
    state = turn.state
    if state.goal is Goal.CANCEL and state.visit:
        return lines.CANCEL_READ_BACK.format(slot=say_slot(state.visit.starts_at, turn.today))
    return say_read_back(state.details, turn.today, at_premises=state.business.at_premises)


def say_visits(turn: Turn, conjunction: str) -> str:
    slots = [say_slot(visit.starts_at, turn.today) for visit in turn.state.visits]
    return say_list(slots, conjunction)


def _asks(phase: Phase) -> Callable[[Turn], None]:
    return lambda turn: turn.ask(phase)


def _ask_phone(turn: Turn) -> None:
    state = turn.state
    if state.caller.number and Phase.CALLER_ID not in state.settled:
        turn.ask(Phase.CALLER_ID)
    else:
        turn.ask(Phase.PHONE, keypad=lines.KEYPAD if state.line.has_keypad else "")


def _ask_house_number(turn: Turn) -> None:
    turn.ask(Phase.HOUSE_NUMBER, street=say_digits_as_words(turn.state.details.address.street))


def _ask_town(turn: Turn) -> None:
    if Phase.HOME_TOWN in turn.state.settled:
        turn.ask(Phase.TOWN)
    else:
        turn.ask(Phase.HOME_TOWN, town=turn.state.business.towns[0])


def _check_far_town(turn: Turn) -> None:
    """Nobody is turned away on a town that Ori may have misheard."""
    turn.ask(Phase.FAR_TOWN, town=turn.state.details.address.town)


def _decline_job(turn: Turn) -> None:
    turn.conclude(Disposition.DECLINED)
    wrap_up(turn, lines.OUT_OF_SCOPE.format(services=turn.state.business.say_services()))


def _offer_person(turn: Turn) -> None:
    turn.alert()
    turn.ask(Phase.PUT_THROUGH)


def _find_time(turn: Turn) -> None:
    state = turn.state
    if state.urgency is Urgency.URGENT:
        turn.alert()
    if state.offered and any(map(state.wish.fits, state.offered)):
        timing.put_offer(turn)
    else:
        turn.effects.append(FindSlots(state.visit.id if state.visit else None))


def _confirm(turn: Turn) -> None:
    state = turn.state
    statement = read_back(turn)
    if statement != state.heard_in_full:
        turn.say(statement)
        if state.line.is_spoken and state.goal is Goal.BOOK:
            mishearing.spell_back(turn)
    action = "cancel it" if state.goal is Goal.CANCEL else "book that"
    if state.goal is not Goal.CANCEL and state.visit:
        action = "change your visit to that"
    turn.ask(Phase.READ_BACK, about=statement, action=action)


def _deliver_message(turn: Turn) -> None:
    state = turn.state
    turn.conclude(Disposition.MESSAGE)
    turn.text_dispatch(state.message_reason)
    reachable = state.details.phone or state.caller.number
    turn.say(lines.MESSAGE_TAKEN if reachable else lines.MESSAGE_WITHOUT_NUMBER)
    turn.hang_up(lines.GOODBYE)


def _is_far(state: State) -> bool:
    town, towns = state.details.address.town, state.business.towns
    return bool(town and towns and not (state.business.at_premises or match_town(town, towns)))


def _lacks(part: str) -> Callable[[State], bool]:
    return lambda state: not (state.business.at_premises or getattr(state.details.address, part))


def _could_use_a_person(state: State) -> bool:
    return (
        state.urgency is Urgency.URGENT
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
_BOOKING: tuple[Step, ...] = (
    (lambda state: state.details.job and state.details.job.fit is Fit.OTHER_TRADE, _decline_job),
    (_is_far, _check_far_town),
    (lambda state: state.to_spell, mishearing.ask),
    (lambda state: not state.details.job or state.details.job.fit < Fit.LIKELY, _asks(Phase.JOB)),
    (lambda state: not state.details.name, _asks(Phase.NAME)),
    (_lacks("street"), _asks(Phase.ADDRESS)),
    (_lacks("number"), _ask_house_number),
    (lambda state: state.business.towns and _lacks("town")(state), _ask_town),
    (lambda state: not state.details.phone, _ask_phone),
    (_could_use_a_person, _offer_person),
    (lambda state: not state.details.starts_at, _find_time),
    (_always, _confirm),
)

AGENDAS: dict[Goal, tuple[Step, ...]] = {
    Goal.BOOK: _BOOKING,
    Goal.MOVE: (_WHICH_VISIT, *_BOOKING),
    Goal.CANCEL: (_WHICH_VISIT, (_always, _confirm)),
    Goal.MESSAGE: (
        (lambda state: Phase.MESSAGE not in state.settled, _asks(Phase.MESSAGE)),
        (lambda state: not (state.details.name or Phase.NAME in state.settled), _asks(Phase.NAME)),
        (lambda state: not (state.details.phone or Phase.PHONE in state.settled), _ask_phone),
        (_always, _deliver_message),
    ),
    Goal.WRAP_UP: ((_always, _asks(Phase.ANYTHING_ELSE)),),
}
