"""The terms that go with a rate: noted whenever they are said, and asked for once it is agreed."""

from calls.freight import lines
from calls.freight.reading import TERMS, Reading
from calls.freight.state import Outcome, Phase
from calls.freight.turn import Turn
from ori.language.hinglish.signs import Sign
from ori.language.hinglish.terms import hear_advance, is_included, states_a_condition
from ori.language.hinglish.words import meanings, normalise

MOST_CONDITIONS = 8
LONGEST_CONDITION = 200
_CHARGES = {Phase.TOLLS: ("tolls_included", "toll"), Phase.GST: ("gst_included", "gst")}


def take_down(turn: Turn, reading: Reading) -> bool:
    """Whether the transporter said anything new about the terms."""
    state, before = turn.state, turn.state.standing.terms
    if not reading.shows(Sign.ASKS_SOMETHING):
        for term, charge in _CHARGES.values():
            if (included := is_included(reading.text, charge)) is not None:
                turn.note(**{term: included})
        asked = state.phase is Phase.ADVANCE and not reading.quote
        if advance := hear_advance(reading.text, asked=asked):
            turn.note(advance_percent=advance.percent, advance_rupees=advance.rupees)
    if states_a_condition(reading.text):
        keep_words(turn, reading)
    return state.standing.terms != before


def keep_words(turn: Turn, reading: Reading) -> None:
    """What Ori cannot sort is kept as it was said, for the person who awards the load."""
    kept = (*turn.state.standing.terms.conditions, reading.text[:LONGEST_CONDITION])
    turn.note(conditions=tuple(filter(None, dict.fromkeys(kept)))[-MOST_CONDITIONS:])


def confirm(turn: Turn) -> None:
    state = turn.state
    assert state.pending and state.pending.per_trip <= state.assignment.ladder.ceiling
    state.standing.agreed = state.standing.quote = state.pending
    state.pending = None
    ask_next(turn)


def answer(turn: Turn, reading: Reading) -> None:
    """Take the reply to a question about terms. None is asked twice."""
    phase = turn.state.phase
    if phase is Phase.CONDITIONS:
        if reading.says_more:
            keep_words(turn, reading)
        elif reading.shows(Sign.YES) and "haan" in meanings(normalise(reading.text)).split():
            turn.say(lines.GO_ON)
            turn.speak()
            return
    elif not _is_known(turn, phase):
        _take_short_answer(turn, reading)
    ask_next(turn)


def ask_next(turn: Turn) -> None:
    state = turn.state
    for phase in TERMS:
        if phase not in state.asked and not _is_known(turn, phase):
            state.asked += (phase,)
            turn.ask(phase)
            return
    turn.leave(Outcome.AGREED)


def _take_short_answer(turn: Turn, reading: Reading) -> None:
    phase = turn.state.phase
    said = True if reading.shows(Sign.YES) else False if reading.shows(Sign.NO) else None
    if phase in _CHARGES:
        term, charge = _CHARGES[phase]
        unsure = "pata" in meanings(normalise(reading.text)).split()
        stated = is_included(f"{charge} {reading.text}", charge)
        turn.note(**{term: None if unsure else said if stated is None else stated})
    elif phase is Phase.TRUCK:
        turn.note(truck_available=said)
    elif said is False and not reading.says_more:
        turn.note(advance_percent=0)
    if not _is_known(turn, phase) or (phase is Phase.TRUCK and not said):
        keep_words(turn, reading)


def _is_known(turn: Turn, phase: Phase) -> bool:
    terms = turn.state.standing.terms
    known = {
        Phase.TOLLS: terms.tolls_included,
        Phase.GST: terms.gst_included,
        Phase.ADVANCE: terms.advance_rupees or terms.advance_percent,
        Phase.TRUCK: terms.truck_available,
    }
    return known.get(phase) is not None
