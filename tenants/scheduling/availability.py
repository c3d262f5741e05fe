"""Who is free when, from Ori's own diary and the technicians' outside calendars."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from ori.booking.business import Work
from ori.booking.hours import Shift
from tenants.models import (
    Appointment,
    BlockedTime,
    Calendar,
    CalendarEvent,
    ChosenTime,
    Technician,
    Tenant,
)
from tenants.scheduling.calendars.entries import CalendarUnavailable
from tenants.scheduling.calendars.fetching import ask_each
from tenants.scheduling.slots import Rules, Span, clear_of, off_duty

# No visit is longer, so the diary need not be read from its beginning.
LONGEST_VISIT = timedelta(days=3)


def rules_of(tenant: Tenant, minutes: int | None = None) -> Rules:
    hours = tenant.openinghours_set.values_list("weekday", "opens", "closes")
    return Rules(
        zone=tenant.zone,
        hours=[Shift(*each) for each in hours],
        holidays=set(tenant.holiday_set.values_list("date", flat=True)),
        job=timedelta(minutes=minutes or tenant.job_minutes),
        step=timedelta(minutes=tenant.start_every_minutes),
        notice=timedelta(hours=tenant.notice_hours),
        horizon_days=tenant.horizon_days,
    )


def work_of(tenant: Tenant, appointment: Appointment | None = None) -> Work:
    """What an appointment was booked as, or with none, the business's usual job."""
    if appointment is None:
        return Work(tenant.job_minutes)
    minutes = (appointment.ends_at - appointment.starts_at) // timedelta(minutes=1)
    return Work(minutes, tuple(appointment.skills), appointment.service)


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
    any_hours: bool = False,
) -> Availability:
    """With `any_hours`, a technician's own hours and days off are no obstacle."""
    if not jobs:
        return Availability({}, None)
    travel = travel_time(tenant)
    window = _around(jobs, chosen).padded(travel)
    ignored = [each.pk for each in ignoring]
    busy = _diary(tenant, window, technicians, ignored)
    if not any_hours:
        _add_time_off(tenant, window, technicians, busy)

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
    skills: Sequence[str] = (),
    *,
    ignoring: Sequence[Appointment] = (),
    chosen: Sequence[ChosenTime] = (),
) -> list[Span]:
    """The jobs that someone could take, going by Ori's own rows. It waits on no calendar."""
    free = free_by_technician(tenant, jobs, skills, ignoring=ignoring, chosen=chosen)
    return sorted({job for theirs in free.values() for job in theirs})


def free_by_technician(
    tenant: Tenant,
    jobs: Sequence[Span],
    skills: Sequence[str] = (),
    *,
    ignoring: Sequence[Appointment] = (),
    chosen: Sequence[ChosenTime] = (),
) -> dict[Technician, list[Span]]:
    if not jobs:
        return {}
    on_duty = list(tenant.technician_set.filter(takes_bookings=True))
    travel = travel_time(tenant)
    window = _around(jobs, chosen).padded(travel)
    busy = _diary(tenant, window, on_duty, [each.pk for each in ignoring])
    _add_time_off(tenant, window, on_duty, busy)
    _set_aside(chosen, on_duty, busy, travel)
    return {who: list(clear_of(jobs, busy[who.pk])) for who in on_duty if who.has(skills)}


def is_off(technician: Technician, job: Span, zone: ZoneInfo) -> bool:
    """Whether any of the job falls outside their hours, or on a day off."""
    return any(map(job.overlaps, off_duty(technician.shifts, technician.days_off, zone, job)))


def least_busy_first(
    tenant: Tenant, technicians: Sequence[Technician], start: datetime
) -> list[Technician]:
    """By the time that they have booked on that day, and then in that week."""
    if len(technicians) < 2:
        return list(technicians)
    day = start.astimezone(tenant.zone).date()
    monday = datetime.combine(day - timedelta(days=day.weekday()), time(0), tenant.zone)
    that_day: defaultdict[int, timedelta] = defaultdict(timedelta)
    that_week: defaultdict[int, timedelta] = defaultdict(timedelta)
    visits = _taken(tenant).filter(starts_at__range=(monday, monday + timedelta(days=7)))
    for who, starts_at, ends_at in visits.values_list("technician", "starts_at", "ends_at"):
        that_week[who] += ends_at - starts_at
        that_day[who] += (ends_at - starts_at) * (starts_at.astimezone(tenant.zone).date() == day)
    return sorted(technicians, key=lambda x: (that_day[x.pk], that_week[x.pk], len(x.skills)))


def _taken(tenant: Tenant) -> QuerySet[Appointment]:
    statuses = [Appointment.Status.HELD, Appointment.Status.BOOKED]
    return Appointment.objects.filter(tenant=tenant, status__in=statuses)


def _add_time_off(
    tenant: Tenant, window: Span, technicians: Sequence[Technician], busy: dict[int, list[Span]]
) -> None:
    for who in technicians:
        busy[who.pk] += off_duty(who.shifts, who.days_off, tenant.zone, window)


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
    # The least skilled first, which leaves the others for work that needs them.
    in_turn = sorted(technicians, key=lambda who: (len(who.skills), who.pk))
    for choice in chosen:
        job = Span(choice.starts_at, choice.ends_at)
        able = (who.pk for who in in_turn if who.has(choice.skills))
        free = [who for who in able if not any(map(job.overlaps, busy[who]))]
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
        _taken(tenant)
        .annotate(until=Coalesce("free_at", "ends_at"))
        .filter(starts_at__range=(window.start - LONGEST_VISIT, window.end), until__gt=window.start)
        .order_by()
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
