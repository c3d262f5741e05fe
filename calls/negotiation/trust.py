"""The trust table of a freight call: which commands count, against the question that is open."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from calls.negotiation.commands import DoubtRate, NameRate, NameTime, SetTerm, Show
from calls.negotiation.events import Heard
from calls.negotiation.ladder import is_plausible
from calls.negotiation.state import AFTER_THE_RATE, READ_BACKS, Phase, Quote, State
from calls.negotiation.turn import Turn
from ori.dialogue.commands import Reader
from ori.language.hinglish.clauses import Term
from ori.language.hinglish.rates import Basis, Doubt
from ori.language.hinglish.signs import Sign

_ASSENT = {Sign.CONFIRMS, Sign.UNRESERVED, Sign.YES, Sign.AGREES}
_DISSENT = {Sign.NO, Sign.TOO_LOW}
# These speak of calls and deny something, and are no request to stop.
_OTHER_TALK_OF_CALLS = {Sign.CALL_LATER, Sign.VOICEMAIL, Sign.SCREENER}
_EASILY_MISTAKEN = {
    Sign.NO_TRUCK,
    Sign.NOT_INTERESTED,
    Sign.TOO_LOW,
    Sign.BACKS_OUT,
    Sign.ASKS_PAYMENT,
}


@dataclass
class Reading:
    """What Ori acts on, out of everything that the readers proposed."""

    text: str
    signs: set[Sign] = field(default_factory=set)
    quote: Quote | None = None  # a rate of their own, not an echo of Ori's
    in_passing: bool = True  # the amount may be the price of something else
    basis: Basis | None = None
    doubt: Doubt | None = None
    terms: list[SetTerm] = field(default_factory=list)
    callback_at: datetime | None = None
    nods_over_speech: bool = False
    has_news: bool = False  # of the terms, once they are taken down

    def shows(self, *signs: Sign) -> bool:
        return not self.signs.isdisjoint(signs)


def weigh(heard: Heard, turn: Turn) -> Reading:
    state, reading, rate = turn.state, Reading(heard.text.strip()), None
    for command in heard.proposals:
        match command:
            # Only code finds a yes. Any reader may raise anything else, and so veto one.
            case Show(sign) if sign not in _ASSENT or command.reader is Reader.PARSER:
                reading.signs.add(sign)
            case NameRate():
                rate = command
            case DoubtRate(doubt):
                reading.doubt = doubt
            case SetTerm():
                # A term is only taken down here. It counts after a yes to its read-back.
                reading.terms.append(_within_reason(command, state))
            case NameTime(moment):
                reading.callback_at = moment

    _weigh_stop(reading)
    # A classifier's remark gives way to an answer to the question asked.
    if any(_answers(each, state) for each in reading.terms):
        reading.signs -= _EASILY_MISTAKEN
    if reading.shows(Sign.YES):
        reading.signs.discard(Sign.NO_TRUCK)
    if state.phase in READ_BACKS:
        _weigh_verdict(reading)
    _weigh_figures(reading, rate, turn)
    # A yes answers only a question that was heard to its end.
    if not heard.heard_to_end or state.on_hold:
        reading.signs -= _ASSENT
        reading.nods_over_speech = reading.shows(Sign.NOD)
    return reading


def per_ton(rupees: int, state: State) -> Quote:
    return Quote(max(round(rupees * state.assignment.load.tonnes), 1), per_ton=rupees)


def _weigh_stop(reading: Reading) -> None:
    """Any reader may raise a request to stop. Where there is doubt, Ori asks."""
    is_other_talk = reading.shows(*_OTHER_TALK_OF_CALLS) and not reading.shows(Sign.FOR_GOOD)
    if is_other_talk:
        if reading.shows(Sign.DO_NOT_CALL):
            reading.signs.add(Sign.LIKELY_OPT_OUT)
        reading.signs -= {Sign.DO_NOT_CALL, Sign.MAY_OPT_OUT}
    elif reading.shows(Sign.AGAINST_CALLS, Sign.FOR_GOOD):
        reading.signs.add(Sign.MAY_OPT_OUT)


def _answers(said: SetTerm, state: State) -> bool:
    return _has_a_value(said) and state.phase.value == said.term.value


def _has_a_value(said: SetTerm) -> bool:
    return (said.included, said.percent, said.rupees) != (None, None, None)


def _weigh_verdict(reading: Reading) -> None:
    """A classifier can veto a plain yes, and has to be sure of one that is among other words."""
    if reading.shows(Sign.DISPUTES):
        reading.signs.discard(Sign.CONFIRMS)
        if not any(map(_has_a_value, reading.terms)):
            reading.signs.add(Sign.NO)
        return
    if reading.shows(Sign.SAYS_MORE):
        reading.signs.discard(Sign.NO)
    if reading.shows(Sign.UNRESERVED) and not reading.shows(Sign.HESITATES):
        reading.signs.add(Sign.CONFIRMS)


def _within_reason(said: SetTerm, state: State) -> SetTerm:
    """An amount that is too large for a charge or an advance is a rate, or was misheard."""
    ladder = state.assignment.ladder
    most = ladder.ceiling if said.term is Term.ADVANCE else ladder.anchor // 2
    return replace(said, rupees=None) if (said.rupees or 0) > most else said


def _weigh_figures(reading: Reading, rate: NameRate | None, turn: Turn) -> None:
    state = turn.state
    if state.phase in AFTER_THE_RATE and _is_about_a_terms_amount(reading, state):
        reading.signs.discard(Sign.REFUSES_A_FIGURE)
        reading.doubt = None
    if reading.shows(Sign.REFUSES_A_FIGURE):
        reading.signs.add(Sign.TOO_LOW)
    if rate and _is_an_echo(rate, turn):
        if rate.is_sure and not reading.shows(*_DISSENT) and state.phase not in READ_BACKS:
            reading.signs.add(Sign.AGREES)
        return
    if reading.shows(Sign.FIGURE):
        reading.signs -= {Sign.CONFIRMS, Sign.YES}
    if rate and (state.phase not in AFTER_THE_RATE or _reopens_the_rate(rate, reading, state)):
        reading.quote, reading.basis = _as_quote(rate, state), rate.basis
        reading.in_passing = not rate.is_sure


def _is_about_a_terms_amount(reading: Reading, state: State) -> bool:
    """ "50 nahi 80" and "do teen hazaar" are then no refusal of the rate, nor a doubt about it."""
    asked = state.phase in (Phase.TOLLS_AMOUNT, Phase.GST_AMOUNT, Phase.ADVANCE)
    is_settled = any(each.included is not None or each.percent for each in reading.terms)
    return asked or is_settled


def _as_quote(rate: NameRate, state: State) -> Quote:
    return per_ton(rate.rupees, state) if rate.basis is Basis.TON else Quote(rate.rupees)


def _is_an_echo(rate: NameRate, turn: Turn) -> bool:
    """Whether they only repeat what Ori has just said: "haan, hazaar", "bayalis, theek hai"."""
    if turn.state.phase is Phase.CHECK_SCALE:
        return rate.rupees == turn.state.scale
    per_trip = _as_quote(rate, turn.state).per_trip
    return turn.authorised in (per_trip, per_trip * 1000)


def _reopens_the_rate(rate: NameRate, reading: Reading, state: State) -> bool:
    """Once a rate is agreed, most amounts are an advance or a charge."""
    quote, agreed = _as_quote(rate, state), state.standing.agreed
    if not agreed or quote.per_trip == agreed.per_trip:
        return False
    if quote.per_trip > agreed.per_trip:
        return True
    if any(rate.rupees in (each.percent, each.rupees) for each in reading.terms):
        return False
    # A bare "48" asks for more too, where "18" is the GST.
    meant = quote.per_trip * 1000 if quote.per_trip * 1000 > agreed.per_trip else 0
    amounts = (quote.per_trip, meant)
    is_a_rate = any(is_plausible(state.assignment.ladder, each) for each in amounts)
    return rate.calls_it_the_rate or (is_a_rate and state.phase is not Phase.ADVANCE)
