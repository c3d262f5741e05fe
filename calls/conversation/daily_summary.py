"""One text a day to the owner: who rang, what was booked and what waits."""

import logging
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from importlib import import_module
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.template.defaultfilters import pluralize
from django.utils import dateformat, timezone
from django.utils.text import Truncator

from calls.models import Call, Emergency
from ori.dialogue.wording import write_phone
from outreach.notices.roles import Role, notify
from tenants.accounts.audit import name_of
from tenants.console import registry
from tenants.models import Appointment, Event, Summary, Tenant
from tenants.models.locks import one_at_a_time
from tenants.scheduling import holds
from tenants.scope import across_tenants, tenant_scope

log = logging.getLogger(__name__)

DAY = timedelta(days=1)
# One that is due just before midnight may go just after.
GRACE = timedelta(hours=1)
LONGEST_PERIOD = timedelta(days=7)
MOST_NAMED = 5
# How each kind of waiting row shows that a test call left it.
FROM_A_TEST = {Call: "is_test", Emergency: "call__is_test"}


def day_due(at: time, zone: ZoneInfo, now: datetime) -> date | None:
    """The day whose summary may go now. One that was missed altogether joins the next."""
    today = now.astimezone(zone).date()

    def late_by(day: date) -> timedelta:
        return now - datetime.combine(day, at, zone).astimezone(UTC)

    if late_by(today) >= timedelta(0):
        return today
    return today - DAY if timedelta(0) <= late_by(today - DAY) <= GRACE else None


def sweep(now: datetime | None = None) -> None:
    now = (now or timezone.now()).astimezone(UTC)
    import_module("tenants.urls")  # This fills the registry of what waits.
    with across_tenants():
        tenants = list(Tenant.objects.exclude(summary_at=None))
    for tenant in tenants:
        if tenant.summary_at is not None and (day := day_due(tenant.summary_at, tenant.zone, now)):
            try:
                with tenant_scope(tenant), timezone.override(tenant.zone):
                    _send_once(tenant, day, now)
            except Exception:  # One business must not cost the others theirs.
                log.exception("Could not write the summary of %s", tenant.slug)


def _send_once(tenant: Tenant, day: date, now: datetime) -> None:
    with one_at_a_time(tenant):
        last = tenant.summary_set.last()
        if last and last.day >= day:
            return
        since = max(last.until, now - LONGEST_PERIOD) if last else now - DAY
        Summary.objects.create(tenant=tenant, day=day, until=now)
        calls, booked = _calls(since, now), _bookings(since, now)
        callers, visits = list(calls[:MOST_NAMED]), list(booked[:MOST_NAMED])
        body = "\n".join(
            [
                f"{tenant.name}, since {_when(since)}.",
                _listed("call", calls.count(), [_caller(each) for each in callers]),
                _listed("booking", booked.count(), [_visit(each) for each in visits]),
                f"Waiting for you: {'; '.join(_waiting()) or 'nothing'}.",
            ]
        )
        for text in notify(tenant, Role.OWNER, key=f"summary:{day}", body=body):
            # So that erasing any of these people finds it.
            text.trace = {"names": [name_of(type(row), row.pk) for row in (*callers, *visits)]}
            text.save(update_fields=["trace"])


def _calls(since: datetime, until: datetime) -> QuerySet[Call]:
    real = Call.objects.filter(is_test=False, outbound=False).exclude(
        channel=Call.Channel.SIMULATED
    )
    return real.filter(started_at__gte=since, started_at__lt=until).defer("state").reverse()


def _bookings(since: datetime, until: datetime) -> QuerySet[Appointment]:
    """By the news of them, since a move resets an appointment's own `booked_at`."""
    news = Event.objects.filter(kind=holds.BOOKED, created_at__gte=since, created_at__lt=until)
    return Appointment.objects.filter(
        pk__in=list(news.values_list("payload__appointment", flat=True)),
        status=Appointment.Status.BOOKED,
        is_simulated=False,
    )


def _waiting() -> Iterator[str]:
    for queue in sorted(registry.queues.values(), key=lambda each: each.order):
        rows = queue.rows()
        if is_a_test := FROM_A_TEST.get(rows.model):
            rows = rows.exclude(**{is_a_test: True})
        if count := rows.count():
            yield f"{queue.title} ({count})"


def _listed(noun: str, count: int, named: list[str]) -> str:
    if not count:
        return f"No {noun}s."
    more = f"; and {count - len(named)} more" if count > len(named) else ""
    return f"{count} {noun}{pluralize(count)}: {'; '.join(named)}{more}."


def _caller(call: Call) -> str:
    number = write_phone(call.caller_number) if call.caller_number else "withheld number"
    who, outcome = _short(call.result.get("name", "")) or number, call.get_disposition_display()
    return f"{who} ({outcome.lower()})" if outcome else who


def _visit(appointment: Appointment) -> str:
    return f"{_short(appointment.name)}, {_when(appointment.starts_at)}"


def _short(name: str) -> str:
    return Truncator(" ".join(name.split())).chars(30, truncate="...")


def _when(moment: datetime) -> str:
    return dateformat.format(timezone.localtime(moment), "D j M g:i A")
