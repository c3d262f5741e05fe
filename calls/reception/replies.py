"""What a yes or a no means, question by question."""

from collections.abc import Callable
from dataclasses import replace

from calls.reception import lines, mishearing, timing
from calls.reception.agenda import proceed, take_message, wrap_up
from calls.reception.outcomes import Disposition
from calls.reception.setbacks import MOST_MISSES, MOST_SPOKEN_REFUSALS, miss, stall
from calls.reception.state import Goal, Phase
from calls.reception.turn import Turn


def hand_over(turn: Turn) -> None:
    state = turn.state
    if state.line.can_transfer and not state.nobody_answered:
        turn.transfer(lines.PUTTING_THROUGH)
    else:
        take_message(turn, lines.NO_PERSON)


def leave(turn: Turn) -> None:
    turn.conclude(Disposition.DECLINED)
    turn.hang_up(lines.GOODBYE)


def _set_town(turn: Turn, town: str) -> None:
    turn.keep(address=replace(turn.state.details.address, town=town))
    turn.state.settled.add(Phase.HOME_TOWN)
    proceed(turn)


def _decline_town(turn: Turn) -> None:
    state = turn.state
    turn.conclude(Disposition.DECLINED)
    town, area = state.details.address.town, state.business.say_area()
    wrap_up(turn, lines.OUT_OF_AREA.format(town=town, area=area))


def _use_caller_id(turn: Turn) -> None:
    turn.keep(phone=turn.state.caller.number)
    proceed(turn)


def _move_on(turn: Turn) -> None:
    turn.state.settled.add(turn.state.phase)
    proceed(turn)


def _take_offer(turn: Turn) -> None:
    timing.agree(turn)
    proceed(turn)


def _refuse_offer(turn: Turn) -> None:
    timing.turn_down(turn, turn.state.offered)
    miss(turn, "", reason=lines.NO_SLOTS)


def _refuse_read_back(turn: Turn) -> None:
    state = turn.state
    state.refusals += 1
    state.heard_in_full = ""
    if state.goal is Goal.CANCEL:
        wrap_up(turn, lines.KEPT)
    elif state.refusals >= (MOST_SPOKEN_REFUSALS if state.line.is_spoken else MOST_MISSES):
        take_message(turn, lines.MISUNDERSTOOD)
    else:
        turn.ask(Phase.CORRECTION)


def _accept_letters(turn: Turn) -> None:
    mishearing.accept_letters(turn)
    proceed(turn)


def _reject_letters(turn: Turn) -> None:
    if mishearing.reject_letters(turn):
        proceed(turn)
    else:
        take_message(turn, lines.MISUNDERSTOOD)


ON_YES: dict[Phase, Callable[[Turn], None]] = {
    Phase.HOME_TOWN: lambda turn: _set_town(turn, turn.state.business.towns[0]),
    Phase.FAR_TOWN: _decline_town,
    Phase.CALLER_ID: _use_caller_id,
    Phase.PUT_THROUGH: hand_over,
    Phase.TIME: _take_offer,
    Phase.LETTERS_HEARD: _accept_letters,
    Phase.CORRECTION: stall,
    Phase.ANYTHING_ELSE: stall,
}

ON_NO: dict[Phase, Callable[[Turn], None]] = {
    Phase.JOB: leave,
    Phase.HOME_TOWN: _move_on,
    Phase.FAR_TOWN: lambda turn: _set_town(turn, ""),
    Phase.CALLER_ID: _move_on,
    Phase.PUT_THROUGH: _move_on,
    Phase.TIME: _refuse_offer,
    Phase.LETTERS_HEARD: _reject_letters,
    Phase.READ_BACK: _refuse_read_back,
    Phase.CORRECTION: stall,
    Phase.MESSAGE: _move_on,
    Phase.ANYTHING_ELSE: leave,
}
