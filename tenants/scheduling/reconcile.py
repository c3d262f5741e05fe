"""Finishing what a crash or a failing calendar left half done."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from tenants.events import outbox
from tenants.models import Appointment, CalendarEvent, ChosenTime
from tenants.models.locks import one_at_a_time
from tenants.scheduling import holds
from tenants.scheduling.availability import availability
from tenants.scheduling.calendars.entries import CalendarUnavailable
from tenants.scheduling.slots import Span
from tenants.scope import across_tenants, tenant_scope

LOST = "appointment.lost"
ABANDONED_AFTER = timedelta(minutes=1)


def sweep(now: datetime | None = None) -> None:
    now = now or timezone.now()
    with across_tenants():
        ChosenTime.objects.filter(expires_at__lt=now).delete()
        abandoned = list(
            Appointment.objects.filter(
                status=Appointment.Status.HELD, booked_at__lt=now - ABANDONED_AFTER
            )
        )
    for held in abandoned:
        # While its calendar is down, a hold keeps its time for the next sweep.
        with tenant_scope(held.tenant_id), suppress(CalendarUnavailable):
            _resume(held, now)

    with across_tenants():
        unwanted = list(CalendarEvent.objects.filter(appointment=None))
    down = set()
    for event in unwanted:
        with tenant_scope(event.tenant_id):
            if event.calendar_id not in down and not holds.remove_outside(event):
                down.add(event.calendar_id)


def _resume(held: Appointment, now: datetime) -> None:
    """The customer said yes, so finish the booking if the time is still good."""
    since = _booked_since(held)
    if since.filter(address=held.address, job=held.job).exists():
        holds.release(held)
        return
    # A later booking in other words may be the same job or a second one, so dispatch is asked.
    if not since.exists() and held.starts_at > now and _is_still_free(held):
        holds.write_outside(held)
        holds.confirm(held)
        return
    with one_at_a_time(held.tenant):
        if holds.release(held):
            outbox.publish(
                held.tenant,
                LOST,
                starts_at=held.starts_at.isoformat(),
                name=held.name,
                phone=held.phone or held.caller_number,
                address=held.address,
                job=held.job,
            )


def _booked_since(held: Appointment) -> QuerySet[Appointment]:
    """Someone who is cut off rings back and starts again, and wants one visit, not two."""
    if not held.caller_number or held.moves:
        return Appointment.objects.none()
    return Appointment.objects.filter(
        status=Appointment.Status.BOOKED,
        caller_number=held.caller_number,
        booked_at__gt=held.booked_at,
    )


def _is_still_free(held: Appointment) -> bool:
    job = Span(held.starts_at, held.ends_at)
    ignoring = [held, held.moves] if held.moves else [held]
    found = availability(held.tenant, [job], [held.technician], ignoring=ignoring, any_hours=True)
    if found.failure:
        raise found.failure
    return bool(found.jobs[held.technician])
