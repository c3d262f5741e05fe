"""What a caller said yes to. It is saved with the yes, and kept until the diary has answered."""

import logging
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q
from pydantic import TypeAdapter

from calls.models import Call
from ori.dialogue import effects, events
from ori.dialogue.effects import Step
from ori.dialogue.state import State
from tenants.models import Appointment
from tenants.scheduling.conversations import DiaryRequest, consult_diary, particulars_of

logger = logging.getLogger(__name__)

Answer = events.Booked | events.Cancelled | events.SlotLost | events.CalendarFailed


@dataclass(frozen=True)
class Agreement:
    key: str
    request: effects.Book | effects.Cancel


_AGREEMENT = TypeAdapter(Agreement)


def chooser_of(call: Call) -> str:
    return f"call:{call.pk}"


def key_of(call: Call, state: State) -> str:
    return f"call:{call.pk}:booking:{state.turns}"


def consult(call: Call, request: DiaryRequest, key: str, now: datetime) -> events.Event:
    chooser, number = chooser_of(call), call.caller_number
    return consult_diary(
        request, call.tenant, key=key, chooser=chooser, caller_number=number, now=now
    )


def track(call: Call, event: object, taken: Step[State], now: datetime) -> None:
    """Put on `call` whatever stands agreed after this step. Nothing is saved."""
    if isinstance(event, Answer):
        call.agreed = call.agreed_at = None
    for effect in taken.effects:
        if isinstance(effect, effects.Book | effects.Cancel):
            agreement = Agreement(key_of(call, taken.state), effect)
            call.agreed, call.agreed_at = _AGREEMENT.dump_python(agreement, mode="json"), now


def carry_out(call: Call, now: datetime) -> events.Event | None:
    """For a yes whose worker has gone. Safe to repeat. None if there is nothing to report yet."""
    try:
        agreement = _AGREEMENT.validate_python(call.agreed)
        if _has_begun(agreement):
            return None
        if since := _booked_since(call, agreement):
            if not any(_is_the_same_job(agreement, each) for each in since):
                return events.CalendarFailed()  # One job or two? A person is asked to find out.
            Call.objects.filter(pk=call.pk).update(agreed=None, agreed_at=None)
            return None
        return consult(call, agreement.request, agreement.key, now)
    except Exception:  # Whatever went wrong, a person must hear that they said yes.
        logger.exception("Could not act on the yes of call %s", call.pk)
        return events.CalendarFailed()


def _has_begun(agreement: Agreement) -> bool:
    """The diary's own sweep finishes these, and waits out a calendar that is down."""
    request, own = agreement.request, Q(key=agreement.key)
    if isinstance(request, effects.Book) and request.visit:
        own = Q(moves=request.visit.id)
    return Appointment.objects.filter(own, status=Appointment.Status.HELD).exists()


def _booked_since(call: Call, agreement: Agreement) -> list[Appointment]:
    """Someone who is cut off rings back, or reaches a person, and wants one visit, not two."""
    request = agreement.request
    if not call.caller_number or not isinstance(request, effects.Book) or request.visit:
        return []
    theirs = Appointment.objects.filter(
        status=Appointment.Status.BOOKED, caller_number=call.caller_number
    )
    if theirs.filter(key=agreement.key).exists():
        return []
    since = theirs.filter(booked_at__gt=call.started_at)
    return list(since.exclude(key__startswith=f"call:{call.pk}:"))


def _is_the_same_job(agreement: Agreement, appointment: Appointment) -> bool:
    assert isinstance(agreement.request, effects.Book)
    agreed = particulars_of(agreement.request.details)
    return (agreed["address"], agreed["job"]) == (appointment.address, appointment.job)
