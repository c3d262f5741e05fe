"""The daily budget. Money is reserved before it is spent, so parallel workers cannot overspend."""

from datetime import date, datetime
from decimal import Decimal

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from tenants.models import DailySpend, Reservation, Tenant


class OverBudget(Exception):
    """Today's budget cannot cover this."""


def _day(tenant: Tenant, now: datetime | None) -> date:
    return timezone.localdate(now, tenant.zone)


@transaction.atomic
def reserve(
    tenant: Tenant,
    amount: Decimal,
    *,
    purpose: str,
    essential: bool = False,
    now: datetime | None = None,
) -> Reservation:
    """Count `amount` against today's budget. What is essential is counted but never refused."""
    amount = round(Decimal(amount), 6)
    if amount < 0:
        raise ValueError("A reservation cannot be negative.")
    spend, _ = DailySpend.objects.get_or_create(tenant=tenant, day=_day(tenant, now))
    today = DailySpend.objects.filter(pk=spend.pk)
    if amount and not essential:
        today = today.filter(total__lte=tenant.daily_budget - amount)
    if not today.update(total=F("total") + amount):
        raise OverBudget(f"The daily budget of US${tenant.daily_budget} is spent.")
    return Reservation.objects.create(tenant=tenant, spend=spend, purpose=purpose, amount=amount)


def spent_today(tenant: Tenant, now: datetime | None = None) -> Decimal:
    spend = DailySpend.objects.filter(tenant=tenant, day=_day(tenant, now)).first()
    return spend.total if spend else Decimal(0)
