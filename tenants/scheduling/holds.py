"""The steps of taking a time, each safe to repeat: hold it, write it outside, confirm it.

The hold and the outside event's id are committed before the calendar hears of them, so after a
crash at any point the rows say what is left to do.
"""

from collections.abc import Collection, Sequence
from copy import copy
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from psycopg.errors import ExclusionViolation

from ori.language.names.likeness import is_one_name, is_respelt, may_be_misheard
from tenants.accounts import audit
from tenants.customers import contacts
from tenants.events import outbox
from tenants.models import Appointment, Calendar, CalendarEvent, Contact, Technician
from tenants.models.locks import one_at_a_time
from tenants.scheduling.calendars.entries import CalendarUnavailable, Entry
from tenants.scheduling.calendars.fetching import ask

BOOKED = "appointment.booked"
MOVED = "appointment.moved"
AMENDED = "appointment.amended"
# Only the marks on unverified details changed.
CHECKED = "appointment.checked"
# Only the technician changed.
REASSIGNED = "appointment.reassigned"
# Only the length changed.
RESIZED = "appointment.resized"
ON_THE_WAY = "appointment.on_the_way"
CANCELLED = "appointment.cancelled"

DETAILS = ("name", "phone", "address", "job")
_AS_BOOKED = (*DETAILS, "caller_number", "site_name", "site_phone", "service", "skills", "fee")
_TIMES = ("starts_at", "ends_at", "arrive_by", "free_at")

# How long a write that timed out might still land in the calendar.
LATE_WRITE = timedelta(minutes=10)
NOTES_UNREAD = "The earlier event could not be read, so any notes on it were not copied."


def draft_of(appointment: Appointment, *, key: str) -> Appointment:
    """A hold to be, that would leave the appointment as it is."""
    copied = (*_AS_BOOKED, *_TIMES, "unverified", "urgent", "tenant")
    fields = {field: getattr(appointment, field) for field in copied}
    return Appointment(key=key, moves=appointment, **fields)


def hold(draft: Appointment, technicians: Sequence[Technician]) -> Appointment | None:
    """Save the draft for the first technician still free, unless its key is already saved."""
    with one_at_a_time(draft.tenant):
        if same := Appointment.objects.filter(tenant=draft.tenant, key=draft.key).first():
            return same
        if draft.moves_id and not _booked(draft.moves_id).exists():
            return None
        for technician in technicians:
            draft.technician, draft.status = technician, Appointment.Status.HELD
            try:
                with transaction.atomic():
                    draft.save()
            except IntegrityError as error:
                if isinstance(error.__cause__, ExclusionViolation):
                    continue
                raise
            if calendar := technician.calendars.exclude(kind=Calendar.Kind.ICS).first():
                CalendarEvent.objects.create(
                    tenant=draft.tenant, calendar=calendar, appointment=draft
                )
            return draft
    return None


def write_outside(held: Appointment) -> None:
    """A change replaces the appointment's event, so the new one takes over its notes."""
    old = CalendarEvent.objects.filter(appointment=held.moves).first() if held.moves else None
    notes = _notes_on(old) if old else ""
    if event := CalendarEvent.objects.filter(appointment=held).first():
        entry = Entry.of(held, uid=event.uid.hex).with_notes(notes)
        ask(event.calendar, lambda remote: remote.put(entry))
    elif old and held.moves and notes:  # The new technician has no calendar to take them.
        audit.record(held.moves, f"Notes from its event: {notes}", by=str(old.calendar))


def _notes_on(event: CalendarEvent) -> str:
    assert event.appointment
    written = Entry.of(event.appointment, uid=event.uid.hex)
    try:
        found = ask(event.calendar, lambda remote: remote.description(written.uid), noted=False)
    except CalendarUnavailable:
        return NOTES_UNREAD
    return written.notes_in(found)


def confirm(held: Appointment) -> None:
    """Make a hold a booking, or move its appointment onto it. If it is gone, do nothing."""
    with one_at_a_time(held.tenant):
        if current := _still_held(held).first():
            if current.moves:
                _finish_move(current.moves, current)
            else:
                _finish_booking(current)


def release(held: Appointment) -> bool:
    """Give the time back. Its outside event, if one got written, is left for removal."""
    with one_at_a_time(held.tenant):
        return _still_held(held).delete()[0] > 0


def call_off(appointment: Appointment, now: datetime) -> CalendarEvent | None:
    """Cancel it in the diary. Its outside event, which is returned, is left for removal."""
    with one_at_a_time(appointment.tenant):
        appointment.refresh_from_db()
        if appointment.status == Appointment.Status.CANCELLED:
            return None
        was_expected = appointment.status == Appointment.Status.BOOKED and appointment.ends_at > now
        appointment.status = Appointment.Status.CANCELLED
        appointment.save(update_fields=["status"])
        Appointment.objects.filter(moves=appointment).delete()
        event = CalendarEvent.objects.filter(appointment=appointment).first()
        CalendarEvent.objects.filter(appointment=appointment).update(appointment=None)
        if was_expected:
            announce(CANCELLED, appointment)
    return event


def _booked(pk: int) -> QuerySet[Appointment]:
    return Appointment.objects.filter(pk=pk, status=Appointment.Status.BOOKED)


def _still_held(held: Appointment) -> QuerySet[Appointment]:
    return Appointment.objects.filter(pk=held.pk, status=Appointment.Status.HELD)


def _finish_booking(held: Appointment) -> None:
    held.status, held.contact = Appointment.Status.BOOKED, _remember(held, held.contact)
    held.save()
    announce(BOOKED, held)


def _finish_move(appointment: Appointment, held: Appointment) -> None:
    before, was = copy(appointment), appointment.starts_at
    is_corrected = held.contact_id not in (None, before.contact_id) or any(
        getattr(appointment, field) != getattr(held, field) for field in _AS_BOOKED
    )
    is_reassigned = appointment.technician_id != held.technician_id
    is_checked = appointment.unverified != held.unverified
    changes = {
        AMENDED: is_corrected,
        REASSIGNED: is_reassigned,
        RESIZED: appointment.ends_at != held.ends_at,
        CHECKED: is_checked,
    }
    CalendarEvent.objects.filter(appointment=appointment).update(appointment=None)
    CalendarEvent.objects.filter(appointment=held).update(appointment=appointment)
    for field in (*_AS_BOOKED, *_TIMES, "unverified", "technician"):
        setattr(appointment, field, getattr(held, field))
    if is_corrected or is_checked:
        appointment.contact = _corrected_customer(appointment, before, chosen=held.contact)
    more = {}
    if appointment.caller_number != before.caller_number:
        appointment.link_version += 1
        more["old_number"] = before.caller_number
    if is_reassigned and appointment.progress == Appointment.Progress.ON_THE_WAY:
        appointment.progress = ""
    if appointment.starts_at != was:
        appointment.progress = ""
        appointment.booked_at, appointment.reminded_at = held.booked_at, None
        announce(MOVED, appointment, was=was.isoformat(), **more)
    elif news := next(filter(changes.get, changes), None):
        announce(news, appointment, **more)
    appointment.save()
    held.delete()


def _told(appointment: Appointment) -> dict[str, str]:
    # Where someone else opens the door, it is not the customer's own address.
    is_theirs = not (appointment.site_name or appointment.site_phone)
    address = appointment.address if is_theirs else ""
    return {"name": appointment.name, "phone": appointment.phone, "address": address}


def _remember(
    appointment: Appointment, known_as: Contact | None, *, corrected: Collection[str] | None = None
) -> Contact:
    told = _told(appointment)
    if corrected is not None:
        told = {field: value if field in corrected else "" for field, value in told.items()}
    return contacts.remember_contact(
        appointment.tenant,
        caller_number=appointment.caller_number,
        name=told["name"],
        phone=told["phone"],
        address=told["address"],
        unverified=appointment.unverified,
        known_as=known_as,
        is_correction=corrected is not None,
    )


def _corrected_customer(
    now: Appointment, before: Appointment, *, chosen: Contact | None
) -> Contact:
    """Only what was corrected reaches their record, which may have been edited since."""
    if (own := before.contact) is None:
        return _remember(now, chosen)
    others = own.appointments.filter(moves=None).exclude(pk=now.pk)
    is_renumbered = now.caller_number != before.caller_number
    if is_renumbered:
        if before.caller_number and not others.filter(caller_number=before.caller_number).exists():
            contacts.forget_number(own, before.caller_number, instead=now.caller_number)
        there = contacts.customers_on(now.tenant, now.caller_number)
        chosen = chosen or next((x for x in there if is_one_name(x.name, now.name)), None)
    was_heard = "name" in {*before.unverified, *now.unverified}
    is_only_booking = not others.exists()
    is_still_theirs = (
        is_one_name(now.name, before.name)
        or (was_heard and may_be_misheard(now.name, before.name))
        or (is_only_booking and is_respelt(now.name, before.name))
    )
    if (chosen or (own if is_still_theirs else None)) != own:
        customer = _remember(now, chosen)
        # The wrong number had made a second record of a customer who was on file.
        is_left_over = is_renumbered and is_only_booking and not own.identities.exists()
        if is_left_over and customer != own and is_one_name(own.name, customer.name):
            contacts.merge(customer, own)
        return customer
    marked = set(now.unverified) ^ set(before.unverified)
    changed = {field for field, value in _told(now).items() if value != _told(before)[field]}
    return _remember(now, own, corrected=changed | marked)


def announce(kind: str, appointment: Appointment, **details: str) -> None:
    outbox.publish(
        appointment.tenant,
        kind,
        appointment=appointment.pk,
        starts_at=appointment.starts_at.isoformat(),
        **details,
    )


def remove_outside(event: CalendarEvent) -> bool:
    """Delete an event that no appointment wants. What fails is left for the sweep."""
    try:
        ask(event.calendar, lambda remote: remote.remove(event.uid.hex))
    except CalendarUnavailable:
        return False
    if event.created_at < timezone.now() - LATE_WRITE:
        CalendarEvent.objects.filter(pk=event.pk).delete()
    return True
