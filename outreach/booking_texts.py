"""What customers and dispatch are told about appointments.

No text asks for a reply of CANCEL: carriers take that word as an opt-out.
"""

from datetime import datetime

from django.utils import dateformat, timezone
from django.utils.text import Truncator

from outreach.notices import Role, notify
from outreach.wording import OPT_OUT
from tenants import events, holds, reconcile
from tenants.calendars import errands
from tenants.models import Appointment, Event, Tenant

FOR_CUSTOMER = {
    holds.BOOKED: "{business}: you're booked for {when}{where}.{to_change}",
    holds.MOVED: "{business}: your appointment has moved to {when}{where}.{to_change}",
    holds.AMENDED: "{business}: we have updated your appointment on {when}{where}.{to_change}",
    holds.CANCELLED: "{business}: your appointment on {when}{where} is cancelled.",
}
FOR_DISPATCH = {
    holds.BOOKED: "{business}: new {urgent}booking for {when}. {details}",
    holds.MOVED: "{business}: booking moved to {when} (was {was}). {details}",
    holds.AMENDED: "{business}: details changed for {when}. {details}",
    holds.CANCELLED: "{business}: booking cancelled for {when}. {details}",
}
# The end of a job holds what the customer asked Ori to pass on.
LONGEST_JOB = 1000
REMINDER = "{business}: a reminder of your appointment on {when}{where}.{to_change}"


def subscribe() -> None:
    for kind in FOR_CUSTOMER:
        events.subscribe(kind, _appointment_changed)
    events.subscribe(reconcile.LOST, _booking_lost)
    events.subscribe(errands.FAILED, _calendar_failed)


def for_customer(template: str, appointment: Appointment, starts_at: datetime) -> str:
    tenant = appointment.tenant
    line = tenant.line
    body = template.format(
        business=tenant.name,
        when=_when(tenant, starts_at),
        where=f", at {_brief(appointment.address)}" if appointment.address else "",
        to_change=f" To change it, call {line}." if line else "",
    )
    return f"{body} {OPT_OUT}"


def _when(tenant: Tenant, moment: datetime | str) -> str:
    if isinstance(moment, str):
        moment = datetime.fromisoformat(moment)
    return dateformat.format(moment.astimezone(tenant.zone), r"l, F j \a\t g:i A")


def _brief(text: str, longest: int = 200) -> str:
    return Truncator(" ".join(text.split()).rstrip(".")).chars(longest, truncate="...")


def _details(*, name: str, phone: str, address: str, job: str) -> str:
    who = ", ".join(_brief(part) for part in (name, phone, address) if part)
    return f"{who}. Job: {_brief(job, LONGEST_JOB)}." if job else f"{who}."


def _appointment_changed(event: Event) -> None:
    tenant = event.tenant
    appointment = Appointment.objects.filter(pk=event.payload["appointment"]).first()
    if appointment is None:
        return
    # The event's time, since the appointment may have moved again by now.
    starts_at = datetime.fromisoformat(event.payload["starts_at"])
    details = _details(
        name=appointment.name,
        phone=appointment.phone or appointment.caller_number,
        address=appointment.address,
        job=appointment.job,
    )
    if appointment.caller_number and appointment.phone not in ("", appointment.caller_number):
        details += f" Booked from {appointment.caller_number}."
    if tenant.technician_set.count() > 1:
        details += f" Technician: {appointment.technician}."
    bodies = {
        Role.CALLER: for_customer(FOR_CUSTOMER[event.kind], appointment, starts_at),
        Role.DISPATCH: FOR_DISPATCH[event.kind].format(
            business=tenant.name,
            urgent="URGENT " if appointment.urgent else "",
            when=_when(tenant, starts_at),
            was=_when(tenant, event.payload.get("was", starts_at)),
            details=details,
        ),
    }
    for role, body in bodies.items():
        notify(
            tenant,
            role,
            key=f"{appointment.key}:{event.kind}:{event.pk}",
            body=body,
            caller_number=appointment.caller_number,
            appointment=appointment,
        )


def _booking_lost(event: Event) -> None:
    tenant, customer = event.tenant, dict(event.payload)
    when = _when(tenant, customer.pop("starts_at"))
    body = f"{tenant.name}: could not book {when}. Please call them back. {_details(**customer)}"
    notify(tenant, Role.DISPATCH, key=f"{event.kind}:{event.pk}", body=body)


def _calendar_failed(event: Event) -> None:
    """Once a day for each calendar, however often it fails."""
    tenant, calendar = event.tenant, event.payload["calendar"]
    day = timezone.localdate(event.created_at, tenant.zone)
    body = (
        f"{tenant.name}: Ori cannot use a calendar ({calendar}) and books nothing into it "
        f"until it answers. {event.payload['problem']}"
    )
    notify(tenant, Role.DISPATCH, key=f"{event.kind}:{day}:{calendar}", body=body)
