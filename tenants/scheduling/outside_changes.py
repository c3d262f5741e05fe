"""Making the diary follow an event that was moved or deleted outside, or else asking a person."""

import logging
from datetime import UTC, datetime, timedelta

from django.db.models import QuerySet
from django.utils import dateformat, timezone

from tenants.accounts import audit
from tenants.business.profile import business_of
from tenants.events import outbox
from tenants.models import Appointment, Calendar, CalendarEvent, Tenant
from tenants.models.locks import one_at_a_time, unless_running
from tenants.scheduling import holds
from tenants.scheduling.availability import availability, is_off, rules_of, travel_time
from tenants.scheduling.calendars.entries import CalendarUnavailable, Entry
from tenants.scheduling.calendars.fetching import ask_each
from tenants.scheduling.calendars.texts import Wording
from tenants.scheduling.calendars.watching import as_booked, as_found, look_at
from tenants.scheduling.conversations import STILL_EXPECTED
from tenants.scheduling.slots import YEARS, Span, off_duty
from tenants.scope import across_tenants, tenant_scope

log = logging.getLogger(__name__)

Doubt = CalendarEvent.Doubt
Found = CalendarEvent.Found

IN_DOUBT = "calendar.change_in_doubt"
# A slip of the thumb can be undone before the customer hears of it.
SETTLES_IN = timedelta(minutes=1)
SHORTEST, LONGEST = timedelta(minutes=5), timedelta(hours=12)
# How far around its time a deleted event's copy is looked for, with nobody waiting.
BEFORE, AFTER, SEARCH_S = timedelta(days=14), timedelta(days=366), 20
_DAY_AND_TIME = "D j M, g:i A"
_UNFINISHED = ("", Appointment.Progress.ON_THE_WAY)


def sweep(now: datetime | None = None) -> None:
    # Slow calendars may take up one worker, and never all those that ring the on-call list.
    with unless_running(__name__) as is_alone:
        if not is_alone:
            return
        with across_tenants():
            wanted = _watched(now or timezone.now()).values("calendar")
            calendars = list(Calendar.objects.filter(pk__in=wanted).values_list("pk", "tenant"))
        for pk, tenant_id in calendars:
            try:
                with tenant_scope(tenant_id):
                    _follow_calendar(pk, (now or timezone.now()).astimezone(UTC))
            except Exception:  # One calendar must not hold up the others.
                log.exception("Could not follow calendar %s", pk)


def in_doubt() -> QuerySet[Appointment]:
    """Those that wait for a person. Whatever replaces or removes the event settles the matter."""
    booked = Appointment.objects.filter(status=Appointment.Status.BOOKED)
    return booked.filter(calendar_event__doubt__gt="", progress__in=_UNFINISHED)


def in_words(event: CalendarEvent, tenant: Tenant) -> str:
    whither = ""
    if span := as_found(event):
        start, end = (each.astimezone(tenant.zone) for each in span)
        until = dateformat.format(end, "g:i A" if end.date() == start.date() else _DAY_AND_TIME)
        whither = f" to {dateformat.format(start, _DAY_AND_TIME)}, until {until}"
    return f"Its event in the calendar {event.get_found_display()}{whither}."


def _watched(now: datetime) -> QuerySet[CalendarEvent]:
    return CalendarEvent.objects.filter(
        appointment__status=Appointment.Status.BOOKED,
        appointment__progress__in=_UNFINISHED,
        appointment__ends_at__gt=now - STILL_EXPECTED,
    )


def _follow_calendar(pk: int, now: datetime) -> None:
    related = ("calendar__tenant", "calendar__technician", "appointment__technician")
    watched = list(_watched(now).filter(calendar=pk).select_related(*related))
    if not (watched and look_at(watched[0].calendar, watched, now)):
        return
    # What becomes of a visit that is over is housekeeping, unless it is given a new time.
    changed = [
        each
        for each in watched
        if each.found and max(as_booked(each).end, each.found_starts_at or now) > now
    ]
    gone = [each for each in changed if each.found in (Found.DELETED, Found.MISSING)]
    are_several = sum(each.doubt in ("", Doubt.SEVERAL) for each in gone) > 1
    for event in sorted(changed, key=_making_room):
        is_due = not event.doubt and event.found_at and now - event.found_at >= SETTLES_IN
        if is_due and (doubt := _follow(event, now, is_one_of_several=are_several)):
            _ask_a_person(event, doubt)


def _making_room(event: CalendarEvent) -> tuple[int, float]:
    """Deletions first, and a run of jobs that has slid along from its leading end."""
    was, now = as_booked(event), as_found(event)
    if now is None:
        return 0, 0
    return (1, was.start.timestamp()) if now.end < was.end else (2, -was.start.timestamp())


def _follow(event: CalendarEvent, now: datetime, *, is_one_of_several: bool) -> Doubt | None:
    """Change the appointment to match, or say why not."""
    appointment, job = event.appointment, as_found(event)
    assert appointment
    keeps_its_start = job is not None and job.start == as_booked(event).start
    if event.found == Found.MISSING:
        return Doubt.UNPROVEN
    if event.found == Found.RESHAPED:
        return Doubt.NO_VISIT
    if not event.is_followed:
        return Doubt.OLD
    if (appointment.progress or appointment.starts_at <= now) and not keeps_its_start:
        return Doubt.UNDER_WAY
    if job:
        return _against_moving(appointment, job, now, keeps_its_start) or _move(event, job, now)
    if is_one_of_several:
        return Doubt.SEVERAL
    return _against_cancelling(event, now) or _cancel(event, now)


def _against_moving(
    appointment: Appointment, job: Span, now: datetime, keeps_its_start: bool
) -> Doubt | None:
    tenant, who = appointment.tenant, appointment.technician
    if not SHORTEST <= job.end - job.start <= LONGEST or job.end.year not in YEARS:
        return Doubt.NO_VISIT
    if not keeps_its_start:
        if job.start <= now:
            return Doubt.PAST
        rules = rules_of(tenant)
        closed = off_duty(rules.hours, rules.holidays, tenant.zone, job)
        if any(map(job.overlaps, closed)) or is_off(who, job, tenant.zone):
            return Doubt.OFF_HOURS
    found = availability(tenant, [job], [who], ignoring=[appointment], any_hours=True)
    if found.failure:
        return Doubt.UNREADABLE
    return None if found.jobs[who] else Doubt.CLASH


def _against_cancelling(event: CalendarEvent, now: datetime) -> Doubt | None:
    """An event that is dragged to another calendar, or cut and pasted, is deleted from its own."""
    assert event.appointment
    entry = Entry.of(event.appointment, uid=event.uid.hex)
    original = Wording(entry.uid, entry.summary, entry.description)
    window = Span(now - BEFORE, entry.span.end + AFTER)
    calendars = list(Calendar.objects.select_related("tenant"))
    answers = ask_each(
        calendars, lambda it: it.copies_of(original, window), noted=False, deadline_s=SEARCH_S
    )
    # The customer's other visits share its title. Google's links add a domain to each id.
    others = CalendarEvent.objects.exclude(pk=event.pk).values_list("uid", flat=True)
    own = {each.hex for each in others}
    for calendar, answer in zip(calendars, answers, strict=True):
        if isinstance(answer, CalendarUnavailable):
            return Doubt.UNREADABLE
        if entry.uid in answer and calendar.technician_id != event.calendar.technician_id:
            return Doubt.ELSEWHERE
        if any(uid.partition("@")[0] not in own for uid in answer):
            return Doubt.COPIED
    return None


def _move(event: CalendarEvent, job: Span, now: datetime) -> Doubt | None:
    """The event stays, with any notes on it, so this is one transaction and writes nothing out."""
    with one_at_a_time(event.tenant):
        if not (appointment := _as_it_was_read(event)):
            return None
        tenant, what = appointment.tenant, in_words(event, appointment.tenant)
        draft = holds.draft_of(appointment, key=f"follow:{event.uid.hex}")
        if job.start != as_booked(event).start:
            draft.starts_at = job.start
            draft.arrive_by = business_of(tenant, now).arrive_by(job.start)
            draft.unverified = [each for each in draft.unverified if each != "time"]
        draft.ends_at, draft.free_at, draft.booked_at = job.end, job.end + travel_time(tenant), now
        if not (held := holds.hold(draft, [appointment.technician])):
            return Doubt.CLASH
        CalendarEvent.objects.filter(appointment=held).delete()
        CalendarEvent.objects.filter(pk=event.pk).update(
            appointment=held, found="", found_starts_at=None, found_ends_at=None, found_at=None
        )
        holds.confirm(held)
        audit.record(appointment, what, by=str(event.calendar))
    return None


def _cancel(event: CalendarEvent, now: datetime) -> Doubt | None:
    with one_at_a_time(event.tenant):
        if appointment := _as_it_was_read(event):
            holds.call_off(appointment, now)
            what = f"Cancelled. {in_words(event, appointment.tenant)}"
            audit.record(appointment, what, by=str(event.calendar))
    return None


def _as_it_was_read(event: CalendarEvent) -> Appointment | None:
    """None if Ori has itself changed the appointment meanwhile, or is doing so."""
    assert event.appointment
    if Appointment.objects.filter(moves=event.appointment).exists():
        return None
    return Appointment.objects.filter(
        calendar_event=event, status=Appointment.Status.BOOKED, progress=event.appointment.progress
    ).first()


def _ask_a_person(event: CalendarEvent, doubt: Doubt) -> None:
    with one_at_a_time(event.tenant):
        if _as_it_was_read(event):
            event.doubt = doubt
            event.save(update_fields=["doubt"])
            outbox.publish(event.tenant, IN_DOUBT, calendar=str(event.calendar))
