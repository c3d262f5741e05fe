"""Who is free when, from Ori's own diary and the technicians' outside calendars."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q
from django.db.models.functions import Coalesce

from tenants.calendars.entries import CalendarUnavailable
from tenants.calendars.errands import ask_each
from tenants.models import (
    Appointment,
    BlockedTime,
    Calendar,
    CalendarEvent,
    ChosenTime,
    Technician,
    Tenant,
)
from tenants.slots import Hours, Rules, Span, clear_of


def rules_of(tenant: Tenant) -> Rules:
    hours = tenant.openinghours_set.values_list("weekday", "opens", "closes")
    return Rules(
        zone=tenant.zone,
        hours=[Hours(*each) for each in hours],
        holidays=set(tenant.holiday_set.values_list("date", flat=True)),
        job=timedelta(minutes=tenant.job_minutes),
        step=timedelta(minutes=tenant.start_every_minutes),
        notice=timedelta(hours=tenant.notice_hours),
        horizon_days=tenant.horizon_days,
    )


def travel_time(tenant: Tenant) -> timedelta:
    return timedelta(minutes=tenant.travel_minutes)


@dataclass(frozen=True)
class Availability:
    """The jobs each technician could take. One whose calendar failed can take none."""

    jobs: dict[Technician, list[Span]]
    failure: CalendarUnavailable | None


def availability(
    tenant: Tenant,
    jobs: Sequence[Span],
    technicians: Sequence[Technician],
    *,
    ignoring: Sequence[Appointment] = (),
    chosen: Sequence[ChosenTime] = (),
) -> Availability:
    if not jobs:
        return Availability({}, None)
    travel = travel_time(tenant)
    window = _around(jobs, chosen).padded(travel)
    ignored = [each.pk for each in ignoring]
    busy = _diary(tenant, window, technicians, ignored)

    calendars = list(
        Calendar.objects.filter(technician__in=technicians).select_related("tenant", "technician")
    )
    unwanted = CalendarEvent.objects.filter(
        Q(appointment=None) | Q(appointment__in=ignored), calendar__in=calendars
    )
    unwanted_uids = {event.uid.hex for event in unwanted}
    failure = None
    answers = ask_each(calendars, lambda remote: remote.busy(window))
    for calendar, answer in zip(calendars, answers, strict=True):
        if isinstance(answer, CalendarUnavailable):
            failure = answer
            busy[calendar.technician_id].append(window)
        else:
            busy[calendar.technician_id] += [
                span.padded(travel) for uid, span in answer if uid not in unwanted_uids
            ]
    _set_aside(chosen, technicians, busy, travel)
    return Availability({who: list(clear_of(jobs, busy[who.pk])) for who in technicians}, failure)


def free_in_the_diary(
    tenant: Tenant,
    jobs: Sequence[Span],
    *,
    ignoring: Sequence[Appointment] = (),
    chosen: Sequence[ChosenTime] = (),
) -> list[Span]:
    """The jobs that someone could take, going by Ori's own rows. It waits on no calendar."""
    if not jobs:
        return []
    on_duty = list(tenant.technician_set.filter(takes_bookings=True))
    travel = travel_time(tenant)
    window = _around(jobs, chosen).padded(travel)
    busy = _diary(tenant, window, on_duty, [each.pk for each in ignoring])
    _set_aside(chosen, on_duty, busy, travel)
    return sorted({job for who in on_duty for job in clear_of(jobs, busy[who.pk])})


def _around(jobs: Sequence[Span], chosen: Sequence[ChosenTime]) -> Span:
    return Span(
        min([jobs[0].start, *(each.starts_at for each in chosen)]),
        max([jobs[-1].end, *(each.ends_at for each in chosen)]),
    )


def _set_aside(
    chosen: Sequence[ChosenTime],
    technicians: Sequence[Technician],
    busy: dict[int, list[Span]],
    travel: timedelta,
) -> None:
    """Choices get their technicians only here, where outside calendars have been read."""
    ids = sorted(who.pk for who in technicians)
    for choice in chosen:
        job = Span(choice.starts_at, choice.ends_at)
        free = [who for who in ids if not any(map(job.overlaps, busy[who]))]
        own = choice.moves.technician_id if choice.moves else None
        # A visit that moves by an hour is in its own way.
        if taker := own if own in free or not free else free[0]:
            busy[taker].append(job.padded(travel))


def _diary(
    tenant: Tenant, window: Span, technicians: Sequence[Technician], ignored: Sequence[int]
) -> dict[int, list[Span]]:
    busy: defaultdict[int, list[Span]] = defaultdict(list)
    travel = travel_time(tenant)
    appointments = (
        Appointment.objects.annotate(until=Coalesce("free_at", "ends_at"))
        .filter(tenant=tenant, starts_at__lt=window.end, until__gt=window.start)
        .exclude(status=Appointment.Status.CANCELLED)
        .exclude(Q(pk__in=ignored) | Q(moves__in=ignored))
    )
    for who, start, end, until in appointments.values_list(
        "technician", "starts_at", "ends_at", "until"
    ):
        busy[who].append(Span(start - travel, max(end + travel, until)))
    for block in BlockedTime.objects.filter(
        tenant=tenant, starts_at__lt=window.end, ends_at__gt=window.start
    ):
        for technician in technicians:
            if block.technician_id in (None, technician.pk):
                busy[technician.pk].append(Span(block.starts_at, block.ends_at))
    return busy
