"""Tolls, GST and the advance: the classifier reads what is meant, and parsers read how much."""

from typing import NamedTuple

from ori.dialogue.hinglish.classifier import Topic, classify
from ori.language.hinglish.clauses import Term, about
from ori.language.hinglish.terms import Amount, advance_in, charge_in
from ori.language.hinglish.words import normalise

# A term read the wrong way round costs money, and one that is not read costs a question.
SURE = 0.8
_SHARES = {"none": Amount(percent=0), "full": Amount(percent=100)}


class Charge(NamedTuple):
    included: bool | None = None  # True if there is nothing more to pay, and None if unsure
    amount: Amount = Amount()


def hear_charge(text: str, term: Term, *, asked: bool) -> Charge | None:
    """None if they did not speak of it. `asked` is whether Ori asked if the rate includes it."""
    words = about(term, normalise(text), asked=asked)
    if not words:
        return None
    match classify(Topic.CHARGE, words).sure(SURE):
        case "included":
            return Charge(included=True)
        case "extra":
            return Charge(included=False, amount=charge_in(words, term, asked=asked))
    return Charge()


def hear_advance(text: str, *, asked: bool) -> Amount | None:
    """None if they did not speak of it, and an empty amount if Ori has to ask how much."""
    words = about(Term.ADVANCE, normalise(text), asked=asked)
    if not words:
        return None
    meant, amount = classify(Topic.ADVANCE, words).sure(SURE), advance_in(words, asked=asked)
    if any(each is not None for each in amount):
        # A figure gives way to a question if the rest of the sentence says otherwise.
        agrees = meant in (None, "some") or amount == _SHARES.get(meant or "")
        return amount if agrees else Amount()
    return _SHARES.get(meant or "", Amount())
