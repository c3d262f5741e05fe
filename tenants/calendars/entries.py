"""What Ori and an outside calendar say to each other, whatever kind it is."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from tenants.models import Appointment, CalendarEvent
from tenants.slots import Span


class CalendarUnavailable(Exception):
    """A calendar gave no answer that can be trusted. The message is fit for an owner to read."""


class Busy(NamedTuple):
    uid: str
    span: Span


class Fate(NamedTuple):
    """What has become of one of Ori's events. One that is still a single visit has its span."""

    found: CalendarEvent.Found
    span: Span | None = None


@dataclass(frozen=True)
class Entry:
    uid: str
    span: Span
    summary: str
    location: str
    description: str

    @classmethod
    def of(cls, appointment: Appointment, *, uid: str) -> Self:
        details = {
            "Unverified": ", ".join(appointment.unverified),
            "Service": appointment.service,
            "Job": appointment.job,
            "Phone": appointment.phone or appointment.caller_number,
            "At the door": ", ".join(filter(None, [appointment.site_name, appointment.site_phone])),
            "Call-out fee accepted": appointment.fee,
            "Technician": appointment.technician.name,
        }
        title = ": ".join(filter(None, [appointment.name, " ".join(appointment.job.split())]))
        return cls(
            uid=uid,
            span=Span.utc(appointment.starts_at, appointment.ends_at),
            summary=("Urgent. " if appointment.urgent else "") + title[:120],
            location=appointment.address,
            description="\n".join(f"{label}: {text}" for label, text in details.items() if text),
        )
