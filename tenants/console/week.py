"""A week of the diary, laid out by the hour. It reads Ori's own rows and asks no calendar."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from ori.booking.hours import Shift
from tenants.models import Appointment, BlockedTime, Technician, Tenant
from tenants.scheduling.availability import free_by_technician, rules_of, work_of
from tenants.scheduling.slots import Rules, Span, jobs_on

DAY = timedelta(days=1)
USUAL_HOURS = (9, 16)


@dataclass
class Hour:
    appointments: list[Appointment] = field(default_factory=list)
    blocks: list[BlockedTime] = field(default_factory=list)
    free: list[datetime] = field(default_factory=list)
    is_open: bool = False
    is_blocked: bool = False
    # A job from an earlier hour runs into this one.
    is_taken: bool = False


@dataclass(frozen=True)
class Column:
    """One technician's day."""

    technician: Technician
    hours: dict[int, Hour]
    # Their own, if they do not simply work the opening hours.
    shifts: Sequence[Shift]
    is_off: bool


@dataclass(frozen=True)
class Day:
    date: date
    columns: list[Column]
    is_holiday: bool
    has_hours: bool

    @property
    def is_closed(self) -> bool:
        return self.is_holiday or not self.has_hours

    @property
    def booked(self) -> int:
        return sum(len(hour.appointments) for each in self.columns for hour in each.hours.values())


def midnight(day: date, zone: tzinfo) -> datetime:
    return datetime.combine(day, time(), zone)


def span_of(day: date, zone: ZoneInfo) -> Span:
    return Span.utc(midnight(day, zone), midnight(day + DAY, zone))


def week_of(
    tenant: Tenant,
    monday: date,
    now: datetime,
    *,
    only: Technician | None = None,
    moving: Appointment | None = None,
) -> list[Day]:
    """Seven days with the same hours each: the opening hours, stretched to hold every booking."""
    work, zone = work_of(tenant, moving), tenant.zone
    rules = rules_of(tenant, work.minutes)
    dates = [monday + DAY * ahead for ahead in range(7)]
    start, end = midnight(monday, zone), midnight(monday + DAY * 7, zone)
    booked = tenant.appointment_set.select_related("technician").filter(
        status__in=[Appointment.Status.BOOKED, Appointment.Status.HELD],
        starts_at__gte=start,
        starts_at__lt=end,
        moves=None,
    )
    appointments = list(booked.filter(technician=only) if only else booked)
    crew = [only] if only else _crew(tenant, appointments)
    opening = {day: _hours_of(_on(day, rules.hours)) for day in dates}
    used = {each.starts_at.astimezone(zone).hour for each in appointments}.union(*opening.values())
    shown = range(min(used or USUAL_HOURS), max(used or USUAL_HOURS) + 1)
    columns = {(day, who): _column(who, day, rules, shown) for day in dates for who in crew}

    def cell(who: Technician, moment: datetime) -> Hour:
        local = moment.astimezone(zone)
        return columns[local.date(), who].hours[local.hour]

    for each in appointments:
        cell(each.technician, each.starts_at).appointments.append(each)
        day = each.starts_at.astimezone(zone).date()
        for hour in list(_covered(each, day, zone, shown))[1:]:
            columns[day, each.technician].hours[hour].is_taken = True
    to_come = [job for day in dates for job in jobs_on(rules, day) if job.start > now]
    free = free_by_technician(tenant, to_come, work.skills, ignoring=[moving] if moving else [])
    for who in crew:
        for job in free.get(who, ()):
            if not (moving and (job.start, who) == (moving.starts_at, moving.technician)):
                cell(who, job.start).free.append(job.start)
    for block in tenant.blockedtime_set.filter(starts_at__lt=end, ends_at__gt=start):
        for (day, who), column in columns.items():
            if block.technician_id in (None, who.pk):
                _mark(block, column.hours, day, zone, shown)
    return [
        Day(day, [columns[day, who] for who in crew], day in rules.holidays, bool(opening[day]))
        for day in dates
    ]


def _crew(tenant: Tenant, appointments: Iterable[Appointment]) -> list[Technician]:
    """Someone who takes no more bookings has a column while they have jobs, or if nobody does."""
    everyone, with_jobs = tenant.technician_set.all(), {x.technician_id for x in appointments}
    return [who for who in everyone if who.takes_bookings or who.pk in with_jobs] or list(everyone)


def _column(who: Technician, day: date, rules: Rules, shown: range) -> Column:
    shifts = _on(day, who.shifts)
    is_off = day in who.days_off or bool(who.hours and not shifts)
    working = set() if is_off or day in rules.holidays else _hours_of(_on(day, rules.hours))
    if shifts:
        working &= _hours_of(shifts)
    return Column(who, {hour: Hour(is_open=hour in working) for hour in shown}, shifts, is_off)


def _on(day: date, shifts: Iterable[Shift]) -> list[Shift]:
    return [each for each in shifts if each.weekday == day.weekday()]


def _hours_of(shifts: Iterable[Shift]) -> set[int]:
    return {
        hour
        for each in shifts
        for hour in range(each.opens.hour, each.closes.hour + bool(each.closes.minute))
    }


def _covered(
    row: Appointment | BlockedTime, day: date, zone: ZoneInfo, shown: range
) -> Iterator[int]:
    whole = span_of(day, zone)
    first = max(row.starts_at, whole.start).astimezone(zone).hour
    last = (min(row.ends_at, whole.end) - timedelta(seconds=1)).astimezone(zone).hour
    return (hour for hour in shown if first <= hour <= last)


def _mark(
    block: BlockedTime, hours: dict[int, Hour], day: date, zone: ZoneInfo, shown: range
) -> None:
    whole = span_of(day, zone)
    if whole.overlaps(Span(block.starts_at, block.ends_at)):
        first = max(block.starts_at, whole.start).astimezone(zone).hour
        hours[min(max(first, shown[0]), shown[-1])].blocks.append(block)
        for hour in _covered(block, day, zone, shown):
            hours[hour].is_blocked = True
