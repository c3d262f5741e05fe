"""What customers and dispatch are told about appointments.

No text asks for a reply of CANCEL: carriers take that word as an opt-out.
"""

from datetime import datetime

from django.utils import dateformat, timezone
from django.utils.text import Truncator

from ori.booking.written import write_slot, write_time
from ori.dialogue.summaries import at_the_door
from outreach.compliance.wording import OPT_OUT
from outreach.models import Message, Thread
from outreach.notices.roles import Role, can_text, notify
from outreach.sending.queueing import withdraw
from tenants.booking_page.links import masked_link
from tenants.booking_page.views import ADDRESS_REFUSED
from tenants.events import outbox
from tenants.models import Appointment, Event, Tenant
from tenants.scheduling import holds, outside_changes, reconcile
from tenants.scheduling.calendars import fetching

FOR_CUSTOMER = {
    holds.BOOKED: "{business}: you're booked for {when}{where}.{options}",
    holds.MOVED: "{business}: your appointment has moved to {when}{where}.{options}",
    holds.AMENDED: "{business}: we have updated your appointment on {when}{where}.{options}",
    holds.CANCELLED: "{business}: your appointment on {when}{where} is cancelled.",
}
FOR_DISPATCH = {
    holds.BOOKED: "{business}: new {urgent}booking for {when}. {details}",
    holds.MOVED: "{business}: booking moved to {when} (was {was}). {details}",
    holds.AMENDED: "{business}: details changed for {when}. {details}",
    holds.CHECKED: "{business}: details checked for {when}. {details}",
    holds.REASSIGNED: "{business}: booking reassigned for {when}. {details}",
    holds.RESIZED: "{business}: booking for {when} now ends at {ends}. {details}",
    holds.CANCELLED: "{business}: booking cancelled for {when}. {details}",
}
# The end of a job holds what the customer asked Ori to pass on.
LONGEST_JOB = 1000
REMINDER = "{business}: a reminder of your appointment on {when}{where}.{options}"
ON_THE_WAY = "{business}: your technician is on the way{where}."


def subscribe() -> None:
    for kind in FOR_DISPATCH:
        outbox.subscribe(kind, _appointment_changed)
    outbox.subscribe(holds.ON_THE_WAY, _on_the_way)
    outbox.subscribe(outside_changes.IN_DOUBT, _change_in_doubt)
    outbox.subscribe(ADDRESS_REFUSED, _address_refused)
    outbox.subscribe(reconcile.LOST, _booking_lost)
    outbox.subscribe(fetching.FAILED, _calendar_failed)


def for_customer(template: str, appointment: Appointment, starts_at: datetime) -> str:
    tenant = appointment.tenant
    line, link = tenant.line, masked_link(appointment)
    # The link is not last in its sentence, as some phones would take in the full stop.
    to_check = f" Open {link} to check your details." if link else ""
    to_change = f" To change it, call {line}." if line else ""
    body = template.format(
        business=tenant.name,
        when=_promised(appointment, starts_at),
        where=f", at {_brief(appointment.address)}" if appointment.address else "",
        options=to_check + to_change,
    )
    return f"{body} {OPT_OUT}"


def _when(tenant: Tenant, moment: datetime | str) -> str:
    if isinstance(moment, str):
        moment = datetime.fromisoformat(moment)
    return dateformat.format(moment.astimezone(tenant.zone), r"l, F j \a\t g:i A")


def _promised(appointment: Appointment, starts_at: datetime) -> str:
    """With its arrival window, unless it has moved on from this time."""
    tenant, until = appointment.tenant, appointment.arrive_by
    if until is None or starts_at != appointment.starts_at:
        return _when(tenant, starts_at)
    return write_slot(starts_at.astimezone(tenant.zone), until.astimezone(tenant.zone))


def _brief(text: str, longest: int = 200) -> str:
    return Truncator(" ".join(text.split()).rstrip(".")).chars(longest, truncate="...")


def _details(*, name: str, phone: str, address: str, job: str) -> str:
    who = ", ".join(_brief(part) for part in (name, phone, address) if part)
    return f"{who}. Job: {_brief(job, LONGEST_JOB)}." if job else f"{who}."


def _appointment_changed(event: Event) -> None:
    appointment = Appointment.objects.filter(pk=event.payload["appointment"]).first()
    # Marks are added when an address is refused, which dispatch hears of in other words.
    if appointment is None or (event.kind == holds.CHECKED and appointment.unverified):
        return
    # The event's time, since the appointment may have moved again by now.
    starts_at = datetime.fromisoformat(event.payload["starts_at"])
    was = event.payload.get("was", starts_at)
    texts = texts_about(appointment, event.kind, starts_at, was)
    if (old_number := event.payload.get("old_number")) is not None:
        _leave(old_number, appointment)
        # To the right number, the booking itself is the news.
        texts[Role.CALLER] = for_customer(FOR_CUSTOMER[holds.BOOKED], appointment, starts_at)
    if appointment.ends_at <= event.created_at:  # The diary is only being put straight.
        texts.pop(Role.CALLER, None)
    for role, body in texts.items():
        notify(
            event.tenant,
            role,
            key=f"{appointment.key}:{event.kind}:{event.pk}",
            body=body,
            caller_number=appointment.caller_number,
            appointment=appointment,
        )


def _leave(number: str, appointment: Appointment) -> None:
    """A wrong number gets no more of the booking's texts, and its thread is not the customer's."""
    waiting = appointment.texts.filter(recipient=Message.Recipient.CALLER, to=number)
    withdraw(waiting, "The booking's number was corrected.")
    threads = Thread.objects.filter(tenant=appointment.tenant, address=number)
    threads.exclude(contact__identities__value=number).update(contact=None)


def texts_about(
    appointment: Appointment, kind: str, starts_at: datetime, was: datetime | str
) -> dict[Role, str]:
    tenant = appointment.tenant
    details = _details(
        name=appointment.name,
        phone=appointment.phone or appointment.caller_number,
        address=appointment.address,
        job=appointment.job,
    )
    if appointment.unverified and kind != holds.CANCELLED:
        # First, since a long job may be cut short.
        details = f"UNVERIFIED: {', '.join(appointment.unverified)}. {details}"
    if appointment.caller_number and appointment.phone not in ("", appointment.caller_number):
        details += f" Booked from {appointment.caller_number}."
    if door := at_the_door(_brief(appointment.site_name), appointment.site_phone):
        details += f" {door}"
    if tenant.service_set.filter(name=appointment.service, booking="estimate").exists():
        details += " For an estimate."
    if appointment.fee:
        details += f" Accepted the {appointment.fee} call-out fee."
    if tenant.technician_set.count() > 1:
        details += f" Technician: {appointment.technician}."
    bodies = {}
    if template := FOR_CUSTOMER.get(kind):
        bodies[Role.CALLER] = for_customer(template, appointment, starts_at)
    bodies[Role.DISPATCH] = FOR_DISPATCH[kind].format(
        business=tenant.name,
        urgent="URGENT " if appointment.urgent else "",
        when=_promised(appointment, starts_at),
        was=_when(tenant, was),
        ends=write_time(appointment.ends_at.astimezone(tenant.zone)),
        details=details,
    )
    return bodies


def _on_the_way(event: Event) -> None:
    """Once for each time that the visit has had, however often the button is pressed."""
    tenant, starts_at = event.tenant, datetime.fromisoformat(event.payload["starts_at"])
    under_way = Appointment.objects.filter(progress=Appointment.Progress.ON_THE_WAY)
    # Locked, since two workers may each have the news of a press.
    appointment = (
        under_way.filter(pk=event.payload["appointment"]).select_for_update(no_key=True).first()
    )
    if appointment is None or appointment.starts_at != starts_at:
        return
    visit = f"{event.kind}:{appointment.pk}:{int(starts_at.timestamp())}:"
    # One that was stopped because the mark was taken back has told nobody.
    if appointment.texts.filter(key__startswith=visit).exclude(status="blocked").exists():
        return
    door, booker = appointment.site_phone, appointment.caller_number
    to = door if door and can_text(tenant, door) else booker
    # The door's number was only said, and may be a stranger's: it gets no address and no link.
    where = f" to {_brief(appointment.address)}" if appointment.address and to == booker else ""
    texts = notify(
        tenant,
        Role.CALLER,
        key=f"{visit}{event.pk}",
        body=f"{ON_THE_WAY.format(business=tenant.name, where=where)} {OPT_OUT}",
        caller_number=to,
        kind=Message.Kind.ON_THE_WAY,
        appointment=appointment,
    )
    # It goes stale from the press, even if the workers were down.
    Message.objects.filter(pk__in=[each.pk for each in texts]).update(created_at=event.created_at)


def _change_in_doubt(event: Event) -> None:
    """Once an hour for each calendar, since one that is replaced puts every booking in doubt."""
    tenant, calendar = event.tenant, event.payload["calendar"]
    body = (
        f"{tenant.name}: a booking was changed in a calendar ({calendar}), and Ori has left it "
        "as it was. The customer has not been told. Please decide on the console's Today page."
    )
    key = f"{event.kind}:{event.created_at:%Y-%m-%dT%H}:{calendar}"
    notify(tenant, Role.DISPATCH, key=key, body=body)


def _address_refused(event: Event) -> None:
    tenant = event.tenant
    if appointment := Appointment.objects.filter(pk=event.payload["appointment"]).first():
        body = (
            f"{tenant.name}: please call {_brief(appointment.name)} on "
            f"{appointment.phone or appointment.caller_number}. They are booked for "
            f"{_when(tenant, appointment.starts_at)} at {_brief(appointment.address)}, but say "
            f"that the address is {_brief(event.payload['address'])}, which is outside your area."
        )
        key = f"{appointment.key}:{event.kind}:{event.pk}"
        notify(tenant, Role.DISPATCH, key=key, body=body, appointment=appointment)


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
