"""A call's state put into words for the people who were not on it."""

from typing import Any

from calls.reception.outcomes import Disposition
from calls.reception.state import State
from ori.language.urgency import Urgency

MAX_LENGTH = 900
_SETTLED = {Disposition.BOOKED, Disposition.MOVED, Disposition.CANCELLED}


def disposition(state: State) -> Disposition:
    unresolved = state.urgency is Urgency.URGENT and state.outcome not in _SETTLED
    return Disposition.EMERGENCY if state.urgency is Urgency.DANGER or unresolved else state.outcome


def result(state: State) -> dict[str, Any]:
    details = state.details
    collected = {
        "name": details.name,
        "phone": details.phone,
        "address": str(details.address),
        "job": details.job and details.job.description,
        "service": details.job and details.job.service,
        "starts_at": details.starts_at and details.starts_at.isoformat(),
        "access": details.access,
        "urgency": state.urgency.value,
        "notes": " ".join(state.notes),
        "appointment_id": state.visit and state.outcome in _SETTLED and state.visit.id,
        "transferred": state.transferred,
    }
    return {name: value for name, value in collected.items() if value}


def describe(state: State) -> str:
    details = state.details
    numbers = dict.fromkeys(filter(None, [details.phone, state.caller.number]))
    who = [
        details.name or "Caller",
        " or ".join(numbers) or "number withheld",
        str(details.address),
    ]
    parts = [
        state.alarm,
        f"{', '.join(filter(None, who))}.",
        f"Job: {details.job.description}." if details.job else "",
        details.access and f"Access: {details.access}.",
        f"Time: {details.starts_at:%a %b %d, %H:%M}." if details.starts_at else "",
        *state.notes,
    ]
    return " ".join(filter(None, parts))[:MAX_LENGTH]


def briefing(state: State) -> str:
    """What a person hears before they accept a transfer."""
    details = state.details
    parts = [
        "An urgent call" if state.urgency is Urgency.URGENT else "A call",
        details.name and f"from {details.name}",
        details.address.street and f"at {details.address}",
        f"about: {details.job.description}" if details.job else "",
    ]
    return f"{' '.join(filter(None, parts))}."
