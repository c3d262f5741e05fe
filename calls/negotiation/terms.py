"""The terms that go with a rate: noted whenever they are said, asked for, and then read back."""

from dataclasses import replace

from calls.negotiation import lines
from calls.negotiation.state import QUESTIONS_OF_TERMS, Outcome, Phase, Terms
from calls.negotiation.trust import Reading
from calls.negotiation.turn import Turn
from ori.language.hinglish.clauses import Term
from ori.language.hinglish.signs import Sign

MOST_CONDITIONS = 8
LONGEST_WORDS = 200
MOST_DISPUTES = 3
_PHASES = {
    Term.TOLLS: (Phase.TOLLS, Phase.TOLLS_AMOUNT),
    Term.GST: (Phase.GST, Phase.GST_AMOUNT),
    Term.ADVANCE: (Phase.ADVANCE,),
}
_ASKED_TWICE = (Phase.TOLLS, Phase.GST, Phase.ADVANCE)


def take_down(turn: Turn, reading: Reading) -> bool:
    """Whether the transporter said anything new about the terms."""
    state, before = turn.state, turn.state.standing.terms
    for said in reading.terms:
        terms, words = state.standing.terms, said.words[:LONGEST_WORDS]
        values = (said.included, said.percent, said.rupees)
        if state.phase in _PHASES[said.term][1:]:
            words = f"{terms.words.get(said.term, '')} … {words}"[-2 * LONGEST_WORDS :]
        if values == (None, None, None):
            if state.phase in _PHASES[said.term]:
                turn.note(words=terms.words | {said.term: words})
        elif values not in (terms.of(said.term), (terms.of(said.term)[0], None, None)):
            terms = replace(terms, words=terms.words | {said.term: words})
            state.standing.terms = terms.with_term(said.term, *values)
        elif state.phase in _PHASES[said.term]:
            turn.note(words=terms.words | {said.term: words})
    has_an_amount = any(said.rupees for said in reading.terms)
    if reading.shows(Sign.CONDITION) and not has_an_amount:
        keep_words(turn, reading)
    return replace(state.standing.terms, words=before.words) != before


def keep_words(turn: Turn, reading: Reading) -> None:
    """What Ori cannot sort is kept as it was said, for the person who awards the load."""
    kept = (*turn.state.standing.terms.conditions, reading.text[:LONGEST_WORDS])
    turn.note(conditions=tuple(filter(None, dict.fromkeys(kept)))[-MOST_CONDITIONS:])


def confirm_rate(turn: Turn) -> None:
    state = turn.state
    assert state.pending and state.pending.per_trip <= state.assignment.ladder.ceiling
    state.standing.agreed = state.standing.quote = state.pending
    state.pending = None
    turn.note(confirmed=False)
    ask_next(turn)


def confirm_terms(turn: Turn) -> None:
    turn.note(confirmed=True)
    turn.leave(Outcome.AGREED)


def dispute(turn: Turn, reading: Reading) -> None:
    """A no to the read-back. Ori asks again about the terms that they name, or else everything."""
    state, standing = turn.state, turn.state.standing
    state.disputes += 1
    named = [each.term for each in reading.terms]
    for term in named or Term:
        standing.terms = standing.terms.with_term(term, None, None, None)
        state.asked = tuple(each for each in state.asked if each not in _PHASES[term])
    if state.disputes >= MOST_DISPUTES:
        standing.agreed = None
        turn.leave(Outcome.NOT_UNDERSTOOD)
        return
    turn.say(lines.MISHEARD)
    if named:
        ask_next(turn)
    else:
        state.pending, standing.agreed = standing.agreed, None
        turn.ask(Phase.READ_BACK)


def answer(turn: Turn, reading: Reading) -> None:
    """Take the reply to a question about terms, whose values `take_down` has already noted."""
    phase = turn.state.phase
    if phase is Phase.CONDITIONS:
        if reading.shows(Sign.SAYS_MORE):
            keep_words(turn, reading)
        elif reading.shows(Sign.HAAN) and reading.shows(Sign.YES):
            turn.say(lines.GO_ON)
            turn.speak()
            return
    elif phase is Phase.TRUCK:
        said = True if reading.shows(Sign.YES) else False if reading.shows(Sign.NO) else None
        turn.note(truck_available=said)
        if not said:
            keep_words(turn, reading)
    ask_next(turn)


def ask_next(turn: Turn) -> None:
    state, terms = turn.state, turn.state.standing.terms
    for phase in QUESTIONS_OF_TERMS:
        times = state.asked.count(phase)
        if _is_open(terms, phase) and times < (2 if phase in _ASKED_TWICE else 1):
            state.asked += (phase,)
            turn.ask(phase, wording=times)
            return
    if terms.confirmed or not terms.has_values:
        turn.leave(Outcome.AGREED)
    else:
        turn.ask(Phase.READ_TERMS)


def _is_open(terms: Terms, phase: Phase) -> bool:
    return {
        Phase.TOLLS: terms.tolls_included is None,
        Phase.TOLLS_AMOUNT: terms.of(Term.TOLLS) == (False, None, None),
        Phase.GST: terms.gst_included is None,
        Phase.GST_AMOUNT: terms.of(Term.GST) == (False, None, None),
        Phase.ADVANCE: terms.of(Term.ADVANCE) == (None, None, None),
        Phase.TRUCK: terms.truck_available is None,
        Phase.CONDITIONS: True,
    }[phase]
