"""A week of the diary, laid out by the hour. It reads Ori's own rows and asks no calendar."""

from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from tenants.availability import free_in_the_diary, rules_of
from tenants.models import Appointment, BlockedTime, Tenant
from tenants.slots import Rules, Span, jobs_on

DAY = timedelta(days=1)
USUAL_HOURS = (9, 16)


@dataclass
class Hour:
    appointments: list[Appointment] = field(default_factory=list)
    blocks: list[BlockedTime] = field(default_factory=list)
    free: list[datetime] = field(default_factory=list)
    is_open: bool = False
    is_blocked: bool = False


@dataclass(frozen=True)
class Day:
    date: date
    hours: dict[int, Hour]
    is_holiday: bool
    has_hours: bool

    @property
    def booked(self) -> int:
        return sum(len(hour.appointments) for hour in self.hours.values())


def midnight(day: date, zone: tzinfo) -> datetime:
    return datetime.combine(day, time(), zone)


def span_of(day: date, zone: ZoneInfo) -> Span:
    return Span.utc(midnight(day, zone), midnight(day + DAY, zone))


def week_of(
    tenant: Tenant, monday: date, now: datetime, *, moving: Appointment | None = None
) -> list[Day]:
    """Seven days with the same hours each: the opening hours, stretched to hold every booking."""
    rules, zone = rules_of(tenant), tenant.zone
    dates = [monday + DAY * ahead for ahead in range(7)]
    grid = {day: {hour: Hour() for hour in range(24)} for day in dates}
    start, end = midnight(monday, zone), midnight(monday + DAY * 7, zone)

    def cell(moment: datetime) -> Hour:
        local = moment.astimezone(zone)
        return grid[local.date()][local.hour]

    booked = tenant.appointment_set.filter(starts_at__gte=start, starts_at__lt=end, moves=None)
    for each in booked.exclude(status=Appointment.Status.CANCELLED).select_related("technician"):
        cell(each.starts_at).appointments.append(each)
    to_come = [job for day in dates for job in jobs_on(rules, day) if job.start > now]
    for job in free_in_the_diary(tenant, to_come, ignoring=[moving] if moving else []):
        if not (moving and job.start == moving.starts_at):
            cell(job.start).free.append(job.start)

    opening = {day: _opening_hours(rules, day) for day in dates}
    used = {hour for hours in grid.values() for hour, each in hours.items() if each.appointments}
    used = used.union(*opening.values()) or set(USUAL_HOURS)
    shown = range(min(used), max(used) + 1)
    blocks = tenant.blockedtime_set.filter(starts_at__lt=end, ends_at__gt=start)
    for block in blocks.select_related("technician"):
        for day in dates:
            _mark(block, grid[day], span_of(day, zone), zone, shown)
    for day in dates:
        for hour in opening[day]:
            grid[day][hour].is_open = day not in rules.holidays
    return [
        Day(day, {hour: grid[day][hour] for hour in shown}, day in rules.holidays, bool(hours))
        for day, hours in opening.items()
    ]


def _opening_hours(rules: Rules, day: date) -> set[int]:
    return {
        hour
        for each in rules.hours
        if each.weekday == day.weekday()
        for hour in range(each.opens.hour, each.closes.hour + bool(each.closes.minute))
    }


def _mark(
    block: BlockedTime, hours: dict[int, Hour], day: Span, zone: ZoneInfo, shown: range
) -> None:
    if not day.overlaps(Span(block.starts_at, block.ends_at)):
        return
    first = max(block.starts_at, day.start).astimezone(zone).hour
    last = (min(block.ends_at, day.end) - timedelta(seconds=1)).astimezone(zone).hour
    hours[min(max(first, shown[0]), shown[-1])].blocks.append(block)
    for hour in range(first, last + 1):
        hours[hour].is_blocked |= block.technician_id is None
