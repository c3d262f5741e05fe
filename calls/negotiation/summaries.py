"""What a negotiation came to."""

from dataclasses import dataclass, replace
from datetime import datetime

from calls.negotiation.state import Outcome, State, Terms
from ori.language.hinglish.clauses import Term


@dataclass(frozen=True)
class Summary:
    outcome: Outcome | None  # None while the call goes on
    per_trip: int | None  # the agreed rate, else the transporter's last word
    per_ton: int | None
    confirmed: bool  # `per_trip` was read back and agreed to
    total: int | None  # with tolls and GST, if both are known
    saving: int | None  # of the total against the ceiling; negative above it
    terms: Terms  # until they are confirmed, only the words
    callback_at: datetime | None


def summarise(state: State) -> Summary:
    standing = state.standing
    quote = standing.agreed or standing.quote
    terms = replace(standing.terms, confirmed=standing.terms.confirmed and bool(standing.agreed))
    for term in () if terms.confirmed else Term:
        terms = terms.with_term(term, None, None, None)
    total = terms.total(quote.per_trip) if quote else None
    return Summary(
        outcome=state.outcome,
        per_trip=quote.per_trip if quote else None,
        per_ton=quote.per_ton if quote else None,
        confirmed=standing.agreed is not None,
        total=total,
        saving=None if total is None else state.assignment.ladder.ceiling - total,
        terms=terms,
        callback_at=state.callback_at,
    )
