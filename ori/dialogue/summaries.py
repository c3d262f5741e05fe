"""A conversation's state put into words for the people who were not in it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ori.booking.details import Details, Fit, Job
from ori.dialogue.meanings import Urgency
from ori.dialogue.outcomes import Disposition
from ori.dialogue.state import State, Visit
from ori.language.places.addresses import Address, find_address

MAX_LENGTH = 1500
_SETTLED = {Disposition.BOOKED, Disposition.MOVED, Disposition.CANCELLED}


def disposition(state: State) -> Disposition:
    unresolved = state.urgency is Urgency.URGENT and state.outcome not in _SETTLED
    return Disposition.EMERGENCY if state.urgency is Urgency.DANGER or unresolved else state.outcome


def result(state: State) -> dict[str, Any]:
    details = state.details
    collected = {
        "reason": state.reason and state.reason.value,
        "name": details.name,
        "phone": details.phone,
        "extension": details.extension,
        "email": details.email,
        "address": str(details.address),
        "job": details.job and details.job.description,
        "service": details.job and details.job.service,
        "starts_at": details.starts_at and details.starts_at.isoformat(),
        "access": details.access,
        "answers": _answers(details),
        "fee": details.fee,
        "site_name": details.site_name,
        "site_phone": details.site_phone,
        "asked_for": state.asked_for,
        "urgency": state.urgency.value,
        "notes": " ".join(state.notes),
        "appointment_id": state.visit and state.outcome in _SETTLED and state.visit.id,
        "transferred": state.transferred,
        "needs_follow_up": state.needs_follow_up,
    }
    return {name: value for name, value in collected.items() if value}


def describe(state: State) -> str:
    details = state.details
    numbers = [f"{details.phone} ext. {details.extension}" if details.extension else details.phone]
    numbers += [state.caller.number] if state.caller.number != details.phone else []
    job = details.job.description if details.job else ""
    who = [
        details.name or "Caller",
        " or ".join(filter(None, numbers)) or "number withheld",
        details.email,
        str(details.address),
    ]
    parts = [
        state.alarm,
        f"{', '.join(filter(None, who))}.",
        *state.owed,
        f"Job: {job}." if job and job not in f"{state.alarm} {state.owed}" else "",
        _answers(details),
        at_the_door(details.site_name, details.site_phone),
        details.access and f"Access: {details.access}.",
        f"Time: {details.starts_at:%a %b %d, %H:%M}." if details.starts_at else "",
        *(note for note in state.notes if note not in state.owed),
    ]
    return " ".join(filter(None, parts))[:MAX_LENGTH]


def briefing(state: State) -> str:
    """What a person hears before they accept a transfer."""
    details = state.details
    about = details.job.description if details.job else " ".join(state.notes)[:300]
    parts = [
        "An urgent call" if state.urgency is Urgency.URGENT else "A call",
        details.name and f"from {details.name}",
        details.address.street and f"at {details.address}",
        f"about: {about}" if about else "",
    ]
    return f"{' '.join(filter(None, parts))}."


def job_sheet(details: Details) -> str:
    """The job as whoever does it will read it."""
    parts = [
        details.job.description if details.job else "",
        _answers(details).rstrip("."),
        details.access,
        details.extension and f"Phone extension {details.extension}",
    ]
    return ". ".join(filter(None, parts))


def at_the_door(name: str, phone: str) -> str:
    return f"At the door: {', '.join(filter(None, [name, phone]))}." if name or phone else ""


def _answers(details: Details) -> str:
    return " ".join(f"{asked} {reply.rstrip('.')}." for asked, reply in details.answers if reply)


def details_of(visit: Visit, towns: Sequence[str]) -> Details:
    found = find_address(visit.address, asked=True, towns=towns)
    address = found.address if found else Address()
    job = Job(visit.job, Fit.OURS, visit.service)
    details = Details(visit.name, visit.phone, address, job, visit.starts_at)
    return replace(details, site_name=visit.site_name, site_phone=visit.site_phone)
