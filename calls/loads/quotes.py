"""A load's quotes, side by side: the same rows on its page and in its spreadsheet."""

from dataclasses import dataclass

from calls.freight.state import Terms
from calls.loads.awards import closing_key
from calls.loads.models import Award, Load, Negotiation
from calls.loads.rupees import in_rupees
from calls.loads.schemas import quotes
from calls.models import Call
from outreach.models import Message


@dataclass(frozen=True)
class QuoteRow:
    negotiation: Negotiation
    status: str
    saving: int | None
    terms: dict[str, str]
    calls: list[Call]
    text: Message | None
    won: bool


def quotes_for(load: Load) -> list[QuoteRow]:
    """Confirmed rates first, and the cheapest first among them."""
    given = Award.objects.filter(load=load).first()
    texts = {
        each.to: each for each in Message.objects.filter(tenant=load.tenant, key=closing_key(load))
    }
    all_calls = list(load.calls.defer("state", "result").reverse())
    rows = []
    for each in quotes(load):
        calls = [call for call in all_calls if call.negotiation_id == each.pk]
        won = given is not None and given.transporter_id == each.transporter_id
        rows.append(
            QuoteRow(
                negotiation=each,
                status="Awarded" if won else _status(each, calls),
                saving=load.ceiling - each.per_trip if load.ceiling and each.per_trip else None,
                terms=in_words(Terms(**each.terms)),
                calls=calls,
                text=texts.get(each.transporter.phone),
                won=won,
            )
        )
    return rows


def in_words(terms: Terms) -> dict[str, str]:
    """Empty where the transporter has not said."""
    included = {True: "Included", False: "Extra", None: ""}
    if terms.advance_rupees:
        advance = in_rupees(terms.advance_rupees)
    elif terms.advance_percent:
        advance = f"{terms.advance_percent}%"
    else:
        advance = "None" if 0 in (terms.advance_percent, terms.advance_rupees) else ""
    return {
        "advance": advance,
        "tolls": included[terms.tolls_included],
        "gst": included[terms.gst_included],
        "truck": {True: "Available", False: "Not available", None: ""}[terms.truck_available],
        "conditions": "; ".join(terms.conditions),
    }


def _status(negotiation: Negotiation, calls: list[Call]) -> str:
    if any(call.ended_at is None for call in calls):
        return "On a call"
    return negotiation.get_outcome_display() or ("To ring" if negotiation.in_round else "Not rung")
