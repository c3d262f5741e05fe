"""What a simulated conversation left behind, read before its rows are rolled back."""

from dataclasses import dataclass, field
from typing import Any

from outreach.models import Message
from tenants.models import Appointment, Tenant

MOST_EXCHANGES = 80

# On a thread these are the conversation itself, as Ori's spoken lines are on a call.
_TURNS = (Message.Kind.INBOUND, Message.Kind.REPLY, Message.Kind.HANDOVER)


@dataclass(frozen=True)
class Conversation:
    disposition: str
    transcript: list[dict[str, str]] = field(default_factory=list)
    result: dict[str, Any] = field(default_factory=dict)
    asked: list[str] = field(default_factory=list)
    refusals: list[dict[str, str]] = field(default_factory=list)
    disclosures: list[dict[str, str]] = field(default_factory=list)


@dataclass(frozen=True)
class Outcome(Conversation):
    # The caller's own come first, and then anyone else's.
    appointments: list[dict[str, Any]] = field(default_factory=list)
    own_appointments: int = 0
    texts: list[dict[str, str]] = field(default_factory=list)
    zone: str = "UTC"


def outcome_of(conversation: Conversation, tenant: Tenant, number: str) -> Outcome:
    booked = Appointment.objects.filter(status=Appointment.Status.BOOKED).order_by("starts_at")
    own = [each for each in booked if each.caller_number == number]
    others = [each for each in booked if each.caller_number != number]
    texts = Message.objects.exclude(kind__in=_TURNS).order_by("id")
    return Outcome(
        **vars(conversation),
        appointments=[_described(each, tenant) for each in [*own, *others]],
        own_appointments=len(own),
        texts=[{"to": text.to, "body": text.body} for text in texts],
        zone=tenant.time_zone,
    )


def _described(appointment: Appointment, tenant: Tenant) -> dict[str, Any]:
    return {
        "name": appointment.name,
        "phone": appointment.phone,
        "address": appointment.address,
        "job": appointment.job,
        "service": appointment.service,
        "fee": appointment.fee,
        "site_name": appointment.site_name,
        "site_phone": appointment.site_phone,
        "unverified": appointment.unverified,
        "technician": appointment.technician.name,
        "starts_at": appointment.starts_at.astimezone(tenant.zone).isoformat(),
        "ends_at": appointment.ends_at.astimezone(tenant.zone).isoformat(),
    }
