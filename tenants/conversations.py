"""What the dialogue needs from a business's records, whichever channel it is running on."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, assert_never

from ori.dialogue import effects, events
from ori.dialogue.state import Caller, Visit
from ori.dialogue.summaries import details_of, job_sheet
from tenants import scheduling
from tenants.models import Appointment, Contact, Tenant

DiaryRequest = effects.FindSlots | effects.Book | effects.Cancel

# For this long after its start, a visit is one that a customer may still be waiting for.
STILL_EXPECTED = timedelta(hours=8)


def expected_visits(tenant: Tenant, number: str, now: datetime) -> list[Appointment]:
    return scheduling.upcoming(tenant, number, now - STILL_EXPECTED)


def caller_of(
    tenant: Tenant,
    number: str,
    contact: Contact | None,
    appointments: Iterable[Appointment],
    *,
    can_be_texted: bool,
) -> Caller:
    known = contact or Contact()
    visits = tuple(as_visit(each, tenant) for each in appointments)
    return Caller(number, can_be_texted, known.name, visits, known.address, known.email)


def as_visit(appointment: Appointment, tenant: Tenant) -> Visit:
    return Visit(
        id=appointment.pk,
        starts_at=appointment.starts_at.astimezone(tenant.zone),
        name=appointment.name,
        phone=appointment.phone,
        address=appointment.address,
        job=appointment.job,
    )


def consult_diary(
    request: DiaryRequest, tenant: Tenant, *, key: str, caller_number: str, now: datetime
) -> events.Event:
    """Carry out the request and report back. It waits on calendars, so hold no lock."""
    try:
        match request:
            case effects.FindSlots(visit_id):
                moving = Appointment.objects.get(pk=visit_id) if visit_id else None
                return events.SlotsFound(tuple(scheduling.open_slots(tenant, now, moving=moving)))
            case effects.Book():
                return events.Booked(
                    as_visit(_book(request, tenant, key, caller_number, now), tenant)
                )
            case effects.Cancel(visit_id):
                scheduling.cancel(Appointment.objects.get(pk=visit_id), now=now)
                return events.Cancelled()
            case _:
                assert_never(request)
    except scheduling.SlotTaken:
        return events.SlotLost()
    except scheduling.CalendarUnavailable:
        return events.CalendarFailed()


def _book(
    request: effects.Book, tenant: Tenant, key: str, caller_number: str, now: datetime
) -> Appointment:
    details, visit = request.details, request.visit
    assert details.starts_at
    particulars: dict[str, Any] = {
        "name": details.name,
        "phone": details.phone,
        "address": str(details.address),
        "job": job_sheet(details),
    }
    if visit is None:
        return scheduling.book(
            tenant,
            key=key,
            starts_at=details.starts_at,
            now=now,
            caller_number=caller_number,
            urgent=request.is_urgent,
            **particulars,
        )
    if details.address == details_of(visit, tenant.service_area).address:
        particulars["address"] = visit.address  # As it was typed, and not as a parser reads it.
    appointment = Appointment.objects.get(pk=visit.id)
    return scheduling.amend(appointment, starts_at=details.starts_at, now=now, **particulars)
