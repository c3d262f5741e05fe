"""Offering, booking, moving and cancelling. These use the network: call them outside transactions.

`by_hand` is for a person in the console, who may pick any free time, in opening hours or not.
Everyone else gives way to the times that others have chosen, and `chooser` says which is their own.
"""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from hashlib import sha256

from ori.booking.business import Work
from tenants.business.profile import business_of
from tenants.models import Appointment, CalendarEvent, Contact, Technician, Tenant
from tenants.models.locks import one_at_a_time
from tenants.scheduling import chosen_times, holds
from tenants.scheduling.availability import (
    availability,
    is_off,
    least_busy_first,
    rules_of,
    travel_time,
    work_of,
)
from tenants.scheduling.calendars.entries import CalendarUnavailable
from tenants.scheduling.slots import Span, offered
from tenants.scheduling.unverified import in_order, left_after

__all__ = [
    "CalendarUnavailable",
    "SlotTaken",
    "amend",
    "book",
    "cancel",
    "mark",
    "move",
    "open_slots",
    "reassign",
    "rewrite",
    "set_progress",
    "upcoming",
]

# A time offered with just enough notice can still be taken at the end of the call.
TIME_TO_DECIDE = timedelta(minutes=15)


class SlotTaken(Exception):
    """That time cannot be had. Offer another."""


def open_slots(
    tenant: Tenant,
    now: datetime,
    *,
    work: Work | None = None,
    moving: Appointment | None = None,
    chooser: str = "",
) -> list[datetime]:
    """Every start at which someone can do the work, in order, in the business's zone."""
    work = work or work_of(tenant, moving)
    jobs = offered(rules_of(tenant, work.minutes), now)
    ignoring, chosen = [moving] if moving else [], chosen_times.of_others(tenant, chooser, now)
    found = availability(tenant, jobs, _on_duty(tenant), ignoring=ignoring, chosen=chosen)
    starts = {job.start for who, free in found.jobs.items() if who.has(work.skills) for job in free}
    if found.failure and not starts:
        raise found.failure
    return [start.astimezone(tenant.zone) for start in sorted(starts)]


def book(
    tenant: Tenant,
    *,
    key: str,
    starts_at: datetime,
    now: datetime,
    name: str,
    phone: str,
    address: str,
    job: str,
    caller_number: str,
    urgent: bool = False,
    unverified: Collection[str] = (),
    work: Work | None = None,
    fee: str = "",
    site_name: str = "",
    site_phone: str = "",
    customer: Contact | None = None,
    technician: Technician | None = None,
    by_hand: bool = False,
    chooser: str = "",
) -> Appointment:
    """Book once for this key, and return only when the outside event, if any, exists."""
    saved = Appointment.objects.filter(tenant=tenant, key=key)
    draft = Appointment(
        tenant=tenant,
        key=key,
        name=name[:200],
        phone=phone,
        address=address,
        job=job,
        caller_number=caller_number,
        urgent=urgent,
        unverified=in_order(unverified),
        fee=fee,
        site_name=site_name[:200],
        site_phone=site_phone,
        contact=customer,
    )
    work = work or work_of(tenant)
    technicians = [technician] if technician else _able(tenant, work, starts_at)
    _see_through(saved.first() or _hold(draft, starts_at, work, now, technicians, by_hand, chooser))
    if appointment := saved.exclude(status=Appointment.Status.HELD).first():
        return appointment
    raise CalendarUnavailable("Another attempt at this booking failed.")


def move(
    appointment: Appointment, *, starts_at: datetime, now: datetime, by_hand: bool = False
) -> Appointment:
    appointment.refresh_from_db()
    details = {field: getattr(appointment, field) for field in holds.DETAILS}
    return amend(appointment, **details, starts_at=starts_at, now=now, by_hand=by_hand)


def reassign(appointment: Appointment, technician: Technician, *, now: datetime) -> Appointment:
    """Give it to someone else who is free then, whatever their skills and hours."""
    appointment.refresh_from_db()
    kept = {field: getattr(appointment, field) for field in (*holds.DETAILS, "starts_at")}
    return amend(appointment, **kept, now=now, technician=technician, by_hand=True)


def mark(appointment: Appointment, *, unverified: Collection[str], now: datetime) -> Appointment:
    """Say which details are unverified, and change nothing else."""
    appointment.refresh_from_db()
    kept = {field: getattr(appointment, field) for field in (*holds.DETAILS, "starts_at")}
    return amend(appointment, **kept, now=now, unverified=unverified)


def amend(
    appointment: Appointment,
    *,
    name: str,
    phone: str,
    address: str,
    job: str,
    starts_at: datetime,
    now: datetime,
    unverified: Collection[str] | None = None,
    site_name: str | None = None,
    site_phone: str | None = None,
    fee: str | None = None,
    caller_number: str | None = None,
    customer: Contact | None = None,
    work: Work | None = None,
    technician: Technician | None = None,
    by_hand: bool = False,
    chooser: str = "",
) -> Appointment:
    """Change the time or the details. Nothing is given up until the change is certain.

    Unless `unverified` is given, a detail that changes loses its mark and the rest keep theirs.
    `customer` is whose booking it is, where a person has said. Otherwise number and name decide.
    """
    appointment.refresh_from_db()
    if appointment.status != Appointment.Status.BOOKED:
        raise SlotTaken("That appointment is no longer booked.")
    if caller_number is None:
        caller_number = appointment.caller_number
    elif phone and phone == appointment.phone == appointment.caller_number:
        phone = caller_number  # It was the same wrong number.
    wanted: dict[str, object] = {"name": name[:200], "phone": phone, "address": address, "job": job}
    wanted_at = starts_at.astimezone(UTC)
    if unverified is None:
        unverified = left_after(appointment, {**wanted, "starts_at": wanted_at})
    as_booked = work_of(appointment.tenant, appointment)
    work = work or as_booked
    wanted |= {
        "unverified": in_order(unverified),
        "site_name": appointment.site_name if site_name is None else site_name[:200],
        "site_phone": appointment.site_phone if site_phone is None else site_phone,
        "fee": appointment.fee if fee is None else fee,
        "caller_number": caller_number,
        "service": work.service,
        "skills": list(work.skills),
        "ends_at": wanted_at + timedelta(minutes=work.minutes),
    }
    wanted |= {"technician_id": technician.pk} if technician else {}
    wanted |= {"contact_id": customer.pk} if customer else {}

    def is_as_wanted() -> bool:
        return Appointment.objects.filter(pk=appointment.pk, starts_at=wanted_at, **wanted).exists()

    if is_as_wanted():
        return appointment
    draft = Appointment(
        tenant=appointment.tenant,
        key=f"amend:{appointment.pk}:{sha256(repr((wanted, wanted_at)).encode()).hexdigest()}",
        moves=appointment,
        urgent=appointment.urgent,
        **wanted,
    )
    old_event = CalendarEvent.objects.filter(appointment=appointment).first()
    is_in_place = wanted_at == appointment.starts_at and technician in (
        None,
        appointment.technician,
    )
    if is_in_place and (work.minutes, work.skills) == (as_booked.minutes, as_booked.skills):
        _see_through(_hold_in_place(draft, appointment, now))
    else:
        able = [technician] if technician else _able(draft.tenant, work, wanted_at)
        same_first = sorted(able, key=lambda who: who != appointment.technician)
        _see_through(_hold(draft, wanted_at, work, now, same_first, by_hand, chooser))
    if not is_as_wanted():
        raise SlotTaken("Someone else changed the appointment meanwhile.")
    if old_event:
        holds.remove_outside(old_event)
    appointment.refresh_from_db()
    return appointment


def cancel(appointment: Appointment, *, now: datetime) -> Appointment:
    """A calendar that is down does not stop a cancellation: the sweep removes the event later."""
    if event := holds.call_off(appointment, now):
        holds.remove_outside(event)
    return appointment


def rewrite(appointment: Appointment, *, now: datetime) -> None:
    """Replace its outside event with one that agrees with the diary. Nobody is told."""
    appointment.refresh_from_db()
    if old_event := CalendarEvent.objects.filter(appointment=appointment).first():
        draft = holds.draft_of(appointment, key=f"rewrite:{old_event.uid.hex}")
        _see_through(_hold_in_place(draft, appointment, now))
        if not CalendarEvent.objects.filter(pk=old_event.pk, appointment=appointment).exists():
            holds.remove_outside(old_event)


def set_progress(appointment: Appointment, progress: str, *, now: datetime) -> bool:
    """Say how the job is going, or with "" take that back. False if it was so already."""
    with one_at_a_time(appointment.tenant):
        appointment.refresh_from_db()
        if appointment.status != Appointment.Status.BOOKED:
            raise SlotTaken("That appointment is no longer booked.")
        if progress == appointment.progress:
            return False
        if progress == Appointment.Progress.ON_THE_WAY:
            if not appointment.may_set_out(now):
                raise SlotTaken("Only one of today's visits can be on the way.")
            holds.announce(holds.ON_THE_WAY, appointment)
        appointment.progress = progress
        appointment.save(update_fields=["progress"])
    return True


def upcoming(tenant: Tenant, caller_number: str, now: datetime) -> list[Appointment]:
    """What was booked from this caller ID and is still to come. A withheld number has nothing."""
    booked = Appointment.objects.filter(
        tenant=tenant, status=Appointment.Status.BOOKED, starts_at__gt=now
    )
    return list(booked.filter(caller_number=caller_number)) if caller_number else []


def _on_duty(tenant: Tenant) -> list[Technician]:
    return list(tenant.technician_set.filter(takes_bookings=True))


def _able(tenant: Tenant, work: Work, starts_at: datetime) -> list[Technician]:
    able = [who for who in _on_duty(tenant) if who.has(work.skills)]
    return least_busy_first(tenant, able, starts_at)


def _hold(
    draft: Appointment,
    starts_at: datetime,
    work: Work,
    now: datetime,
    technicians: list[Technician],
    by_hand: bool,
    chooser: str,
) -> Appointment:
    tenant, start = draft.tenant, starts_at.astimezone(UTC)
    rules = rules_of(tenant, work.minutes)
    job = Span(start, start + rules.job)
    if not by_hand:
        on_offer = offered(rules, now) + offered(rules, now.astimezone(UTC) - TIME_TO_DECIDE)
        if job not in on_offer or start < now:
            raise SlotTaken("That time is not on offer.")
    ignoring = [draft.moves] if draft.moves else []
    chosen = [] if by_hand else chosen_times.ahead_of(tenant, chooser, start, now)
    # Others' choices may be met by any technician, even when this booking names one.
    everyone = [*{*technicians, *_on_duty(tenant)}] if chosen else technicians
    found = availability(
        tenant, [job], everyone, ignoring=ignoring, chosen=chosen, any_hours=by_hand
    )
    draft.starts_at, draft.ends_at = job
    draft.service, draft.skills = work.service, list(work.skills)
    keeps_its_time = draft.moves and draft.moves.starts_at == start
    promised = draft.moves.arrive_by if draft.moves else None
    draft.arrive_by = promised if keeps_its_time else business_of(tenant, now).arrive_by(start)
    draft.free_at, draft.booked_at = job.end + travel_time(tenant), now
    free = [who for who in technicians if found.jobs[who]]
    if by_hand:
        # Any hour may be picked, yet a new time goes first to those who are working then.
        has_it = draft.moves.technician if draft.moves and keeps_its_time else None
        free.sort(key=lambda who: who != has_it and is_off(who, job, tenant.zone))
    if held := holds.hold(draft, free):
        return held
    raise found.failure or SlotTaken("That time is taken.")


def _hold_in_place(draft: Appointment, original: Appointment, now: datetime) -> Appointment:
    draft.starts_at, draft.ends_at = original.starts_at, original.ends_at
    draft.arrive_by, draft.free_at, draft.booked_at = original.arrive_by, original.free_at, now
    if held := holds.hold(draft, [original.technician]):
        return held
    raise SlotTaken("Someone else changed the appointment meanwhile.")


def _see_through(held: Appointment) -> None:
    if held.status != Appointment.Status.HELD:
        return
    try:
        holds.write_outside(held)
    except CalendarUnavailable:
        # With nothing left to release, a twin of this request settled the matter first.
        if holds.release(held):
            raise
    else:
        holds.confirm(held)
