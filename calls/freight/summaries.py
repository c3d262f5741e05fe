"""What a negotiation came to."""

from dataclasses import dataclass
from datetime import datetime

from calls.freight.state import Outcome, State, Terms


@dataclass(frozen=True)
class Summary:
    outcome: Outcome | None  # None while the call goes on
    per_trip: int | None  # the agreed rate, else the transporter's last word
    per_ton: int | None
    confirmed: bool  # `per_trip` was read back and agreed to
    saving: int | None  # against the ceiling; negative above it
    terms: Terms
    callback_at: datetime | None


def summarise(state: State) -> Summary:
    standing = state.standing
    quote = standing.agreed or standing.quote
    return Summary(
        outcome=state.outcome,
        per_trip=quote.per_trip if quote else None,
        per_ton=quote.per_ton if quote else None,
        confirmed=standing.agreed is not None,
        saving=state.assignment.ladder.ceiling - quote.per_trip if quote else None,
        terms=standing.terms,
        callback_at=state.callback_at,
    )
