"""Reads an utterance: parsers for amounts, yes and no, and classifiers for meaning."""

from collections.abc import Iterator
from datetime import datetime
from zoneinfo import ZoneInfo

from calls.negotiation.commands import Command, DoubtRate, NameRate, NameTime, SetTerm, Show
from calls.negotiation.events import Heard, Keyed, Said
from calls.negotiation.state import READ_BACKS, Phase, State
from ori.dialogue.commands import Reader
from ori.dialogue.hinglish.remarks import hear_remarks, hear_stop, hear_verdict, is_a_quote
from ori.dialogue.hinglish.terms import hear_advance, hear_charge
from ori.language.hinglish.clauses import Term, about
from ori.language.hinglish.rates import Role, hear_rate, mentions
from ori.language.hinglish.signs import Sign, hear_signs
from ori.language.hinglish.terms import charge_in, hear_callback, states_a_condition
from ori.language.hinglish.words import meanings, normalise

_WHETHER = {Term.TOLLS: Phase.TOLLS, Term.GST: Phase.GST}
_HOW_MUCH = {Term.TOLLS: Phase.TOLLS_AMOUNT, Term.GST: Phase.GST_AMOUNT}


def read(said: Said | Keyed, state: State, now: datetime) -> Heard:
    if isinstance(said, Keyed):
        said = Said(said.digits, heard_to_end=False)
    text, now = said.text.strip(), now.astimezone(ZoneInfo(state.assignment.time_zone))
    proposals = (
        *_parsed(text, state, now),
        *_learned(text, state.phase),
        *_terms(text, state.phase),
    )
    return Heard(said.text, said.heard_to_end, confidence=said.confidence, proposals=proposals)


def _parsed(text: str, state: State, now: datetime) -> Iterator[Command]:
    words, signs, rate = normalise(text), set(hear_signs(text)), hear_rate(text)
    if any(each.role is Role.REFUSED for each in mentions(words)):
        signs.add(Sign.REFUSES_A_FIGURE)
    if states_a_condition(text):
        signs.add(Sign.CONDITION)
    yield from (Show(sign, reader=Reader.PARSER, words=text) for sign in sorted(signs))
    if rate.rupees:
        load = state.assignment.load
        yield NameRate(
            rate.rupees,
            rate.basis,
            calls_it_the_rate="rate" in meanings(words).split(),
            reader=Reader.PARSER,
            words=text,
            is_sure=is_a_quote(text, f"{load.origin} {load.destination}"),
        )
    if rate.doubt:
        yield DoubtRate(rate.doubt, reader=Reader.PARSER, words=text)
    if moment := hear_callback(text, now):
        yield NameTime(moment, reader=Reader.PARSER, words=text)


def _learned(text: str, phase: Phase) -> Iterator[Command]:
    verdict = hear_verdict(text) if phase in READ_BACKS else None
    signs = filter(None, [*sorted(hear_remarks(text)), hear_stop(text), verdict])
    return (Show(sign, reader=Reader.LEARNED, words=text) for sign in signs)


def _terms(text: str, phase: Phase) -> Iterator[Command]:
    for term in (Term.TOLLS, Term.GST):
        # To "how much?", "sab isi mein hai" is an answer and a bare "haan" is none.
        takes_it_back = phase is _HOW_MUCH[term] and Sign.SAYS_MORE in hear_signs(text)
        charge = hear_charge(text, term, asked=phase is _WHETHER[term] or takes_it_back)
        amount = charge_in(about(term, normalise(text), asked=True), term, asked=True)
        if phase is _HOW_MUCH[term] and (any(amount) or not (charge and charge.included)):
            yield SetTerm(term, False, *amount, reader=Reader.PARSER, words=text)
        elif charge:
            yield SetTerm(term, charge.included, *charge.amount, reader=Reader.LEARNED, words=text)
    if (advance := hear_advance(text, asked=phase is Phase.ADVANCE)) is not None:
        yield SetTerm(Term.ADVANCE, None, *advance, reader=Reader.LEARNED, words=text)
