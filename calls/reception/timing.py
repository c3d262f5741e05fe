"""Agreeing on a time: offering slots, and narrowing them to one."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from calls.reception import lines
from calls.reception.reading import Reading, expects_a_time
from calls.reception.state import Phase
from calls.reception.turn import Turn
from ori.booking.offers import say_offer
from ori.booking.timing import in_context, without
from ori.language.intents import Intent
from ori.language.when import When


def take_down(turn: Turn, reading: Reading) -> None:
    state = turn.state
    if reading.picked and state.phase is Phase.TIME:
        choose(turn, reading.picked)
        return
    if Intent.GIVE_UP in reading.intents and not reading.when:
        return
    chosen = state.details.starts_at
    when = in_context(
        reading.when, reading.text, state.wish, state.discussed, asked=expects_a_time(state)
    )
    if not when or when.unclear:
        return
    before, state.wish = state.wish, state.wish.told(when)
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
    state.wish, state.offered = without(state.wish, slots), ()
    turn.keep(starts_at=None)


def put_offer(turn: Turn) -> None:
    offered = turn.state.offered
    choice = lines.ONE_SLOT if len(offered) == 1 else lines.SEVERAL_SLOTS
    turn.ask(Phase.TIME, offer=say_offer(offered, turn.today), choice=choice)
