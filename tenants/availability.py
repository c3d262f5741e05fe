"""Who is free when, from Ori's own diary and the technicians' outside calendars."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q
from django.db.models.functions import Coalesce

from tenants.calendars.entries import CalendarUnavailable
from tenants.calendars.errands import ask_each
from tenants.models import Appointment, BlockedTime, Calendar, CalendarEvent, Technician, Tenant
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
) -> Availability:
    if not jobs:
        return Availability({}, None)
    travel = travel_time(tenant)
    window = Span(jobs[0].start, jobs[-1].end).padded(travel)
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
    return Availability({who: list(clear_of(jobs, busy[who.pk])) for who in technicians}, failure)


def free_in_the_diary(
    tenant: Tenant, jobs: Sequence[Span], *, ignoring: Sequence[Appointment] = ()
) -> list[Span]:
    """The jobs that someone could take, going by Ori's own rows. It waits on no calendar."""
    if not jobs:
        return []
    on_duty = list(tenant.technician_set.filter(takes_bookings=True))
    window = Span(jobs[0].start, jobs[-1].end).padded(travel_time(tenant))
    busy = _diary(tenant, window, on_duty, [each.pk for each in ignoring])
    return sorted({job for who in on_duty for job in clear_of(jobs, busy[who.pk])})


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
