"""Keeping a time for whoever has chosen it, while they confirm. First come, first served.

It is no appointment, and binds only what is booked from the times on offer.
"""

from datetime import UTC, datetime, timedelta

from django.db.models import QuerySet

from ori.booking.business import Work
from tenants.models import Appointment, ChosenTime, Tenant
from tenants.models.locks import one_at_a_time
from tenants.scheduling.availability import free_in_the_diary, work_of
from tenants.scheduling.slots import Span


def keep(
    tenant: Tenant,
    chooser: str,
    starts_at: datetime,
    *,
    now: datetime,
    lasting: timedelta,
    moves: int | None = None,
    work: Work | None = None,
) -> bool:
    """Replace or renew their choice. False if that time has gone. It waits on no calendar."""
    start = starts_at.astimezone(UTC)
    with one_at_a_time(tenant):
        moving = list(Appointment.objects.filter(pk=moves)) if moves else []
        work = work or work_of(tenant, *moving)
        job, skills = Span(start, start + timedelta(minutes=work.minutes)), list(work.skills)
        ahead = ahead_of(tenant, chooser, start, now)
        if not free_in_the_diary(tenant, [job], skills, ignoring=moving, chosen=ahead):
            let_go(tenant, chooser)
            return False
        same = _live(tenant, now).filter(chooser=chooser, starts_at=start)
        if not same.update(expires_at=now + lasting, ends_at=job.end, skills=skills):
            let_go(tenant, chooser)
            ChosenTime.objects.create(
                tenant=tenant,
                chooser=chooser,
                starts_at=job.start,
                ends_at=job.end,
                skills=skills,
                moves=next(iter(moving), None),
                expires_at=now + lasting,
            )
    return True


def let_go(tenant: Tenant, chooser: str) -> None:
    ChosenTime.objects.filter(tenant=tenant, chooser=chooser).delete()


def of_others(tenant: Tenant, chooser: str, now: datetime) -> list[ChosenTime]:
    return list(_live(tenant, now).exclude(chooser=chooser))


def ahead_of(tenant: Tenant, chooser: str, starts_at: datetime, now: datetime) -> list[ChosenTime]:
    """The choices that come before theirs of this time: all, unless they have kept it."""
    ahead = []
    for each in _live(tenant, now):
        if each.chooser != chooser:
            ahead.append(each)
        elif each.starts_at == starts_at:
            break
    return ahead


def _live(tenant: Tenant, now: datetime) -> QuerySet[ChosenTime]:
    return ChosenTime.objects.filter(tenant=tenant, expires_at__gt=now).select_related("moves")
