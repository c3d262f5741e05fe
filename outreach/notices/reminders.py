"""One reminder before each appointment, and never at night."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from outreach.compliance.quiet_hours import EVENING, is_night
from outreach.models import Message
from outreach.notices.bookings import REMINDER, for_customer
from outreach.notices.roles import Role, notify
from tenants.models import Appointment, Tenant
from tenants.scope import across_tenants, tenant_scope

# Room before nightfall for a sweep and a slow queue.
LAST_CALL = timedelta(hours=1)


def reminder_time(starts_at: datetime, lead: timedelta, zone: ZoneInfo) -> datetime:
    """`lead` before the start or, where that is late or at night, the evening before it."""
    due = starts_at.astimezone(UTC) - lead
    if not is_night(due, zone) and not is_night(due + LAST_CALL, zone):
        return due
    evening = datetime.combine(due.astimezone(zone).date(), EVENING, zone) - LAST_CALL
    return evening if evening <= due else evening - timedelta(days=1)


def sweep(now: datetime | None = None) -> None:
    now = now or timezone.now()
    with across_tenants():
        tenants = list(Tenant.objects.filter(reminder_hours__gt=0, sendinghold_set=None))
    for tenant in tenants:
        if not is_night(now, tenant.zone):
            with tenant_scope(tenant):
                _remind(tenant, now)


@transaction.atomic
def _remind(tenant: Tenant, now: datetime) -> None:
    lead = timedelta(hours=tenant.reminder_hours)
    soon = Appointment.objects.exclude(caller_number="").filter(
        status=Appointment.Status.BOOKED,
        progress="",
        reminded_at=None,
        starts_at__gt=now,
        starts_at__lte=now + lead + timedelta(days=1),
    )
    for appointment in soon.select_for_update(skip_locked=True, no_key=True):
        # Someone who booked after their reminder was due has only just had a confirmation.
        if appointment.booked_at < reminder_time(appointment.starts_at, lead, tenant.zone) <= now:
            appointment.reminded_at = now
            appointment.save(update_fields=["reminded_at"])
            notify(
                tenant,
                Role.CALLER,
                key=f"{appointment.key}:reminder:{appointment.starts_at.isoformat()}",
                body=for_customer(REMINDER, appointment, appointment.starts_at),
                caller_number=appointment.caller_number,
                kind=Message.Kind.REMINDER,
                appointment=appointment,
            )
