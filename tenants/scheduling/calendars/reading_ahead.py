"""Reading calendars while no caller waits, to find odd events and to copy slow links."""

import time
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from django.db.models import F, Q
from django.utils import timezone

from tenants.models import Calendar
from tenants.models.locks import unless_running
from tenants.scheduling.calendars.entries import Busy, CalendarUnavailable
from tenants.scheduling.calendars.fetching import ask_each, note
from tenants.scheduling.calendars.ical import PATIENT_READING
from tenants.scheduling.calendars.ics import IcsLink, copy_of
from tenants.scheduling.calendars.remote import Remote
from tenants.scheduling.slots import Span
from tenants.scope import across_tenants, tenant_scope

DEADLINE_S = 90.0
# A link that takes longer would keep a caller waiting, and on a bad day miss their deadline.
QUICK_S = 2.0
OFTEN, SELDOM = timedelta(minutes=5), timedelta(hours=1)
# The office may book further ahead than callers can.
PAST_THE_HORIZON = timedelta(days=90)
AT_ONCE = 4
REMARKS_KEPT = 3


class _Read(NamedTuple):
    window: Span
    busy: list[Busy]
    remarks: list[str]
    is_slow: bool


def sweep() -> None:
    with unless_running(__name__) as is_alone:
        due = _due(timezone.now()) if is_alone else []
        for start in range(0, len(due), AT_ONCE):
            some, now = due[start : start + AT_ONCE], timezone.now()
            answers = ask_each(some, partial(_read, now), noted=False, deadline_s=DEADLINE_S)
            for calendar, answer in zip(some, answers, strict=True):
                with tenant_scope(calendar.tenant):
                    _keep(calendar, answer, now)


def _due(now: datetime) -> list[Calendar]:
    is_troubled_link = Q(kind=Calendar.Kind.ICS) & (Q(copy__isnull=False) | ~Q(last_error=""))
    with across_tenants():
        return list(
            Calendar.objects.exclude(kind=Calendar.Kind.GOOGLE)
            .filter(
                Q(read_at=None)
                | Q(read_at__lte=now - SELDOM)
                | (Q(read_at__lte=now - OFTEN) & is_troubled_link)
            )
            .select_related("tenant", "technician")
            .order_by(F("read_at").asc(nulls_first=True))
        )


def _read(now: datetime, remote: Remote) -> _Read:
    horizon = timedelta(days=remote.calendar.tenant.horizon_days)
    window = Span(now - timedelta(days=1), now + horizon + PAST_THE_HORIZON)
    remote.allowance, began = PATIENT_READING, time.monotonic()
    if not isinstance(remote, IcsLink):
        return _Read(window, remote.busy(window), remote.remarks, is_slow=False)
    return _Read(window, remote.read(window), remote.remarks, time.monotonic() - began > QUICK_S)


def _keep(calendar: Calendar, answer: _Read | CalendarUnavailable, now: datetime) -> None:
    this = Calendar.objects.filter(pk=calendar.pk)
    if isinstance(answer, CalendarUnavailable):
        # Any copy soon runs out, and then the next caller's reading reports the failure.
        this.update(read_at=now)
        return
    copy = copy_of(calendar, answer.window, answer.busy, now) if answer.is_slow else None
    this.update(read_at=now, copy=copy, remarks=" ".join(answer.remarks[:REMARKS_KEPT]))
    if calendar.kind == Calendar.Kind.ICS:
        note(calendar, "")
