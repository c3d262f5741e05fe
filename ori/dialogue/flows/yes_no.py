"""What a yes or a no means, question by question. The yes that commits is in `responses`."""

from collections.abc import Callable
from dataclasses import replace

from ori.booking.details import Fit
from ori.dialogue import lines
from ori.dialogue.flows import mishearing, safety, timing
from ori.dialogue.flows.agenda import (
    address_on_file,
    place_of,
    proceed,
    take_message,
    take_up,
    wrap_up,
)
from ori.dialogue.flows.noting import start_afresh
from ori.dialogue.flows.reasons import hand_over, pass_on_unplaced
from ori.dialogue.flows.retries import MOST_MISSES, MOST_SPOKEN_REFUSALS, miss, stall
from ori.dialogue.flows.turn import Turn
from ori.dialogue.meanings import Reason
from ori.dialogue.outcomes import Disposition
from ori.dialogue.state import Goal, Phase


def leave(turn: Turn) -> None:
    state = turn.state
    turn.conclude(Disposition.MESSAGE if state.owed else Disposition.DECLINED)
    if state.line.is_thread and state.goal in (Goal.BOOK, Goal.MOVE, Goal.CANCEL):
        turn.say(lines.KEPT if state.visits else lines.DROPPED)
    turn.hang_up(lines.GOODBYE)


def _nothing_more(turn: Turn) -> None:
    if turn.state.unplaced:
        pass_on_unplaced(turn)
    else:
        leave(turn)


def _no_more_about_the_job(turn: Turn) -> None:
    if job := turn.state.details.job:
        turn.keep(job=replace(job, fit=Fit.LIKELY))
        proceed(turn)
    else:
        leave(turn)


def _turn_away(turn: Turn, why: str) -> None:
    turn.conclude(Disposition.DECLINED)
    turn.text_dispatch(f"Turned away: {why}.")
    wrap_up(turn)


def _decline_job(turn: Turn) -> None:
    turn.say(lines.OUT_OF_SCOPE, services=turn.state.business.say_services())
    job = turn.state.details.job
    _turn_away(turn, (job and job.service) or "work for another trade")


def _doubt_job(turn: Turn) -> None:
    if job := turn.state.details.job:
        turn.keep(job=replace(job, fit=Fit.UNKNOWN, service=""))
    proceed(turn)


def _decline_town(turn: Turn) -> None:
    state = turn.state
    turn.say(lines.OUT_OF_AREA, town=place_of(turn), area=state.business.say_area())
    _turn_away(turn, "outside your area")


def _set_town(turn: Turn, town: str) -> None:
    turn.keep(address=replace(turn.state.details.address, town=town))
    turn.state.settled.add(Phase.HOME_TOWN)
    proceed(turn)


def _doubt_place(turn: Turn) -> None:
    turn.keep(address=replace(turn.state.details.address, postal_code=""))
    _set_town(turn, "")


def _accept_fee(turn: Turn) -> None:
    turn.keep(fee=turn.state.business.call_out_fee)
    proceed(turn)


def refuse_fee(turn: Turn) -> None:
    turn.keep(starts_at=None)
    take_message(turn, lines.FEE_REFUSED)


def _use_address_on_file(turn: Turn) -> None:
    turn.keep(address=address_on_file(turn.state))
    _move_on(turn)


def _use_caller_id(turn: Turn) -> None:
    turn.keep(phone=turn.state.caller.number)
    proceed(turn)


def _move_on(turn: Turn) -> None:
    turn.state.settled.add(turn.state.phase)
    proceed(turn)


def _go_without(turn: Turn) -> None:
    """A message or a lead can do without a detail, but a booking cannot."""
    if turn.state.goal in (Goal.MESSAGE, Goal.LEAD):
        _move_on(turn)
    else:
        miss(turn, lines.WHY)


def _book_a_call(turn: Turn) -> None:
    turn.state.goal = Goal.BOOK
    proceed(turn)


def _no_call(turn: Turn) -> None:
    turn.say(lines.ALL_RIGHT)
    leave(turn)


def _move_visit(turn: Turn) -> None:
    state = turn.state
    state.goal, state.reason = Goal.MOVE, Reason.MOVE_VISIT
    if len(state.visits) == 1:
        take_up(turn, state.visits[0])
    proceed(turn)


def keep_visit(turn: Turn) -> None:
    start_afresh(turn)
    turn.say(lines.KEPT)
    wrap_up(turn)


def _take_offer(turn: Turn) -> None:
    timing.agree(turn)
    proceed(turn)


def _refuse_offer(turn: Turn) -> None:
    timing.turn_down(turn, turn.state.offered)
    miss(turn, "", cause=lines.NO_SLOTS)


def _refuse_read_back(turn: Turn) -> None:
    state = turn.state
    state.refusals += 1
    state.heard_in_full = ""
    if state.goal is Goal.CANCEL:
        keep_visit(turn)
    elif state.refusals >= (MOST_SPOKEN_REFUSALS if state.line.is_spoken else MOST_MISSES):
        take_message(turn, lines.MISUNDERSTOOD)
    else:
        turn.ask(Phase.CORRECTION)


def _accept_letters(turn: Turn) -> None:
    mishearing.accept_letters(turn)
    proceed(turn)


def _can_wait(turn: Turn) -> None:
    turn.state.maybe_urgent = None
    _move_on(turn)


def _cannot_wait(turn: Turn) -> None:
    if doubt := turn.state.maybe_urgent:
        safety.raise_as_urgent(turn, *doubt)
    _move_on(turn)


def _reject_letters(turn: Turn) -> None:
    mishearing.reject_letters(turn)
    proceed(turn)


ON_YES: dict[Phase, Callable[[Turn], None]] = {
    Phase.CAN_WAIT: _can_wait,
    Phase.OTHER_TRADE: _decline_job,
    Phase.SAME_ADDRESS: _use_address_on_file,
    Phase.HOME_TOWN: lambda turn: _set_town(turn, turn.state.business.towns[0]),
    Phase.FAR_TOWN: _decline_town,
    Phase.CALLER_ID: _use_caller_id,
    Phase.FEE: _accept_fee,
    Phase.PUT_THROUGH: hand_over,
    Phase.WANTS_CALL: _book_a_call,
    Phase.WANTS_MOVE: _move_visit,
    Phase.TIME: _take_offer,
    Phase.LETTERS_HEARD: _accept_letters,
    Phase.CORRECTION: stall,
    Phase.ANYTHING_ELSE: stall,
}

ON_NO: dict[Phase, Callable[[Turn], None]] = {
    Phase.REASON: _nothing_more,
    Phase.CAN_WAIT: _cannot_wait,
    Phase.JOB: _no_more_about_the_job,
    Phase.OTHER_TRADE: _doubt_job,
    Phase.NAME: _go_without,
    Phase.EMAIL: _move_on,
    Phase.SAME_ADDRESS: _move_on,
    Phase.ADDRESS: _go_without,
    Phase.HOME_TOWN: _move_on,
    Phase.FAR_TOWN: _doubt_place,
    Phase.FEE: refuse_fee,
    Phase.CALLER_ID: _move_on,
    Phase.PHONE: _go_without,
    Phase.PUT_THROUGH: _move_on,
    Phase.WANTS_CALL: _no_call,
    Phase.WANTS_MOVE: keep_visit,
    Phase.TIME: _refuse_offer,
    Phase.LETTERS_HEARD: _reject_letters,
    Phase.READ_BACK: _refuse_read_back,
    Phase.CORRECTION: stall,
    Phase.MESSAGE: _move_on,
    Phase.ANYTHING_ELSE: leave,
}
