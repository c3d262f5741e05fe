"""A load's quotes, side by side: the same rows on its page and in its spreadsheet."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import F, QuerySet

from calls.loads.awards import closing_key
from calls.models import Award, Call, Load, Negotiation
from calls.negotiation.rupees import in_rupees
from calls.negotiation.state import Terms
from ori.language.hinglish.clauses import Term
from outreach.models import Message

NAMES = {Term.TOLLS: "Tolls", Term.GST: "GST", Term.ADVANCE: "Advance"}


class Stated(NamedTuple):
    name: str
    value: str
    words: str  # the transporter's own


@dataclass(frozen=True)
class QuoteRow:
    negotiation: Negotiation
    status: str
    # What the shipper pays in all and saves, by the award if this quote won it.
    total: int | None
    saving: int | None
    # The charges that may come on top: "tolls and GST".
    unpriced: str
    is_cheapest: bool
    terms: dict[str, str]
    stated: list[Stated]
    calls: list[Call]
    text: Message | None
    won: bool


def quotes_for(load: Load) -> list[QuoteRow]:
    """In the order of `quotes`. Once a load is closed, only its award saves anything."""
    given = Award.objects.filter(load=load).first()
    texts = {
        each.to: each for each in Message.objects.filter(tenant=load.tenant, key=closing_key(load))
    }
    all_calls = list(load.calls.defer("state", "result").reverse())
    ranked, rows = list(quotes(load)), []
    for each in ranked:
        calls = [call for call in all_calls if call.negotiation_id == each.pk]
        terms, won = Terms(**each.terms), False
        total, paid = each.total, None if load.closed_at else each.total
        if given and given.transporter_id == each.transporter_id:
            won, paid = True, given.rupees + given.extras
            total = None if terms.unpriced() else paid
        values = in_words(terms)
        rows.append(
            QuoteRow(
                negotiation=each,
                status="Awarded" if won else _status(each, calls),
                total=total,
                saving=load.ceiling - paid if load.ceiling and paid else None,
                unpriced=unpriced(terms) if each.per_trip or won else "",
                is_cheapest=each.total is not None and each.total == ranked[0].total,
                terms=values,
                stated=[
                    Stated(name, values[term], terms.words.get(term, ""))
                    for term, name in NAMES.items()
                ],
                calls=calls,
                text=texts.get(each.transporter.phone),
                won=won,
            )
        )
    return rows


def in_words(terms: Terms) -> dict[str, str]:
    """Empty where the transporter has not said."""
    return {
        **{term.value: _term(terms, term) for term in (Term.ADVANCE, Term.TOLLS, Term.GST)},
        "truck": {True: "Available", False: "Not available", None: ""}[terms.truck_available],
        "conditions": "; ".join(terms.conditions),
    }


def unpriced(terms: Terms) -> str:
    return " and ".join("GST" if term is Term.GST else term for term in terms.unpriced())


def _term(terms: Terms, term: Term) -> str:
    included, percent, rupees = terms.of(term)
    amount = in_rupees(rupees) if rupees else f"{percent}%" if percent else ""
    if included is not None:
        value = "Included" if included else f"Extra {amount}".strip()
    else:
        value = "None" if 0 in (percent, rupees) else amount
    if terms.confirmed or not (value or term in terms.words):
        return value
    # A quote from before terms were read back has values that nobody confirmed.
    return f"{value} (not confirmed)" if value else "Not confirmed"


def _status(negotiation: Negotiation, calls: list[Call]) -> str:
    if any(call.ended_at is None for call in calls):
        return "On a call"
    return negotiation.get_outcome_display() or ("Waiting" if negotiation.in_round else "Not rung")


def quotes(load: Load) -> QuerySet[Negotiation]:
    """By what is paid in all. A rate whose extras are not known comes after every such total."""
    order = (F("total").asc(nulls_last=True), "-confirmed", "per_trip", "id")
    return load.negotiations.select_related("transporter").order_by(*order)
