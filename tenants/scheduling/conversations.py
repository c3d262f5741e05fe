"""What the dialogue needs from a business's records, whichever channel it is running on."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, assert_never

from ori.booking.details import Details
from ori.dialogue import effects, events
from ori.dialogue.effects import Step
from ori.dialogue.meanings import Urgency
from ori.dialogue.outcomes import Next
from ori.dialogue.state import Caller, Goal, Phase, State, Visit
from ori.dialogue.summaries import details_of, job_sheet
from tenants.customers.contacts import customer_named
from tenants.models import Appointment, Contact, Tenant
from tenants.scheduling import booking, chosen_times
from tenants.scheduling.unverified import left_after

DiaryRequest = effects.FindSlots | effects.Book | effects.Cancel

# For this long after its start, a visit is one that a customer may still be waiting for.
STILL_EXPECTED = timedelta(hours=8)
# How long a chosen time is kept after Ori's last reply.
KEPT_ON_A_CALL = timedelta(minutes=5)
KEPT_ON_A_THREAD = timedelta(minutes=10)


def expected_visits(tenant: Tenant, number: str, now: datetime) -> list[Appointment]:
    visits = booking.upcoming(tenant, number, now - STILL_EXPECTED)
    return [each for each in visits if each.progress in ("", Appointment.Progress.ON_THE_WAY)]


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
    unverified = tuple(known.unverified)
    on_file = known.address, known.email, unverified
    return Caller(number, can_be_texted, known.name, visits, *on_file, number in tenant.blocklist)


def as_visit(appointment: Appointment, tenant: Tenant) -> Visit:
    return Visit(
        id=appointment.pk,
        starts_at=appointment.starts_at.astimezone(tenant.zone),
        name=appointment.name,
        phone=appointment.phone,
        address=appointment.address,
        job=appointment.job,
        service=appointment.service,
        arrive_by=appointment.arrive_by and appointment.arrive_by.astimezone(tenant.zone),
        is_on_the_way=appointment.progress == Appointment.Progress.ON_THE_WAY,
        site_name=appointment.site_name,
        site_phone=appointment.site_phone,
    )


def keep_choice(
    taken: Step[State], tenant: Tenant, *, chooser: str, now: datetime
) -> events.SlotLost | None:
    """Keep the time that the step leaves chosen. If it has gone, say so in the step's place."""
    state, slot = taken.state, taken.state.details.starts_at
    is_choosing = state.goal in (Goal.BOOK, Goal.MOVE) and state.phase is not Phase.ENDED
    if not (slot and is_choosing) or (state.visit and state.visit.starts_at == slot):
        if state.has_chosen or state.line.is_thread:  # A thread may have begun afresh.
            chosen_times.let_go(tenant, chooser)
        return None
    listens = any(isinstance(x, effects.Speak) and x.next is Next.LISTEN for x in taken.effects)
    if not listens or state.suspected or state.urgency is Urgency.DANGER:
        return None
    lasting = KEPT_ON_A_THREAD if state.line.is_thread else KEPT_ON_A_CALL
    moves = state.visit.id if state.visit else None
    is_kept = chosen_times.keep(
        tenant, chooser, slot, now=now, lasting=lasting, moves=moves, work=state.work
    )
    return None if is_kept else events.SlotLost()


def consult_diary(
    request: DiaryRequest,
    tenant: Tenant,
    *,
    key: str,
    chooser: str,
    caller_number: str,
    now: datetime,
) -> events.Event:
    """Carry out the request and report back. It waits on calendars, so hold no lock."""
    try:
        match request:
            case effects.FindSlots(visit_id, work):
                moving = Appointment.objects.get(pk=visit_id) if visit_id else None
                slots = booking.open_slots(tenant, now, work=work, moving=moving, chooser=chooser)
                return events.SlotsFound(tuple(slots))
            case effects.Book():
                booked = _book(request, tenant, key, chooser, caller_number, now)
                return events.Booked(as_visit(booked, tenant))
            case effects.Cancel(visit_id):
                booking.cancel(Appointment.objects.get(pk=visit_id), now=now)
                return events.Cancelled()
            case _:
                assert_never(request)
    except booking.SlotTaken:
        return events.SlotLost()
    except booking.CalendarUnavailable:
        return events.CalendarFailed()


def particulars_of(details: Details) -> dict[str, str]:
    """As an appointment's fields."""
    return {
        "name": details.name,
        "phone": details.phone,
        "address": str(details.address),
        "job": job_sheet(details),
        "site_name": details.site_name,
        "site_phone": details.site_phone,
    }


def _book(
    request: effects.Book, tenant: Tenant, key: str, chooser: str, caller_number: str, now: datetime
) -> Appointment:
    details, visit = request.details, request.visit
    assert details.starts_at
    particulars: dict[str, Any] = {**particulars_of(details), "work": request.work}
    if request.is_spoken and not (visit and visit.name == details.name):
        # Even a name that was heard clearly does not tell Catherine from Katherine.
        particulars["customer"] = customer_named(
            tenant, caller_number, details.name, is_spoken=True
        )
    if visit is None:
        return booking.book(
            tenant,
            key=key,
            starts_at=details.starts_at,
            now=now,
            caller_number=caller_number,
            urgent=request.is_urgent,
            fee=details.fee,
            chooser=chooser,
            unverified=request.unverified,
            **particulars,
        )
    if details.address == details_of(visit, tenant.towns).address:
        particulars["address"] = visit.address  # As it was typed, and not as a parser reads it.
    appointment = Appointment.objects.get(pk=visit.id)
    particulars["starts_at"] = details.starts_at
    unverified = left_after(appointment, particulars, doubted=request.unverified)
    return booking.amend(
        appointment, now=now, chooser=chooser, unverified=unverified, **particulars
    )
