"""An utterance, read against the question that is open."""

from dataclasses import dataclass
from datetime import datetime

from calls.freight.events import Said
from calls.freight.ladder import is_plausible
from calls.freight.quoting import is_quoted
from calls.freight.state import Phase, Quote, State
from calls.freight.turn import Turn
from ori.language.hinglish.rates import Basis, Doubt, Rate, Role, hear_rate, mentions
from ori.language.hinglish.signs import Sign, hear_signs, is_nod
from ori.language.hinglish.terms import hear_callback
from ori.language.hinglish.words import meanings, normalise
from ori.language.words import vocabulary

TERMS = (Phase.TOLLS, Phase.GST, Phase.ADVANCE, Phase.TRUCK, Phase.CONDITIONS)
_PLAIN = vocabulary(
    """nahi no na koi kuch shart bas aur hai bhai ji theek thanks chahiye nothing else arre achha
    hmm haan dekho sorry bye ab abhi to milega hoga , ."""
)
_ASSENT = {Sign.CONFIRMS, Sign.YES, Sign.AGREES}
_DISSENT = {Sign.NO, Sign.TOO_LOW}


@dataclass(frozen=True)
class Reading:
    text: str
    signs: frozenset[Sign]
    quote: Quote | None  # a rate of their own, not an echo of Ori's
    in_passing: bool  # the amount may be the price of something else
    basis: Basis | None
    doubt: Doubt | None
    callback_at: datetime | None
    refuses_the_rate: bool
    says_more: bool  # than a yes or a no
    only_nods: bool
    nods_over_speech: bool

    def shows(self, *signs: Sign) -> bool:
        return not self.signs.isdisjoint(signs)


def read(said: Said, turn: Turn) -> Reading:
    state, words = turn.state, normalise(said.text)
    signs, rate = set(hear_signs(said.text)), hear_rate(said.text)
    refuses = any(each.role is Role.REFUSED for each in mentions(words))
    in_passing = not (rate.rupees and is_quoted(rate.rupees, said.text, state.assignment.load))
    if refuses:
        signs.add(Sign.TOO_LOW)
    if _is_an_echo(rate, turn):
        rate = Rate()
        if not (signs & _DISSENT or in_passing) and state.phase is not Phase.READ_BACK:
            signs.add(Sign.AGREES)
    elif "#" in meanings(words):
        signs -= {Sign.CONFIRMS, Sign.YES}
    if state.phase in TERMS and not _reopens_the_rate(rate, said.text, state):
        rate = Rate()
    if not said.heard_to_end or state.on_hold:
        signs -= _ASSENT
    return Reading(
        text=said.text.strip(),
        signs=frozenset(signs),
        quote=_as_quote(rate, state),
        in_passing=in_passing,
        basis=rate.basis,
        doubt=rate.doubt,
        callback_at=hear_callback(said.text, turn.now),
        refuses_the_rate=refuses or Sign.BACKS_OUT in signs,
        says_more=not _PLAIN.issuperset(meanings(words).split()) and Sign.YES not in signs,
        only_nods=is_nod(said.text),
        nods_over_speech=(not said.heard_to_end or state.on_hold) and is_nod(said.text),
    )


def per_ton(rupees: int, state: State) -> Quote:
    return Quote(max(round(rupees * state.assignment.load.tonnes), 1), per_ton=rupees)


def _as_quote(rate: Rate, state: State) -> Quote | None:
    if not rate.rupees:
        return None
    return per_ton(rate.rupees, state) if rate.basis is Basis.TON else Quote(rate.rupees)


def _is_an_echo(rate: Rate, turn: Turn) -> bool:
    """Whether they only repeat what Ori has just said: "haan, hazaar", "bayalis, theek hai"."""
    state, quote = turn.state, _as_quote(rate, turn.state)
    if not quote:
        return False
    if state.phase is Phase.CHECK_SCALE:
        return rate.rupees == state.scale
    return turn.authorised in (quote.per_trip, quote.per_trip * 1000)


def _reopens_the_rate(rate: Rate, text: str, state: State) -> bool:
    """Once a rate is agreed, most amounts are an advance or a charge."""
    quote, agreed = _as_quote(rate, state), state.standing.agreed
    if not quote or not agreed or quote.per_trip == agreed.per_trip:
        return False
    if quote.per_trip > agreed.per_trip or "rate" in meanings(normalise(text)).split():
        return True
    # A bare "48" asks for more too, where "18" is the GST.
    meant = quote.per_trip * 1000 if quote.per_trip * 1000 > agreed.per_trip else 0
    amounts = (quote.per_trip, meant)
    is_a_rate = any(is_plausible(state.assignment.ladder, each) for each in amounts)
    return is_a_rate and state.phase is not Phase.ADVANCE
