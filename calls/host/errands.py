"""Carries out what the dialogue requests, and reports back with an event."""

from datetime import datetime
from typing import Any, assert_never

from calls.host.facts import as_visit
from calls.host.interpreter import interpret
from calls.host.wording import reword
from calls.models import Call
from calls.reception import effects, events
from calls.reception.state import State, Visit
from ori.language.urgency import Urgency
from tenants import scheduling
from tenants.models import Appointment


def run(request: effects.Request, call: Call, state: State, now: datetime) -> events.Event:
    try:
        match request:
            case effects.Interpret():
                return interpret(request, call, state)
            case effects.Reword():
                return reword(request, call, state)
            case effects.FindSlots(visit_id):
                moving = Appointment.objects.get(pk=visit_id) if visit_id else None
                slots = scheduling.open_slots(call.tenant, now, moving=moving)
                return events.SlotsFound(tuple(slots))
            case effects.Book():
                return events.Booked(as_visit(_book(request, call, state, now), call.tenant))
            case effects.Cancel(visit_id):
                scheduling.cancel(Appointment.objects.get(pk=visit_id), now=now)
                return events.Cancelled()
            case _:
                assert_never(request)
    except scheduling.SlotTaken:
        return events.SlotLost()
    except scheduling.CalendarUnavailable:
        return events.CalendarFailed()


def visit_booked_by(call: Call) -> Visit | None:
    booked = Appointment.objects.filter(
        key__startswith=f"call:{call.pk}:", status=Appointment.Status.BOOKED
    ).first()
    return as_visit(booked, call.tenant) if booked else None


def _book(request: effects.Book, call: Call, state: State, now: datetime) -> Appointment:
    details = request.details
    assert details.starts_at and details.job
    particulars: dict[str, Any] = {
        "name": details.name,
        "phone": details.phone,
        "address": str(details.address),
        "job": ". ".join(filter(None, [details.job.description, details.access])),
    }
    if request.visit_id:
        visit = Appointment.objects.get(pk=request.visit_id)
        return scheduling.amend(visit, starts_at=details.starts_at, now=now, **particulars)
    return scheduling.book(
        call.tenant,
        key=f"call:{call.pk}:booking:{state.turns}",
        starts_at=details.starts_at,
        now=now,
        caller_number=call.caller_number,
        urgent=state.urgency is not Urgency.ROUTINE,
        **particulars,
    )
