"""Agreeing on a time: offering slots, and narrowing them to one."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from ori.booking.wishes import without
from ori.dialogue import lines
from ori.dialogue.flows.turn import Turn
from ori.dialogue.meanings import Cue
from ori.dialogue.state import Phase
from ori.dialogue.trust import Understood
from ori.language.when import When


def take_down(turn: Turn, heard: Understood) -> None:
    state, when = turn.state, heard.when
    is_choosing = state.phase is Phase.TIME and bool(state.offered)
    if is_choosing and (heard.picked or (heard.says(Cue.ANY_TIME) and not when)):
        choose(turn, heard.picked or state.offered[0])
        return
    if not when or when.unclear:
        return
    chosen = state.details.starts_at
    before, state.wish = state.wish, state.wish.told(when)
    if chosen and not state.wish.fits(chosen):
        turn.keep(starts_at=None)
    still_open = tuple(filter(state.wish.fits, state.offered))
    only_rules_out = replace(when, not_days=frozenset(), not_times=frozenset()) == When()
    if is_choosing and still_open == state.offered and not when.soonest:
        if state.wish == before or not only_rules_out:
            agree(turn)
    elif state.wish != before:
        state.offered = still_open if only_rules_out else ()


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
    state.offered, state.has_chosen = (), True
    turn.keep(starts_at=slot)


def turn_down(turn: Turn, slots: Sequence[datetime]) -> None:
    state = turn.state
    state.wish, state.offered = without(state.wish, slots), ()
    turn.keep(starts_at=None)


def put_offer(turn: Turn) -> None:
    offered = turn.state.offered
    choice = lines.ONE_SLOT if len(offered) == 1 else lines.SEVERAL_SLOTS
    turn.ask(Phase.TIME, offer=turn.wording.offer(offered, turn.state.business), choice=choice)
